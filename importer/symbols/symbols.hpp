// What a drawing or a picture shows by convention: the swings of doors, treads and labels.
#pragma once

#include <array>

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// A quarter circle. The door lies shut along one of the two radii, and its leaf is usually drawn
// along the other.
struct DoorSwing {
  Point hinge;
  std::array<Point, 2> tips;
  std::array<bool, 2> has_leaf{};
  bool is_drawn_open = false;  // so that the leaf cannot be in the doorway
  bool is_certain = false;     // on a layer of doors, so that it is no cupboard
};

struct Label {
  Point at;
  std::string text;
  double height = 0;
  std::string layer;
  bool is_on_room_layer = false;
};

struct RoomOutline {
  Area area;
  std::string name{};  // if the shape has one of its own
};

struct Symbols {
  std::vector<DoorSwing> swings;
  std::vector<Label> labels;
  std::vector<RoomOutline> outlines;
  std::vector<Segment> unused;  // the lines of the layers whose meaning is unknown
};

// What a storey is built of, besides its ground.
struct Fabric {
  Area walls;                  // whatever a door may hang from
  Area floor;                  // between the walls
  bool has_furniture = false;  // cut out of `floor`, as a picture does not tell it from walls
};

// Adds the doors and rooms of the plan's last storey, and tells its outer doors from other gaps.
void read_symbols(const Symbols& symbols, const Fabric& fabric, Plan& plan, Notes& notes);

// The lines across the doorways in which the swings hang. Opens the ground where a wall is drawn
// through a door.
std::vector<Segment> hang_doors(const std::vector<DoorSwing>& swings, const Area& walls,
                                Storey& storey, Notes& notes);

// Without the lines that lie across the same doorway as an earlier one.
std::vector<Segment> once_each(const std::vector<Segment>& lines);

// Takes the gaps that are glazed off the storey's doorways.
void tell_windows(const std::vector<Segment>& unused, Storey& storey, Notes& notes);

// Makes each line an outer door of the last storey, or else a door of the plan.
void add_doors(const std::vector<Segment>& lines, Plan& plan, Notes& notes);

// The lines from each free end of a wall to the wall that it points at, if a doorway's width away.
std::vector<Segment> find_wall_gaps(const Area& floor);

// The pieces into which these lines across doorways divide a floor.
Area split_into_spaces(const Area& floor, const std::vector<Segment>& dividers);

// From the labels within it; empty if none of them is a name.
std::string name_from(const std::vector<const Label*>& labels, Point centre);

// Whether it is the name of a porch, a deck or the like.
bool names_open_air(std::string_view name);

// Where nothing else says that they are a stair.
inline constexpr int kFewestTreads = 6;

// Flights that show as rows of at least `least` equal, parallel lines a step apart.
std::vector<Treads> find_treads(std::vector<Segment> lines, int least);

// Turns the treads on all the storeys into the plan's staircases.
void propose_staircases(Plan& plan, Notes& notes);

}  // namespace footfall::importer
