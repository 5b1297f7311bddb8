// The table of parameters, apart from the headway model's rows.
#include "engine/scene/parameters.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace footfall::engine {
namespace {

constexpr auto kTable = std::to_array<ParameterInfo>({
    {"smoke_min_speed", &Parameters::smoke_min_speed, "", 0.05F, 1, 0.1F, 0.1F,
     "Share of the free speed that is left in the thickest smoke"},
    {"smoke_discomfort", &Parameters::smoke_discomfort, "m", 0, 100, 2, 2,
     "Detour worth making to avoid a metre of smoke of extinction 1/m"},
    {"group_distance", &Parameters::group_distance, "m", 0.5F, 20, 2, 2,
     "Lead over the last of their group at which people slow down"},
    {"congestion_weight", &Parameters::congestion_weight, "", 0, 3, 1, 1,
     "What a second of queueing counts for, against a second of walking"},
    {"herding", &Parameters::herding, "s", 0, 60, 0, 0,
     "Delay worth accepting to go where twice as many others are going"},
    {"congestion_memory", &Parameters::congestion_memory, "s", 0.1F, 300, 15, 15,
     "Time over which the delay in a jam is averaged"},
    {"reroute_interval", &Parameters::reroute_interval, "s", 1, 300, 2, 2,
     "Time between rounds in which people reconsider their way"},
});
static_assert(kTable.size() * sizeof(float) == sizeof(Parameters) -
                                                   sizeof(kernels::HeadwayParameters) -
                                                   sizeof(kernels::ModelParameters),
              "a parameter has no row");

// These models are not calibrated, so both profiles have the same value.
constexpr ParameterInfo model_row(std::string_view name, float Parameters::*member,
                                  std::string_view unit, float min, float max, float value,
                                  std::string_view meaning) {
  return {name, member, unit, min, max, value, value, meaning};
}

constexpr auto kModelTable = std::to_array<ParameterInfo>({
    model_row("orca_horizon", &Parameters::orca_horizon, "s", 0.1F, 10, 1,
              "Time for which a velocity must be clear of other people"),
    model_row("orca_wall_horizon", &Parameters::orca_wall_horizon, "s", 0.1F, 2, 0.3F,
              "The same for walls"),
    model_row("orca_sight", &Parameters::orca_sight, "m", 1, 6, 2.5F,
              "Distance within which the ten nearest people count"),
    model_row("orca_margin", &Parameters::orca_margin, "m", 0, 0.5F, 0.05F,
              "Gap that people keep between their bodies"),

    model_row("force_relaxation_time", &Parameters::force_relaxation_time, "s", 0.05F, 2, 0.5F,
              "Time in which people take up the velocity that they want"),
    model_row("force_strength", &Parameters::force_strength, "m/s2", 0, 100, 25,
              "Social force between two people who touch"),
    model_row("force_range", &Parameters::force_range, "m", 0.02F, 0.6F, 0.08F,
              "Gap over which a social force falls by a factor of e"),
    model_row("force_from_behind", &Parameters::force_from_behind, "", 0, 1, 0.5F,
              "Share of that force felt from someone behind"),
    model_row("force_sidestep", &Parameters::force_sidestep, "m/s2", 0, 20, 3,
              "Sideways force that clears the way of someone oncoming"),
    model_row("force_wall_strength", &Parameters::force_wall_strength, "m/s2", 0, 100, 10,
              "Social force from a wall that is touched"),
    model_row("force_stiffness", &Parameters::force_stiffness, "1/s2", 0, 5000, 1500,
              "Body force per metre of overlap"),
    model_row("force_friction", &Parameters::force_friction, "1/(m s)", 0, 10000, 3000,
              "Sliding friction per metre of overlap"),
    model_row("force_noise", &Parameters::force_noise, "m/s2", 0, 5, 0.3F,
              "Largest random force on someone who has neighbours"),

    model_row("continuum_free_density", &Parameters::continuum_free_density, "1/m2", 0.6F, 5, 0.8F,
              "Density ahead up to which people keep their own speed"),
    model_row("continuum_bound_density", &Parameters::continuum_bound_density, "1/m2", 1, 10, 2,
              "Density from which they have the speed of the flow"),
    model_row("continuum_min_speed", &Parameters::continuum_min_speed, "", 0.02F, 1, 0.15F,
              "Share of the free speed that is left against the flow"),
    model_row("continuum_time_weight", &Parameters::continuum_time_weight, "", 0, 1, 0.8F,
              "Share of a route's cost that is its time, and not its length"),
    model_row("continuum_discomfort", &Parameters::continuum_discomfort, "m2", 0, 5, 0.1F,
              "Cost of time in a crowd, for each person per m2 above the free density"),
    model_row("continuum_margin", &Parameters::continuum_margin, "m", 0, 0.5F, 0.1F,
              "Gap that people keep between their bodies"),
    model_row("continuum_interval", &Parameters::continuum_interval, "s", 0.1F, 1, 0.5F,
              "Time between solutions of the fields"),
    model_row("continuum_memory", &Parameters::continuum_memory, "s", 0, 60, 1,
              "Time over which their costs are averaged"),

    model_row("direction_weight", &Parameters::direction_weight, "", 0, 10, 0,
              "Detour worth making to avoid a metre against the prevailing flow"),
    model_row("direction_memory", &Parameters::direction_memory, "s", 1, 600, 10,
              "Time over which that flow is averaged"),
});
static_assert(kModelTable.size() * sizeof(float) == sizeof(kernels::ModelParameters),
              "a parameter has no row");

}  // namespace

std::span<const ParameterInfo> parameter_table() {
  static const std::vector<ParameterInfo> table = [] {
    std::vector rows(headway_parameter_table().begin(), headway_parameter_table().end());
    rows.insert(rows.end(), kTable.begin(), kTable.end());
    rows.insert(rows.end(), model_parameter_table().begin(), model_parameter_table().end());
    return rows;
  }();
  return table;
}

Parameters profile_parameters(Profile profile) {
  Parameters parameters{};
  for (const ParameterInfo& info : parameter_table()) {
    parameters.*info.member = profile == Profile::kDesign ? info.design : info.measured;
  }
  return parameters;
}

std::string_view profile_name(Profile profile) {
  return profile == Profile::kDesign ? "design" : "measured";
}

std::span<const ParameterInfo> model_parameter_table() { return kModelTable; }

bool applies_to(const ParameterInfo& info, SteeringModel model) {
  using enum SteeringModel;
  const std::string_view name = info.name;
  if (name.starts_with("orca_")) return model == kOrca;
  if (name.starts_with("force_")) return model == kSocialForce;
  if (name.starts_with("continuum_")) return model == kContinuum;
  if (name.starts_with("congestion_") || name == "reroute_interval") return model != kContinuum;
  if (name == "stair_room") return model == kHeadway || model == kContinuum;
  return model == kHeadway || name == "patience" ||
         std::ranges::count(headway_parameter_table(), name, &ParameterInfo::name) == 0;
}

}  // namespace footfall::engine
