// Which scenarios some options ask for, and how to warn of several at once.

#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "footfall/run.hpp"

namespace footfall::engine {

// With the one that chooses the options' scenario, if they name any.
std::vector<std::string> overrides_with_scenario(const SceneOptions& options);

struct ScenarioChoice {
  std::vector<std::string> names;      // in the scene's order; empty if it has none
  std::vector<std::string> left_out;   // its others
  std::vector<std::string> overrides;  // without any that chooses a scenario
  bool is_named = false;               // and not all for want of a name
};

// Those in the options and in `more`, or else all. `text` is decoded. Throws InputError.
ScenarioChoice choose_scenarios(std::string_view text, const std::filesystem::path& file,
                                const SceneOptions& options,
                                std::span<const std::string> more = {});

// Gathers warnings, so that each is given once, with its scenarios unless it holds in them all.
class ScenarioWarnings {
 public:
  void add(const std::string& scenario, std::span<const std::string> warnings);
  [[nodiscard]] std::vector<std::string> all() const;

 private:
  std::vector<std::string> in_order_;
  std::map<std::string, std::set<std::string>> scenarios_of_;
  std::set<std::string> scenarios_;
};

}  // namespace footfall::engine
