// Tells indoors from outdoors by the walls, as a model's own marks are often wrong.
#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

// Gaps in the outer wall up to this are flaws of the model (m).
constexpr double kWidestCrack = 0.3;

Area enclosed_by(const std::vector<Area>& walls) {
  return without_holes(offset(offset(unite(walls), kWidestCrack / 2), -kWidestCrack / 2 + 0.001));
}

// Whether nearly all of its outline is wall, as in a room whose outer wall has a gap.
bool is_walled(const Polygon& room, const Area& walls) {
  const Area near = offset(clip(walls, bounds_of(room[0]).grown(1)), 0.05);
  double open = 0;
  for (const Segment& edge : segments_of(pieces_of(closed_line(room[0]), Side::kOutside, near))) {
    open += length(edge);
  }
  return open < 0.15 * perimeter({{room[0]}});
}

void enclose_floor(Level& level, const Area& spaces, bool has_walls) {
  level.walled = enclosed_by({level.walls});
  const engine::EdgeIndex walled(level.walled);
  std::vector<Area> indoors{level.walled};
  for (const Polygon& room : level.ground) {
    const Area area{room};
    if (walled.encloses(interior_point(area))) continue;
    if (!has_walls || share_within(area, spaces) > 0.5 || is_walled(room, level.walls)) {
      indoors.push_back(area);
    }
  }
  level.indoors = enclosed_by(indoors);
  level.fenced = enclosed_by({level.indoors, level.railings, level.rises});
}

}  // namespace

void find_indoors(const Model& model, Building& building) {
  std::vector<Level>& levels = building.levels;
  std::vector<std::vector<Area>> spaces(levels.size());
  for (const Element* space : model.all(Kind::kSpace)) {
    const auto near = levels_near(levels, space->mesh.bottom, kHighestSill);
    if (!space->is_external && !near.empty()) spaces[near[0]].push_back(outline_of_space(*space));
  }
  const bool has_walls = !model.all(Kind::kWall).empty();
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (!levels[level].is_landing) enclose_floor(levels[level], combine(spaces[level]), has_walls);
  }
  // A landing knows only the walls beside it, and is indoors where the floors round it are.
  const auto is_floor = [](const Level& level) { return !level.is_landing; };
  for (auto level = levels.begin(); level != levels.end(); ++level) {
    if (!level->is_landing) continue;
    const auto above = std::find_if(level, levels.end(), is_floor);
    const auto below = std::find_if(std::reverse_iterator(level), levels.rend(), is_floor);
    std::vector<Area> indoors;
    if (above != levels.end()) indoors.push_back(above->indoors);
    if (below != levels.rend()) indoors.push_back(below->indoors);
    level->walled = level->indoors = level->fenced = unite(indoors);
  }
}

}  // namespace footfall::importer::ifc
