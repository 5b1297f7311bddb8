// Builds each level of an indoor map from its rooms, corridors, walls and doors.
#include "importer/map/indoor.hpp"

#include "importer/assembly.hpp"
#include "importer/repair.hpp"

namespace footfall::importer {
namespace {

constexpr double kIndoorWall = 0.1;
constexpr double kMappingSlack = 0.2;  // gaps this narrow between areas are not meant
constexpr double kDoorWidth = 0.9;
constexpr double kEntranceWidth = 1.2;
constexpr double kPathWidth = 2;
constexpr double kEntranceReach = 1.5;

Role usual_role(std::string_view kind) {
  if (is_one_of(kind, "area corridor platform path")) return Role::kWalkable;
  if (is_one_of(kind, "column no-access")) return Role::kObstacles;
  return kind == "wall" ? Role::kWalls : Role::kIgnore;
}

Area area_of(const Shape& shape, Notes& notes) {
  std::vector<Area> parts;
  for (const Polygon& polygon : shape.polygons) {
    parts.push_back(repair(polygon, shape.id, InDoubt::kFill, notes));
  }
  for (const Polyline& line : shape.lines) {
    if (line.front() == line.back())
      parts.push_back(repair({line}, shape.id, InDoubt::kFill, notes));
  }
  return combine(parts);
}

// A stretch of the nearest edge's line, centred where the point comes nearest to it.
std::optional<Segment> stretch_near(const engine::EdgeIndex& index, Point point, double reach,
                                    double width) {
  std::optional<Segment> stretch;
  index.for_each_near(Box{point, point}.grown(reach), [&](std::size_t number) {
    const Segment& edge = index.edges()[number];
    if (distance(edge, point) >= reach) return;
    reach = distance(edge, point);
    stretch = centred(nearest_point(edge, point), edge.b - edge.a, width);
  });
  return stretch;
}

class LevelBuilder {
 public:
  explicit LevelBuilder(Notes& notes) : notes_(notes) {}

  // A role is the user's choice, and overrides what the kind of feature means.
  void add(const Shape& shape, std::optional<Role> chosen) {
    const Role role = chosen.value_or(usual_role(shape.layer));
    if (role == Role::kExits || role == Role::kCrowds) {
      zones_.emplace_back(role, &shape);
    } else if (!shape.points.empty()) {
      doors_.push_back(&shape);
    } else if (role == Role::kWalkable && is_one_of(shape.layer, "path barred") &&
               shape.polygons.empty()) {
      paths_.push_back(stroke(shape.lines, width_of(shape, kPathWidth) / 2));
      append(routes_, shape.lines);
    } else if (role == Role::kWalkable) {
      open_.push_back(area_of(shape, notes_));
    } else if (role == Role::kObstacles) {
      solids_.push_back(area_of(shape, notes_));
    } else if (role == Role::kWalls) {
      add_wall(shape);
    } else if (shape.layer == "room") {
      rooms_.push_back(area_of(shape, notes_));
      add_outline(rooms_.back());
    } else if (shape.layer == "level") {
      outlines_.push_back(area_of(shape, notes_));
    }
  }

  [[nodiscard]] bool has_ground() const {
    return !(open_.empty() && rooms_.empty() && paths_.empty() && outlines_.empty());
  }

  void build(Plan& plan) {
    Storey& storey = plan.storeys.back();
    if (open_.empty() && !outlines_.empty()) {
      notes_.note("{} has no corridors or areas, so all within its outline is floor.", storey.name);
      open_ = outlines_;
    }
    append(open_, rooms_);
    const Area mapped = bridged(combine(open_), kMappingSlack);
    paths_.push_back(mapped);
    const Area all = combine(paths_);
    const engine::EdgeIndex walls(segments_of(wall_lines_));
    const engine::EdgeIndex facade(without_holes(mapped.empty() ? all : mapped));
    for (const Shape* door : doors_) place_door(*door, walls, facade, all, plan);
    open_where_paths_cross(walls);

    solids_.push_back(stroke(noded(wall_lines_), kIndoorWall / 2));
    const Area openings = combine(openings_);
    storey.walls = subtract(combine(solids_), openings);
    const Area thresholds =
        openings.empty() ? Area() : intersect(openings, bridged(all, 2 * kDoorReach));
    passages_.push_back(subtract(combine(std::vector{all, thresholds}), storey.walls));
    storey.ground = without_cavities(combine(passages_), 0, notes_);
    for (const auto& [role, shape] : zones_) add_chosen_zone(role, *shape, plan);
  }

