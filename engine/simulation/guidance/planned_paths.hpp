// The paths that planners have found for people.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/simulation/outcome.hpp"
#include "kernels/buffer.hpp"
#include "kernels/path_followers.hpp"

namespace footfall::engine {

class Archive;
class Router;
struct CrowdState;

// Brings the back end's copy of an array up to date, where only the elements at `ids` have changed.
template <typename T>
void upload_changes(kernels::Backend& backend, const std::vector<T>& values,
                    std::span<const std::uint32_t> ids, kernels::Buffer<T>& copy) {
  // A call to a GPU costs about as much as sending so many elements.
  constexpr std::size_t kElementsPerCall = 1024;
  if (!backend.reads_host_memory() && ids.size() * kElementsPerCall > values.size()) {
    return copy.assign(values);
  }
  for (const std::uint32_t id : ids) backend.upload(copy.data() + id, &values[id], sizeof(T));
}

// The ways that planners have found for the crowds that name one. Whoever has none at the moment
// goes by their field or their own route. In a run without such crowds it holds and does nothing.
class PlannedPaths {
 public:
  explicit PlannedPaths(kernels::Backend& backend)
      : device_planned_(backend), device_points_(backend) {}

  // Once they are in the state.
  void add_people(const CrowdState& state);
  // Once the state has moved to another model.
  void forget();

  // Everyone's own routes, on the host, and their path followers, on the back end.
  struct Routes {
    std::span<const kernels::OwnRoute> routes;
    std::span<const std::int32_t> stops;
    const kernels::Buffer<kernels::PathFollower>& followers;
    bool has_queues;  // that those routes go round, and a planner would not
  };
  // Gives one to each who lacks it, or whom routing now sends elsewhere.
  void renew(const CrowdState& state, const Router& router, const Routes& own);

  [[nodiscard]] const kernels::PlannedPath* planned() const { return device_planned_.data(); }
  [[nodiscard]] const kernels::PathPoint* points() const { return device_points_.data(); }

  // Empty for someone who has no planned path.
  [[nodiscard]] std::span<const kernels::PathPoint> ahead(
      std::uint32_t id, const kernels::PathFollower& follower) const;

  [[nodiscard]] Fallbacks fallbacks() const;

  void archive(const Archive& archive, const CrowdState& state);

 private:
  // Of the last time that someone was given one on this surface and leg.
  struct Attempt {
    std::uint32_t tag = 0;
    std::int32_t step = 0;
    std::int32_t tries = 0;  // since one has lasted
    std::int32_t jammed_until = 0;
    kernels::Vec2 end{kernels::kFar, kernels::kFar};
  };
  struct PathRequest;

  bool is_left_to_field(const CrowdState& state, const Router& router, const PathRequest& request);
  bool needs_path(const CrowdState& state, const Router& router, const Routes& own,
                  const kernels::PathFollower& follower, PathRequest& request);
  void serve(const CrowdState& state, const Routes& own, std::span<const PathRequest> requests);
  void drop_old_points();

  // By id.
  std::vector<kernels::PlannedPath> planned_;
  std::vector<Attempt> attempts_;
  std::vector<std::uint8_t> fallbacks_;  // a bit for each reason that they have had

  std::vector<kernels::PathPoint> points_;
  std::size_t points_in_use_ = 0;
  std::vector<std::uint32_t> holders_;  // the ids of at least those who have a path

  kernels::Buffer<kernels::PlannedPath> device_planned_;
  kernels::Buffer<kernels::PathPoint> device_points_;
};

}  // namespace footfall::engine
