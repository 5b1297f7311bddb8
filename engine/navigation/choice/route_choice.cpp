// Runs the rounds of route choice on the back end.
#include "engine/navigation/choice/route_choice.hpp"

#include "engine/navigation/fields/refiner.hpp"

namespace footfall::engine {
namespace {

using kernels::Choose;

// Choices have settled once fewer than one in so many people have changed, in several rounds.
constexpr int kPeoplePerChange = 400;
constexpr int kQuietRounds = 3;
constexpr int kMostRounds = 60;

}  // namespace

RouteChoice::RouteChoice(const SharedNavigation& navigation, kernels::Backend& backend)
    : navigation_(navigation),
      backend_(&backend),
      forecast_(navigation.host->network.graph),
      shut_since_(navigation.host->network.servers, kNone) {
  device_ways_.assign(graph().ways);
}

const WayGraph& RouteChoice::graph() const {
  return graph_ ? *graph_ : navigation_.host->network.graph;
}

kernels::Ways RouteChoice::ways() const {
  if (people_ == 0) return {};
  return {refiner_ ? refiner_->fields() : navigation_.way_fields,
          device_ways_.data(),
          navigation_.first_option,
          navigation_.options,
          device_forecasts_.data(),
          chosen_.data(),
          group_streams_.data()};
}

FlowSource RouteChoice::flows() const {
  return refiner_ ? FlowReader(*refiner_) : clear_flows(*navigation_.host);
}

void RouteChoice::solve_afresh(const kernels::TileWork& work) {
  if (graph().ways.empty()) return;
  if (refiner_) {
    refiner_->forget(0);
  } else {
    refiner_.emplace(navigation_.for_ways(), *backend_).want_all_ways();
  }
  refiner_->solve(work);
  measure();
}

// Costs change no field's reach, so the graph keeps its successors.
void RouteChoice::measure() {
  graph_ = measure_ways(*navigation_.host, flows());
  device_ways_.assign(graph_->ways);
}

void RouteChoice::note_doors(std::span<const Door> doors, std::int32_t step) {
  const std::vector<Opening>& openings = navigation_.host->plan.openings;
  for (std::size_t number = 0; !shut_since_.empty() && number < openings.size(); ++number) {
    if (!openings[number].holds_when_shut) continue;
    const auto door = std::ranges::find(doors, openings[number].name, &Door::name);
    std::int32_t& since = shut_since_[number];
    since = door == doors.end() || door->is_open ? kNone : since == kNone ? step : since;
  }
}

void RouteChoice::make_round(Choose& stage, float weight) {
  const std::size_t count = graph().ways.size();
  device_bound_.assign_zeros(count * kernels::kSpans);
  keenness_.assign_zeros(navigation_.host->network.servers + 1);
  leaders_.assign_zeros(groups_);
  changes_.assign_zeros(1);
  stage.bound = device_bound_.data();
  stage.keenness = keenness_.data();
  stage.leaders = leaders_.data();
  stage.changes = changes_.data();
  stage.round = round_++;
  const auto run = [&](Choose::Phase phase) {
    stage.phase = phase;
    backend_->run(stage);
  };

  run(Choose::kCount);
  device_bound_.read(count * kernels::kSpans, bound_);
  std::vector<float> backlogs;
  backlogs.reserve(shut_since_.size());
  for (const std::int32_t since : shut_since_) {
    backlogs.push_back(since == kNone ? 0 : static_cast<float>(stage.step - since) * stage.dt);
  }
  forecast_.update(*navigation_.host, graph(), bound_, backlogs, weight);
  device_forecasts_.assign(forecast_.ways());
  run(Choose::kReconsider);
  run(Choose::kChange);
  if (groups_ > 0) run(Choose::kFollowGroup);
}

void RouteChoice::update(Choose stage, int people, int groups, float weight) {
  if (graph().ways.empty() || weight == 0 || people == 0) {
    people_ = groups_ = 0;
    return;
  }
  stage.is_settling = !has_settled();
  chosen_.assign_zeros(people - people_, people_);
  group_streams_.assign_zeros(groups - groups_, groups_);
  people_ = people;
  groups_ = groups;
  if (stage.is_settling) device_forecasts_.assign(forecast_.ways());
  stage.ways = ways();
  make_round(stage, weight);
  for (int round = 1, quiet = 0; stage.is_settling && round < kMostRounds; ++round) {
    const std::uint32_t changes = changes_.read(1)[0];
    quiet = changes * kPeoplePerChange < static_cast<std::uint32_t>(stage.count) ? quiet + 1 : 0;
    if (quiet == kQuietRounds) break;
    make_round(stage, weight);
  }
}

std::vector<int> RouteChoice::count_bound() const {
  std::vector<int> counts(graph().ways.size());
  for (std::size_t entry = 0; people_ > 0 && entry < bound_.size(); ++entry) {
    counts[entry / kernels::kSpans] += static_cast<int>(bound_[entry]);
  }
  return counts;
}

}  // namespace footfall::engine
