// Queues those who appear later, and gives them slots as they fall due.
#include "engine/simulation/latecomers.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "engine/simulation/crowd_state.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::engine {
namespace {

// People get slots for so many readbacks at once, as a GPU records its sort afresh for each count.
constexpr int kReadbacksAhead = 4;

// Each step, everyone who waits at a source tries one of its spots. This many keep all spots busy
// for the two readbacks that it takes to count and replace them. The rest of a backlog stays in the
// queue.
constexpr int kWaitersPerSpot = 8;
constexpr int kWaitersAlwaysAllowed = 512;

std::vector<std::pair<std::uint32_t, std::uint32_t>> list_demands(
    const Navigation& navigation, std::span<const Latecomers::Entry> people) {
  const kernels::Ground ground = navigation.plan.host_ground();
  std::unordered_set<std::uint32_t> served;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> picked;
  for (std::uint32_t index = 0; index < people.size(); ++index) {
    const std::uint32_t tag = people[index].tag;
    const kernels::Field& field = navigation.bodies.fields[kernels::field_of(tag)];
    if (field.has_own_goals) continue;
    const kernels::Footing footing = footing_at(ground, ground.surfaces[kernels::surface_of(tag)],
                                                field.body, people[index].point);
    const std::uint32_t bit = field.first_demand + footing.region;
    if (footing.tile != kNone && served.insert(bit).second) picked.emplace_back(index, bit);
  }
  return picked;
}

int most_waiters(const Model& model, int crowd) {
  const kernels::SpotRange spots = model.fixtures.sources[crowd];
  return std::max(kWaitersPerSpot * (spots.end - spots.first), kWaitersAlwaysAllowed);
}

}  // namespace

kernels::PersonRow Latecomers::Entry::row(const CrowdState& state) const {
  kernels::PersonRow row{};
  row.x = point.x;
  row.y = point.y;
  row.radius = radius;
  row.free_speed = speed;
  row.pace = 1;
  row.id = id;
  row.tag = tag;
  row.start_step = state.records.start_steps[id];
  return row;
}

void Latecomers::add(const CrowdState& state, std::vector<Entry> people) {
  const PersonRecords& records = state.records;
  const auto rank_of = [&](const Entry& it) {
    return std::tuple(records.crowds[it.id], -records.appear_steps[it.id], ~it.id);
  };
  // They are in order already after an event.
  if (!std::ranges::is_sorted(people, {}, rank_of)) std::ranges::sort(people, {}, rank_of);
  for (auto first = people.begin(); first != people.end();) {
    const int crowd = records.crowds[first->id];
    const auto end = std::find_if(first, people.end(),
                                  [&](const Entry& it) { return records.crowds[it.id] != crowd; });
    queues_.push_back({crowd, {first, end}, list_demands(state.model().navigation, {first, end})});
    first = end;
  }
  count_ += static_cast<std::int32_t>(people.size());
}

std::int32_t Latecomers::admit(CrowdState& state) {
  const Model& model = state.model();
  const auto is_next_due = [&](const Queue& queue, std::int64_t readbacks) {
    return !queue.people.empty() && state.records.appear_steps[queue.people.back().id] <=
                                        state.step + readbacks * model.steps_per_readback;
  };
  if (std::ranges::none_of(queues_, [&](const Queue& it) { return is_next_due(it, 1); })) return 0;

  waiters_.resize(model.crowds.size());
  std::vector<Entry> due;
  for (Queue& queue : queues_) {
    int room = model.crowds[queue.crowd].is_source
                   ? most_waiters(model, queue.crowd) - waiters_[queue.crowd]
                   : INT32_MAX;
    for (; room > 0 && is_next_due(queue, kReadbacksAhead); --room) {
      due.push_back(queue.people.back());
      queue.people.pop_back();
    }
    while (!queue.demands.empty() && queue.demands.back().first >= queue.people.size()) {
      queue.demands.pop_back();
    }
  }
  std::erase_if(queues_, [](const Queue& it) { return it.people.empty(); });
  std::ranges::sort(due, {}, &Entry::id);
  state.slots.add(due.size(), [&](std::size_t index) -> Slots::Entry {
    return {due[index].row(state), absent_key(model.sorting)};
  });
  const auto admitted = static_cast<std::int32_t>(due.size());
  count_ -= admitted;
  state.inside += admitted;
  return admitted;
}

std::optional<Latecomers::Roll> Latecomers::call_roll(const CrowdState& state) const {
  const auto is_of_source = [&](const Queue& it) {
    return state.model().crowds[it.crowd].is_source;
  };
  if (std::ranges::none_of(queues_, is_of_source)) return {};
  const Slots& slots = state.slots;
  return Roll{slots.view(slots.keys()), slots.view(slots.people().id),
              slots.view(slots.people().distance)};
}

void Latecomers::count_waiters(const CrowdState& state, const Roll& roll) {
  const std::uint32_t absent = absent_key(state.model().sorting);
  const std::uint32_t* keys = roll.keys.data();
  waiters_.assign(state.model().crowds.size(), 0);
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    // Those in a lift are absent too, but have walked there.
    if (keys[slot] == absent && roll.distances[slot] == 0) {
      ++waiters_[state.records.crowds[roll.ids[slot]]];
    }
  }
}

std::vector<std::uint32_t> Latecomers::demand_bits() const {
  std::vector<std::uint32_t> bits;
  for (const Queue& queue : queues_) {
    for (const auto& demand : queue.demands) bits.push_back(demand.second);
  }
  return bits;
}

void Latecomers::clear() {
  queues_.clear();
  count_ = 0;
}

std::vector<Latecomers::Entry> Latecomers::list() const {
  std::vector<Entry> all;
  all.reserve(count_);
  for (const Queue& queue : queues_)
    all.insert(all.end(), queue.people.begin(), queue.people.end());
  return all;
}

const Latecomers::Entry* Latecomers::find(std::uint32_t id) const {
  for (const Queue& queue : queues_) {
    const auto found = std::ranges::find(queue.people, id, &Entry::id);
    if (found != queue.people.end()) return &*found;
  }
  return nullptr;
}

bool Latecomers::has_any_ahead(const CrowdState& state) const {
  return std::ranges::any_of(queues_, [&](const Queue& it) {
    return state.records.appear_steps[it.people.front().id] > state.step;
  });
}

}  // namespace footfall::engine
