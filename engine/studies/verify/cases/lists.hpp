// The lists of verification cases. They go by subject, as RiMEA and IMO share many.

#pragma once

#include <vector>

#include "engine/studies/verify/plots.hpp"
#include "engine/studies/verify/references.hpp"
#include "engine/studies/verify/test_case.hpp"

namespace footfall::engine::verification {

std::vector<Case> individual_cases();
std::vector<Case> corridor_cases();
std::vector<Case> stair_cases();
std::vector<Case> building_cases();
std::vector<Case> bottleneck_cases();
std::vector<Case> iso_cases();
std::vector<Case> experiment_cases();
std::vector<Case> door_cases();
std::vector<Case> capacity_cases();
std::vector<Case> stairwell_cases();
std::vector<Case> queue_cases();
std::vector<Case> encounter_cases();

// The profile's name is added to the id.
inline void add_in_both_profiles(const Case& subject, std::vector<Case>& cases) {
  for (const Profile profile : {Profile::kDesign, Profile::kMeasured}) {
    Case& added = cases.emplace_back(subject);
    added.id.append("-").append(profile_name(profile));
    added.profile = profile;
  }
}

inline constexpr const char* kSfpeCredit =
    "the SFPE hydraulic method, as PedestrianDynamics/jupedsim-network transcribes it";
inline constexpr const char* kImoMen = "crowd.people.population=imo-men-30-to-50";

}  // namespace footfall::engine::verification
