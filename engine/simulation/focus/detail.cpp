// Moves people between the slots and the regions as they leave or enter the focus.
#include "engine/simulation/focus/detail.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include "engine/simulation/focus/room.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine::focus {
namespace {

// Nobody leaves the slots for less than this, or asks again sooner (s).
constexpr double kShortestAbsence = 4;
// Flow fields heed queues and smoke, so they may lead someone out of focus whom the regions would
// lead straight back. Each time out must start so much nearer the goal than the last ended (m).
constexpr float kLeastProgress = 2;
// Where two ways are about as long, each event could choose the other. Whoever is turned back so is
// exact for this long (s).
constexpr double kTimeToCommit = 30;

double time_of(const State& state) { return state.step * state.model().settings.dt; }

// Someone in an exit has arrived, and someone in a waiting area or on a landing has business there.
bool is_at_a_destination(const kernels::Ground& ground, const TileGrid& grid,
                         const Walker& walker) {
  const kernels::Bin& bin = bin_at(ground, ground.surfaces[walker.floor],
                                   to_vec2(walker.point - grid.origins[walker.floor]));
  return bin.zones != bin.openings;
}

}  // namespace

Detail::Detail(const State& state, const Scene& scene, std::vector<Zone> focus)
    : focus_(std::move(focus)),
      route_cache_(std::make_shared<Scene>(scene), state.loaded->model, focus_),
      counts_(scene.floors.size()) {
  read_crowds();
}

// Groups and behaviours make people depend on each other.
void Detail::read_crowds() {
  const std::vector<Crowd>& crowds = route_cache_.scene().crowds;
  may_be_coarse_.assign(crowds.size(), true);
  for (std::size_t index = 0; index < crowds.size(); ++index) {
    const Crowd& crowd = crowds[index];
    if (crowd.behaviours || crowd.group_size || !crowd.group.empty()) may_be_coarse_[index] = false;
    if (crowd.behaviours && crowd.behaviours->leader.weight > 0) {
      may_be_coarse_[crowd.behaviours->leading_crowd] = false;
    }
  }
}

CoarseAgent Detail::set_out(const State& state, const Walker& walker) const {
  std::optional<Point> goal;
  if (state.model().navigation.bodies.fields[walker.field].has_own_goals) {
    goal = state.guidance.goal_on(state, walker.floor, walker.id);
    if (!goal) return CoarseAgent(walker);
  }
  return {route_cache_, walker, goal,
          std::max(state.step, walker.start_step) * state.model().settings.dt};
}

void Detail::update(State& state) {
  records_.resize(state.total);
  SlotTable slots(state);
  release(state, slots);

  std::vector<int> gone;
  std::vector<int> waiting;
  for (const int index : advance(state)) {
    const CoarseAgent& agent = coarse_agents_[index];
    if (agent.next() == CoarseAgent::Next::kRoom) waiting.push_back(index);
    if (agent.next() != CoarseAgent::Next::kExit || agent.due() > time_of(state)) continue;
    let_out(state, agent);
    gone.push_back(index);
  }
  if (!gone.empty()) {
    const std::uint32_t arrived = state.log.counters.read(1)[0].arrived + gone.size();
    state.backend->upload(&state.log.counters.data()->arrived, &arrived, sizeof arrived);
    state.arrived = static_cast<std::int32_t>(arrived);
  }
  let_in(state, slots, std::move(waiting), gone);

  std::ranges::sort(gone, std::greater());
  for (const int index : gone) {
    --counts_[coarse_agents_[index].walker().floor];
    coarse_agents_[index] = coarse_agents_.back();
    dues_[index] = dues_.back();
    coarse_agents_.pop_back();
    dues_.pop_back();
  }
}

