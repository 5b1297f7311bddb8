#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/scene/parameters.hpp"
#include "engine/studies/verify/findings.hpp"

namespace footfall::engine::verification {

class Examination;

enum class Group { kRimea, kImo, kIso, kExperiments, kOurs };

struct Case {
  std::string id;
  Group group = Group::kOurs;
  std::string title;
  std::string method;                           // or why it does not apply
  std::function<void(Examination&)> examine{};  // empty if it does not apply
  bool is_quick = false;
  Profile profile = Profile::kDesign;
  std::string credit{};
  std::vector<std::string> draws_on{};  // cases that draw on none, and whose findings it reads
};

inline constexpr bool kInQuick = true;

struct CaseResult {
  const Case* subject = nullptr;
  Findings findings;
};

}  // namespace footfall::engine::verification
