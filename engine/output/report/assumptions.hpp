// The project's particulars, and the assumptions that follow from a scene, in plain words.

#pragma once

#include <string>
#include <vector>

#include "engine/output/report/page.hpp"
#include "engine/scene/study.hpp"

namespace footfall::report {

struct Assumption {
  std::string topic;
  std::string text;

  friend bool operator==(const Assumption&, const Assumption&) = default;
};

// Each topic comes once at most, and always in the same order.
std::vector<Assumption> assumptions_of(const engine::Scene& scene);

// Rows of a label and a value. With `shows_gaps`, those that a reader will look for say that they
// were not given.
std::vector<std::vector<Markup>> project_rows(const engine::Project& project, bool shows_gaps);

// Such as `Exit "main" is closed.` Empty for a scenario that changes nothing.
std::string changes_of(const engine::DesignScenario& scenario);

}  // namespace footfall::report
