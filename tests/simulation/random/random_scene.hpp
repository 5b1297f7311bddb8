#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/simulation/random/premises.hpp"

namespace footfall::test {

// One to three floors of rooms at any angle, with gaps of any width, clutter, doors, flights and a
// lift; crowds of several sizes of body; and events. Everyone starts with a way out if everything
// is open. No gap is avoided for being awkward, and events may cut anyone off for good.
struct RandomScene {
  struct Moment {
    double time;
    Premises premises;
    std::optional<Shape> new_obstacle{};  // which may move those whom it touches
  };

  std::string text;
  std::vector<std::string> surfaces;  // their names
  std::vector<Moment> timeline;       // the start, and then what each event leaves
  std::vector<Abilities> crowds;      // in the scene's order, those of events last
};

RandomScene random_scene(std::uint64_t seed);

}  // namespace footfall::test
