#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/simulation/simulation.hpp"

// The built-in scenes on which a GPU is compared with the CPU.
namespace footfall::engine {

struct ComparisonSize {
  int small_scene_steps = 0;
  int large_scene_people = 0;
  int large_scene_steps = 0;
};

// A GPU sorts more than a few thousand keys by another route, and the same count in yet another way
// from the third step on. The counts are odd, so that the last block of threads is not full.
inline constexpr ComparisonSize kQuickComparison{60, 12'007, 5};
inline constexpr ComparisonSize kFullComparison{400, 40'009, 25};

struct ComparisonScene {
  std::string name;
  std::shared_ptr<const Model> model;
  std::vector<Person> people;
};

std::vector<ComparisonScene> comparison_scenes(const ComparisonSize& size);

// Refines and smooths batches of paths through a thicket, on its cells and on its mesh.
void find_comparison_paths(std::shared_ptr<kernels::Backend> backend);

}  // namespace footfall::engine
