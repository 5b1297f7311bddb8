// What a user may change in a running scene.

#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "engine/scene/scene.hpp"

// Points are in the user's coordinates, and an outline may wind either way.
namespace footfall::engine {

struct DrawObstacle {
  int floor = 0;
  Ring outline;
};

// Makes ground walkable, whether the plan or an event had blocked it.
struct EraseObstacle {
  int floor = 0;
  Ring outline;
};

// Every crowd that lists no exits of its own may use it.
struct AddExit {
  int floor = 0;
  Ring outline;
};

struct AddCrowd {
  int floor = 0;
  Ring outline;
  std::int64_t count = 0;
  std::vector<int> exits;  // none for any
};

// An exit, a door, a flight or a lift, which must not share its name with another.
struct SwitchOpening {
  Switchable opening;
  bool is_open = false;
};

// Each of these three makes an event of the values that differ from those in force.
struct TuneParameters {
  Parameters parameters{};
};

struct ChooseRouting {
  Routing routing = Routing::kQuickest;
};

struct ChooseModel {
  SteeringModel model = SteeringModel::kHeadway;
};

using Edit = std::variant<DrawObstacle, EraseObstacle, AddExit, AddCrowd, SwitchOpening,
                          TuneParameters, ChooseRouting, ChooseModel>;

// The edit as the keys of an [[event]], one to a line. Empty if it changes nothing.
std::string event_keys(const Edit& edit, const Scene& scene);

}  // namespace footfall::engine
