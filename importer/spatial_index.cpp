// Searches boxes, and cuts areas into tiles.
#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t kMostCornersOfATile = 400;
constexpr double kSmallestTile = 4;   // m
constexpr double kTileMargin = 0.25;  // of its side

std::vector<Segment> diagonals_of(const std::vector<Box>& boxes) {
  std::vector<Segment> diagonals;
  diagonals.reserve(boxes.size());
  for (const Box& box : boxes) diagonals.push_back({box.low, box.high});
  return diagonals;
}

}  // namespace

BoxIndex::BoxIndex(const std::vector<Box>& boxes) : diagonals_(diagonals_of(boxes)) {}

BoxIndex::BoxIndex(const std::vector<Segment>& lines) : diagonals_(lines) {}

std::vector<std::size_t> BoxIndex::meeting(const Box& box) const {
  std::vector<std::size_t> met;
  diagonals_.for_each_near(box, [&](std::size_t number) {
    if (overlap(box, bounds_of(diagonals_.edges()[number]))) met.push_back(number);
  });
  std::ranges::sort(met);
  return met;
}

std::optional<Hit> first_hit(const engine::EdgeIndex& index, const Segment& ray) {
  std::optional<Hit> hit;
  double nearest = 1;
  const Point way = ray.b - ray.a;
  index.for_each_near(bounds_of(ray), [&](std::size_t number) {
    const Segment& edge = index.edges()[number];
    const double slant = cross(way, edge.b - edge.a);
    if (slant == 0) return;
    const double ahead = cross(edge.a - ray.a, edge.b - edge.a) / slant;
    const double along = cross(edge.a - ray.a, way) / slant;
    if (along < 0 || along > 1 || ahead < 0 || ahead >= nearest) return;
    nearest = ahead;
    hit = Hit{ray.a + way * ahead, edge};
  });
  return hit;
}

TiledArea::TiledArea(Area area) : TiledArea(std::move(area), Box()) {
  if (is_simple_) return;
  const Box box = bounds(area_);
  cell_ = box_round(middle(box), extent(box) / 2);
}

TiledArea::TiledArea(Area area, const Box& cell)
    : area_(std::move(area)), cell_(cell), is_simple_(corners_in(area_) <= kMostCornersOfATile) {}

const Area& TiledArea::near(const Box& box) const {
  const double side = extent(cell_) / 2;
  if (is_simple_ || side < kSmallestTile) return area_;
  const bool is_east = middle(box).x > middle(cell_).x;
  const bool is_north = middle(box).y > middle(cell_).y;
  const Point low = cell_.low + Point{is_east ? side : 0, is_north ? side : 0};
  const Box quarter{low, low + Point{side, side}};
  const Box reach = quarter.grown(kTileMargin * side);
  if (!encloses(reach, box.grown(0.001))) return area_;
  std::unique_ptr<TiledArea>& tile = quarters_[(is_east ? 1 : 0) + (is_north ? 2 : 0)];
  if (!tile) tile = std::make_unique<TiledArea>(TiledArea(clip(area_, reach), quarter));
  return tile->near(box);
}

}  // namespace footfall::importer
