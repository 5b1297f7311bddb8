// The steering models, and the table of the keys of [model].
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kernels/parameters.hpp"

namespace footfall::engine {

using kernels::Parameters;

enum class Profile { kDesign, kMeasured };

enum class SteeringModel { kHeadway, kOrca, kSocialForce, kContinuum };

inline constexpr std::array<std::string_view, 4> kModelNames{"headway", "orca", "social-force",
                                                             "continuum"};

inline std::string_view model_name(SteeringModel model) {
  return kModelNames[static_cast<std::size_t>(model)];
}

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
// Its first rows: the headway model's.
std::span<const ParameterInfo> headway_parameter_table();
// Its last rows: the other models', and directional costs.
std::span<const ParameterInfo> model_parameter_table();
// A key of [model] that stored scenes may hold, and that no longer does anything.
struct RetiredParameter {
  std::string_view name;
  std::string_view advice;
};
std::span<const RetiredParameter> retired_parameters();

// Whether it has any effect under that model.
bool applies_to(const ParameterInfo& info, SteeringModel model);
Parameters profile_parameters(Profile profile);
std::string_view profile_name(Profile profile);

}  // namespace footfall::engine