void Detail::release(State& state, SlotTable& slots) {
  const Navigation& navigation = state.model().navigation;
  const kernels::Ground ground = navigation.plan.host_ground();
  std::vector<int> outside;
  for (int slot = 0; slot < slots.size(); ++slot) {
    if (!slots.is_taken(slot)) continue;
    const Walker walker = slots.walker(slot);
    if (route_cache_.focus().covers(walker.floor, walker.point) ||
        records_[walker.id].next_try > state.step ||
        !may_be_coarse_[state.records.crowds[walker.id]] ||
        is_at_a_destination(ground, navigation.plan.grid, walker)) {
      continue;
    }
    route_cache_.add_page(walker.floor, walker.field);
    outside.push_back(slot);
  }
  const std::size_t known = coarse_agents_.size();
  coarse_agents_.resize(known + outside.size());
  tbb::parallel_for(std::size_t{0}, outside.size(), [&](std::size_t index) {
    coarse_agents_[known + index] = set_out(state, slots.walker(outside[index]));
  });

  std::vector<int> vacated;
  std::vector<std::uint32_t> ids;
  for (std::size_t index = 0; index < outside.size(); ++index) {
    const CoarseAgent& agent = coarse_agents_[known + index];
    Record& record = records_[agent.walker().id];
    if (agent.next() == CoarseAgent::Next::kRoom || agent.is_too_short(route_cache_) ||
        (agent.next() == CoarseAgent::Next::kFocus &&
         agent.due() < time_of(state) + kShortestAbsence) ||
        (record.field == agent.walker().field &&
         agent.cost_to_go() > record.least_cost - kLeastProgress)) {
      record.next_try = state.step + step_at(kShortestAbsence, state.model().settings.dt);
      continue;
    }
    record.away_since = state.step;
    ++counts_[agent.walker().floor];
    dues_.push_back(agent.due());
    coarse_agents_[known + vacated.size()] = agent;
    ids.push_back(agent.walker().id);
    vacated.push_back(outside[index]);
  }
  coarse_agents_.resize(dues_.size());
  slots.vacate(vacated, state);
  state.guidance.start_afresh(ids);
}

// Returns those who have something to do before the next readback. Whoever would enter the focus by
// then halts now, so that they are exact in time and lose none.
std::vector<int> Detail::advance(const State& state) {
  const double now = time_of(state);
  const double soon = now + state.model().steps_per_readback * state.model().settings.dt;
  std::vector<int> busy;
  for (int index = 0; index < count(); ++index) {
    if (dues_[index] < soon) busy.push_back(index);
  }
  tbb::parallel_for_each(busy, [&](int index) {
    CoarseAgent& agent = coarse_agents_[index];
    agent.advance(route_cache_, now);
    if (agent.next() == CoarseAgent::Next::kFocus && agent.due() < soon)
      agent.halt(route_cache_, now);
    dues_[index] = agent.due();
  });
  return busy;
}

void Detail::note_return(std::uint32_t id, std::int32_t step) {
  Record& record = records_[id];
  record.steps_away += step - std::exchange(record.away_since, kNone);
}

void Detail::let_out(State& state, const CoarseAgent& agent) {
  const Walker walker = agent.walker_at_exit(route_cache_);
  const Model& model = state.model();
  const std::int32_t earliest = std::min(records_[walker.id].away_since + 1, state.step);
  const kernels::Arrival arrival{
      agent.exit(route_cache_),
      std::max(std::clamp(step_at(agent.due(), model.settings.dt), earliest, state.step), 1),
      walker.distance, to_vec2(walker.point - model.navigation.plan.grid.origins[walker.floor])};
  state.backend->upload(state.records.arrivals.data() + walker.id, &arrival, sizeof arrival);
  note_return(walker.id, arrival.step);
}

void Detail::let_in(State& state, const SlotTable& slots, std::vector<int> waiting,
                    std::vector<int>& gone) {
  if (waiting.empty()) return;
  Room room(state.model(), slots.size() + waiting.size(), state.step);
  for (int slot = 0; slot < slots.size(); ++slot) {
    if (slots.is_taken(slot)) room.add(slots.walker(slot));
  }
  std::ranges::stable_sort(waiting, {}, [&](int index) { return dues_[index]; });
  std::vector<Walker> entering;
  for (const int index : waiting) {
    Walker walker = coarse_agents_[index].walker();
    const std::optional<Point> place = room.place_for(walker);
    if (!place) continue;
    walker.point = *place;
    room.add(walker);
    entering.push_back(walker);
    gone.push_back(index);
    note_return(walker.id, state.step);
    records_[walker.id].field = walker.field;
    records_[walker.id].least_cost = coarse_agents_[index].cost_to_go();
  }
  add_slots(entering, state);
  std::vector<std::uint32_t> ids(entering.size());
  std::ranges::transform(entering, ids.begin(), &Walker::id);
  state.guidance.start_afresh(ids);
}

