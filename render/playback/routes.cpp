#include "render/playback/routes.hpp"

#include "render/drawing/text.hpp"

namespace footfall::render {

Drawing draw_routes(const engine::PersonReport& person, const Building& building,
                    const Storey* storey) {
  Drawing drawing(person.position);
  const auto trace = [&](const engine::Polyline& way, const std::vector<int>& surfaces,
                         Colour colour, float width, float turn_width) {
    std::optional<Spot> before;
    for (std::size_t i = 0; i < way.size(); ++i) {
      if (storey != nullptr && !storey->shows(surfaces[i])) {
        before.reset();
        continue;
      }
      const Spot spot{way[i], building.reliefs[surfaces[i]].at(way[i])};
      if (before) drawing.line(*before, spot, colour, width);
      if (turn_width > 0) drawing.line(spot, spot, colour, turn_width);
      before = spot;
    }
  };
  for (const engine::WeighedWay& way : person.ways) {
    if (person.ways.size() < 2 || way.points.empty()) continue;
    const Colour colour = way.is_chosen ? palette::kFieldWay : palette::kText;
    if (!way.is_chosen) trace(way.points, way.floors, palette::kVoid, 3, 0);
    if (!way.is_chosen) trace(way.points, way.floors, faded(colour, 0.7F), 1.25F, 0);
    // Where it leaves this storey, if it does.
    std::size_t end = 0;
    while (end + 1 < way.points.size() && (storey == nullptr || storey->shows(way.floors[end + 1])))
      ++end;
    if (storey != nullptr && !storey->shows(way.floors[end])) continue;
    drawing.label({way.points[end], {0, -1}, clock_time(way.time), colour});
  }
  // A dark edge sets them off from the crowd.
  trace(person.abstract_route, person.abstract_route_floors, palette::kVoid, 5, 0);
  trace(person.field_way, person.field_way_floors, palette::kVoid, 5, 0);
  trace(person.abstract_route, person.abstract_route_floors, palette::kAbstractRoute, 1.75F, 6);
  trace(person.field_way, person.field_way_floors, palette::kFieldWay, 2, 0);
  return drawing;
}

}  // namespace footfall::render
