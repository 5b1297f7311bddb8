// Counts people in each density window, and divides by its walkable area.

#include "engine/output/report/density_record.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/scene/changes.hpp"
#include "engine/scene/limits.hpp"

namespace footfall::report {
namespace {

// How much more of a cell is covered than of the one to its left.
struct Rise {
  std::pair<int, int> cell;  // row and column
  double amount;
};

// The inside is on an edge's left, so a falling edge starts ground and a rising one ends it.
void add_rises(engine::Point a, engine::Point b, std::vector<Rise>& rises) {
  const double sign = b.y < a.y ? 1 : -1;
  if (b.y < a.y) std::swap(a, b);
  if (a.y == b.y) return;
  const auto x_at = [&](double y) { return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)); };
  for (int row = static_cast<int>(std::floor(a.y)); row < b.y; ++row) {
    const double bottom = std::max<double>(a.y, row);
    const double top = std::min<double>(b.y, row + 1);
    const double left = std::min(x_at(bottom), x_at(top));
    const double right = std::max(x_at(bottom), x_at(top));
    for (int column = static_cast<int>(std::floor(left)); column <= right; ++column) {
      const double from = std::max<double>(left, column);
      const double to = std::min<double>(right, column + 1);
      const double height =
          sign * (top - bottom) * (right > left ? (to - from) / (right - left) : 1);
      const double passed = (from + to) / 2 - column;
      rises.push_back({{row, column}, height * (1 - passed)});
      if (passed > 0) rises.push_back({{row, column + 1}, height * passed});
    }
  }
}

std::uint64_t tile_key(int surface, int column, int row) {
  return static_cast<std::uint64_t>(surface) << 40U | static_cast<std::uint64_t>(row) << 20U |
         static_cast<std::uint64_t>(column);
}

void count_in(DensityRecord::Window& window, int people) {
  window.count = static_cast<std::uint16_t>(std::min<int>(window.count + people, UINT16_MAX));
}

}  // namespace

Coverage::Coverage(const engine::Area& area, engine::Point corner) {
  std::vector<Rise> rises;
  for_each_edge(area, [&](const engine::Segment& edge) {
    add_rises(edge.a - corner, edge.b - corner, rises);
  });
  std::stable_sort(rises.begin(), rises.end(),
                   [](const Rise& a, const Rise& b) { return a.cell < b.cell; });
  double share = 0;
  for (std::size_t i = 0; i < rises.size(); ++i) {
    const auto [row, column] = rises[i].cell;
    share += rises[i].amount;
    const bool is_last = i + 1 == rises.size();
    if (is_last || rises[i + 1].cell.first != row) share = 0;  // drops the row's rounding error
    if (is_last || rises[i + 1].cell != rises[i].cell) {
      stretches_.push_back({row, column, static_cast<float>(std::clamp(share, 0.0, 1.0))});
    }
  }
}

void Coverage::read(int row, int column, std::span<float> shares) const {
  const auto has_begun = [&](const Stretch& it) {
    return it.row < row || (it.row == row && it.column <= column);
  };
  auto next = std::partition_point(stretches_.begin(), stretches_.end(), has_begun);
  for (float& share : shares) {
    while (next != stretches_.end() && has_begun(*next)) ++next;
    share = next == stretches_.begin() ? 0 : (next - 1)->share;
    ++column;
  }
}

DensityRecord::DensityRecord(const engine::Scene& scene) : coverages_(scene.floors.size()) {
  corners_.reserve(scene.floors.size());
  for (const engine::Floor& floor : scene.floors) {
    // With a margin, so that no index is negative.
    const engine::Point low = extent_of(floor).low;
    corners_.push_back({std::floor(low.x) - 2, std::floor(low.y) - 2});
  }
}

bool DensityRecord::is_sound() const {
  const auto is_in_reach = [](int index) { return index >= 0 && index < engine::kWidestScene; };
  return samples_ >= 0 && samples_ < kSamplesPerPeriod &&
         std::ranges::all_of(tiles_, [&](const Tile& it) {
           return it.surface >= 0 && it.surface < std::ssize(corners_) && is_in_reach(it.column) &&
                  is_in_reach(it.row) && (samples_ > 0 || it.is_counting == 0);
         });
}

void DensityRecord::follow(const std::shared_ptr<const engine::Scene>& scene) {
  if (scene == scene_) return;
  for (std::size_t i = 0; scene_ && i < scene->floors.size(); ++i) {
    if (scene->floors[i].walkable == scene_->floors[i].walkable) continue;
    end_period();
    coverages_[i].reset();
  }
  scene_ = scene;
}

