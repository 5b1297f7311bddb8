#pragma once

#include "importer/drawing.hpp"
#include "importer/indoor_levels.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// Steps from one level to another, which a map may give as several ways with landings between.
struct Stairway {
  Polyline way;
  std::vector<bool> has_steps;      // for each stretch of the way; the others are landings
  std::vector<double> levels;       // ascending
  int slope = 0;                    // 1 if it rises along the way, -1 if it falls, 0 if unknown
  int one_way = 0;                  // 1 if people go only along the way, -1 if only against it
  std::string_view kind = "stair";  // as in Stair
  double width = 0;
  bool is_width_tagged = false;
  bool is_branch = false;  // it ends at the landing of another stairway

  void reverse();
};

// Takes the steps, and the landings between them, out of the drawing.
std::vector<Stairway> take_stairways(Drawing& drawing, Notes& notes);

// Adds their flights, or says why the user must. `levels` are the storeys'.
void add_stairways(std::vector<Stairway> stairways, const std::vector<double>& levels,
                   const LevelFinder& finder, Plan& plan, Notes& notes);

// Parts the straight ones that overlap side by side, as mappers draw only their middles.
void space_out(std::vector<Stairway>& stairways, Notes& notes);

inline constexpr double kLargestBend = 0.3;      // off a straight line, within one flight
inline constexpr double kBetweenFlights = 0.05;  // side by side

}  // namespace footfall::importer
