#pragma once

#include <string>
#include <vector>

#include "engine/simulation/outcome.hpp"

namespace footfall::test {

// Floors, exits, crowds or measures that have nothing but their names.
template <typename Item>
std::vector<Item> named(const std::vector<std::string>& names) {
  std::vector<Item> items(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) items[i].name = names[i];
  return items;
}

inline engine::PersonOutcome arrived_at(int exit, double time) {
  engine::PersonOutcome person;
  person.status = engine::Status::kArrived;
  person.exit = exit;
  person.exit_time = time;
  return person;
}

inline engine::PersonOutcome still_inside(engine::Status status, int floor, engine::Point at) {
  engine::PersonOutcome person;
  person.status = status;
  person.floor = floor;
  person.position = at;
  return person;
}

inline engine::Pose pose_of(std::uint32_t person, engine::Point at, int floor = 0) {
  return {.person = person, .floor = floor, .position = at, .heading_x = 1};
}

}  // namespace footfall::test
