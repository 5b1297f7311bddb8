// The state of doors, lifts, openings and trips during a run.
#pragma once

#include <span>
#include <vector>

#include "engine/scene/population/population.hpp"
#include "engine/simulation/model.hpp"

namespace footfall::engine {

class Archive;
struct CrowdState;

// `first_group` is the number that the groups of their population count from.
kernels::Trip trip_of(const Model& model, const Person& person, int first_group);

// The part of kernels::Fixtures that changes during a run. A copy is a snapshot.
class Traffic {
 public:
  Traffic(const Model& model, kernels::Backend& backend);

  void reseed(std::uint64_t seed);

  // `shared` is from share_fixtures.
  [[nodiscard]] kernels::Fixtures complete(kernels::Fixtures shared) const;

  // Runs the stages that settle who gets what, if the scene has anything to contend for.
  void arbitrate(kernels::Claim stage);

  // Those before them, `known` in number, get plain trips if they had none.
  void add_people(const Model& model, std::span<const Person> newcomers, std::size_t known);

  void shut_gates(const Scene& scene);

  [[nodiscard]] int groups() const { return groups_; }

  // By id; empty where the scene needs none.
  [[nodiscard]] std::vector<kernels::Trip> read_trips() const { return trips_.read(trip_count_); }
  // The same without a copy on the CPU. Its data is null where the scene needs none.
  [[nodiscard]] kernels::HostView<kernels::Trip> view_trips() const {
    return {*backend_, trips_.data(), trip_count_};
  }
  [[nodiscard]] std::vector<kernels::Situation> read_situations() const {
    return situations_.read(situation_count_);
  }
  void write_trips(std::span<const kernels::Trip> trips) { trips_.assign(trips); }

  // After the model or the people have changed. The claims are forgotten, as their layout may have.
  void fit_to(const Model& model, const kernels::Fixtures& shared);

  [[nodiscard]] std::vector<kernels::OpeningState> read_openings() const {
    return opening_states_.read(opening_count_);
  }
  [[nodiscard]] kernels::Squeezes read_squeezes() const { return squeezes_.read(1)[0]; }

  // Gives back the memory that only steps need.
  void retire() { recalls_.assign_idle_zeros(recalls_.capacity()); }

  void archive(const Archive& archive, const CrowdState& state);

 private:
  kernels::Backend* backend_;
  kernels::Buffer<kernels::Trip> trips_;
  kernels::Buffer<kernels::Situation> situations_{*backend_};
  kernels::Buffer<kernels::Dose> doses_{*backend_};
  kernels::Buffer<kernels::Recall> recalls_;
  kernels::Buffer<kernels::Squeezes> squeezes_;
  kernels::Buffer<kernels::OpeningState> opening_states_;
  kernels::Buffer<kernels::MergeState> merge_states_;
  kernels::Buffer<std::int32_t> gate_is_shut_;
  kernels::Buffer<kernels::GateState> gate_states_;
  kernels::Buffer<kernels::CarState> car_states_;
  kernels::Buffer<kernels::StopState> stop_states_;
  kernels::Buffer<std::uint32_t> claims_;
  std::size_t trip_count_ = 0;
  std::size_t situation_count_ = 0;
  std::size_t opening_count_ = 0;
  std::int32_t groups_ = 0;
  std::int32_t claim_count_ = 0;
  std::uint32_t salt_ = 0;
};

}  // namespace footfall::engine
