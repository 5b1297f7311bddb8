// Draws floors, flights, walls, doors, exits and zones.
#include "render/drawing/plan.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/geometry/area.hpp"
#include "render/drawing/building.hpp"

namespace footfall::render {
namespace {

// An open door's name is shown once it is this many pixels wide.
constexpr double kNarrowestNamed = 36;

Legend::Key kind_of(const engine::Door& door) {
  if (!door.is_open) return {palette::kClosedExit, "Shut door"};
  if (door.service_time) return {palette::kServedDoor, "Door with a service"};
  if (door.max_flow > 0) return {palette::kCappedDoor, "Door with a cap"};
  return {palette::kDoor, "Open door"};
}

std::string name_door(const engine::Door& door) {
  if (!door.is_open) return door.name + " (shut)";
  return door.max_flow > 0 ? fmt::format("{}  ·  {:g}/s", door.name, door.max_flow) : door.name;
}

// Dashed while open and solid once shut, with an arrow if it is one-way. Adds to the legend.
void draw_door(Drawing& drawing, const engine::Door& door) {
  const Legend::Key kind = kind_of(door);
  drawing.legend.add(kind);
  engine::Segment longest{};
  for (std::size_t i = 1; i < door.line.size(); ++i) {
    const engine::Segment part{door.line[i - 1], door.line[i]};
    if (length(part.b - part.a) > length(longest.b - longest.a)) longest = part;
    if (door.is_open) drawing.dashes(part, kind.colour, 1.5F);
  }
  if (!door.is_open) drawing.polyline(door.line, kind.colour, 4);
  drawing.dot(door.line.front(), kind.colour, 4.5F);
  drawing.dot(door.line.back(), kind.colour, 4.5F);

  const double width = length(longest.b - longest.a);
  const Point middle = (longest.a + longest.b) * 0.5;
  const Point along = (longest.b - longest.a) * (1 / width);
  const Point through = Point{along.y, -along.x} * (door.one_way < 0 ? -1 : 1);
  const double reach = std::clamp(0.4 * width, 0.6, 1.0);
  const bool has_arrow = door.one_way != 0 && door.is_open;
  if (has_arrow) {
    const Point tip = middle + through * reach;
    drawing.line(middle - through * reach, tip, palette::kOneWay, 1.5F);
    drawing.arrow_head(tip, through * (0.3 * reach), palette::kOneWay, 1.5F);
  }
  drawing.label({middle + through * (has_arrow ? reach : 0), through, name_door(door), kind.colour,
                 door.is_open ? kNarrowestNamed / width : 0});
}

using engine::FlightKind;

struct FlightStyle {
  Colour foot;
  Colour head;
  double tread;  // in metres
};

// In the order of FlightKind. A ramp's strips have no lines between them.
constexpr std::array<FlightStyle, 3> kFlightStyles = {{{rgb(0x262e39), rgb(0x414c5d), 0.3},
                                                       {rgb(0x28312f), rgb(0x42524b), 0.2},
                                                       {rgb(0x1f3044), rgb(0x2f5075), 0.4}}};
constexpr int kMostTreads = 120;

// A name is shown once its flight is this many pixels long.
constexpr double kShortestNamed = 110;

Point place_on(const engine::Flight& flight, double across, double up) {
  return shape_of(flight).place(across, up);
}

// Of unit length.
Point uphill_at(const engine::Flight& flight, double up) {
  return engine::unit_along({place_on(flight, 0.5, up - 0.01), place_on(flight, 0.5, up + 0.01)});
}

double width_of(const engine::Flight& flight) {
  return length(place_on(flight, 1, 0.5) - place_on(flight, 0, 0.5));
}

void draw_chevrons(Drawing& drawing, const engine::Flight& flight) {
  const double run = shape_of(flight).run();
  const double size = std::min({0.3 * width_of(flight), 0.2 * run, 0.6});
  const int count = std::clamp(static_cast<int>(run / 2), 1, kMostTreads);
  for (int i = 0; i < count; ++i) {
    const double up = (i + 0.5) / count;
    const Point ahead = uphill_at(flight, up) * (flight.goes_up ? size : -size);
    drawing.arrow_head(place_on(flight, 0.5, up) + ahead * 0.5, ahead, palette::kOneWay, 2);
  }
}

// As on an architect's plan: from a dot at the foot to the head.
void draw_way_up(Drawing& drawing, const engine::Flight& flight) {
  const int pieces = flight.is_curved ? 12 : 1;
  const auto point = [&](int piece) {
    return place_on(flight, 0.5, std::lerp(0.1, 0.92, 1.0 * piece / pieces));
  };
  const double size = std::min({0.22 * width_of(flight), 0.2 * shape_of(flight).run(), 0.6});
  drawing.dot(point(0), palette::kWall, 5);
  for (int i = 0; i < pieces; ++i) drawing.line(point(i), point(i + 1), palette::kWall, 1.25F);
  drawing.arrow_head(point(pieces), uphill_at(flight, 0.92) * size, palette::kWall, 1.25F);
}

// Its treads or slope, lighter towards the head.
void draw_flight_ground(Drawing& drawing, const engine::Flight& flight, float opacity) {
  const FlightStyle& style = kFlightStyles[static_cast<std::size_t>(flight.kind)];
  const int treads = std::clamp(static_cast<int>(std::lround(shape_of(flight).run() / style.tread)),
                                2, kMostTreads);
  const auto point = [&](double across, int tread) {
    return drawing.on_relief(place_on(flight, across, 1.0 * tread / treads));
  };
  const Colour faint = faded(palette::kWall, 0.4F);
  for (int i = 0; i < treads; ++i) {
    Colour colour = mix(style.foot, style.head, static_cast<float>(i) / static_cast<float>(treads));
    if (!flight.is_open) colour = mix(colour, palette::kClosedExit, 0.2F);
    drawing.face({point(0, i), point(1, i), point(1, i + 1), point(0, i + 1)},
                 faded(colour, opacity));
    if (i > 0 && flight.kind != FlightKind::kRamp)
      drawing.line(point(0, i), point(1, i), faint, 0.8F);
  }
  for (const double side : {0.0, 1.0}) {
    if (flight.kind == FlightKind::kRamp && !flight.is_curved) {
      drawing.line(point(side, 0), point(0.5, treads), faint, 1);
    } else if (flight.kind == FlightKind::kEscalator) {
      const double rail = std::lerp(0.08, 0.92, side);
      drawing.line(point(rail, 0), point(rail, treads), faded(palette::kOneWay, 0.45F), 1);
    }
  }
}

// Its direction and name, and a cross if it is closed. `seen_from` is the plan's elevation.
void draw_flight_marks(Drawing& drawing, const engine::Floor& surface, double seen_from) {
  const engine::Flight& flight = *surface.flight;
  if (!flight.is_open) {
    for (const double side : {0.0, 1.0}) {
      drawing.line(place_on(flight, side, 0), place_on(flight, 1 - side, 1), palette::kClosedExit,
                   1.5F);
    }
    drawing.outline(surface.walkable, palette::kClosedExit, 2);
  } else if (flight.goes_up && flight.goes_down) {
    draw_way_up(drawing, flight);
  } else {
    draw_chevrons(drawing, flight);
  }

  // At the far end, where it hides nobody who is stepping on or off.
  const bool rises = surface.elevation >= seen_from;
  const Point run = run_of(flight);
  drawing.label({place_on(flight, 0.5, rises ? 1 : 0), run * ((rises ? 1 : -1) / length(run)),
                 flight.is_open ? surface.name : surface.name + " (closed)",
                 flight.is_open ? palette::kDimText : palette::kClosedExit,
                 flight.is_open ? kShortestNamed / length(run) : 0});
}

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
    if (waypoint.refuge_capacity > 0) {
      add_zone(drawing, waypoint.area, waypoint.name, {palette::kRefuge, "Refuge"}, 0.25F);
    } else if (is_waiting_area(waypoint)) {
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

// Its ground stays on the plan, as people take it to be there until they come upon the block.
void add_unannounced_blocks(Drawing& drawing, const engine::Scene& scene, int surface) {
  for (const engine::Closure& closure : scene.closures) {
    if (closure.area.empty() || closure.floor != surface) continue;
    const engine::Area area = intersect(closure.area, scene.floors[surface].walkable);
    if (area.empty()) continue;
    add_zone(drawing, area, "blocked", {palette::kClosedExit, "Unannounced block"}, 0.3F);
    drawing.strike_out(area, palette::kClosedExit);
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
  add_unannounced_blocks(drawing, scene, surface);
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
