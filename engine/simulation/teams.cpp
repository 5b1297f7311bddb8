// Pairs helpers with those who need them, and moves each job on.
#include "engine/simulation/teams.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "engine/simulation/crowd_state.hpp"

namespace footfall::engine {
namespace {

using kernels::kNever;

// A helper who has no more than this to walk is with their client (m).
constexpr float kBesideClient = 1.5F;
// In telling who is nearest, a metre of height counts as so many on the level.
constexpr double kClimb = 6;

template <typename T>
void write(const CrowdState& state, T* array, std::size_t index, const T& value) {
  state.backend->upload(array + index, &value, sizeof(T));
}

// Someone as the roll has them. Orders change this and the back end's memory alike.
struct Seen {
  int slot = kNone;  // kNone if they have left, or are not yet due
  bool is_absent = false;
  bool is_overcome = false;
  bool is_safe = false;
  FloorPoint place;
  float cost_to_go = kernels::kFar;
  std::int32_t start_step = 0;
  kernels::Trip trip{};
  kernels::Situation situation{};
};

}  // namespace

// One readback's orders.
class Teams::Dispatch {
 public:
  Dispatch(Teams& teams, CrowdState& state, const Traffic& traffic, Guidance& guidance,
           const Roll& roll)
      : teams_(teams),
        state_(state),
        model_(state.model()),
        fixtures_(traffic.complete({})),
        guidance_(guidance),
        next_readback_((state.step / model_.steps_per_readback + 1) * model_.steps_per_readback) {
    for (const Helper& helper : teams.helpers_) seen_[helper.id];
    for (const Client& client : teams.clients_) seen_[client.id];
    read(roll);
    for (const auto& [helper, client] : teams.failures_) failed_.emplace(helper, client);
  }

  void run() {
    std::vector<std::vector<int>> crews(teams_.clients_.size());
    for (int index = 0; index < std::ssize(teams_.helpers_); ++index) {
      Helper& helper = teams_.helpers_[index];
      if (helper.client != kNone) {
        crews[helper.client].push_back(index);
      } else if (seen_[helper.id].is_overcome) {
        helper.task = Task::kOffDuty;
      }
    }
    for (int client = 0; client < std::ssize(crews); ++client) {
      if (!crews[client].empty()) follow_job(client, crews[client]);
    }
    std::vector<int> free;
    for (int index = 0; index < std::ssize(teams_.helpers_); ++index) {
      if (is_at_hand(teams_.helpers_[index])) free.push_back(index);
    }
    for (const int helper : free) {
      if (teams_.helpers_[helper].task == Task::kFree) find_job(helper, free);
    }
    if (!teams_.is_over()) return;
    // With nobody left to move them, they may fall as anyone does.
    for (const Client& client : teams_.clients_) {
      if (client.need != Need::kMet)
        set_facts(client.id, seen_[client.id].situation.facts & ~kernels::kNeedsHelp);
    }
  }

 private:
  void read(const Roll& roll) {
    for (auto& [id, person] : seen_) {
      person.trip = roll.trips[id];
      person.situation = roll.situations[id];
      person.is_overcome = roll.doses.data() != nullptr && roll.doses[id].overcome_at > 0;
      person.is_safe = roll.arrivals[id].step > 0 || person.situation.sheltered_at > 0;
    }
    for (int slot = 0; slot < state_.slots.count; ++slot) {
      const auto found = seen_.find(roll.ids[slot]);
      if (roll.keys[slot] == gone_key(model_.sorting) || found == seen_.end()) continue;
      Seen& person = found->second;
      const int floor = kernels::surface_of(roll.tags[slot]);
      person.slot = slot;
      person.is_absent = roll.keys[slot] == absent_key(model_.sorting);
      person.place = {
          floor, model_.navigation.plan.grid.origins[floor] + Point{roll.x[slot], roll.y[slot]}};
      person.start_step = roll.start_steps[slot];
      const bool walks =
          !person.is_absent && person.start_step < state_.step && roll.goals[slot] >= 0;
      if (walks) person.cost_to_go = roll.costs_to_go[slot];
    }
  }

  [[nodiscard]] bool is_due(std::uint32_t id) {
    return seen_[id].slot != kNone && state_.records.appear_steps[id] <= state_.step;
  }

  [[nodiscard]] bool is_at_hand(const Helper& helper) {
    return helper.task == Task::kFree && is_due(helper.id) &&
           state_.records.start_steps[helper.id] <= next_readback_;
  }

  [[nodiscard]] const Assistance& assistance_of(const Client& client) const {
    return model_.crowds[state_.records.crowds[client.id]].assistance.value();
  }

  [[nodiscard]] bool may_serve(int helper, int client) const {
    return teams_.helpers_[helper].task != Task::kOffDuty && !failed_.contains({helper, client}) &&
           state_.records.crowds[teams_.helpers_[helper].id] ==
               assistance_of(teams_.clients_[client]).team;
  }

  [[nodiscard]] double distance(int helper, int client) {
    const FloorPoint& from = seen_[teams_.helpers_[helper].id].place;
    const FloorPoint& to = seen_[teams_.clients_[client].id].place;
    return length(to.point - from.point) +
           kClimb * std::abs(model_.elevations[to.floor] - model_.elevations[from.floor]);
  }

