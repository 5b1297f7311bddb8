// Lays the fires' slices over the tiles, and puts their frames together.
#include "engine/simulation/air/fire_frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>
#include <set>

#include "engine/base/memory.hpp"
#include "engine/scene/fds/fds_case.hpp"
#include "engine/simulation/outcome.hpp"
#include "footfall/error.hpp"
#include "kernels/stages/air_samples.hpp"

namespace footfall::engine {
namespace {

// A fire up to this size stays in memory for all runs (bytes). Of a larger one each run holds three
// frames, and the runs share the system's cache of the files.
constexpr double kLargestKeptFire = 128e6;
constexpr float kLeastVisibility = 0.01F;  // m
// FDS's default, m2/kg.
constexpr float kMassExtinction = 8700;

void to_extinction(SmokeUnit unit, float visibility_factor, std::span<float> values) {
  if (unit == SmokeUnit::kOpticalDensity) {
    for (float& value : values) value *= std::numbers::ln10_v<float>;
  } else if (unit == SmokeUnit::kSootDensity) {
    for (float& value : values) value *= kMassExtinction;
  } else if (unit == SmokeUnit::kVisibility) {
    for (float& value : values) {
      value = value >= kClearVisibility ? 0 : visibility_factor / std::max(value, kLeastVisibility);
    }
  }
}

}  // namespace

FireFrames::FireFrames(const Scene& scene, const Plan& plan) : fires_(scene.fires) {
  std::map<std::tuple<int, int, int>, std::size_t> known;
  std::set<std::pair<int, const std::vector<float>*>> timelines;
  std::vector<int> floors;  // by plane
  double values = 0;
  for (int fire = 0; fire < std::ssize(fires_); ++fire) {
    for (const FireLayer& layer : fires_[fire].layers) {
      const FdsSlice& slice = fires_[fire].output->slices[layer.slice];
      const auto [entry, is_new] =
          known.try_emplace({fire, layer.slice, layer.level}, sources_.size());
      if (is_new) {
        sources_.push_back({fire, layer.slice, layer.level, static_cast<std::int32_t>(values)});
        values += 1.0 * slice.size(0) * slice.size(1);
        timelines.emplace(fire, slice.times.get());
      }
      if (values > 1e9) {
        throw InputError(
            fmt::format("{}: one frame is past the limit of 4 GB; have FDS write fewer "
                        "or coarser slices",
                        fires_[fire].place));
      }
      add_plane(plan, sources_[entry->second], layer.floor);
      floors.push_back(layer.floor);
    }
  }
  first_flag = static_cast<std::int32_t>(values);
  require_memory(4 * values * sizeof(float), fmt::format("{}: the fire", fires_.back().place),
                 "have FDS write fewer or coarser slices");
  list_by_tile(plan, floors);

  for (const auto& [fire, own] : timelines) {
    for (const float time : *own) times_.push_back(time - fires_[fire].start);
  }
  std::ranges::sort(times_);
  times_.erase(std::unique(times_.begin(), times_.end()), times_.end());
  in_use_.resize(times_.size());
}

kernels::Axis FireFrames::make_axis(std::span<const double> nodes, double shift) {
  const auto cells = static_cast<int>(nodes.size()) - 1;
  const double cell = (nodes.back() - nodes.front()) / cells;
  // Meshes that abut must leave no gap for rounding.
  constexpr double kOverlap = 1e-4;
  kernels::Axis axis{static_cast<float>(nodes.front() + shift),
                     static_cast<float>(nodes.back() + shift + kOverlap),
                     static_cast<float>(1 / cell), cells, kNone};
  for (int index = 0; index <= cells; ++index) {
    if (std::abs(nodes[index] - nodes.front() - index * cell) < 1e-3 * cell) continue;
    axis.first_node = static_cast<std::int32_t>(stretched_nodes.size());
    for (const double node : nodes) stretched_nodes.push_back(static_cast<float>(node + shift));
    break;
  }
  return axis;
}

void FireFrames::add_plane(const Plan& plan, const Source& source, int floor) {
  const Fire& fire = fires_[source.fire];
  const FdsSlice& slice = fire.output->slices[source.slice];
  const Point shift = fire.offset - plan.grid.origins[floor];
  const auto nodes = [&](int axis) {
    return std::span(fire.output->meshes[slice.mesh].nodes[axis])
        .subspan(slice.low[axis], slice.size(axis));
  };
  planes.push_back({slice.quantity.value(), source.fire, source.first_value,
                    slice.is_in_cells ? 1 : 0, make_axis(nodes(0), shift.x),
                    make_axis(nodes(1), shift.y)});
}

void FireFrames::list_by_tile(const Plan& plan, std::span<const int> floors) {
  const TileGrid& grid = plan.grid;
  std::vector<int> order(planes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int it) { return planes[it].quantity; });
  std::vector<std::vector<std::int32_t>> lists(grid.tiles.size());
  for (const int index : order) {
    const kernels::SlicePlane& plane = planes[index];
    const kernels::Surface& surface = grid.surfaces[floors[index]];
    const auto square = [&](double offset, int count) {
      return floor_int(std::clamp(offset / (grid.cell * kTileSide), 0.0, count - 1.0));
    };
    for (int y = square(plane.y.low - surface.low.y, surface.tiles_y);
         y <= square(plane.y.high - surface.low.y, surface.tiles_y); ++y) {
      for (int x = square(plane.x.low - surface.low.x, surface.tiles_x);
           x <= square(plane.x.high - surface.low.x, surface.tiles_x); ++x) {
        const int tile = grid.tile(floors[index], x, y);
        if (tile == kNone) continue;
        lists[tile].push_back(index);
        if (plane.quantity == kernels::kExtinction) add_window(plan, plane, tile);
      }
    }
  }
  for (const std::vector<std::int32_t>& list : lists) {
    first_plane.push_back(static_cast<std::int32_t>(tile_planes.size()));
    tile_planes.insert(tile_planes.end(), list.begin(), list.end());
  }
  first_plane.push_back(static_cast<std::int32_t>(tile_planes.size()));
}

