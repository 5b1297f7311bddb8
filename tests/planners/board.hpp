// What the planners' tests share: an oracle for maps of cells, and random queries.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "footfall/path.hpp"
#include "tests/support/shape.hpp"

namespace footfall::test {

// An agent as the oracle takes it: its terrains are letters.
struct Piece {
  int size = 1;
  std::string letters = ".S";

  [[nodiscard]] PathAgent agent() const;
};

// A map of cells, with answers that use none of the engine's code.
struct Board {
  int width = 0;
  int height = 0;
  std::string letters;

  static Board read(const std::filesystem::path& file);
  // Specks, blocks and walls of these letters on ground.
  static Board random(std::mt19937& random, int longest_side, const std::string& kinds);

  [[nodiscard]] Planner planner(const PlannerOptions& options) const {
    return {width, height, letters, options};
  }

  [[nodiscard]] bool fits(const Piece& piece, int x, int y) const;
  // Most of their ends are where the piece fits.
  [[nodiscard]] std::vector<PathQuery> queries(std::mt19937& random, const Piece& piece,
                                               int count) const;

  [[nodiscard]] std::optional<double> shortest(const Piece& piece, PathQuery query,
                                               double diagonal = 1.4142135623730951) const;
  // Whether the piece touches nothing as it slides between two centres.
  [[nodiscard]] bool can_slide(const Piece& piece, PathPoint from, PathPoint to) const;

  // Checks its ends, its length and each move; or if it is smoothed, each slide.
  [[nodiscard]] testing::AssertionResult allows(const Piece& piece, PathQuery query,
                                                const Path& path, bool is_smoothed = false) const;
};

std::vector<PathQuery> trips_on(const Shape& floor, int seed, int count);
int cells_on(const Path& path);
std::vector<std::pair<double, double>> points_of(const Path& path);

inline PlannerOptions by(const std::string& planner, bool smooth = false) {
  PlannerOptions options;
  options.planner = planner;
  options.smooth = smooth;
  return options;
}

}  // namespace footfall::test
