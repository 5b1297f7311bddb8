// Where the members of a scattered crowd may stand.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/scene/population/patches.hpp"
#include "engine/scene/population/population.hpp"

namespace footfall::engine {

// Kept between bodies and from walls, so that rounding never turns a touch into an overlap.
inline constexpr double kContactMargin = 1e-6;  // m

// A crowd's radii, judged from a sample that is the same for every seed.
struct BodySizes {
  float typical = 0;  // m, root mean square
  float widest = 0;   // m

  [[nodiscard]] bool mixed() const { return widest > 1.01F * typical; }
};

BodySizes body_sizes_of(const Crowd& crowd);

// A patch of a crowd's area, with its walls and the room that it has.
struct Plot : Patch {
  std::span<const Wall> walls;
  double standing_room = 0;  // m2 where a centre may be
  double body_room = 0;      // m2 that bodies may cover, which includes the margins along walls
};

// Where the members of one scattered crowd may stand. Nothing here depends on the seed.
class CrowdGround {
 public:
  // Throws InputError where the crowd has no ground, or too much of it is cut off from the exits.
  CrowdGround(const Scene& scene, int crowd, const NearbyWalls& walls, const CanLeave& can_leave);

  [[nodiscard]] int crowd_index() const { return crowd_index_; }
  [[nodiscard]] const Crowd& crowd() const { return *crowd_; }
  [[nodiscard]] const BodySizes& sizes() const { return sizes_; }
  [[nodiscard]] const Squares& squares() const { return squares_; }
  [[nodiscard]] std::span<const Plot> plots() const { return plots_; }
  [[nodiscard]] double body_room() const { return body_room_; }
  [[nodiscard]] double cut_off_room() const { return cut_off_room_; }
  [[nodiscard]] const Segment& longest_edge() const { return longest_edge_; }
  [[nodiscard]] const std::optional<std::string>& warning() const { return warning_; }

  // Null where the square holds none of the area.
  [[nodiscard]] const Plot* plot_of(SquareKey square) const;

  // For a point within the plot's square.
  [[nodiscard]] bool admits(const Plot& plot, Point point, float radius) const;

  // The point, moved off any walls that the body would overlap, if the body may stand there.
  [[nodiscard]] std::optional<Point> settle(Point point, float radius) const;

  [[noreturn]] void refuse_as_too_narrow(float radius) const;

 private:
  struct CutOff {
    double square_metres = 0;
    Point example;
  };

  CutOff measure_room(Plot& plot, int probes_across) const;
  // Both return the sum of what is cut off, with an example from its largest part.
  CutOff measure_plots(int probes_across);
  CutOff measure_all_plots();
  void judge_cut_off(const Scene& scene, const CutOff& cut_off);

  int crowd_index_;
  const Crowd* crowd_;
  const CanLeave* can_leave_;
  Squares squares_;
  BodySizes sizes_;
  std::vector<Plot> plots_;
  std::unordered_map<SquareKey, std::size_t> plot_by_square_;
  double body_room_ = 0;     // m2
  double cut_off_room_ = 0;  // m2 where a centre would fit, with no way out
  Segment longest_edge_;
  std::optional<std::string> warning_;
};

}  // namespace footfall::engine