DensityRecord::Tile& DensityRecord::tile_at(int surface, int column, int row) {
  const auto [entry, is_new] =
      tile_of_key_.try_emplace(tile_key(surface, column, row), tiles_.size());
  if (is_new) tiles_.push_back({surface, column, row, 0, {}});
  Tile& tile = tiles_[entry->second];
  tile.is_counting = 1;
  return tile;
}

void DensityRecord::add(const SquareCounts& squares) {
  for (std::size_t i = tile_of_key_.size(); i < tiles_.size(); ++i) {
    tile_of_key_.emplace(tile_key(tiles_[i].surface, tiles_[i].column, tiles_[i].row), i);
  }
  // Most squares are in the same tile as the one before.
  std::uint64_t last_key = UINT64_MAX;
  Tile* last_tile = nullptr;
  const auto window_at = [&](int surface, unsigned x, unsigned y) {
    const auto column = static_cast<int>(x / kSide);
    const auto row = static_cast<int>(y / kSide);
    if (const std::uint64_t key = tile_key(surface, column, row); key != last_key) {
      last_key = key;
      last_tile = &tile_at(surface, column, row);
    }
    return &last_tile->windows[y % kSide * kSide + x % kSide];
  };
  squares.for_each([&](int surface, unsigned x, unsigned y, int people) {
    if ((x + 1) % kSide != 0 && (y + 1) % kSide != 0) {
      Window* first = window_at(surface, x, y);
      for (const int offset : {0, 1, kSide, kSide + 1}) count_in(first[offset], people);
      return;
    }
    for (unsigned i = 0; i < 4; ++i) count_in(*window_at(surface, x + i / 2, y + i % 2), people);
  });
  samples_ += squares.samples;
  if (samples_ == kSamplesPerPeriod) end_period();
}

void DensityRecord::end_period() {
  for (Tile& tile : tiles_) {
    if (tile.is_counting == 0) continue;
    if (!coverages_[tile.surface]) {
      coverages_[tile.surface].emplace(scene_->floors[tile.surface].walkable,
                                       corners_[tile.surface]);
    }
    end_period(tile);
  }
  samples_ = 0;
}

void DensityRecord::end_period(Tile& tile) {
  const Coverage& coverage = *coverages_[tile.surface];
  std::array<float, kSide + 1> below{};
  std::array<float, kSide + 1> above{};
  coverage.read(tile.row * kSide - 1, tile.column * kSide - 1, above);
  for (int y = 0; y < kSide; ++y) {
    below = above;
    coverage.read(tile.row * kSide + y, tile.column * kSide - 1, above);
    for (int x = 0; x < kSide; ++x) {
      Window& window = tile.windows[y * kSide + x];
      if (window.count == 0) continue;
      const float area =
          std::max(below[x] + below[x + 1] + above[x] + above[x + 1], kLeastWindowArea);
      // In halves of a thousandth first, to round without a call.
      const int density =
          (static_cast<int>(2000.0 * window.count / (double{area} * samples_)) + 1) / 2;
      window.peak = static_cast<std::uint16_t>(std::clamp<int>(density, window.peak, UINT16_MAX));
      if (density > 1000 * kCongestedDensity) window.congested += samples_;
      if (density > 1000 * kJammedDensity) jammed_[key_of(tile, window)] += samples_;
      window.count = 0;
    }
  }
  tile.is_counting = 0;
}

std::uint64_t DensityRecord::key_of(const Tile& tile, const Window& window) {
  return tile_key(tile.surface, tile.column, tile.row) * tile.windows.size() +
         (&window - tile.windows.data());
}

std::uint64_t DensityRecord::jammed(const Tile& tile, const Window& window) const {
  if (window.congested == 0) return 0;
  const auto found = jammed_.find(key_of(tile, window));
  return found == jammed_.end() ? 0 : found->second;
}

void DensityRecord::archive(const engine::Archive& archive) {
  archive.value("report.samples", samples_);
  archive.list("report.tiles", tiles_);
  archive.require("report.tiles", is_sound());
  if (archive.is_loading() && !archive.has("report.jammed")) return;
  std::vector<std::array<std::uint64_t, 2>> jammed;
  for (const auto& [key, samples] : jammed_) jammed.push_back({key, samples});
  archive.list("report.jammed", jammed);
  for (const auto& [key, samples] : jammed) jammed_[key] = samples;
}

}  // namespace footfall::report
