// A small scene for tests of reading, and helpers for its refusals.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "engine/scene/reading/read_scene.hpp"
#include "footfall/error.hpp"

namespace footfall::test {

// Ten lines; whatever is appended starts on line 11, within the crowd.
inline const std::string kHall = R"toml(format = 1
[[floor]]
name = "ground"
walkable = "POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))"
[[exit]]
name = "west"
area = "POLYGON ((-1 3, 0.5 3, 0.5 5, -1 5, -1 3))"
[[crowd]]
name = "staff"
count = 80
)toml";

inline engine::Scene read_hall(const std::string& appended,
                               const std::vector<std::string>& overrides = {},
                               const std::filesystem::path& folder = {}) {
  return engine::parse_scene(kHall + appended, folder / "hall.toml", overrides);
}

// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

inline std::string hall_refusal(const std::string& appended,
                                const std::vector<std::string>& overrides = {},
                                const std::filesystem::path& folder = {}) {
  return refusal([&] { read_hall(appended, overrides, folder); });
}

// An input, and part of the message that it must give.
struct Fault {
  std::string input;
  std::string message;
};
using Faults = std::vector<Fault>;

}  // namespace footfall::test
