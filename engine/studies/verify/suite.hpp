// The verification suite: selecting cases, running them, and their results.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/studies/verify/test_case.hpp"
#include "footfall/verify.hpp"

namespace footfall::engine::verification {

// In the order of the report.
std::span<const Case> all_cases();

std::string_view group_name(Group group);

struct Selection {
  bool is_quick = false;
  std::vector<std::string> only{};  // ids, or their beginnings
  std::optional<Profile> profile{};
};

// Includes the cases whose findings the selected ones read. Throws InputError if a word of `only`
// selects nothing.
std::vector<const Case*> select_cases(const Selection& selection);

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

// The contents of report.html and of verification.json.
std::string page_text(const Verification& verification);
std::string json_text(const Verification& verification);

// As footfall::verify.
bool verify_and_publish(const VerifyOptions& options);

}  // namespace footfall::engine::verification