  void set_start(std::uint32_t id, std::int32_t step) {
    Seen& person = seen_[id];
    if (!person.is_overcome || (person.situation.facts & kernels::kNeedsHelp) != 0)
      person.start_step = step;
    write(state_, state_.slots.people().start_step, person.slot, person.start_step);
  }

  void set_facts(std::uint32_t id, std::uint32_t facts) {
    kernels::Situation& situation = seen_[id].situation;
    if (std::exchange(situation.facts, facts) != facts)
      write(state_, fixtures_.situations, id, situation);
  }

  // They stand until `start`, which leaves routing the time to serve them.
  void give_task(Helper& helper, Task task, std::int32_t start) {
    if (helper.task == Task::kFetching) guidance_.call_off(helper.id);
    helper.task = task;
    if (task == Task::kFree || task == Task::kOffDuty) helper.client = kNone;
    Seen& person = seen_[helper.id];
    const Client* client = task == Task::kEscorting ? &teams_.clients_[helper.client] : nullptr;
    const kernels::Trip* with = client != nullptr ? &seen_[client->id].trip : nullptr;
    kernels::Trip& trip = person.trip;
    trip.speed_down = with != nullptr ? with->speed_down : helper.speed_down;
    trip.speed_up = with != nullptr ? with->speed_up : helper.speed_up;
    trip.group = with != nullptr ? with->group : kNone;
    trip.first_leg = teams_.first_leg_of(state_, helper.id, model_)
                         .value_or(state_.itinerary_of(helper.id, helper.radius, model_).first_leg);
    write(state_, fixtures_.trips, helper.id, trip);
    if (task == Task::kOffDuty) set_facts(helper.id, person.situation.facts & ~kernels::kIsOnDuty);
    const int field = model_.itineraries.field_of(trip.first_leg, person.situation.facts);
    const kernels::People people = state_.slots.people();
    write(state_, people.tag, person.slot, kernels::make_tag(person.place.floor, field));
    write(state_, people.free_speed, person.slot, client != nullptr ? client->speed : helper.speed);
    set_start(helper.id, start);
    if (task != Task::kFetching) return;
    guidance_.send_to(state_, helper.id, model_.navigation.bodies.fields[field].body,
                      seen_[teams_.clients_[helper.client].id].place);
  }

  void end_job(Client& client, std::span<const int> crew, Need need) {
    client.need = need;
    if (need == Need::kWaiting) set_start(client.id, kNever);
    for (const int index : crew) {
      Helper& helper = teams_.helpers_[index];
      give_task(helper, seen_[helper.id].is_overcome ? Task::kOffDuty : Task::kFree, kNever);
    }
  }

  // They take one way, so what any of them has learnt, all know.
  void share_facts(const Client& client, std::span<const int> crew) {
    constexpr std::uint32_t kShared =
        kernels::kHasSeenSmoke | kernels::kTriesAnyExit | kernels::kClosureFacts;
    std::vector ids{client.id};
    for (const int index : crew) ids.push_back(teams_.helpers_[index].id);
    std::uint32_t facts = 0;
    for (const std::uint32_t id : ids) facts |= seen_[id].situation.facts & kShared;
    for (const std::uint32_t id : ids) set_facts(id, seen_[id].situation.facts | facts);
  }

  void follow_job(int index, std::span<const int> crew) {
    Client& client = teams_.clients_[index];
    if (seen_[client.id].is_safe) return end_job(client, crew, Need::kMet);
    bool is_broken = false;
    for (const int member : crew) {
      Helper& helper = teams_.helpers_[member];
      const Seen& person = seen_[helper.id];
      is_broken = is_broken || person.is_overcome;
      if (helper.task != Task::kFetching) continue;
      if (teams_.has_new_model_) {
        give_task(helper, Task::kFetching, next_readback_);
      } else if (guidance_.has_no_route(helper.id)) {
        is_broken = failed_.emplace(member, index).second;
        teams_.failures_.push_back({member, index});
      } else if (person.start_step == kNever || person.cost_to_go < kBesideClient) {
        give_task(helper, Task::kBeside, kNever);
      }
    }
    if (is_broken) return end_job(client, crew, Need::kWaiting);
    share_facts(client, crew);
    const auto is_there = [&](int it) { return teams_.helpers_[it].task == Task::kBeside; };
    if (client.need == Need::kMoving || !std::ranges::all_of(crew, is_there)) return;

    const auto start = static_cast<std::int32_t>(std::min<double>(
        std::max<double>(1.0 * state_.step + client.preparation, client.ready_step),
        kMostSteps + 1));
    client.need = Need::kMoving;
    state_.records.start_steps[client.id] = std::min(state_.records.start_steps[client.id], start);
    set_start(client.id, start);
    for (const int member : crew) give_task(teams_.helpers_[member], Task::kEscorting, start);
  }