 private:
  void add_outline(const Area& area) {
    for (const Polygon& polygon : area) {
      for (const Ring& ring : polygon) wall_lines_.push_back(closed_line(ring));
    }
  }

  void add_wall(const Shape& shape) {
    append(wall_lines_, shape.lines);
    if (shape.polygons.empty()) return;
    const Area area = area_of(shape, notes_);
    add_outline(area);
    // Exports make a polygon of any closed way, even of a wall round a hall.
    if (shape.tag("area") == "yes" || grow(area, -0.5).empty()) solids_.push_back(area);
  }

  void place_door(const Shape& door, const engine::EdgeIndex& walls,
                  const engine::EdgeIndex& facade, const Area& ground, Plan& plan) {
    if (door.layer == "barred") return;
    const Point point = door.points.front();
    const std::size_t storey = plan.storeys.size() - 1;
    const bool is_entrance = door.layer == "entrance";
    const double width = width_of(door, is_entrance ? kEntranceWidth : kDoorWidth);
    const auto in_wall = stretch_near(walls, point, kDoorReach, width);
    const auto outer = stretch_near(facade, point, in_wall ? kDoorReach : kEntranceReach, width);
    if (is_entry_only(door) && (outer || !in_wall)) {
      notes_.note("The entrance at {} is tagged as a way in only, so it is no exit.",
                  point_text(point));
      return;
    }
    if (is_entry_only(door)) {
      notes_.warn(
          "The inner door at {} is one-way, but the map does not say which way. Add a "
          "[[door]] for it.",
          point_text(point));
    }
    if (is_entrance && outer) {
      if (door.tag("access") == "private" || is_tagged(door, "oneway")) {
        notes_.warn("The entrance at {} is private or one-way. Check that people may leave by it.",
                    point_text(point));
      }
      // A short passage, so that the door's width limits the flow.
      passages_.push_back(strip(*outer, -1, kDoorReach));
      plan.add(Use::kExit, storey, strip(*outer, -1, -0.5), door.tag("name"));
    } else if (in_wall) {
      openings_.push_back(strip(*in_wall, -kDoorReach, kDoorReach));
    } else if (door.tags.contains("railway") && contains(ground, point)) {
      plan.add(Use::kExit, storey, rectangle(Box{point, point}.grown(width / 2)), door.tag("name"));
    } else {
      if (is_entrance) {
        notes_.warn("Skipped the entrance at {}, which is on no edge or wall of {}.",
                    point_text(point), plan.storeys.back().name);
      }
      return;
    }
    if (width_of(door, 0) > 0) return;
    notes_.warn(
        "Where no width is tagged, doors are {} m wide and entrances {} m. Check them, as "
        "they set the flow.",
        kDoorWidth, kEntranceWidth);
  }

  // A mapped route through a wall shows a door, even if nobody has tagged one.
  void open_where_paths_cross(const engine::EdgeIndex& walls) {
    for (const Segment& step : segments_of(routes_)) {
      walls.for_each_near(bounds_of(Polyline{step.a, step.b}), [&](std::size_t number) {
        const Segment& wall = walls.edges()[number];
        if (!cut_each_other(step, wall)) return;
        const Point along = wall.b - wall.a;
        const Point at = step.a + (step.b - step.a) * (cross(wall.a - step.a, along) /
                                                       cross(step.b - step.a, along));
        const auto is_there = [at](const Shape* door) { return length(door->points[0] - at) < 1; };
        if (std::ranges::any_of(doors_, is_there)) return;
        openings_.push_back(strip(centred(at, along, kDoorWidth), -kDoorReach, kDoorReach));
        notes_.note("Put a door at {}, where a path crosses a wall.", point_text(at));
      });
    }
  }

  void add_chosen_zone(Role role, const Shape& shape, Plan& plan) {
    const Area area =
        shape.points.empty() ? area_of(shape, notes_) : rectangle(shape.bounds().grown(0.5));
    if (area.empty()) return;
    Zone& zone = plan.add(role == Role::kExits ? Use::kExit : Use::kCrowd, plan.storeys.size() - 1,
                          area, shape.tag("name"));
    if (role == Role::kCrowds) describe_crowd(zone, &shape, {}, notes_);
  }