void Detail::refocus(const State& state, std::vector<Zone> focus) {
  focus_ = std::move(focus);
  route_cache_.refocus(focus_);
  for (Record& record : records_) record = {record.steps_away, record.away_since};
  tbb::parallel_for(0, count(), [&](int index) {
    CoarseAgent& agent = coarse_agents_[index];
    if (agent.next() == CoarseAgent::Next::kRoom) {
      agent = set_out(state, agent.walker());
    } else {
      agent.advance(route_cache_, time_of(state));
      agent.look_ahead(route_cache_, time_of(state));
    }
    dues_[index] = agent.due();
  });
}

// They borrow slots, in which they step clear of new walls and get their new fields as anyone does.
void Detail::move_to(State& state, const Scene& scene, std::shared_ptr<const Model> revised) {
  std::vector<Walker> walkers(coarse_agents_.size());
  std::ranges::transform(snapshot_all(state), walkers.begin(), &Snapshot::walker);
  const std::pair before(state.slots.count, state.inside);
  add_slots(walkers, state);
  try {
    state.move_to(std::move(revised));
  } catch (...) {
    std::tie(state.slots.count, state.inside) = before;
    throw;
  }
  const SlotTable slots(state);
  std::tie(state.slots.count, state.inside) = before;

  route_cache_ = RouteCache(std::make_shared<Scene>(scene), state.loaded->model, focus_);
  read_crowds();
  for (Record& record : records_) record.field = kNone;
  for (int index = 0; index < count(); ++index) {
    const kernels::Vec2 heading = walkers[index].heading;
    walkers[index] = slots.walker(state.slots.count + index);
    walkers[index].heading = heading;
    route_cache_.add_page(walkers[index].floor, walkers[index].field);
  }
  tbb::parallel_for(0, count(), [&](int index) {
    const Walker& walker = walkers[index];
    const CoarseAgent earlier = std::exchange(coarse_agents_[index], set_out(state, walker));
    coarse_agents_[index].measure(route_cache_, time_of(state));
    if (coarse_agents_[index].wavers_from(earlier, route_cache_)) {
      coarse_agents_[index] = CoarseAgent(walker);
      records_[walker.id].next_try = state.step + step_at(kTimeToCommit, state.model().settings.dt);
    }
    dues_[index] = coarse_agents_[index].due();
  });
}

Detail::Snapshot Detail::snapshot_of(const State& state, const CoarseAgent& agent) const {
  CoarseAgent now = agent;
  now.advance(route_cache_, time_of(state));
  return {now.walker_at(route_cache_, time_of(state)), now.next() == CoarseAgent::Next::kRoom};
}

std::vector<Detail::Snapshot> Detail::snapshot_all(const State& state) const {
  std::vector<Snapshot> all(coarse_agents_.size());
  tbb::parallel_for(0, count(),
                    [&](int index) { all[index] = snapshot_of(state, coarse_agents_[index]); });
  return all;
}

std::optional<Detail::Snapshot> Detail::snapshot(const State& state, std::uint32_t id) const {
  if (id >= records_.size() || records_[id].away_since == kNone) return {};
  return snapshot_of(state, *std::ranges::find(coarse_agents_, id, [](const CoarseAgent& it) {
                       return it.walker().id;
                     }));
}

std::int32_t Detail::steps_away(const State& state, std::uint32_t id) const {
  if (id >= records_.size()) return 0;
  const Record& record = records_[id];
  return record.steps_away + (record.away_since == kNone ? 0 : state.step - record.away_since);
}

std::size_t Detail::bytes() const {
  return std::span(coarse_agents_).size_bytes() + std::span(dues_).size_bytes() +
         std::span(records_).size_bytes();
}

}  // namespace footfall::engine::focus
