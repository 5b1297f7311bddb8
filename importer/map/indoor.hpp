// Indoor maps in OpenStreetMap's Simple Indoor Tagging.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "importer/drawing.hpp"
#include "importer/import.hpp"

namespace footfall::importer {

bool is_indoor_map(const Drawing& drawing);

// A storey for each level that has ground.
Plan assemble_indoors(Drawing drawing, const Request& request, Notes& notes);

inline constexpr double kDoorReach = 0.35;       // m, through a wall whose two faces are mapped
inline constexpr double kLargestBend = 0.3;      // m off a straight line, within one flight
inline constexpr double kBetweenFlights = 0.05;  // m, side by side

// With any value but "no".
bool is_tagged(const Shape& shape, std::string_view key);

// The name by which `--layer` knows a feature; empty for one that has no bearing on walking.
std::string indoor_kind(const Shape& shape);

// Whether it lets people in, but not out.
bool is_entry_only(const Shape& door);

bool is_lift(const Shape& shape);

// From its `level` and `repeat_on`, ascending.
std::vector<double> levels_of(const Shape& shape);

// The width in its tags, or else `usual`.
double width_of(const Shape& shape, double usual);

// Finds the levels at a point, from the nodes and outlines of features other than steps.
class LevelFinder {
 public:
  explicit LevelFinder(const Drawing& drawing);

  // `kinds` are separated by spaces; without any, all count.
  [[nodiscard]] std::set<double> near(Point point, double reach, std::string_view kinds = {}) const;

 private:
  struct Feature {
    std::string kind;
    std::vector<double> levels;
  };

  std::vector<Segment> gather(const Drawing& drawing);

  std::vector<Feature> features_;
  std::vector<std::size_t> feature_of_edge_;
  engine::EdgeIndex index_;
};

// The levels in its tags, or else those of the features that it touches. Empty if unknown.
std::vector<double> find_levels(const Shape& shape, const LevelFinder& finder, Notes& notes);

// Steps from one level to another, which a map may give as several ways with landings between.
struct Stairway {
  Polyline way;
  std::vector<bool> has_steps;      // for each stretch of the way; the others are landings
  std::vector<double> levels;       // ascending
  int slope = 0;                    // 1 if it rises along the way, -1 if it falls, 0 if unknown
  int one_way = 0;                  // 1 if people go only along the way, -1 if only against it
  std::string_view kind = "stair";  // as in Stair
  double width = 0;                 // m
  bool is_width_tagged = false;
  bool is_branch = false;  // it ends at the landing of another stairway

  void reverse();
};

// Takes the steps, and the landings between them, out of the drawing.
std::vector<Stairway> take_stairways(Drawing& drawing, Notes& notes);

// Adds the stairways' flights, or says why the user must. `levels` are the storeys'.
void add_stairways(std::vector<Stairway> stairways, const std::vector<double>& levels,
                   const LevelFinder& finder, Plan& plan, Notes& notes);

// Separates the straight ones that overlap side by side, as mappers draw only their middles.
void space_out(std::vector<Stairway>& stairways, Notes& notes);

// Adds the lift, or says why the user must. `levels` are the storeys'.
void add_lift(const Shape& shape, const std::vector<double>& levels, Plan& plan, Notes& notes);

}  // namespace footfall::importer
