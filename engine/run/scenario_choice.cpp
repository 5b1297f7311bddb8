// Turns the options' scenarios into overrides and names, and words their warnings.

#include "engine/run/scenario_choice.hpp"

#include <fmt/format.h>

#include "engine/base/words.hpp"
#include "engine/scene/reading/scenarios.hpp"

namespace footfall::engine {

std::vector<std::string> overrides_with_scenario(const SceneOptions& options) {
  std::vector<std::string> overrides = options.overrides;
  if (!options.scenario.empty()) overrides.push_back(scenario_override(options.scenario));
  return overrides;
}

ScenarioChoice choose_scenarios(std::string_view text, const std::filesystem::path& file,
                                const SceneOptions& options, std::span<const std::string> more) {
  const std::string place = file.string();
  const std::vector<std::string> all = scenario_names(parse_document(text, place), place);
  ScenarioChoice choice;
  std::set<std::size_t> named;
  for (const std::string& name : more) named.insert(find_scenario(name, all, place));
  for (const std::string& assignment : overrides_with_scenario(options)) {
    if (const auto name = scenario_chosen_by(assignment)) {
      named.insert(find_scenario(*name, all, place));
    } else {
      choice.overrides.push_back(assignment);
    }
  }
  choice.is_named = !named.empty();
  for (std::size_t index = 0; index < all.size(); ++index) {
    (named.empty() || named.contains(index) ? choice.names : choice.left_out).push_back(all[index]);
  }
  return choice;
}

void ScenarioWarnings::add(const std::string& scenario, std::span<const std::string> warnings) {
  scenarios_.insert(scenario);
  for (const std::string& warning : warnings) {
    if (!scenarios_of_.contains(warning)) in_order_.push_back(warning);
    scenarios_of_[warning].insert(scenario);
  }
}

std::vector<std::string> ScenarioWarnings::all() const {
  constexpr std::size_t kMostNamed = 6;
  std::vector<std::string> warnings = in_order_;
  for (std::string& warning : warnings) {
    const std::set<std::string>& own = scenarios_of_.at(warning);
    if (own.size() == scenarios_.size()) continue;
    std::vector<std::string> names;
    for (const std::string& name : own) {
      if (names.size() < kMostNamed) names.push_back(in_quotes(name));
    }
    if (own.size() > kMostNamed) names.push_back(fmt::format("{} more", own.size() - kMostNamed));
    warning += fmt::format(" (in scenario {})", fmt::join(names, ", "));
  }
  return warnings;
}

}  // namespace footfall::engine
