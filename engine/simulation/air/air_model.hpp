// A scene's fires and hazards on its plan, and the air that they give at each moment.
#pragma once

#include <memory>
#include <vector>

#include "engine/base/background.hpp"
#include "engine/simulation/air/fire_frames.hpp"
#include "engine/simulation/air/hazard_spread.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

struct AirModel {
  Tenability limits;
  bool has_smoke = false;  // a fire may give only the next two
  bool has_temperature = false;
  bool has_gases = false;
  // A hazard has sharp edges, and is sampled at every step. A fire's air changes gradually.
  int steps_per_breath = 1;
  int breaths_per_dose = 1;

  std::shared_ptr<const FireFrames> fires;  // null with none, as is the next
  std::shared_ptr<const HazardSpread> hazards;
  std::vector<std::uint8_t> hazard_flags;
  SmokeBarriers barriers;

  // Of the plan, to tell whether a later one has the same.
  double cell = 0;
  std::vector<kernels::Tile> tiles;

  [[nodiscard]] bool may_reach(int tile) const;
  // Whether the other's tiles are the first of these.
  [[nodiscard]] bool extends(const AirModel& other) const;
};

// Null for a scene with no smoke. An `earlier` one of the same run gives the history of the doors,
// and what still holds. Throws InputError.
std::shared_ptr<const AirModel> make_air_model(const Scene& scene, const Plan& plan,
                                               const std::shared_ptr<const AirModel>& earlier);

// Holds a model's air where a back end's stages can read it. A copy shares what it holds.
class AirReader {
 public:
  AirReader(std::shared_ptr<const AirModel> model, kernels::Backend& backend);

  // Valid until the next call. It adds no wait. Throws InputError if a fire's files cannot be read.
  kernels::Air at(double time);
  [[nodiscard]] const std::shared_ptr<const AirModel>& model() const { return model_; }

 private:
  struct Held {
    int index = kNone;
    FireFrames::Frame frame;
    std::shared_ptr<const void> shared;  // last, as it must go before what it is a copy of
  };
  std::shared_ptr<const Held> hold(int index);

  std::shared_ptr<const AirModel> model_;
  kernels::Backend* backend_;
  std::shared_ptr<kernels::Arena> arena_;
  kernels::Air air_{};
  std::shared_ptr<const Held> before_;
  std::shared_ptr<const Held> after_;
  int next_index_ = kNone;
  Background<FireFrames::Frame> next_;  // is read beside the steps
};

}  // namespace footfall::engine
