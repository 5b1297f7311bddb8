#include "render/drawing/plan.hpp"

#include <array>

#include "engine/geometry/area.hpp"
#include "render/drawing/doors.hpp"
#include "render/drawing/flights.hpp"
#include "render/drawing/walls.hpp"

namespace footfall::render {
namespace {

constexpr std::array kTerrainColours = {rgb(0x27402f), rgb(0x453c2b), rgb(0x24405a), rgb(0x41304a)};

// In the stacked view, where what lies under a floor shows through it.
constexpr Colour kSlab = rgb(0x2c3542, 0.62F);
constexpr float kStackedFlightOpacity = 0.6F;

// A waypoint or a source is named once it is this many pixels across.
constexpr double kSmallestNamedZone = 24;

Point middle(const Box& box) { return (box.low + box.high) * 0.5; }

// Exits are mostly at the rim of a plan, so a name goes on the side away from its middle.
Label name_exit(const engine::Exit& exit, const Box& plan, Colour colour) {
  const Box box = engine::bounds(exit.area);
  const Point centre = middle(box);
  const Point size = plan.high - plan.low;
  const Point offset = centre - middle(plan);
  Point side = {offset.x / size.x, offset.y / size.y};
  side = length(side) > 0.01 ? side * (1 / length(side)) : Point{0, 1};
  const Point half = box.high - centre;
  const double reach = std::min(half.x / std::abs(side.x), half.y / std::abs(side.y));
  return {centre + side * reach, side, exit.is_open ? exit.name : exit.name + " (closed)", colour};
}

void add_ground(Drawing& drawing, const engine::Scene& scene, int surface, bool is_stacked) {
  const engine::Floor& floor = scene.floors[surface];
  drawing.fill(floor.walkable, is_stacked ? kSlab : palette::kGround, Fill::Kind::kGround);
  if (floor.flight)
    draw_flight_ground(drawing, *floor.flight, is_stacked ? kStackedFlightOpacity : 1);
  for (const engine::Terrain& terrain : scene.terrains) {
    if (terrain.floor != surface) continue;
    const Colour colour = kTerrainColours[terrain.kind % kTerrainColours.size()];
    drawing.fill(terrain.area, is_stacked ? faded(colour, 0.6F) : colour);
    drawing.legend.title = "Terrain";
    drawing.legend.add({colour, scene.terrain_kinds[terrain.kind]});
  }
}

void add_exits(Drawing& drawing, const engine::Scene& scene, int surface, const Box& plan,
               bool tints_exits) {
  for (std::size_t i = 0; i < scene.exits.size(); ++i) {
    const engine::Exit& exit = scene.exits[i];
    if (exit.floor != surface || exit.area.empty()) continue;
    const Colour open = tints_exits ? palette::category(i) : palette::kOpenExit;
    const Colour colour = exit.is_open ? open : palette::kClosedExit;
    drawing.fill(exit.area, faded(colour, exit.is_open ? 0.55F : 0.12F));
    drawing.outline(exit.area, colour, 2);
    if (!exit.is_open) drawing.strike_out(exit.area, colour);
    drawing.label(name_exit(exit, plan, colour));
  }
}

void add_zone(Drawing& drawing, const engine::Area& area, const std::string& name,
              const Legend::Key& kind, float opacity) {
  if (opacity > 0) drawing.fill(area, faded(kind.colour, opacity));
  engine::for_each_edge(
      area, [&](const engine::Segment& edge) { drawing.dashes(edge, kind.colour, 1.1F); });
  drawing.legend.add(kind);
  const Box box = engine::bounds(area);
  drawing.label({{middle(box).x, box.low.y},
                 {0, -1},
                 name,
                 kind.colour,
                 kSmallestNamedZone / length(box.high - box.low)});
}

bool is_waiting_area(const engine::Waypoint& waypoint) {
  const engine::Distribution& wait = waypoint.wait;
  return wait.kind != engine::Distribution::Kind::kConstant || wait.first + wait.offset > 0 ||
         waypoint.until > 0 || waypoint.every > 0;
}

void add_journeys(Drawing& drawing, const engine::Scene& scene, int surface) {
  for (const engine::Waypoint& waypoint : scene.waypoints) {
    if (waypoint.floor != surface) continue;
    if (is_waiting_area(waypoint)) {
      add_zone(drawing, waypoint.area, waypoint.name, {palette::kWaitingArea, "Waiting area"},
               0.1F);
    } else {
      add_zone(drawing, waypoint.area, waypoint.name, {palette::kWaypoint, "Waypoint"}, 0);
    }
  }
  for (const engine::Crowd& crowd : scene.crowds) {
    const auto* source = std::get_if<engine::Emission>(&crowd.start);
    if (source == nullptr || crowd.floor != surface) continue;
    add_zone(drawing, source->area, crowd.name, {palette::kSource, "Source"}, 0.1F);
  }
}

void add_focus(Drawing& drawing, const engine::Scene& scene, int surface) {
  for (const engine::Zone& zone : scene.focus) {
    if (zone.floor != surface) continue;
    add_zone(drawing, zone.area, zone.name, {palette::kAccent, "Focus"}, 0);
  }
}

void add_measures(Drawing& drawing, const engine::Scene& scene, int surface) {
  for (const engine::Measure& measure : scene.measures) {
    if (measure.floor != surface) continue;
    drawing.polyline(measure.line, palette::kMeasure, 1.5F);
    drawing.dot(measure.line.front(), palette::kMeasure, 5);
    drawing.dot(measure.line.back(), palette::kMeasure, 5);
    const Point along = measure.line.back() - measure.line[measure.line.size() - 2];
    const Point side = length(along) > 0 ? along * (1 / length(along)) : Point{0, 1};
    drawing.label({measure.line.back(), side, measure.name, palette::kMeasure});
  }
}

void add_walls(Drawing& drawing, const std::vector<engine::Segment>& walls) {
  for (const engine::Segment& wall : walls) drawing.line(wall.a, wall.b, palette::kWall, 1.25F);
}

// Where a flight leaves the plan. Without this it might seem to join a landing a storey away.
void add_breaks(Drawing& drawing, const engine::Flight& flight, const Storey& storey) {
  for (const engine::FlightEnd& end : {flight.lower, flight.upper}) {
    if (!storey.shows(end.floor)) drawing.dashes(end.edge, faded(palette::kWall, 0.6F), 1);
  }
}

void add_fixtures(Drawing& drawing, const engine::Scene& scene, int surface, const Storey& storey,
                  bool tints_exits) {
  const engine::Floor& floor = scene.floors[surface];
  if (floor.flight) draw_flight_marks(drawing, floor, storey.elevation);
  add_exits(drawing, scene, surface, storey.floor_bounds, tints_exits);
  add_measures(drawing, scene, surface);
  add_journeys(drawing, scene, surface);
  add_focus(drawing, scene, surface);
  for (const engine::Door& door : scene.doors) {
    if (door.floor == surface) draw_door(drawing, door);
  }
}

}  // namespace

Drawing draw_ground(const engine::Scene& scene, const Building& building, const Storey& storey) {
  Drawing drawing(middle(storey.bounds));
  for (const int surface : storey.surfaces) {
    drawing.relief = building.reliefs[surface];
    add_ground(drawing, scene, surface, false);
  }
  return drawing;
}

Drawing draw_fixtures(const engine::Scene& scene, const Building& building, const Storey& storey,
                      bool tints_exits) {
  Drawing drawing(middle(storey.bounds));
  for (const int surface : storey.surfaces) {
    drawing.relief = building.reliefs[surface];
    add_walls(drawing, walls_of(scene, surface, FarEnds::kOpen));
    if (const auto& flight = scene.floors[surface].flight) add_breaks(drawing, *flight, storey);
    add_fixtures(drawing, scene, surface, storey, tints_exits);
  }
  if (!drawing.legend.keys.empty()) drawing.legend.title = "On the plan";
  return drawing;
}

Drawing draw_stacked_storey(const engine::Scene& scene, const Building& building,
                            const Storey& storey, bool tints_exits) {
  Drawing drawing(middle(storey.bounds));
  // Backwards, so that the floor lies over the flights down from it.
  for (auto surface = storey.surfaces.rbegin(); surface != storey.surfaces.rend(); ++surface) {
    if (&building.storey_of(*surface) != &storey) continue;
    drawing.relief = building.reliefs[*surface];
    add_ground(drawing, scene, *surface, true);
    add_walls(drawing, walls_of(scene, *surface));
    add_fixtures(drawing, scene, *surface, storey, tints_exits);
  }
  std::erase_if(drawing.labels, [](const Label& it) { return it.least_pixels_per_metre > 0; });
  drawing.legend = {};
  return drawing;
}

}  // namespace footfall::render
