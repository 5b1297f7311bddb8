// The cases of a batch, one for each scenario and combination of swept values.

#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/output/report/places.hpp"
#include "engine/scene/study.hpp"
#include "engine/studies/batch/run_factory.hpp"
#include "footfall/batch.hpp"

namespace footfall::engine::study {

// One combination of the sweeps' values, in one scenario.
struct SweepCase {
  DesignScenario scenario;  // with no name if the scene has none
  std::vector<std::string> values;
  Job first;  // its first run; the others count up from that seed
  // Names, including those that events add.
  std::vector<std::string> exits;
  std::vector<std::string> doors;
  // Cases that have the same share them.
  std::shared_ptr<const std::vector<report::PlaceName>> places;
  bool has_focus = false;
  bool has_smoke = false;
  double end_of_fires = kNeverOut;  // s: when the first of their data end
  std::string unassessed{};         // a sentence on the floors that the fires leave out

  [[nodiscard]] Job job(std::int64_t run) const {
    return {first.overrides, first.fingerprint, first.seed + run};
  }
};

// The most that one run may take.
struct RunSize {
  double host = 0;  // bytes, as is the next
  double gpu = 0;
  double people = 0;
};

struct Outline {
  std::string name;
  std::filesystem::path file;
  std::vector<std::string> overrides;
  std::string text;
  std::set<std::filesystem::path> inputs;  // of all its cases
  std::string fingerprint;  // of the scene with its overrides, but for scenarios and sweeps
  Project project;
  std::vector<std::string> left_out;  // the scenarios that were not asked for
  std::vector<std::string> keys;
  std::vector<SweepCase> cases;  // the last key changes fastest
  RunSize run_size;
  std::vector<std::string> warnings;

  [[nodiscard]] bool has_scenarios() const { return !cases.front().scenario.name.empty(); }
  // Such as "main exit lost, crowd.staff.count = 80". Empty for the one case of a plain batch.
  [[nodiscard]] std::string title_of(const SweepCase& one) const;

  // Maps the fingerprints that an older release gave the study and its cases to today's.
  [[nodiscard]] std::map<std::string, std::string> fingerprints_by_former() const;
};

// Checks the options and lists the cases, without compiling any. Throws InputError.
Outline outline_study(const std::filesystem::path& file, const BatchOptions& options);

// Prepares each case's first run, so that a fault shows at once, and fills in the cases' exits and
// doors and the run size. Throws InputError.
void rehearse_study(Outline& study, RunFactory& factory, const SceneOptions& options);

}  // namespace footfall::engine::study
