// The headway model's parameters, whose values bench/calibrate.py rewrites.
#include <array>

#include "engine/scene/parameters.hpp"

namespace footfall::engine {
namespace {

constexpr auto kHeadwayTable = std::to_array<ParameterInfo>({
    {"time_gap", &Parameters::time_gap, "s", 0.1F, 5, 0.931F, 1.04F,
     "Time kept to the person ahead"},
    {"standstill_distance", &Parameters::standstill_distance, "m", 0.1F, 1, 0.33F, 0.34F,
     "Headway at which walking stops"},
    {"start_distance", &Parameters::start_distance, "m", 0, 0.5F, 0.11F, 0.065F,
     "Further headway that someone who has stopped waits for"},
    {"lane_width", &Parameters::lane_width, "m", 0.1F, 1, 0.438F, 0.53F,
     "Sideways offset within which someone ahead is in the way"},
    {"creep_speed", &Parameters::creep_speed, "m/s", 0.01F, 0.5F, 0.33F, 0.269F,
     "Speed at which people press on when there is no room"},
    {"queue_distance", &Parameters::queue_distance, "m", 0.1F, 1, 0.68F, 0.47F,
     "Headway at which creeping stops behind someone in the same queue"},
    {"gap_closing", &Parameters::gap_closing, "m2", 0, 3, 0.198F, 0.65F,
     "How much a crowd shortens the time gap"},
    {"density_sensitivity", &Parameters::density_sensitivity, "1/m2", 0.1F, 20, 2.15F, 4.6F,
     "Weidmann's gamma: higher keeps speed up in a crowd"},
    {"jam_density", &Parameters::jam_density, "1/m2", 2, 15, 5.35F, 5.6F,
     "Density at which speed falls to the creep speed"},
    {"density_radius", &Parameters::density_radius, "m", 0.5F, 3, 1.5F, 1.6F,
     "Radius over which a person feels density"},
    {"density_ahead_weight", &Parameters::density_ahead_weight, "", 0, 2, 0.6F, 1.91F,
     "How much more the people ahead count in that density"},
    {"wall_crowding", &Parameters::wall_crowding, "", 0, 2, 0.908F, 1.33F,
     "How much walls raise that density; 1 takes it over the open ground only"},
    {"oncoming_discount", &Parameters::oncoming_discount, "", 0, 1, 0.871F, 0.795F,
     "How much less oncoming people count in that density"},
    {"opening_haste", &Parameters::opening_haste, "", 1, 5, 2.3F, 1.88F,
     "Factor on the speed that a crowd allows in the last metre before an opening"},
    {"spreading", &Parameters::spreading, "1/m", 0, 10, 3.03F, 2.86F,
     "How strongly people drift to the less crowded side"},
    {"sidestep_strength", &Parameters::sidestep_strength, "", 0, 10, 0.8F, 3,
     "How strongly people steer round slower or oncoming ones"},
    {"sidestep_width", &Parameters::sidestep_width, "m", 0.1F, 2, 0.82F, 0.582F,
     "Sideways offset within which they do so"},
    {"sidestep_limit", &Parameters::sidestep_limit, "", 0, 5, 0.873F, 0.38F,
     "Most that they go sideways for each metre along their route"},
    {"shuffle_speed", &Parameters::shuffle_speed, "m/s", 0, 1, 0.7F, 0.663F,
     "Speed at which they edge round people who cross, oppose or stand"},
    {"keep_right_offset", &Parameters::keep_right_offset, "m", -0.5F, 0.5F, 0.37F, 0.318F,
     "Bias to pass oncoming people on the right; negative for left"},
    {"push_rate", &Parameters::push_rate, "1/s", 0.5F, 8, 2.53F, 2.82F,
     "Speed of yielding per metre of overlap"},
    {"push_distance", &Parameters::push_distance, "m", 0.26F, 0.6F, 0.47F, 0.419F,
     "Distance between centres at which bodies press"},
    {"push_from_behind", &Parameters::push_from_behind, "", 0, 1, 0.52F, 0.641F,
     "Share of that pressure felt from someone behind"},
    {"patience", &Parameters::patience, "s", 0.5F, 600, 3, 3,
     "Time for which someone is blocked before they press on"},
    {"turning_time", &Parameters::turning_time, "s", 0.01F, 2, 0.247F, 0.1F,
     "Time over which the heading follows a new direction"},
    {"stair_room", &Parameters::stair_room, "", 0.2F, 1, 0.711F, 0.816F,
     "Share of `jam_density` at which people stop on a stair"},
});
static_assert(kHeadwayTable.size() * sizeof(float) == sizeof(kernels::HeadwayParameters),
              "a parameter has no row");

constexpr auto kRetired = std::to_array<RetiredParameter>({
    {"exit_drag",
     "an exit passes what its width does, so give the exit a \"width\" to change that"},
    {"company_slowing", "\"density_sensitivity\" sets the speed in company"},
    {"repulsion_strength", "\"spreading\" and \"push_rate\" keep people apart"},
    {"repulsion_range", "\"density_radius\" and \"push_distance\" set how far apart people keep"},
    {"repulsion_from_behind", "\"push_from_behind\" sets how much people heed those behind"},
    {"keep_right_strength", "\"keep_right_offset\" alone sets the side on which people pass"},
    {"creep_density", "\"queue_distance\" and \"jam_density\" set how close a queue stands"},
    {"stair_flow_down", "a stair passes its capacity; put a door with \"max_flow\" on it for less"},
    {"stair_flow_up", "a stair passes its capacity; put a door with \"max_flow\" on it for less"},
});

}  // namespace

std::span<const RetiredParameter> retired_parameters() { return kRetired; }

std::span<const ParameterInfo> headway_parameter_table() { return kHeadwayTable; }

}  // namespace footfall::engine
