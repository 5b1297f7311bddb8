// Published curves and summaries of measurements. The cases that use them give the credit.

#pragma once

#include <string_view>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/scene/levels_of_service.hpp"

namespace footfall::engine::verification {

// Free speed 1.34 m/s, and a standstill from 5.4 per m2.
double weidmann_speed(double density);

// The SFPE method's people a second through an opening, with our floor for narrow ones; and on a
// stair whose constant is `k` (m/s).
double design_flow(double width);
double design_stair_flow(double width, double k);

// No corridor may pass more (1/(m s)), as IMO's door may not.
inline constexpr double kMostSpecificFlow = 1.33;

// The share of RiMEA's adults who are slower than this. It is worked out from the age curve, and
// owes nothing to the population that it checks.
double rimea_share_slower(double speed);

// Where Fruin's level of service F begins on a walkway, in people per m2.
inline constexpr double kQueueDensity = kWalkwayLevels.back();

// Speeds against density.
struct Band {
  std::vector<Point> low;
  std::vector<Point> high;
};
Band single_file_band();  // from 10 to 90 %, by people per metre
std::vector<Point> single_file_median();
Band stair_band(bool is_up);

struct Dataset {
  std::string_view name;
  std::vector<Point> points;
};
// People a second against width, averaged over the runs of each width.
std::vector<Dataset> measured_opening_flows();
// Mean speed against mean density, in classes of 0.5 per m2.
std::vector<Dataset> measured_speeds();
// The same in classes of 0.25 per metre.
std::vector<Point> measured_single_file_speeds();

}  // namespace footfall::engine::verification
