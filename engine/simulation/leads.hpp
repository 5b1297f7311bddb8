#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/simulation/outcome.hpp"
#include "kernels/buffer.hpp"
#include "kernels/courses.hpp"

namespace footfall::engine {

class Archive;
struct State;

// The ways that planners have found for the crowds that name one. Whoever has none at the moment
// goes by their field or their own route. In a run without such crowds it holds and does nothing.
class Leads {
 public:
  explicit Leads(kernels::Backend& backend) : device_leads_(backend), device_marks_(backend) {}

  // Once they are in the state.
  void add_people(const State& state);
  // Once the state has moved to another model.
  void forget();

  // Everyone's own routes, on the host, and their courses, on the back end.
  struct Routes {
    std::span<const kernels::OwnRoute> routes;
    std::span<const std::int32_t> stops;
    const kernels::Buffer<kernels::Course>& courses;
    bool has_queues;  // that those routes go round, and a planner would not
  };
  // Gives one to each who lacks it, or whom routing now sends elsewhere.
  void renew(const State& state, const Routes& own);

  [[nodiscard]] const kernels::Lead* leads() const { return device_leads_.data(); }
  [[nodiscard]] const kernels::Mark* marks() const { return device_marks_.data(); }

  // Empty for someone who is not being led.
  [[nodiscard]] std::span<const kernels::Mark> ahead(std::uint32_t id,
                                                     const kernels::Course& course) const;

  [[nodiscard]] Fallbacks fallbacks() const;

  void archive(const Archive& archive, const State& state);

 private:
  // Of the last time that someone was given one on this surface and leg.
  struct Attempt {
    std::uint32_t tag = 0;
    std::int32_t step = 0;
    std::int32_t tries = 0;  // since one has lasted
    std::int32_t jammed_until = 0;
    kernels::Vec2 end{kernels::kFar, kernels::kFar};
  };
  struct Errand;

  bool is_left_to_field(const State& state, const Errand& errand);
  bool needs_lead(const State& state, const Routes& own, const kernels::Course& course,
                  Errand& errand);
  void serve(const State& state, const Routes& own, std::span<const Errand> errands);
  void drop_old_marks();

  // By id.
  std::vector<kernels::Lead> leads_;
  std::vector<Attempt> attempts_;
  std::vector<std::uint8_t> fallbacks_;  // a bit for each reason that they have had

  std::vector<kernels::Mark> marks_;
  std::size_t marks_in_use_ = 0;

  kernels::Buffer<kernels::Lead> device_leads_;
  kernels::Buffer<kernels::Mark> device_marks_;
};

}  // namespace footfall::engine
