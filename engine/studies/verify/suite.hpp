#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/studies/verify/catalogue.hpp"
#include "engine/studies/verify/examination.hpp"

namespace footfall::engine::verification {

inline constexpr std::string_view kPageFile = "report.html";
inline constexpr std::string_view kSceneFolder = "cases";

// The settings that all cases then share. Throws InputError for an override that is faulty, or that
// would change what a case asks.
Settings shared_settings(std::span<const std::string> overrides);

// `on_result` is called on any thread.
std::vector<CaseResult> examine_all(std::span<const Case* const> cases,
                                    const Conditions& conditions, Runner& runner,
                                    const std::function<void()>& on_result = {});

// All that the files say.
struct Verification {
  Selection selection;
  std::vector<std::string> overrides;
  Settings settings;
  std::string backend;
  std::vector<CaseResult> results{};

  [[nodiscard]] int count(Verdict verdict) const;
  [[nodiscard]] int failures() const { return count(Verdict::kFail) + count(Verdict::kError); }
  [[nodiscard]] bool is_interrupted() const { return count(Verdict::kNotRun) > 0; }
  [[nodiscard]] bool has_passed() const { return failures() == 0 && !is_interrupted(); }
  // As in "40 cases passed, 2 failed".
  [[nodiscard]] std::string totals() const;
};

}  // namespace footfall::engine::verification
