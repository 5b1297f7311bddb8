// Checks a batch's options, expands its sweeps into cases, and checks each case.

#include "engine/studies/batch/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/memory.hpp"
#include "engine/base/words.hpp"
#include "engine/output/report/tenability.hpp"
#include "engine/run/driver.hpp"
#include "engine/run/scenario_choice.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "engine/scene/reading/scene_draft.hpp"
#include "engine/simulation/footprint.hpp"

namespace footfall::engine::study {
namespace {

constexpr double kMostCases = 10'000;
constexpr double kMostRuns = 1'000'000;

void require_valid_sweeps(const BatchOptions& options, std::size_t scenarios) {
  auto cases = static_cast<double>(std::max<std::size_t>(scenarios, 1));
  std::set<std::string> keys;
  for (const auto& [key, values] : options.sweeps) {
    const auto refuse = [&, &swept = key](std::string_view problem) {
      throw InputError(fmt::format("the sweep of {} {}.", in_quotes(swept), problem));
    };
    if (!keys.insert(lower_case(key)).second) refuse("is given twice. List all its values in one");
    if (scenario_chosen_by(key)) refuse("is not needed. A batch runs all, or each --scenario");
    if (values.empty() || std::ranges::count(values, "") > 0) {
      refuse("lacks a value. Write it like crowd.staff.count=100,200");
    }
    if (std::set(values.begin(), values.end()).size() < values.size()) {
      refuse("has a value twice. Give each once");
    }
    cases *= static_cast<double>(values.size());
  }
  if (cases > kMostCases || cases * static_cast<double>(options.runs) > kMostRuns) {
    throw InputError(fmt::format(
        "the batch has {:.0f} runs in {:.0f} cases, past the limit of {:.0f} in {:.0f}. "
        "Ask for fewer.",
        cases * static_cast<double>(options.runs), cases, kMostRuns, kMostCases));
  }
}

void require_valid_batch(const BatchOptions& options) {
  if (options.runs < 1) {
    throw InputError(fmt::format("runs is {}. Give a whole number from 1.", options.runs));
  }
  if (options.shards < 1 || options.shard < 0 || options.shard > options.shards) {
    throw InputError(fmt::format("the shard is {}/{}. Give I/N, with I from 1 to N or 0 to N - 1.",
                                 options.shard, options.shards));
  }
  if (options.converge && !(*options.converge > 0 && *options.converge < 1)) {
    throw InputError(fmt::format("converge is {}. Give a share between 0 and 1, such as 0.02.",
                                 *options.converge));
  }
  if (options.shards > 1 && (options.converge || !options.merge.empty())) {
    throw InputError(
        fmt::format("a shard cannot {}, as it makes only some of the runs. Leave one out.",
                    options.converge ? "tell convergence" : "merge"));
  }
}

// Returns its warnings.
std::vector<std::string> rehearse_case(SweepCase& one, const CompiledCase& shared, RunSize& size) {
  Scene scene = shared.with_seed(one.first.seed);
  const Prepared prepared = prepare(scene, {}, shared.model);
  std::vector<report::PlaceName> places;
  for (report::Place& it : report::places_of(scene)) places.push_back(std::move(it.name));
  if (!one.places || *one.places != places) {
    one.places = std::make_shared<const std::vector<report::PlaceName>>(std::move(places));
  }
  one.has_smoke = has_smoke(scene);
  one.end_of_fires = report::end_of_fires(scene);
  scene = with_exits_and_crowds(std::move(scene));
  one.unassessed = report::unassessed_sentence(scene);
  const std::int64_t people = prepared.headcount();
  const Words exits = names_of(scene.exits);
  const Words doors = names_of(scene.doors);
  one.exits.assign(exits.begin(), exits.end());
  one.doors.assign(doors.begin(), doors.end());
  one.has_focus = !scene.focus.empty();

  const Footprint footprint = footprint_of(*shared.model, people);
  const auto routes = static_cast<double>(footprint.most_routes);
  size.host = std::max(size.host, kBytesPerPerson * static_cast<double>(people) + routes);
  size.gpu = std::max(size.gpu, static_cast<double>(footprint.fixed) + routes);
  size.people = std::max(size.people, static_cast<double>(people));
  return prepared.warnings;
}

std::vector<SweepCase> list_cases(const ScenarioChoice& choice, const BatchOptions& options) {
  std::vector<SweepCase> cases(std::max<std::size_t>(choice.names.size(), 1));
  for (std::size_t index = 0; index < cases.size(); ++index) {
    cases[index].first.overrides = choice.overrides;
    if (choice.names.empty()) continue;
    cases[index].scenario.name = choice.names[index];
    cases[index].first.overrides.push_back(scenario_override(choice.names[index]));
  }
  for (const auto& [key, values] : options.sweeps) {
    for (const SweepCase& before : std::exchange(cases, {})) {
      for (const std::string& value : values) {
        SweepCase& one = cases.emplace_back(before);
        one.values.push_back(value);
        one.first.overrides.push_back(fmt::format("{}={}", key, value));
      }
    }
  }
  return cases;
}

void read_case(SweepCase& one, Outline& study, const SceneOptions& options) try {
  const Value document = overridden_document(study.text, study.file, one.first.overrides);
  const Scene scene = read_document(document, study.file);
  one.scenario = study_of(scene).scenario;
  one.first.fingerprint = fingerprint_of(without_study(document), study.file);
  one.first.seed = options.seed.value_or(scene.settings.seed);
  study.inputs.insert(scene.inputs.begin(), scene.inputs.end());
  if (&one != &study.cases.front()) return;
  study.name = scene.name;
  study.project = study_of(scene).project;
} catch (const InputError& error) {
  if (one.scenario.name.empty()) throw;
  throw InputError(fmt::format("{} (in scenario {})", error.what(), in_quotes(one.scenario.name)));
}

// What all scenarios share. An override of an entry that only scenarios add is no part of that.
Value common_document(const Outline& study) {
  if (!study.has_scenarios()) {
    return without_study(overridden_document(study.text, study.file, study.overrides));
  }
  Value document = without_study(parse_document(study.text, study.file.string()));
  for (const std::string& assignment : study.overrides) {
    try {
      apply_overrides(document, std::span(&assignment, 1), study.file.string());
    } catch (const InputError&) {
      continue;  // each case has taken it, and has it in its own fingerprint
    }
  }
  return document;
}

// Cases of two scenarios may come to the same, and then share their runs.
void look_for_twins(Outline& study) {
  constexpr std::size_t kMostWarnings = 10;
  std::map<std::pair<std::string, std::uint64_t>, const SweepCase*> seen;
  for (const SweepCase& one : study.cases) {
    const SweepCase* twin = std::exchange(seen[{one.first.fingerprint, one.first.seed}], &one);
    if (twin == nullptr) continue;
    const std::string pair = fmt::format("the cases ({}) and ({}) are the same",
                                         study.title_of(*twin), study.title_of(one));
    if (twin->scenario.name == one.scenario.name) {
      throw InputError(
          pair + ", as a later sweep or --seed replaces what differs. Leave one of those out.");
    }
    if (study.warnings.size() == kMostWarnings) continue;
    study.warnings.push_back(
        pair + ": their scenarios do not differ, or --set or --sweep replaces what differs.");
  }
}

}  // namespace

std::string Outline::title_of(const SweepCase& one) const {
  std::string title = one.scenario.name;
  for (std::size_t key = 0; key < keys.size(); ++key) {
    title += fmt::format("{}{} = {}", title.empty() ? "" : ", ", keys[key],
                         excerpt(one.values[key], 60));
  }
  return title;
}

std::map<std::string, std::string> Outline::fingerprints_by_former() const {
  std::map<std::string, std::string> present{
      {former_fingerprint_of(common_document(*this), file), fingerprint}};
  for (const SweepCase& one : cases) {
    const Value document = without_study(overridden_document(text, file, one.first.overrides));
    present[former_fingerprint_of(document, file)] = one.first.fingerprint;
  }
  return present;
}

Outline outline_study(const std::filesystem::path& file, const BatchOptions& options) {
  require_valid_batch(options);
  Outline study;
  study.file = file;
  study.text = text_or_file(options.scene.text, file);
  const ScenarioChoice choice =
      choose_scenarios(study.text, file, options.scene, options.scenarios);
  require_valid_sweeps(options, choice.names.size());
  study.left_out = choice.left_out;
  study.overrides = choice.overrides;
  for (const Sweep& sweep : options.sweeps) study.keys.push_back(sweep.key);
  study.cases = list_cases(choice, options);
  for (SweepCase& one : study.cases) read_case(one, study, options.scene);
  study.fingerprint = fingerprint_of(common_document(study), file);
  look_for_twins(study);
  return study;
}

void rehearse_study(Outline& study, RunFactory& factory, const SceneOptions& options) {
  ScenarioWarnings warnings;
  // Backwards, so that the factory's cache ends up holding the cases that run first.
  for (auto one = study.cases.rbegin(); one != study.cases.rend(); ++one) {
    if (one != study.cases.rbegin()) one->places = std::prev(one)->places;
    try {
      warnings.add(one->scenario.name,
                   rehearse_case(*one, *factory.compiled(one->first), study.run_size));
    } catch (const InputError& error) {
      const std::string title = study.title_of(*one);
      throw InputError(fmt::format("{} (with seed {}{}{})", error.what(), one->first.seed,
                                   title.empty() ? "" : ", ", title));
    }
  }
  std::ranges::copy(warnings.all(), std::back_inserter(study.warnings));
  if (options.on_warning) std::ranges::for_each(study.warnings, options.on_warning);
}

}  // namespace footfall::engine::study
