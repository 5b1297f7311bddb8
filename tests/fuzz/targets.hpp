#pragma once

#include <array>
#include <string_view>

namespace footfall::test {

// Gives any bytes to one of our readers. It may throw InputError; any other end is a finding.
struct FuzzTarget {
  std::string_view name;  // also of its folder of seeds
  void (*read)(std::string_view bytes);
};

extern const std::array<FuzzTarget, 7> kFuzzTargets;

}  // namespace footfall::test