void FireFrames::add_window(const Plan& plan, const kernels::SlicePlane& plane, int tile) {
  kernels::Air air{};
  air.stretched_nodes = stretched_nodes.data();
  const auto cell = [&](const kernels::Axis& axis, double at) {
    return place_on(air, axis, std::clamp(static_cast<float>(at), axis.low, axis.high)).cell;
  };
  const Point low = plan.grid.point_in(tile, -0.5, -0.5);
  const Point high = plan.grid.point_in(tile, kTileSide - 0.5, kTileSide - 0.5);
  const int row_length = plane.x.cells + 1;
  Window window{plane.first_value + cell(plane.y, low.y) * row_length + cell(plane.x, low.x),
                cell(plane.x, high.x) - cell(plane.x, low.x) + 2,
                cell(plane.y, high.y) - cell(plane.y, low.y) + 2, row_length,
                plan.links_of(tile).on_foot};
  window.tiles.push_back(tile);
  windows_.push_back(std::move(window));
}

// A slice that has no frame at that time is blended from the two round it.
void FireFrames::read_source(const Source& source, double time, float* frame) const {
  const Fire& fire = fires_[source.fire];
  const FdsSlice& slice = fire.output->slices[source.slice];
  const std::span values(frame + source.first_value,
                         std::size_t{1} * slice.size(0) * slice.size(1));
  const auto read_into = [&](std::ptrdiff_t index, std::span<float> into) {
    read_slice_level(slice, static_cast<int>(index), source.level, into);
    to_extinction(slice.unit, static_cast<float>(fire.visibility_factor), into);
  };
  const std::vector<float>& own = *slice.times;
  const auto in_run = [&](float it) { return it - fire.start; };
  const auto later = std::ranges::upper_bound(own, time, {}, in_run);
  read_into(std::max<std::ptrdiff_t>(later - own.begin() - 1, 0), values);
  if (later == own.begin() || later == own.end() || in_run(later[-1]) == time) return;
  std::vector<float> next(values.size());
  read_into(later - own.begin(), next);
  const auto blend = static_cast<float>((time - in_run(later[-1])) / (*later - later[-1]));
  for (std::size_t index = 0; index < next.size(); ++index) {
    values[index] += blend * (next[index] - values[index]);
  }
}

FireFrames::Frame FireFrames::find(int index) const {
  const std::scoped_lock lock(mutex_);
  return in_use_[index].lock();
}

FireFrames::Frame FireFrames::read(int index) const {
  if (Frame known = find(index)) return known;
  // Not a vector, as filling it with zeros first would take as long as reading it.
  const std::shared_ptr<float> frame(
      std::allocator<float>().allocate(frame_size()),
      [size = frame_size()](float* it) { std::allocator<float>().deallocate(it, size); });
  for (const Source& source : sources_) read_source(source, times_[index], frame.get());
  float* flags = frame.get() + first_flag;
  std::fill(flags, frame.get() + frame_size(), 0.0F);
  for (const Window& window : windows_) {
    int shows = 0;
    for (int row = 0; row < window.rows && shows == 0; ++row) {
      const float* first = frame.get() + window.first_value + std::int64_t{row} * window.row_length;
      for (const float value : std::span(first, window.columns)) {
        shows |= value >= kernels::kVisibleExtinction ? 1 : 0;
      }
    }
    for (const std::int32_t tile : window.tiles)
      flags[tile] = std::max(flags[tile], static_cast<float>(shows));
  }

  const std::scoped_lock lock(mutex_);
  if (Frame known = in_use_[index].lock()) return known;
  in_use_[index] = frame;
  if (static_cast<double>(frame_size() * sizeof(float) * times_.size()) <= kLargestKeptFire) {
    kept_.push_back(frame);
  }
  return frame;
}

}  // namespace footfall::engine
