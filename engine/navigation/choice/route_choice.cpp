// Runs the rounds of route choice on the back end.
#include "engine/navigation/choice/route_choice.hpp"

#include <algorithm>
#include <functional>
#include <string_view>
#include <unordered_set>
#include <utility>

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
      graph_(std::shared_ptr<void>(), &navigation.host->network.graph),
      forecast_(std::make_shared<QueueForecast>(*graph_)),
      shut_since_(navigation.host->network.servers, kNone),
      has_stale_flows_(navigation.host->network.has_stale_flows) {
  device_ways_.assign(graph().ways);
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

void RouteChoice::follow(const SharedNavigation& later) {
  const Network& network = later.host->network;
  if (!network.keeps_choices) {
    *this = RouteChoice(later, *backend_);
    return;
  }
  // A forecast that is under way reads the earlier navigation.
  if (next_forecast_) static_cast<void>(next_forecast_.get());
  if (refiner_) {
    refiner_->follow(later.for_ways());
  } else {
    graph_ = {std::shared_ptr<void>(), &network.graph};
  }
  navigation_ = later;
  has_stale_flows_ = true;
}

void RouteChoice::repair(const kernels::TileWork& work) {
  if (has_stale_flows_) solve_own_fields(work);
}

void RouteChoice::solve_afresh(const kernels::TileWork& work, const Refiner::Changes& changes) {
  if (graph().ways.empty()) return;
  if (!refiner_ && !has_stale_flows_ && !changes.is_everywhere) {
    refiner_.emplace(navigation_.for_ways(), *backend_).copy_all_ways();
  }
  if (refiner_) refiner_->forget(0, changes);
  solve_own_fields(work);
}

void RouteChoice::solve_own_fields(const kernels::TileWork& work) {
  if (!refiner_) refiner_.emplace(navigation_.for_ways(), *backend_).want_all_ways();
  refiner_->solve(work);
  has_stale_flows_ = false;
  const std::shared_ptr<const WayGraph> earlier = graph_;
  measure();
  has_lost_ways_ = std::ranges::any_of(
      earlier->order, [&](int way) { return graph().ways[way].rest >= kernels::kFar; });
}

// The graph keeps its successors. The walk to one that a door has cut off is kFar.
void RouteChoice::measure() {
  const Network& network = navigation_.host->network;
  FlowReader reader(refiner_.value());
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    for (int entry = graph().first_successor[way]; entry < graph().first_successor[way + 1];
         ++entry) {
      reader.fetch(network.ways[graph().successors[entry].way].field,
                   network.field_of(way).beyond.tile);
    }
  }
  graph_ = std::make_shared<WayGraph>(measure_ways(*navigation_.host, std::ref(reader)));
  device_ways_.assign(graph_->ways);
}

void RouteChoice::note_doors(std::span<const Door> doors, std::int32_t step) {
  const std::vector<Opening>& openings = navigation_.host->plan.openings;
  if (shut_since_.empty()) return;
  std::unordered_set<std::string_view> shut;
  for (const Door& door : doors) {
    if (door.queues_when_shut && !door.is_open) shut.insert(door.name);
  }
  for (std::size_t number = 0; number < openings.size(); ++number) {
    if (!openings[number].holds_when_shut) continue;
    std::int32_t& since = shut_since_[number];
    since = !shut.contains(openings[number].name) ? kNone : since == kNone ? step : since;
  }
}

// Returns whether anyone chooses.
bool RouteChoice::make_room(Round& round) {
  if (graph().ways.empty() || round.weight == 0 || round.people == 0) {
    people_ = groups_ = 0;
    next_forecast_ = {};
    return false;
  }
  chosen_.assign_zeros(round.people - people_, people_);
  group_streams_.assign_zeros(round.groups - groups_, groups_);
  if (people_ == 0) device_forecasts_.assign(forecast_->ways());
  people_ = round.people;
  groups_ = round.groups;
  round.stage.ways = ways();
  return true;
}

void RouteChoice::run(Choose& stage, Choose::Phase phase) {
  stage.phase = phase;
  stage.bound = device_bound_.data();
  stage.keenness = keenness_.data();
  stage.leaders = leaders_.data();
  stage.changes = changes_.data();
  backend_->run(stage);
}

void RouteChoice::reconsider(Choose& stage) {
  forecast_ = std::exchange(next_forecast_, {}).get();
  device_forecasts_.assign(forecast_->ways());
  keenness_.assign_zeros(navigation_.host->network.servers + 1);
  leaders_.assign_zeros(groups_);
  changes_.assign_zeros(1);
  stage.round = round_++;
  if (groups_ > 0) run(stage, Choose::kFindLeaders);
  run(stage, Choose::kReconsider);
  run(stage, Choose::kChange);
  if (groups_ > 0) run(stage, Choose::kFollowGroup);
}

// Whoever's way leads nowhere any more would stand until the next round. This phase gives them
// their shortest, and its wishes are left unheeded.
void RouteChoice::drop_lost_ways(Choose& stage) {
  keenness_.assign_zeros(navigation_.host->network.servers + 1);
  leaders_.assign_zeros(groups_);
  run(stage, Choose::kReconsider);
}

void RouteChoice::count(Choose& stage) {
  const std::size_t size = graph().ways.size() * kernels::kSpans;
  device_bound_.assign_zeros(size);
  run(stage, Choose::kCount);
  bound_ = {*backend_, device_bound_.data(), size};
}

void RouteChoice::start_forecast(const Round& round) {
  std::vector<float> backlogs;
  backlogs.reserve(shut_since_.size());
  for (const std::int32_t since : shut_since_) {
    backlogs.push_back(
        since == kNone ? 0 : static_cast<float>(round.stage.step - since) * round.stage.dt);
  }
  next_forecast_ = decltype(next_forecast_)::start(
      [navigation = navigation_.host, graph = graph_, last = forecast_, bound = bound_.arrived(),
       backlogs = std::move(backlogs), weight = round.weight, herding = round.herding] {
        auto next = std::make_shared<QueueForecast>(*last);
        next->update(*navigation, *graph, *bound, backlogs, weight);
        next->weigh_company(*graph, *bound, herding);
        return next;
      });
}

void RouteChoice::survey(Round round) {
  if (!has_settled() || !make_room(round)) return;
  if (next_forecast_) reconsider(round.stage);
  if (round.is_due) count(round.stage);
}

void RouteChoice::settle(Round& round) {
  Choose& stage = round.stage;
  stage.is_settling = true;
  count(stage);
  for (int made = 0, quiet = 0; made < kMostRounds && quiet < kQuietRounds; ++made) {
    start_forecast(round);
    reconsider(stage);
    count(stage);
    const std::uint32_t changes = changes_.read(1)[0];
    quiet = changes * kPeoplePerChange < static_cast<std::uint32_t>(stage.count) ? quiet + 1 : 0;
  }
}

void RouteChoice::update(Round round) {
  const bool had_settled = has_settled();
  const bool has_lost_ways = std::exchange(has_lost_ways_, false);
  if (!make_room(round)) return;
  if (had_settled && has_lost_ways) drop_lost_ways(round.stage);
  if (!had_settled) settle(round);
  if (!had_settled || round.is_due) start_forecast(round);
}

std::vector<int> RouteChoice::count_bound() const {
  std::vector<int> counts(graph().ways.size());
  for (std::size_t entry = 0; people_ > 0 && entry < bound_.get().size(); ++entry) {
    counts[entry / kernels::kSpans] += static_cast<int>(bound_.get()[entry]);
  }
  return counts;
}

}  // namespace footfall::engine
