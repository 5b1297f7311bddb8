// What a checkpoint holds of the flow fields, and of the costs that they were solved for.

#include <algorithm>

#include "engine/base/archive.hpp"
#include "engine/navigation/fields/router.hpp"

namespace footfall::engine {

void Router::archive(const Archive& archive, int people) {
  [[maybe_unused]] const auto& [navigation, settings, backend, refiner, choice, congestion,
                                velocity_field, states, smoke_costs, directional_costs, served,
                                marks, device_marks, step, last_reroute, next_smoke, last_choice,
                                last_velocities, is_retuned] = *this;
  const std::size_t tiles = navigation_.ground.tile_count;
  archive.value("step", step_);
  archive.value("last_reroute", last_reroute_);
  archive.value("next_smoke", next_smoke_);
  archive.value("last_choice", last_choice_);
  archive.value("last_currents", last_velocities_);
  archive.flag("is_retuned", is_retuned_);
  archive.array("served", served_, served_.size());

  std::vector<std::uint8_t> traced;
  std::vector<std::uint8_t> widened;
  for (const FieldState& state : states_) {
    traced.insert(traced.end(), state.traced.begin(), state.traced.end());
    widened.insert(widened.end(), state.widened.begin(), state.widened.end());
  }
  archive.array("traced", traced, traced.size());
  archive.array("widened", widened, widened.size());
  for (std::size_t field = 0; archive.is_loading() && field < states_.size(); ++field) {
    FieldState& state = states_[field];
    std::copy_n(traced.data() + field * state.traced.size(), state.traced.size(),
                state.traced.begin());
    std::copy_n(widened.data() + field * tiles, tiles, state.widened.begin());
  }

  archive.list("smoke_costs", smoke_costs_, tiles);
  archive.require("smoke_costs", smoke_costs_.empty() || smoke_costs_.size() == tiles);
  archive.array("directional_costs", directional_costs_, smoke_costs_.size());

  refiner_.archive(archive.part("tiles"));
  choice_.archive(archive.part("choice"), people);
  congestion_.archive(archive.part("congestion"));
  bool has_velocity_field = velocity_field_.has_value();
  archive.flag("has_currents", has_velocity_field);
  if (has_velocity_field && !velocity_field_)
    velocity_field_.emplace(*backend_, navigation_.ground.tile_count);
  if (velocity_field_) velocity_field_->archive(archive.part("currents"));
  if (archive.is_loading() && !smoke_costs_.empty()) search_fields();
}

// Between steps every tile is solved. The flows depend on the order in which that was done, so
// solving them again would give other bits.
void Refiner::archive(const Archive& archive) {
  [[maybe_unused]] const auto& [navigation, backend, table, jobs, wanted, free_slots, has_blanks,
                                filled_slots, table_changed, solved_tiles, device_table, flows,
                                device_jobs, device_linked, queue_counts, queue_lists] = *this;
  const std::size_t count =
      archive.length("flows", sizeof(kernels::Flow), jobs_.size() * kTileNodes) / kTileNodes;
  jobs_.resize(count);
  archive.column("field", jobs_, &kernels::TileJob::field);
  archive.column("tile", jobs_, &kernels::TileJob::tile);
  archive.array("wanted", wanted_, count);
  archive.list("free", free_slots_, count);
  archive.require(
      "free", std::ranges::all_of(free_slots_, [&](int slot) { return is_index(slot, count); }));
  if (archive.is_loading()) {
    for (int slot = 0; slot < std::ssize(jobs_); ++slot) {
      kernels::TileJob& job = jobs_[slot];
      if (job.field == kNone) continue;
      archive.require("field", is_index(job.field, navigation_.host_fields().size()));
      archive.require("tile", is_index(job.tile, navigation_.ground.tile_count));
      job = job_for(navigation_, job.field, job.tile);
      entry(job.field, job.tile) = slot;
    }
    device_table_.assign(table_);
    table_changed_ = false;
    make_room();
    filled_slots_ = count;
  }
  archive.buffer("flows", *backend_, flows_, count * kTileNodes);
}

void RouteChoice::archive(const Archive& archive, int people) {
  [[maybe_unused]] const auto& [navigation, backend, refiner, own_graph, forecast, next_forecast,
                                bound, shut_since, known, groups, round, has_stale_flows,
                                has_lost_ways, device_ways, device_forecasts, chosen, group_streams,
                                device_bound, keenness, leaders, changes] = *this;
  const std::size_t ways = graph().ways.size();
  archive.same("ways", ways);
  bool has_own_fields = refiner_.has_value();
  archive.flag("has_own_fields", has_own_fields);
  if (has_own_fields) {
    if (!refiner_) refiner_.emplace(navigation_.for_ways(), *backend_);
    refiner_->archive(archive.part("tiles"));
    const auto is_whole = [&](int field) {
      return std::ranges::all_of(navigation_.host->network.way_fields[field].tiles,
                                 [&](int tile) { return refiner_->slot_of(field, tile) != kNone; });
    };
    for (int field = 0; field < std::ssize(navigation_.host->network.fields); ++field) {
      archive.require("tiles.tile", is_whole(field));
    }
    if (archive.is_loading()) measure();
    archive.require("tiles.flows",
                    graph().successors.size() == navigation_.host->network.graph.successors.size());
  }
  archive.array("shut_since", shut_since_, shut_since_.size());
  archive.require("shut_since",
                  std::ranges::all_of(shut_since_, [](int it) { return it >= kNone; }));
  archive.value("round", round_);
  archive.value("people", people_);
  archive.require("people", people_ == 0 || (people_ == people && ways > 0));
  archive.value("groups", groups_);
  archive.require("groups", is_index(groups_, people + 1));
  archive.buffer("chosen", *backend_, chosen_, people_);
  archive.buffer("group_streams", *backend_, group_streams_, groups_);
  std::vector<std::uint32_t> counted = bound_.get();
  archive.list("bound", counted, ways * kernels::kSpans);
  forecast_->archive(archive);
  bool has_next = static_cast<bool>(next_forecast_);
  archive.flag("has_next", has_next);
  if (has_next && archive.is_loading()) {
    next_forecast_ = decltype(next_forecast_)::start(
        [like = forecast_] { return std::make_shared<QueueForecast>(*like); });
  }
  if (has_next) next_forecast_.get()->archive(archive.part("next"));
  if (!archive.is_loading()) return;
  has_stale_flows_ = false;
  bound_ = kernels::Fetched(std::move(counted));
  archive.require("chosen", std::ranges::all_of(read_chosen(), [&](std::int32_t it) {
                    return is_index(kernels::way_number(it) + 1, ways + 1);
                  }));
  device_forecasts_.assign(forecast_->ways());
}

void QueueForecast::archive(const Archive& archive) {
  [[maybe_unused]] const auto& [ways, splits] = *this;
  archive.array("forecasts", ways_, ways_.size());
  archive.array("splits", splits_, splits_.size());
}

void CrowdedTiles::archive(const Archive& archive) {
  [[maybe_unused]] const auto& [backend, table, slowness, jobs, totals, free_slots, slot_count,
                                has_cost, device_table, device_jobs, device_totals] = *this;
  archive.flag("has_cost", has_cost_);
  archive.array("slowness", slowness_, table_.size());
  archive.list("tiles", jobs_, table_.size());
  std::vector<kernels::TileDelay> fetched = totals_.get();
  archive.array("totals", fetched, jobs_.size());
  archive.list("free", free_slots_, table_.size());
  if (!archive.is_loading()) return;
  totals_ = kernels::Fetched(std::move(fetched));
  slot_count_ = jobs_.size() + free_slots_.size();
  for (const std::int32_t slot : free_slots_) archive.require("free", is_index(slot, slot_count_));
  for (const kernels::CrowdedTile& job : jobs_) {
    archive.require("tiles", is_index(job.tile, table_.size()) && is_index(job.slot, slot_count_));
    table_[job.tile] = job.slot;
  }
  device_table_.assign(table_);
}

void Congestion::archive(const Archive& archive) {
  [[maybe_unused]] const auto& [backend, tiles, sums, delays] = *this;
  tiles_.archive(archive);
  archive.buffer("delays", *backend_, delays_, tiles_.pool_nodes());
}

void VelocityMap::archive(const Archive& archive) {
  [[maybe_unused]] const auto& [backend, tiles, sums, nodes] = *this;
  tiles_.archive(archive);
  archive.buffer("nodes", *backend_, nodes_, tiles_.pool_nodes());
}

}  // namespace footfall::engine
