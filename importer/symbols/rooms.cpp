// Makes rooms of the outlines that are drawn, or else of the spaces between walls and doors.
#include "importer/spatial_index.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

constexpr double kSmallestSpace = 1;      // m2
constexpr double kLeastOpenShare = 0.15;  // of a porch's outline, with no thick wall along it

class Labels {
 public:
  explicit Labels(const std::vector<Label>& labels) : labels_(labels), index_(places_of(labels)) {}

  [[nodiscard]] std::string name_of(const Area& area) const {
    std::vector<const Label*> within;
    const Box box = bounds(area);
    const engine::EdgeIndex outline(area);
    for (const std::size_t number : index_.meeting(box)) {
      if (outline.encloses(labels_[number].at)) within.push_back(&labels_[number]);
    }
    return name_from(within, middle(box));
  }

 private:
  static BoxIndex places_of(const std::vector<Label>& labels) {
    std::vector<Box> boxes;
    boxes.reserve(labels.size());
    for (const Label& label : labels) boxes.push_back({label.at, label.at});
    return BoxIndex(boxes);
  }

  const std::vector<Label>& labels_;
  BoxIndex index_;
};

// An outline round other rooms measures a flat or the whole floor.
void add_outlined_rooms(const std::vector<RoomOutline>& outlines, const Labels& labels, Plan& plan,
                        Notes& notes) {
  std::vector<Box> boxes;
  boxes.reserve(outlines.size());
  for (const RoomOutline& outline : outlines) boxes.push_back(bounds(outline.area));
  const BoxIndex index(boxes);
  const bool has_crowds = plan.count(Use::kCrowd) > 0;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    std::vector<Area> inner;
    for (const std::size_t other : index.meeting(boxes[i])) {
      if (other != i && encloses(boxes[i].grown(0.01), boxes[other]) &&
          square_metres(outlines[other].area) < square_metres(outlines[i].area) &&
          contains(outlines[i].area, interior_point(outlines[other].area))) {
        inner.push_back(outlines[other].area);
      }
    }
    const Area own = subtract(outlines[i].area, combine(inner));
    if (square_metres(own) < 0.3 * square_metres(outlines[i].area)) {
      notes.note("Skipped the outline at {}, which runs round other rooms.",
                 point_text(outlines[i].area[0][0][0]));
      continue;
    }
    Zone& room = plan.add(Use::kRoom, plan.storeys.size() - 1, own,
                          outlines[i].name.empty() ? labels.name_of(own) : outlines[i].name);
    if (!has_crowds) room.keys = {load_key(kDefaultLoad)};
  }
  if (has_crowds) {
    notes.note("The rooms hold nobody of their own, as the drawing has crowds.");
  } else {
    notes.note("Each outlined room has a person to {} m2, which is assumed. --load changes that.",
               kDefaultLoad);
  }
}

double open_share_of(const Area& space, const engine::EdgeIndex& building) {
  double open = 0;
  for_each_edge(space, [&](const Segment& edge) {
    if (!building.encloses(middle_of(edge) - left_of(edge) * 0.03)) open += length(edge);
  });
  return open / perimeter(space);
}

// The edge of a porch or a deck is often drawn on the layer of walls, which would shut the door to
// it. Returns the other spaces.
std::vector<RoomOutline> leave_out_porches(std::vector<RoomOutline> spaces,
                                           const std::vector<Segment>& gaps, Storey& storey,
                                           Notes& notes) {
  const engine::EdgeIndex building = storey.outline_of_building();
  std::vector<Area> porches;
  std::erase_if(spaces, [&](const RoomOutline& space) {
    if (!names_open_air(space.name) || open_share_of(space.area, building) < kLeastOpenShare)
      return false;
    notes.note("Took {} at {} for open air, by its name and its thin edge.", space.name,
               point_text(interior_point(space.area)));
    porches.push_back(offset(space.area, 0.007));
    return true;
  });
  if (porches.empty()) return spaces;
  const Area outdoors = combine(porches);
  storey.ground = subtract(storey.ground, outdoors);
  // Round its posts there are crumbs that belong to no space.
  std::erase_if(storey.ground,
                [](const Polygon& piece) { return square_metres(Area{piece}) < kSmallestSpace; });
  storey.walls = subtract(storey.walls, offset(outdoors, 0.005));
  const TiledArea near(offset(outdoors, 0.05));
  const auto leads_out = [&](const Segment& gap) { return near.holds(middle_of(gap)); };
  std::erase_if(storey.doorways, leads_out);
  std::ranges::copy_if(gaps, std::back_inserter(storey.doorways), leads_out);
  return spaces;
}

// A space with neither a name nor a door may be a shaft.
void add_walled_rooms(const std::vector<RoomOutline>& spaces, const std::vector<Segment>& doors,
                      double tolerance, Plan& plan, Notes& notes) {
  if (spaces.size() < 2) return;
  const engine::EdgeIndex door_index(doors);
  std::vector<Box> insides;
  insides.reserve(spaces.size());
  for (const RoomOutline& space : spaces)
    insides.push_back(box_round(interior_point(space.area), 0));
  const BoxIndex index(insides);
  const TiledArea ground(plan.storeys.back().ground);
  for (std::size_t i = 0; i < spaces.size(); ++i) {
    const Area& area = spaces[i].area;
    bool has_door = false;
    for_each_edge(area, [&](const Segment& edge) {
      has_door =
          has_door || door_index.nearest(middle_of(edge), 0.1) || door_index.nearest(edge.a, 0.1);
    });
    if ((!has_door && spaces[i].name.empty()) ||
        square_metres(ground.within(area)) < kSmallestSpace)
      continue;
    std::vector<Point> others;
    for (const std::size_t other : index.meeting(bounds(area)))
      others.push_back(insides[other].low);
    plan.add(Use::kRoom, plan.storeys.size() - 1,
             rounded(simplified(with_holes_round(area.front(), others), tolerance), 100),
             spaces[i].name);
  }
  if (plan.count(Use::kRoom) == 0) return;
  notes.note(
      "No rooms are outlined, so they were found between the walls and doors. They hold nobody "
      "unless --load is given.");
}

}  // namespace

void read_symbols(const Symbols& symbols, const Fabric& fabric, Plan& plan, Notes& notes) {
  Storey& storey = plan.storeys.back();
  const Labels labels(symbols.labels);
  const std::vector<Segment> doors = hang_doors(symbols.swings, fabric.walls, storey, notes);
  std::vector<RoomOutline> spaces;
  if (!doors.empty() || !symbols.labels.empty()) {
    std::vector<Segment> gaps = doors;
    if (!fabric.has_furniture) append(gaps, find_wall_gaps(fabric.floor));
    gaps = once_each(gaps);
    for (Polygon& polygon : split_into_spaces(fabric.floor, gaps)) {
      Area area{std::move(polygon)};
      std::string name = labels.name_of(area);
      spaces.push_back({std::move(area), std::move(name)});
    }
    spaces = leave_out_porches(std::move(spaces), gaps, storey, notes);
  }
  add_doors(doors, plan, notes);
  tell_windows(symbols.unused, storey, notes);
  storey.unused_lines = symbols.unused;
  if (!symbols.outlines.empty()) {
    add_outlined_rooms(symbols.outlines, labels, plan, notes);
  } else {
    add_walled_rooms(spaces, doors, fabric.has_furniture ? 0.07 : 0.01, plan, notes);
  }
}

}  // namespace footfall::importer
