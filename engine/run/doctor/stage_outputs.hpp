// What each stage writes, in a form that can be compared across back ends.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "kernels/backend.hpp"

namespace footfall::engine {

struct Model;

// One array that a stage wrote, in a form that is equal on all back ends that work.
struct StageOutput {
  enum class Type { kReal, kSigned, kUnsigned };

  std::string name;
  Type type = Type::kUnsigned;
  std::vector<std::uint32_t> bits;
};

using OutputSink = std::function<void(StageOutput)>;

// Downloads what a stage that has just run is defined to write, and nothing stale or unwritten.
// An output comes before any whose extent it decides, so a sink that throws at a wrong value keeps
// that value from being used. The stages over a map of cells need no model.
void read_outputs(kernels::Backend& backend, const Model* model, const kernels::Stage& stage,
                  const OutputSink& sink);

}  // namespace footfall::engine
