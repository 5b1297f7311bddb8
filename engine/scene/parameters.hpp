#pragma once

#include <span>
#include <string_view>

#include "kernels/parameters.hpp"

namespace footfall::engine {

using kernels::Parameters;

enum class Profile { kDesign, kMeasured };

// One key of a scene's [model] table.
struct ParameterInfo {
  std::string_view name;
  float Parameters::*member;
  std::string_view unit;
  float min;
  float max;
  float design;
  float measured;
  std::string_view meaning;
};

std::span<const ParameterInfo> parameter_table();
// Its first rows.
std::span<const ParameterInfo> headway_parameter_table();
Parameters profile_parameters(Profile profile);
std::string_view profile_name(Profile profile);

}  // namespace footfall::engine
