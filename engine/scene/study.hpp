// What a scene says about the study that it is part of. None of it bears on a run.
#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// The [project] table. Any of it may be empty.
struct Project {
  std::string title;
  std::string author;
  std::string checked_by;
  std::string revision;
  std::string date;
  std::string description;
  std::vector<std::string> assumptions;
  std::vector<std::string> limits;
};

// A [[scenario]].
struct DesignScenario {
  std::string name;
  std::string description;
  std::vector<std::string> changes;  // in words, as in `exit "main" is closed`
};

struct Study {
  Project project;
  DesignScenario scenario;  // the one that was applied to the scene; with no name if none was
};

inline const Study& study_of(const Scene& scene) {
  static const Study none;
  return scene.study ? *scene.study : none;
}

}  // namespace footfall::engine
