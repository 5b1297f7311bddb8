// The hand calculation's routes: taut lines to the exits, with the openings that they pass.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/navigation/choice/network_steps.hpp"
#include "engine/scene/person.hpp"
#include "engine/simulation/model.hpp"

namespace footfall::engine {

// One person's way out, at their free speeds. Times count from when they set off.
struct HandRoute {
  struct Passing {
    int opening = 0;
    float time = 0;  // s
  };

  std::vector<Passing> passings;  // each opening once
  float time = 0;                 // s
  float distance = 0;             // m, on the plan
};

// The cheapest route from everywhere to the exits of one field. It searches the zones as Theta*
// does, so that a length does not depend on the angle at which the plan is drawn.
class WalkTree {
 public:
  // `tolls` are by opening, in seconds.
  WalkTree(const Model& model, const Demand& demand, int field, std::span<const double> tolls);

  // None for someone who has no way out.
  [[nodiscard]] std::optional<HandRoute> route_of(const Person& person) const;

 private:
  // A place where routes turn, or pass an opening.
  struct Corner {
    kernels::Vec2 point;
    NodeRef at;
    int next;         // kNone at an exit
    float cost;       // m, from here on and with the tolls
    PassList passes;  // just after it
  };

  void start_at(const Ending& ending);
  void relax(const CoarseGraph::Arc& arc);
  void head_for(int zone, int corner, float cost);
  [[nodiscard]] float toll_of(const PassList& passes) const;
  [[nodiscard]] float pace_at(NodeRef at) const;
  [[nodiscard]] float cost_by(const Corner& corner, kernels::Vec2 point, NodeRef at) const;
  [[nodiscard]] bool sees(const Corner& corner, kernels::Vec2 point, NodeRef at) const;
  [[nodiscard]] int first_corner(kernels::Vec2 point, NodeRef at) const;
  [[nodiscard]] float speed_of(const Person& person, NodeRef at, kernels::Vec2 way) const;

  const Model& model_;
  const Plan& plan_;
  const CoarseGraph& graph_;
  kernels::Ground ground_;
  int body_;
  std::span<const double> tolls_;
  std::vector<Corner> corners_;
  std::vector<int> heads_for_;  // by zone: a corner, or kNone
  std::vector<float> costs_;    // by zone, from its middle
  std::vector<bool> is_settled_;
  MinHeap<std::pair<float, int>> open_;
};

}  // namespace footfall::engine
