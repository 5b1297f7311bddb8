#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run/doctor/scenes.hpp"

namespace footfall::engine {

using BackendMaker = std::function<std::shared_ptr<kernels::Backend>()>;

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
