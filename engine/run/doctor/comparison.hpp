// Compares a GPU with the CPU, bit for bit, on built-in scenes.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/simulation/simulation.hpp"

namespace footfall::engine {

struct ComparisonSize {
  int small_scene_steps = 0;
  int large_scene_people = 0;
  int large_scene_steps = 0;
};

// The large scene covers the GPU's other sorts: one for more than a few thousand keys, and one for
// an unchanged count from the third step on. The counts are odd, so that the last block of threads
// is not full.
inline constexpr ComparisonSize kQuickComparison{60, 12'007, 5};
inline constexpr ComparisonSize kFullComparison{400, 40'009, 25};

struct ComparisonScene {
  std::string name;
  std::shared_ptr<const Model> model;
  std::vector<Person> people;
};

std::vector<ComparisonScene> comparison_scenes(const ComparisonSize& size);

// Refines and smooths batches of paths among dense obstacles, on its cells and on its mesh.
void find_comparison_paths(std::shared_ptr<kernels::Backend> backend);

using kernels::BackendMaker;

struct AgreedStage {
  std::string_view name;
  std::int64_t values = 0;
};

struct AgreedScene {
  std::string name;
  std::int64_t people = 0;
  std::int64_t steps = 0;
  std::string state_hash;
};

struct Comparison {
  std::vector<AgreedStage> stages;  // in the order of kernels::Stage; empty if one differs
  std::vector<AgreedScene> scenes;
  std::optional<std::string> difference;  // the first, at which the comparison stopped
};

// Runs the built-in scenes on the GPU twice: checking each stage's outputs against the CPU's, and
// then undisturbed, as a real run does. Throws whatever the back end throws.
Comparison compare_with_cpu(const BackendMaker& make_gpu, const ComparisonSize& size);

}  // namespace footfall::engine
