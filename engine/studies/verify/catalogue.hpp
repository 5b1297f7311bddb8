#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/studies/verify/case.hpp"

namespace footfall::engine::verification {

// In the order of the report.
std::span<const Case> all_cases();

std::string_view group_name(Group group);

struct Selection {
  bool is_quick = false;
  std::vector<std::string> only{};  // ids, or their beginnings
  std::optional<Profile> profile{};
};

// With the cases that those draw on. Throws InputError if a word of `only` selects nothing.
std::vector<const Case*> select_cases(const Selection& selection);

}  // namespace footfall::engine::verification
