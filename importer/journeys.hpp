#pragma once

#include "importer/layers.hpp"
#include "importer/plan.hpp"

// What a drawing says of its people, in JuPedSim's manner.
namespace footfall::importer {

// The shapes of one storey.
class ShapesByRole {
 public:
  void add(Role role, const Shape& shape) { shapes_[role].push_back(&shape); }

  [[nodiscard]] std::span<const Shape* const> of(Role role) const {
    const auto found = shapes_.find(role);
    if (found == shapes_.end()) return {};
    return found->second;
  }

 private:
  std::map<Role, std::vector<const Shape*>> shapes_;
};

// Gives a crowd its size and bodies, from its shape's attributes, if it has a shape, and from texts
// such as "number=20" within it.
void describe_crowd(Zone& crowd, const Shape* shape, const ShapesByRole& shapes, Notes& notes);

// Sends the last storey's crowds along the lines that lead from them, by waypoints, to exits.
void follow_journeys(const ShapesByRole& shapes, Plan& plan, Notes& notes);

}  // namespace footfall::importer
