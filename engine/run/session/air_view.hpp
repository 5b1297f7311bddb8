// The air of a run's fires and hazards, and what has become of its people in it, for the viewer.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/simulation/air/probe.hpp"

namespace footfall::engine {

// It stays valid, on any thread, whatever the run does next.
class AirView {
 public:
  AirView() = default;
  explicit AirView(std::shared_ptr<const Model> model);

  // Whether there is a fire or a hazard. The members below say what they give.
  [[nodiscard]] bool exists() const { return model_ != nullptr; }
  [[nodiscard]] bool can_overcome() const { return has_temperature || has_gases; }

  // Only if it exists. Throws InputError as sample_air does.
  [[nodiscard]] std::vector<AirSample> sample(std::span<const FloorPoint> points,
                                              double time) const {
    return sample_air(*model_, points, time);
  }
  bool has_smoke = false;
  bool has_temperature = false;
  bool has_gases = false;
  Tenability limits;

 private:
  std::shared_ptr<const Model> model_;
};

struct Fate {
  Dose dose;
  float exposure = 0;                // s/m
  Status status = Status::kWalking;  // a replay tells only who is out, overcome or sheltered
};

// Up to one moment.
struct Fates {
  std::vector<Fate> people;
  std::int64_t overcome = 0;  // and still inside
  std::int64_t sheltered = 0;
  std::optional<TenabilityOutcome> tenability;  // only of a live run

  void add(const Fate& fate);
};

class Simulation;

// Slow, as it reads every person.
Fates fates_of(const Simulation& simulation);

}  // namespace footfall::engine
