#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/shape.hpp"

namespace footfall::test {

// What decides where the members of a crowd can go.
struct Abilities {
  double radius = 0.2;  // of the largest
  bool takes_stairs = true;
  bool takes_lifts = false;
  bool shuns_lawn = false;
  std::optional<int> only_exit;
};

// A building at one moment, as it was drawn. It knows who can leave, by GEOS alone.
// Its surfaces are the floors and then the flights.
struct Premises {
  struct Opening {
    std::string name;
    bool is_open = true;
  };
  struct Door : Opening {
    int floor;
    engine::Segment line;
    bool is_one_way;  // from left to right
  };
  struct Exit : Opening {
    int floor;
    Shape area;
  };
  struct Flight : Opening {
    int lower_floor;
    std::array<engine::Segment, 2> edges;  // the lower first; the flight lies to the left of each
    Shape footprint;
    bool is_ramp;
    std::array<bool, 2> admits;  // at each edge
  };
  struct Lift : Opening {  // stops at every floor
    Shape landing;
    engine::Point middle;
  };

  std::vector<Shape> floors;
  std::vector<Door> doors;
  std::vector<Exit> exits;
  std::vector<Flight> flights;
  std::vector<Lift> lifts;
  std::vector<Shape> lawns;  // on the first floor

  [[nodiscard]] std::vector<Opening*> openings();

  // Where a centre may be: with a margin for rounding at walls, and cut along each shut door.
  [[nodiscard]] Shape ground(int surface) const;

  // A piece of ground that a body's centre can roam, with a centimetre to spare on each side.
  struct Range {
    int surface;
    Shape centres;
    bool leads_out = false;  // if not, a tighter way may still exist
  };
  [[nodiscard]] std::vector<Range> ranges_of(const Abilities& who) const;
};

// The rectangle from `near` to `far` metres to the left of a line.
engine::Ring strip_beside(const engine::Segment& line, double near, double far);

}  // namespace footfall::test
