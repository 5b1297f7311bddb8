// What smoke and fire did to people, and who sheltered in refuges.

#pragma once

#include <optional>
#include <string>

#include "engine/output/report/air_survey.hpp"
#include "engine/output/report/page.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"
#include "footfall/run.hpp"

namespace footfall::report {

std::optional<TenabilityReport> tenability_of(const engine::Outcome& outcome);
std::int64_t sheltered_in(const engine::Outcome& outcome);

// The time of the run at which the first fire's data end, so that its last frame stands for the
// rest (s). Infinite with no fire.
double end_of_fires(const engine::Scene& scene);
// Frames come about a second apart, and so much is forgiven.
inline bool outlasts(double duration, double end) { return duration > end + 1; }

// Names the floors that have people and no slice of any fire. Empty if there is none, or no fire.
std::string unassessed_sentence(const engine::Scene& scene);

// Makes each figure of `worst` the worse of the two.
void take_worse(TenabilityReport& worst, const TenabilityReport& other);

// As in "10 people passed a tenability limit, and 2 were overcome".
std::string harm_phrase(const TenabilityReport& report);

// For a tenable run. It names what was not assessed.
std::string all_clear_sentence(const TenabilityReport& report);

// A row for each limit. `people_heading` stands over those who passed it.
void add_limits_table(Page& page, const engine::Tenability& limits, const TenabilityReport& report,
                      std::string_view people_heading);

// Nothing if the scene has no refuge.
void add_refuges_table(Page& page, const engine::Scene& scene, const engine::Outcome& outcome,
                       const std::optional<AirSurvey>& air);

}  // namespace footfall::report
