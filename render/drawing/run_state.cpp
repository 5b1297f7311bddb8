// Draws lifts, and the chosen person's routes.
#include "render/drawing/run_state.hpp"

#include <fmt/core.h>

#include "engine/geometry/area.hpp"
#include "render/drawing/text.hpp"

namespace footfall::render {
namespace {

constexpr double kCarHeight = 2.2;
constexpr double kCarShareOfStorey = 0.62;  // at most

Colour colour_of(const engine::Lift& lift) {
  return lift.is_open ? palette::kLift : palette::kClosedExit;
}

const engine::LiftReport* report_on(std::span<const engine::LiftReport> reports, std::size_t lift) {
  return lift < reports.size() ? &reports[lift] : nullptr;
}

std::string describe(const engine::Lift& lift, const engine::LiftReport* report,
                     const engine::Scene& scene) {
  std::string text = lift.is_open ? lift.name : lift.name + " (closed)";
  if (report == nullptr) return text;
  text += fmt::format("  ·  {} {}", report->is_called ? "serving" : "at",
                      scene.floors[lift.stops[report->stop].floor].name);
  if (report->load > 0) text += fmt::format(", load {} of {}", report->load, lift.capacity);
  return text;
}

// Up and down, as on a lift's sign.
void draw_sign(Drawing& drawing, const Box& box, Colour colour) {
  const Point middle = (box.low + box.high) * 0.5;
  const double size = 0.12 * std::min(box.high.x - box.low.x, box.high.y - box.low.y);
  for (const double way : {-size, size}) {
    drawing.arrow_head(middle + Point{0, 1.6 * way}, {0, way}, colour, 1.5F);
  }
}

void draw_prism(Drawing& drawing, const Box& box, double low, double high, Colour side,
                Colour edge) {
  const engine::Ring ring = corners(box);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i];
    const Point b = ring[(i + 1) % ring.size()];
    drawing.face({{{a, low}, {b, low}, {b, high}, {a, high}}}, side);
    drawing.line(Point3{a, low}, Point3{a, high}, edge, 1);
    drawing.line(Point3{a, low}, Point3{b, low}, edge, 1);
    drawing.line(Point3{a, high}, Point3{b, high}, edge, 1);
  }
}

}  // namespace

Drawing draw_lift_landings(const engine::Scene& scene, const Storey& storey,
                           std::span<const engine::LiftReport> reports) {
  Drawing drawing(storey.bounds.low);
  for (std::size_t i = 0; i < scene.lifts.size(); ++i) {
    const engine::Lift& lift = scene.lifts[i];
    const engine::LiftReport* report = report_on(reports, i);
    for (int stop = 0; stop < std::ssize(lift.stops); ++stop) {
      if (!storey.shows(lift.stops[stop].floor)) continue;
      const engine::Area& area = lift.stops[stop].area;
      const Box box = engine::bounds(area);
      const bool has_car = report != nullptr && report->stop == stop;
      drawing.fill(area, faded(colour_of(lift), has_car ? 0.4F : 0.1F));
      drawing.outline(area, colour_of(lift), has_car ? 2 : 1.25F);
      if (lift.is_open) {
        draw_sign(drawing, box, palette::kLift);
      } else {
        drawing.strike_out(area, palette::kClosedExit);
      }
      drawing.label({{(box.low.x + box.high.x) / 2, box.high.y},
                     {0, 1},
                     describe(lift, report, scene),
                     colour_of(lift)});
    }
  }
  return drawing;
}

Drawing draw_lift_shafts(const engine::Scene& scene, std::span<const engine::LiftReport> reports) {
  Drawing drawing(engine::bounds(scene.floors.front().walkable).low);
  for (std::size_t i = 0; i < scene.lifts.size(); ++i) {
    const engine::Lift& lift = scene.lifts[i];
    const engine::LiftReport* report = report_on(reports, i);
    const auto elevation = [&](const engine::LiftStop& stop) {
      return scene.floors[stop.floor].elevation;
    };
    const Box box = engine::bounds(lift.stops.front().area);
    const double travel = elevation(lift.stops.back()) - elevation(lift.stops.front());
    const double car_height = std::min(
        kCarHeight, kCarShareOfStorey * travel /
                        static_cast<double>(std::max<std::size_t>(lift.stops.size() - 1, 1)));
    const double top = elevation(lift.stops.back()) + car_height;
    const Colour colour = colour_of(lift);
    draw_prism(drawing, box, elevation(lift.stops.front()), top, faded(colour, 0.06F),
               faded(colour, 0.5F));
    if (report != nullptr) {
      const double car = elevation(lift.stops[report->stop]);
      draw_prism(drawing, box, car, car + car_height, faded(colour, 0.35F), colour);
    }
    drawing.relief = {top, top};
    drawing.label({(box.low + box.high) * 0.5, {0, 1}, describe(lift, report, scene), colour});
  }
  return drawing;
}

Drawing draw_routes(const engine::PersonReport& person, const Building& building,
                    const Storey* storey) {
  Drawing drawing(person.position);
  const auto trace = [&](const engine::Polyline& way, const std::vector<int>& surfaces,
                         Colour colour, float width, float turn_width) {
    std::optional<Point3> before;
    for (std::size_t i = 0; i < way.size(); ++i) {
      if (storey != nullptr && !storey->shows(surfaces[i])) {
        before.reset();
        continue;
      }
      const Point3 point{way[i], building.reliefs[surfaces[i]].at(way[i])};
      if (before) drawing.line(*before, point, colour, width);
      if (turn_width > 0) drawing.line(point, point, colour, turn_width);
      before = point;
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
