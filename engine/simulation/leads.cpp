#include "engine/simulation/leads.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "engine/simulation/marks.hpp"
#include "engine/simulation/state.hpp"
#include "engine/simulation/stretches.hpp"
#include "kernels/paths/follow_lead.hpp"

namespace footfall::engine {
namespace {

// More than kLeadEnd, so that whoever has come to the end of one does not get another (m).
constexpr float kShortestLead = 3;
// So often (s), routing may send someone who is being led to an end that is this much apart (m).
constexpr double kRethinkTime = 10;
constexpr float kOtherEnd = 8;
// After so many leads that soon ended or were not found, each wait is twice the last, up to 32 s.
constexpr int kEagerTries = 5;
constexpr int kMostDoublings = 5;
// Planners know nothing of queues. So whoever minds them and falls below this pace, or makes a
// detour, goes by their field, until neither has been so for this long (s).
constexpr float kJammedPace = 0.35F;
constexpr double kJamMemory = 10;
constexpr std::size_t kLargestLeadBatch = 1 << 12;

constexpr std::uint8_t kForNoPath = 1;
constexpr std::uint8_t kForQueue = 2;

}  // namespace

struct Leads::Errand {
  std::uint32_t id;
  std::uint32_t tag;
  kernels::Vec2 start;
  float pace;
  bool is_on_detour;
  StretchEnd end;
};

void Leads::add_people(const State& state) {
  if (!state.model().planners) return;
  leads_.resize(state.total);
  attempts_.resize(state.total);
  fallbacks_.resize(state.total);
  device_leads_.assign(leads_);
}

void Leads::forget() {
  for (kernels::Lead& lead : leads_) lead.count = 0;
  attempts_.assign(attempts_.size(), {});
  marks_.clear();
  marks_in_use_ = 0;
  device_leads_.assign(leads_);
}

std::span<const kernels::Mark> Leads::ahead(std::uint32_t id, const kernels::Course& course) const {
  if (id >= leads_.size() || leads_[id].count == 0) return {};
  const kernels::Lead& lead = leads_[id];
  const auto all = std::span(marks_).subspan(lead.first, lead.count);
  if (course.lead_serial != lead.serial) return all;
  return all.subspan((course.flags & kernels::Course::kIsLed) != 0 ? course.mark : lead.count);
}

bool Leads::is_left_to_field(const State& state, const Errand& errand) {
  const int field = kernels::field_of(errand.tag);
  std::int32_t& until = attempts_[errand.id].jammed_until;
  if ((errand.pace < kJammedPace || errand.is_on_detour) && state.router.heeds_crowding(field) &&
      !state.model().navigation.bodies.fields[field].has_own_goals) {
    until = state.step + step_at(kJamMemory, state.model().settings.dt);
  }
  return state.step < until;
}

// Fills in the errand's end.
bool Leads::needs_lead(const State& state, const Routes& own, const kernels::Course& course,
                       Errand& errand) {
  const kernels::Lead& lead = leads_[errand.id];
  Attempt& last = attempts_[errand.id];
  const bool is_led = lead.tag == errand.tag && !ahead(errand.id, course).empty();
  const double wait = is_led ? kRethinkTime
                      : last.tries < kEagerTries
                          ? 0
                          : 1 << std::min(last.tries - kEagerTries, kMostDoublings);
  if ((state.step - last.step) * state.model().settings.dt < wait) return false;
  last.step = state.step;
  if (is_led) last.tries = 0;

  const Navigation& navigation = state.model().navigation;
  const int floor = kernels::surface_of(errand.tag);
  const int field = kernels::field_of(errand.tag);
  const kernels::OwnRoute& route = own.routes[errand.id];
  const std::optional<StretchEnd> end =
      navigation.bodies.fields[field].has_own_goals
          ? end_by_route(navigation, route, own.stops.subspan(route.first, route.count),
                         course.serial == route.serial ? course.stop : 0, floor)
          : end_by_field(navigation, field, state.router.hops(field), floor, errand.start);
  if (!end || kernels::length(end->point - errand.start) < kShortestLead) return false;
  // If the field turns someone away from the end of their lead, they must not be brought back.
  const bool has_got_there = lead.count > 0 && course.mark == lead.count - 1;
  if ((is_led || has_got_there) && kernels::length(end->point - last.end) < kOtherEnd) return false;
  ++last.tries;
  last.end = end->point;
  errand.end = *end;
  return true;
}

void Leads::renew(const State& state, const Routes& own) {
  if (leads_.empty()) return;
  const Model& model = state.model();
  const kernels::People people = state.people.arrays();
  const auto keys = state.read_slots(state.keys());
  const auto ids = state.read_slots(people.id);
  const auto tags = state.read_slots(people.tag);
  const auto xs = state.read_slots(people.x);
  const auto ys = state.read_slots(people.y);
  const auto paces = state.read_slots(people.pace);
  const std::vector<kernels::Course> courses = own.courses.read(leads_.size());
  const std::vector<std::int32_t> chosen = state.router.choice().read_chosen();
  const std::size_t was_in_use = marks_in_use_;
  std::vector<bool> keeps_lead(leads_.size());
  // By crowd and tag, which give the planner, the floor and the body.
  std::map<std::pair<int, std::uint32_t>, std::vector<Errand>> errands;
  for (std::size_t slot = 0; slot < keys.size(); ++slot) {
    if (keys[slot] == gone_key(model.sorting) || keys[slot] == absent_key(model.sorting)) continue;
    Errand errand{ids[slot],
                  tags[slot],
                  {xs[slot], ys[slot]},
                  paces[slot],
                  !chosen.empty() && kernels::is_detour(chosen[ids[slot]]),
                  {}};
    const int crowd = state.crowds[errand.id];
    if (!model.crowds[crowd].has_planner ||
        model.navigation.plan.grid.surfaces[kernels::surface_of(errand.tag)].flight != kNone) {
      continue;
    }
    if (attempts_[errand.id].tag != errand.tag) attempts_[errand.id] = {errand.tag};
    const int field = kernels::field_of(errand.tag);
    const bool minds_queue = own.has_queues && state.router.heeds_crowding(field) &&
                             model.navigation.bodies.fields[field].has_own_goals;
    if (minds_queue || is_left_to_field(state, errand)) {
      fallbacks_[errand.id] |= kForQueue;
      continue;
    }
    keeps_lead[errand.id] = true;
    if (needs_lead(state, own, courses[errand.id], errand)) {
      errands[{crowd, errand.tag}].push_back(errand);
    }
  }
  // Whoever is in a lift, or is approximated, comes back somewhere else.
  for (std::size_t id = 0; id < leads_.size(); ++id) {
    if (!keeps_lead[id]) marks_in_use_ -= std::exchange(leads_[id].count, 0);
  }
  if (errands.empty() && marks_in_use_ == was_in_use) return;

  std::size_t kept = marks_.size();
  for (const auto& [kind, alike] : errands) {
    for (std::size_t first = 0; first < alike.size(); first += kLargestLeadBatch) {
      serve(state, own,
            std::span(alike).subspan(first, std::min(kLargestLeadBatch, alike.size() - first)));
    }
  }
  if (marks_.size() > 2 * marks_in_use_ + leads_.size()) {
    drop_old_marks();
    kept = 0;
  }
  device_marks_.assign(std::span(marks_).subspan(kept), kept);
  device_leads_.assign(leads_);
}

void Leads::serve(const State& state, const Routes& own, std::span<const Errand> errands) {
  const Navigation& navigation = state.model().navigation;
  const int floor = kernels::surface_of(errands.front().tag);
  const int body = navigation.bodies.fields[kernels::field_of(errands.front().tag)].body;
  const double radius = navigation.bodies.classes[body].radius;
  const Point origin = navigation.plan.grid.origins[floor];
  const auto place_for = [&](kernels::Vec2 point) {
    const auto [x, y] = with_room(navigation, body, floor, point);
    return PathPoint{origin.x + x, origin.y + y};
  };
  std::vector<PathQuery> trips;
  trips.reserve(errands.size());
  for (const Errand& it : errands) trips.push_back({place_for(it.start), place_for(it.end.point)});
  const std::vector<Trail> trails =
      state.model().planners->find(state.crowds[errands.front().id], floor, radius, trips);

  std::vector<std::vector<kernels::Mark>> found(errands.size());
  tbb::parallel_for(std::size_t{0}, errands.size(), [&](std::size_t index) {
    found[index] = marks_along(trails[index], origin, radius, kernels::whim_of(errands[index].id),
                               errands[index].end.beyond);
  });
  for (std::size_t index = 0; index < errands.size(); ++index) {
    if (marks_.size() + found[index].size() > UINT32_MAX) {
      throw std::runtime_error("the planners' paths are too many to hold. Use fewer people.");
    }
    const Errand& errand = errands[index];
    if (trails[index].line.empty()) fallbacks_[errand.id] |= kForNoPath;
    kernels::Lead& lead = leads_[errand.id];
    marks_in_use_ += found[index].size() - lead.count;
    lead = {static_cast<std::uint32_t>(marks_.size()),
            static_cast<std::int32_t>(found[index].size()),
            trails[index].discs.empty() ? 0 : 1,
            errand.tag,
            lead.serial + 1,
            own.routes[errand.id].serial,
            errand.end.stop,
            errand.end.beyond};
    marks_.insert(marks_.end(), found[index].begin(), found[index].end());
  }
}

Fallbacks Leads::fallbacks() const {
  const auto count = [&](std::uint8_t reason) {
    return std::ranges::count_if(fallbacks_, [&](std::uint8_t it) { return (it & reason) != 0; });
  };
  return {count(kForNoPath), count(kForQueue)};
}

void Leads::drop_old_marks() {
  std::vector<kernels::Mark> kept;
  kept.reserve(marks_in_use_);
  for (kernels::Lead& lead : leads_) {
    const std::uint32_t first = std::exchange(lead.first, static_cast<std::uint32_t>(kept.size()));
    if (lead.count > 0) kept.insert(kept.end(), &marks_[first], &marks_[first] + lead.count);
  }
  marks_ = std::move(kept);
}

}  // namespace footfall::engine
