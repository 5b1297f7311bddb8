#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tests/simulation/random/random_scene.hpp"

namespace footfall::test {

struct Judgement {
  std::optional<std::string> fault;  // the first
  int arrived = 0;
  int cut_off = 0;  // rightly left inside
  std::int64_t steps_checked = 0;
};

// Runs the scene's text, and holds each step of each person against its timeline. It is a fault if
// someone crosses a wall or a shut door, goes the wrong way through a one-way door or onto a
// flight, vanishes other than by an exit of theirs or a lift, or stays inside although they have a
// way out.
Judgement judge(const RandomScene& scene);

}  // namespace footfall::test