  // The nearest client for whom enough are free gets the nearest of those. With no such client the
  // helper waits, and with none that the team could ever serve, leaves.
  void find_job(int helper, std::span<const int> free) {
    std::vector<std::pair<double, int>> waiting;
    for (int client = 0; client < std::ssize(teams_.clients_); ++client) {
      if (teams_.clients_[client].need == Need::kWaiting && may_serve(helper, client)) {
        waiting.emplace_back(distance(helper, client), client);
      }
    }
    std::ranges::sort(waiting);
    bool is_needed = false;
    for (const auto& entry : waiting) {
      const int client = entry.second;
      const auto needed = static_cast<std::size_t>(assistance_of(teams_.clients_[client]).helpers);
      std::size_t able = 0;
      for (int other = 0; other < std::ssize(teams_.helpers_) && able < needed; ++other) {
        able += may_serve(other, client) ? 1 : 0;
      }
      is_needed = is_needed || able == needed;
      std::vector<int> crew(free.begin(), free.end());
      std::erase_if(crew, [&](int it) {
        return teams_.helpers_[it].task != Task::kFree || !may_serve(it, client);
      });
      if (crew.size() < needed || !is_due(teams_.clients_[client].id)) continue;
      std::ranges::stable_sort(crew, {}, [&](int it) { return distance(it, client); });
      teams_.clients_[client].need = Need::kAwaiting;
      for (const int member : std::span(crew).first(needed)) {
        teams_.helpers_[member].client = client;
        give_task(teams_.helpers_[member], Task::kFetching, next_readback_);
      }
      // Others may have been nearer.
      if (teams_.helpers_[helper].task != Task::kFree) return;
    }
    Helper& own = teams_.helpers_[helper];
    if (!is_needed) return give_task(own, Task::kOffDuty, next_readback_);
    set_start(own.id, kNever);
  }

  Teams& teams_;
  CrowdState& state_;
  const Model& model_;
  kernels::Fixtures fixtures_;
  Guidance& guidance_;
  std::int32_t next_readback_;
  std::unordered_map<std::uint32_t, Seen> seen_;  // by id
  std::set<std::pair<int, int>> failed_;
};

void Teams::add_people(const CrowdState& state, const Traffic& traffic,
                       std::span<const Person> newcomers) {
  const Model& model = state.model();
  kernels::Situation* situations = traffic.complete({}).situations;
  for (std::size_t index = 0; index < newcomers.size(); ++index) {
    const Person& person = newcomers[index];
    const auto id = static_cast<std::uint32_t>(state.total - newcomers.size() + index);
    const auto steps = [&](double time) { return step_at(time, model.settings.dt); };
    if (model.crowds[person.crowd].assistance) {
      clients_.push_back({id, Need::kWaiting,
                          steps(double{person.appear_time} + person.premovement),
                          steps(person.preparation), person.radius, person.speed});
      write(state, situations, id, {kernels::kNeedsHelp, 0, 0, 0});
    } else if (!model.itineraries.fetching[person.crowd].empty()) {
      const kernels::Trip trip = trip_of(model, person, 0);
      helpers_.push_back(
          {id, Task::kFree, kNone, person.radius, person.speed, trip.speed_down, trip.speed_up});
      write(state, situations, id, {kernels::kIsOnDuty, 0, 0, 0});
    }
  }
}

std::optional<int> Teams::first_leg_of(const CrowdState& state, std::uint32_t id,
                                       const Model& model) const {
  const auto helper = std::ranges::lower_bound(helpers_, id, {}, &Helper::id);
  if (helper == helpers_.end() || helper->id != id) return {};
  if (helper->task == Task::kFetching) {
    return fitting(model.itineraries.fetching[state.records.crowds[id]], helper->radius).first_leg;
  }
  if (helper->task != Task::kEscorting) return {};
  const Client& client = clients_[helper->client];
  return state.itinerary_of(client.id, client.radius, model).first_leg;
}

void Teams::forget_routes() {
  failures_.clear();
  has_new_model_ = true;
}

bool Teams::is_over() const {
  return std::ranges::all_of(helpers_, [](const Helper& it) { return it.task == Task::kOffDuty; });
}

std::optional<Teams::Roll> Teams::call_roll(const CrowdState& state, const Traffic& traffic) const {
  if (is_over()) return {};
  const Slots& slots = state.slots;
  const kernels::People people = slots.people();
  const kernels::Fixtures fixtures = traffic.complete({});
  const auto total = static_cast<std::size_t>(state.total);
  return Roll{slots.view(slots.keys()),
              slots.view(people.id),
              slots.view(people.tag),
              slots.view(people.x),
              slots.view(people.y),
              slots.view(slots.intents().goal),
              slots.view(slots.intents().cost_to_go),
              slots.view(people.start_step),
              traffic.view_trips(),
              {*state.backend, fixtures.situations, total},
              {*state.backend, fixtures.doses, fixtures.doses != nullptr ? total : 0},
              {*state.backend, state.records.arrivals.data(), total}};
}

void Teams::direct(CrowdState& state, const Traffic& traffic, Guidance& guidance,
                   const Roll& roll) {
  Dispatch(*this, state, traffic, guidance, roll).run();
  has_new_model_ = false;
}

}  // namespace footfall::engine
