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

std::vector<std::size_t> BoxIndex::meeting(const Box& box) const {
  std::vector<std::size_t> met;
  diagonals_.for_each_near(box, [&](std::size_t number) {
    const Segment& diagonal = diagonals_.edges()[number];
    if (overlap(box, Box{diagonal.a, diagonal.b})) met.push_back(number);
  });
  std::ranges::sort(met);
  return met;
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
