// Splats people and walkable ground onto tiles with a cubic B-spline.
#include "render/overlays/density_map.hpp"

#include "engine/geometry/area.hpp"

namespace footfall::render {
namespace {

// The four nodes round a coordinate, with the weights of a cubic B-spline.
struct Taps {
  explicit Taps(double coordinate) : first(static_cast<int>(std::floor(coordinate)) - 1) {
    const auto t = static_cast<float>(coordinate - first - 1);
    const float u = 1 - t;
    weights = {u * u * u / 6, (4 + t * t * (3 * t - 6)) / 6, (4 + u * u * (3 * u - 6)) / 6,
               t * t * t / 6};
  }

  int first;
  std::array<float, 4> weights{};
};

// Adds to the part that lies within a square of nodes, whose first is at the given place.
template <int Count, typename Nodes>
void splat(Nodes& nodes, int left, int bottom, const Taps& x, const Taps& y, float amount) {
  const int column = x.first - left;
  const int row = y.first - bottom;
  for (int j = std::max(0, -row); j < std::min(4, Count - row); ++j) {
    for (int i = std::max(0, -column); i < std::min(4, Count - column); ++i) {
      nodes[(row + j) * Count + column + i] += amount * x.weights[i] * y.weights[j];
    }
  }
}

}  // namespace

void DensityMap::start_floor(const engine::Area& walkable) {
  const engine::Box box = engine::bounds(walkable).grown(kSide);
  walls_.emplace(walkable);
  low_ = box.low;
  columns_ = static_cast<int>(box.high.x - low_.x) / kSide + 1;
  rows_ = static_cast<int>(box.high.y - low_.y) / kSide + 1;
  tiles_.clear();
  tiles_.resize(static_cast<std::size_t>(columns_) * rows_);
}

// Without this, a queue in a corridor would count the walls beside it as free space.
void DensityMap::measure_ground(Tile& tile, engine::Point corner) const {
  constexpr double kStep = 0.5;
  constexpr double kStart = -3 + kStep / 2;
  constexpr int kSamples = static_cast<int>((kSide + 6) / kStep);
  std::vector<double> crossings;
  for (int j = 0; j < kSamples; ++j) {
    const double y = kStart + j * kStep;
    const engine::Point start = corner + engine::Point{kStart, y};
    crossings.clear();
    walls_->for_each_near({start, {engine::Box().low.x, start.y}}, [&](std::size_t index) {
      const auto [a, b] = walls_->edges()[index];
      if ((a.y > start.y) == (b.y > start.y)) return;
      crossings.push_back(a.x + (start.y - a.y) / (b.y - a.y) * (b.x - a.x) - corner.x);
    });
    std::sort(crossings.begin(), crossings.end());
    const Taps up(y);
    for (int i = 0; i < kSamples; ++i) {
      const double x = kStart + i * kStep;
      const auto beyond = crossings.end() - std::upper_bound(crossings.begin(), crossings.end(), x);
      if (beyond % 2 == 1) splat<kNodes>(tile.ground, -1, -1, Taps(x), up, kStep * kStep);
    }
  }
}

DensityMap::Tile& DensityMap::tile_at(int column, int row) {
  std::unique_ptr<Tile>& tile = tiles_[row * columns_ + column];
  if (!tile) {
    tile = std::make_unique<Tile>();
    measure_ground(*tile, low_ + engine::Point{1.0 * column, 1.0 * row} * kSide);
  }
  return *tile;
}

void DensityMap::update(const engine::Frame& frame, const std::vector<int>& surfaces) {
  if (frame.scene != scene_ || surfaces != surfaces_) {
    engine::Area ground;
    for (const int surface : surfaces) {
      const engine::Area& walkable = frame.scene->floors[surface].walkable;
      ground.insert(ground.end(), walkable.begin(), walkable.end());
    }
    if (ground != ground_) start_floor(ground);
    ground_ = std::move(ground);
    scene_ = frame.scene;
    surfaces_ = surfaces;
  }
  for (const std::unique_ptr<Tile>& tile : tiles_) {
    if (tile) tile->people.fill(0);
  }

  std::vector<char> is_counted(frame.origins.size());
  for (const int surface : surfaces) is_counted[surface] = 1;
  for (const engine::Instance& instance : frame.instances) {
    if (instance.radius == 0 || is_counted[instance.floor] == 0) continue;
    const engine::Point point =
        frame.origins[instance.floor] - low_ + engine::Point{instance.x, instance.y};
    const bool is_on_map =
        point.x > 4 && point.y > 4 && point.x < columns_ * kSide - 4 && point.y < rows_ * kSide - 4;
    if (!is_on_map) continue;
    const Taps x(point.x);
    const Taps y(point.y);
    for (int row = (y.first - 2) / kSide; row <= (y.first + 4) / kSide; ++row) {
      for (int column = (x.first - 2) / kSide; column <= (x.first + 4) / kSide; ++column) {
        splat<kNodes>(tile_at(column, row).people, column * kSide - 1, row * kSide - 1, x, y, 1);
      }
    }
  }
}

float DensityMap::at(engine::Point place) const {
  const engine::Point point = place - low_;
  if (!(point.x >= 0 && point.y >= 0 && point.x < columns_ * kSide && point.y < rows_ * kSide))
    return 0;
  const int column = static_cast<int>(point.x) / kSide;
  const int row = static_cast<int>(point.y) / kSide;
  const Tile* tile = tiles_[row * columns_ + column].get();
  if (tile == nullptr) return 0;

  const Taps x(point.x - column * kSide);
  const Taps y(point.y - row * kSide);
  float people = 0;
  float ground = 0;
  for (int j = 0; j < 4; ++j) {
    for (int i = 0; i < 4; ++i) {
      const int node = (y.first + 1 + j) * kNodes + x.first + 1 + i;
      people += x.weights[i] * y.weights[j] * tile->people[node];
      ground += x.weights[i] * y.weights[j] * tile->ground[node];
    }
  }
  constexpr float kLeastGround = 0.15F;  // the samples may miss a narrow gap altogether
  return people / std::max(ground, kLeastGround);
}

}  // namespace footfall::render
