// Checks a batch's options, expands its sweeps into cases, and checks each case.

#include "engine/studies/batch/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/memory.hpp"
#include "engine/base/words.hpp"
#include "engine/run/driver.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scene_draft.hpp"
#include "engine/simulation/footprint.hpp"

namespace footfall::engine::study {
namespace {

constexpr double kMostCases = 10'000;
constexpr double kMostRuns = 1'000'000;

void require_valid_sweeps(const BatchOptions& options) {
  double cases = 1;
  std::set<std::string> keys;
  for (const auto& [key, values] : options.sweeps) {
    const auto refuse = [&, &swept = key](std::string_view problem) {
      throw InputError(fmt::format("the sweep of {} {}.", in_quotes(swept), problem));
    };
    if (!keys.insert(lower_case(key)).second) refuse("is given twice. List all its values in one");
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
  require_valid_sweeps(options);
}

// Returns its warnings.
std::vector<std::string> rehearse_case(SweepCase& one, const CompiledCase& shared, RunSize& size) {
  Scene scene = shared.with_seed(one.first.seed);
  const Prepared prepared = prepare(scene, {}, shared.model);
  scene = with_exits_and_crowds(std::move(scene));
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

}  // namespace

std::string Study::title_of(const SweepCase& one) const {
  std::string title;
  for (std::size_t key = 0; key < keys.size(); ++key) {
    title += fmt::format("{}{} = {}", key > 0 ? ", " : "", keys[key], excerpt(one.values[key], 60));
  }
  return title;
}

std::map<std::string, std::string> Study::fingerprints_by_former() const {
  const auto former = [&](const std::vector<std::string>& changes) {
    return former_fingerprint_of(overridden_document(text, file, changes), file);
  };
  std::map<std::string, std::string> present{{former(overrides), fingerprint}};
  for (const SweepCase& one : cases) present[former(one.first.overrides)] = one.first.fingerprint;
  return present;
}

Study outline_study(const std::filesystem::path& file, const BatchOptions& options) {
  require_valid_batch(options);
  Study study;
  study.file = file;
  study.overrides = options.scene.overrides;
  const std::string& text = study.text = text_or_file(options.scene.text, file);
  study.fingerprint =
      fingerprint_of(overridden_document(text, file, options.scene.overrides), file);
  study.cases.emplace_back().first.overrides = options.scene.overrides;
  for (const auto& [key, values] : options.sweeps) {
    study.keys.push_back(key);
    for (const SweepCase& before : std::exchange(study.cases, {})) {
      for (const std::string& value : values) {
        SweepCase& one = study.cases.emplace_back(before);
        one.values.push_back(value);
        one.first.overrides.push_back(fmt::format("{}={}", key, value));
      }
    }
  }
  std::map<std::pair<std::string, std::uint64_t>, const SweepCase*> seen;
  for (SweepCase& one : study.cases) {
    const Value document = overridden_document(text, file, one.first.overrides);
    const Scene scene = read_document(document, file);
    one.first.fingerprint = fingerprint_of(document, file);
    one.first.seed = options.scene.seed.value_or(scene.settings.seed);
    study.inputs.insert(scene.inputs.begin(), scene.inputs.end());
    if (study.name.empty()) study.name = scene.name;
    const auto [twin, is_new] =
        seen.emplace(std::pair(one.first.fingerprint, one.first.seed), &one);
    if (is_new) continue;
    throw InputError(
        fmt::format("the cases ({}) and ({}) are the same, as a later sweep or --seed replaces "
                    "what differs. Leave one of those out.",
                    study.title_of(*twin->second), study.title_of(one)));
  }
  return study;
}

void rehearse_study(Study& study, RunFactory& factory, const SceneOptions& options) {
  std::set<std::string> told;
  // Backwards, so that the factory's cache ends up holding the cases that run first.
  for (auto one = study.cases.rbegin(); one != study.cases.rend(); ++one) {
    try {
      for (std::string& warning :
           rehearse_case(*one, *factory.compiled(one->first), study.run_size)) {
        if (!told.insert(warning).second) continue;
        if (options.on_warning) options.on_warning(warning);
        study.warnings.push_back(std::move(warning));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} (with seed {}{}{})", error.what(), one->first.seed,
                                   study.keys.empty() ? "" : ", ", study.title_of(*one)));
    }
  }
}

}  // namespace footfall::engine::study
