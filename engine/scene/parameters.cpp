#include "engine/scene/parameters.hpp"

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
    {"congestion_memory", &Parameters::congestion_memory, "s", 0.1F, 300, 15, 15,
     "Time over which the delay in a jam is averaged"},
    {"reroute_interval", &Parameters::reroute_interval, "s", 1, 300, 2, 2,
     "Time between rounds in which people reconsider their way"},
});
static_assert(kTable.size() * sizeof(float) == sizeof(Parameters) -
                                                   sizeof(kernels::HeadwayParameters) -
                                                   sizeof(kernels::ModelParameters),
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

}  // namespace footfall::engine