  Notes& notes_;
  std::vector<Area> open_, rooms_, paths_, outlines_, solids_, openings_, passages_;
  std::vector<Polyline> wall_lines_, routes_;
  std::vector<const Shape*> doors_;
  std::vector<std::pair<Role, const Shape*>> zones_;
};

void warn_of_stairwells(const Drawing& drawing, const std::vector<Stairway>& stairways,
                        Notes& notes) {
  for (const Shape& shape : drawing) {
    const bool is_stairwell = is_tagged(shape, "stairs") || shape.tag("room") == "stairs" ||
                              (shape.tag("highway") == "steps" && shape.layer != "barred");
    if (!is_stairwell) continue;
    const auto is_within = [box = shape.bounds().grown(kDoorReach)](const Stairway& stairway) {
      return overlap(box, bounds_of(stairway.way));
    };
    if (std::ranges::any_of(stairways, is_within)) continue;
    notes.warn("The stairwell at {} has no steps mapped in it. Add a [[stair]] for it.",
               point_text(middle(shape.bounds())));
  }
}

}  // namespace

bool is_indoor_map(const Drawing& drawing) {
  return std::ranges::any_of(drawing, [](const Shape& shape) {
    return is_one_of(shape.tag("indoor"), "room area corridor wall level") ||
           (shape.tags.contains("level") && is_one_of(indoor_kind(shape), "platform path steps"));
  });
}

Plan assemble_indoors(Drawing drawing, const Request& request, Notes& notes) {
  std::set<std::string> kinds;
  for (Shape& shape : drawing) {
    for (auto& [key, value] : shape.tags) {
      if (key != "name") value = engine::lower_case(value);
    }
    kinds.insert(shape.layer = indoor_kind(shape));
  }
  kinds.erase("");
  const Roles chosen = requested_roles(kinds, request);
  std::size_t unused = std::erase_if(drawing, [&](const Shape& shape) {
    return chosen.contains(shape.layer) && chosen.at(shape.layer) == Role::kIgnore;
  });
  std::vector<Stairway> stairways = take_stairways(drawing, notes);
  warn_of_stairwells(drawing, stairways, notes);
  Drawing lifts;
  std::ranges::copy_if(drawing, std::back_inserter(lifts), is_lift);
  std::erase_if(drawing, [](const Shape& shape) { return shape.layer.empty() && is_lift(shape); });
  unused += std::erase_if(drawing, [](const Shape& shape) { return shape.layer.empty(); });
  notes.note("Read as an OpenStreetMap indoor map, with the layers {}. Skipped {}.",
             joined({kinds.begin(), kinds.end()}), counted(unused, "other feature"));
  if (kinds.contains("room") && !chosen.contains("room")) {
    notes.note(
        "Rooms have walls {} m thick, and are shut where no door is mapped. --layer "
        "walkable=room takes their walls away.",
        kIndoorWall);
  }
  const bool has_levels = std::ranges::any_of(drawing, [](const Shape& shape) {
    return shape.points.empty() && !levels_of(shape).empty();
  });
  const LevelFinder finder(drawing);
  std::map<double, LevelBuilder> builders;
  for (const Shape& shape : drawing) {
    if (shape.layer == "barred" && !chosen.contains(shape.layer)) {
      notes.note("Left out {}, at {}, which is tagged as barred.", shape.id,
                 point_text(middle(shape.bounds())));
    }
    const std::vector<double> levels = has_levels || !levels_of(shape).empty()
                                           ? find_levels(shape, finder, notes)
                                           : std::vector{0.0};
    const auto role = chosen.find(shape.layer);
    for (const double level : levels) {
      builders.try_emplace(level, notes)
          .first->second.add(shape,
                             role == chosen.end() ? std::nullopt : std::optional(role->second));
    }
  }
  std::vector<double> levels;
  for (const auto& [level, builder] : builders) {
    if (builder.has_ground()) levels.push_back(level);
  }
  // The first floor is the default of whatever the user adds.
  std::ranges::stable_sort(levels, {}, [](double level) { return level != 0; });
  Plan plan;
  for (const double level : levels) {
    plan.add_level(level);
    const std::size_t exits_before = plan.count(Use::kExit);
    builders.at(level).build(plan);
    if (level != 0 && plan.count(Use::kExit) > exits_before) {
      notes.warn("Entrances on {} became exits. Check that they lead to safety.",
                 plan.storeys.back().name);
    }
  }
  add_stairways(std::move(stairways), levels, finder, plan, notes);
  for (const Shape& lift : lifts) add_lift(lift, levels, plan, notes);
  if (levels.size() > 1) notes.note("Levels were put {} m apart.", kStoreyHeight);
  return plan;
}

}  // namespace footfall::importer
