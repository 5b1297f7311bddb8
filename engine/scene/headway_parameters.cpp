#include <array>

#include "engine/scene/parameters.hpp"

namespace footfall::engine {
namespace {

constexpr auto kHeadwayTable = std::to_array<ParameterInfo>({
    {"time_gap", &Parameters::time_gap, "s", 0.1F, 5, 1.035F, 1.003F,
     "Time kept to the person ahead"},
    {"standstill_distance", &Parameters::standstill_distance, "m", 0.1F, 1, 0.274F, 0.292F,
     "Headway at which walking stops"},
    {"lane_width", &Parameters::lane_width, "m", 0.1F, 1, 0.371F, 0.53F,
     "Sideways offset within which someone ahead is in the way"},
    {"creep_speed", &Parameters::creep_speed, "m/s", 0.01F, 0.5F, 0.216F, 0.075F,
     "Speed at which people press on when there is no room"},
    {"queue_distance", &Parameters::queue_distance, "m", 0.1F, 1, 0.443F, 0.455F,
     "Headway at which creeping stops behind someone in the same queue"},
    {"gap_closing", &Parameters::gap_closing, "m2", 0, 3, 0.123F, 0.23F,
     "How much a crowd shortens the time gap"},
    {"company_slowing", &Parameters::company_slowing, "", 0, 0.5F, 0.231F, 0,
     "Share of the speed that is lost in company, in full from 1 per m2"},
    {"density_sensitivity", &Parameters::density_sensitivity, "1/m2", 0.1F, 20, 2.95F, 5.4F,
     "Weidmann's gamma: higher keeps speed up in a crowd"},
    {"jam_density", &Parameters::jam_density, "1/m2", 2, 15, 4.53F, 7.8F,
     "Density at which speed falls to the creep speed"},
    {"density_radius", &Parameters::density_radius, "m", 0.5F, 3, 1.3F, 1.6F,
     "Radius over which a person feels density"},
    {"density_ahead_weight", &Parameters::density_ahead_weight, "", 0, 2, 0.165F, 1.01F,
     "How much more the people ahead count in that density"},
    {"wall_crowding", &Parameters::wall_crowding, "", 0, 2, 0.82F, 1.53F,
     "How much walls raise that density; 1 takes it over the open ground only"},
    {"oncoming_discount", &Parameters::oncoming_discount, "", 0, 1, 0.7F, 0.35F,
     "How much less oncoming people count in that density"},
    {"creep_density", &Parameters::creep_density, "1/m2", 1, 15, 4.35F, 5.61F,
     "Density above which people in a queue stop creeping sooner"},
    {"exit_drag", &Parameters::exit_drag, "s m", 0, 20, 2.55F, 1.35F,
     "How much a queue slows at an exit, for those who have just vanished in it"},
    {"spreading", &Parameters::spreading, "1/m", 0, 10, 1.6F, 3.4F,
     "How strongly people drift to the less crowded side"},
    {"repulsion_strength", &Parameters::repulsion_strength, "", 0, 10, 2.35F, 1.48F,
     "How strongly people turn away from close neighbours"},
    {"repulsion_range", &Parameters::repulsion_range, "m", 0.2F, 1, 0.6F, 0.61F,
     "Distance at which that turning starts"},
    {"repulsion_from_behind", &Parameters::repulsion_from_behind, "", 0, 1, 0.23F, 0.5F,
     "Share of it felt from someone behind"},
    {"sidestep_strength", &Parameters::sidestep_strength, "", 0, 10, 2.5F, 2.45F,
     "How strongly people steer round slower or oncoming ones"},
    {"sidestep_width", &Parameters::sidestep_width, "m", 0.1F, 2, 0.56F, 0.71F,
     "Sideways offset within which they do so"},
    {"sidestep_limit", &Parameters::sidestep_limit, "", 0, 5, 0.99F, 0.5F,
     "Most that they go sideways for each metre along their route"},
    {"shuffle_speed", &Parameters::shuffle_speed, "m/s", 0, 1, 0.518F, 0.546F,
     "Speed at which they edge round people who cross, oppose or stand"},
    {"keep_right_offset", &Parameters::keep_right_offset, "m", -0.5F, 0.5F, 0.164F, 0.211F,
     "Bias to pass oncoming people on the right; negative for left"},
    {"keep_right_strength", &Parameters::keep_right_strength, "", -2, 2, 0.07F, 0.19F,
     "Drift to the right in counterflow; negative for left"},
    {"push_rate", &Parameters::push_rate, "1/s", 0.5F, 8, 3, 3.91F,
     "Speed of yielding per metre of overlap"},
    {"push_distance", &Parameters::push_distance, "m", 0.26F, 0.6F, 0.459F, 0.41F,
     "Distance between centres at which bodies press"},
    {"push_from_behind", &Parameters::push_from_behind, "", 0, 1, 0.38F, 0.48F,
     "Share of that pressure felt from someone behind"},
    {"patience", &Parameters::patience, "s", 0.5F, 600, 3, 3,
     "Time for which someone is blocked before they press on"},
    {"turning_time", &Parameters::turning_time, "s", 0.01F, 2, 0.232F, 0.186F,
     "Time over which the heading follows a new direction"},
    {"stair_flow_down", &Parameters::stair_flow_down, "", 0.2F, 1, 0.746F, 0.8F,
     "Share of the room round them that counts for people going down a stair"},
    {"stair_flow_up", &Parameters::stair_flow_up, "", 0.2F, 1, 0.735F, 0.75F, "The same going up"},
});
static_assert(kHeadwayTable.size() * sizeof(float) == sizeof(kernels::HeadwayParameters),
              "a parameter has no row");

}  // namespace

std::span<const ParameterInfo> headway_parameter_table() { return kHeadwayTable; }

}  // namespace footfall::engine
