// The smoke that the people of a run have seen.
#pragma once

#include <vector>

#include "engine/navigation/fields/router.hpp"
#include "engine/simulation/air/air_model.hpp"

namespace footfall::engine {

class Archive;

// Those who have seen any smoke share one picture of it: each place as it was when last seen.
class SmokeMemory {
 public:
  explicit SmokeMemory(kernels::Backend& backend) : backend_(&backend) {}

  // For a new model. It starts afresh unless the tiles have kept their numbers.
  void fit_to(const AirModel& model, bool has_same_tiles);

  [[nodiscard]] const std::int32_t* slots() const { return device_slots_.data(); }
  [[nodiscard]] std::uint32_t* sightings() const { return sightings_.data(); }

  // Takes up the sightings so far, and fetches what has changed. It does not wait.
  void survey(const kernels::Ground& ground, const kernels::Air& air, const Parameters& parameters);
  // With the changes that the last survey found, once. Valid until the next call.
  KnownSmoke read();

  void archive(const Archive& archive, std::size_t classes);

 private:
  kernels::Backend* backend_;
  std::vector<std::int32_t> slots_;  // by tile
  std::vector<std::int32_t> tiles_;  // by slot
  std::vector<float> costs_;         // by tile; empty until any smoke is known
  std::vector<std::int32_t> changed_;
  kernels::Fetched<float> surveyed_;
  kernels::Buffer<std::int32_t> device_slots_{*backend_};
  kernels::Buffer<std::int32_t> device_tiles_{*backend_};
  kernels::Buffer<std::uint32_t> sightings_{*backend_};
  kernels::Buffer<float> known_{*backend_};
  kernels::Buffer<float> device_costs_{*backend_};  // by slot
};

}  // namespace footfall::engine
