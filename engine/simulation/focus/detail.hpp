// Level of detail: who is simulated exactly, and who by regions.
#pragma once

#include <optional>
#include <vector>

#include "engine/simulation/focus/slot_table.hpp"

namespace footfall::engine {
struct State;
}  // namespace footfall::engine

namespace footfall::engine::focus {

// A run's level of detail. It takes those who are out of focus from the slots, so that no stage
// meets them, and puts them back as they enter it. It works on the host, and a copy is a snapshot.
class Detail {
 public:
  // The scene is as it now stands.
  Detail(const State& state, const Scene& scene, std::vector<Zone> focus);

  // At each readback, and after any other change. Routes must be updated next.
  void update(State& state);

  // With no areas, everyone becomes exact.
  void refocus(const State& state, std::vector<Zone> focus);

  // State::move_to, with those who are out of focus.
  void move_to(State& state, const Scene& scene, std::shared_ptr<const Model> revised);

  // Of those who are out of focus.
  [[nodiscard]] std::int32_t count() const {
    return static_cast<std::int32_t>(coarse_agents_.size());
  }
  [[nodiscard]] const std::vector<std::int64_t>& counts_by_floor() const { return counts_; }
  struct Snapshot {
    Walker walker;
    bool is_waiting = false;  // for room among the exact
  };
  // Both work out paths.
  [[nodiscard]] std::vector<Snapshot> snapshot_all(const State& state) const;
  [[nodiscard]] std::optional<Snapshot> snapshot(const State& state, std::uint32_t id) const;

  [[nodiscard]] std::int32_t steps_away(const State& state, std::uint32_t id) const;
  [[nodiscard]] std::size_t bytes() const;

  void archive(const Archive& archive, const State& state);

 private:
  struct Record {
    std::int32_t steps_away = 0;  // before the present time out of focus
    std::int32_t away_since = kNone;
    std::int32_t next_try = 0;  // the step from which they may go out of focus
    std::int32_t field = kNone;
    float least_cost = regions::kNoWay;  // to go in that field, at which they have come into focus
  };

  void read_crowds();
  void release(State& state, SlotTable& slots);
  std::vector<int> advance(const State& state);
  void let_out(State& state, const CoarseAgent& agent);
  void let_in(State& state, const SlotTable& slots, std::vector<int> waiting,
              std::vector<int>& gone);
  void note_return(std::uint32_t id, std::int32_t step);
  [[nodiscard]] CoarseAgent set_out(const State& state, const Walker& walker) const;
  [[nodiscard]] Snapshot snapshot_of(const State& state, const CoarseAgent& agent) const;

  std::vector<Zone> focus_;
  RouteCache route_cache_;
  std::vector<bool> may_be_coarse_;  // by crowd
  std::vector<std::int64_t> counts_;
  std::vector<CoarseAgent> coarse_agents_;
  std::vector<double> dues_;     // theirs, which each readback runs through
  std::vector<Record> records_;  // by id
};

}  // namespace footfall::engine::focus
