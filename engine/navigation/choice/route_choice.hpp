// The way that each person of a run has chosen, and the rounds in which they reconsider it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/background.hpp"
#include "engine/navigation/choice/queue_forecast.hpp"
#include "engine/navigation/fields/refiner.hpp"

namespace footfall::engine {

// In each round people are counted, and the forecast is made from that beside the steps that
// follow. They reconsider by it at the next readback.
class RouteChoice {
 public:
  struct Round {
    kernels::Choose stage;  // gives the crowd, and this class fills in the rest
    int people;
    int groups;
    float weight;  // with none, nobody chooses
    float herding;
    bool is_due;
  };

  // Nobody has a way yet.
  RouteChoice(const SharedNavigation& navigation, kernels::Backend& backend);

  // Moves on to a navigation that was made from the present one. People keep their ways if its
  // network allows. `repair` or `solve_afresh` must come before the next update.
  void follow(const SharedNavigation& later);

  // If doors have been switched, solves the tiles of the ways that they have made stale.
  void repair(const kernels::TileWork& work);

  // From now on the run has fields of its own for the ways, solved with the costs in `work`.
  void solve_afresh(const kernels::TileWork& work, const Refiner::Changes& changes);

  // Ends the last round, and starts the next if it is due. It adds no wait.
  void survey(Round round);
  // Must follow a survey. The first makes rounds until the choices have settled.
  void update(Round round);

  // People expect a door at which they wait to stay shut for as long again as it has been.
  void note_doors(std::span<const Door> doors, std::int32_t step);

  [[nodiscard]] bool has_settled() const { return people_ > 0; }

  // Valid until the next update.
  [[nodiscard]] kernels::Ways ways() const;

  [[nodiscard]] const WayGraph& graph() const { return *graph_; }
  // The flows of the ways, valid until the next update.
  [[nodiscard]] FlowSource flows() const;
  [[nodiscard]] const QueueForecast& forecast() const { return *forecast_; }
  [[nodiscard]] int own_tiles() const { return refiner_ ? refiner_->tiles() : 0; }

  [[nodiscard]] std::int64_t solved_tiles() const {
    return refiner_ ? refiner_->solved_tiles() : 0;
  }
  // By id, as in kernels::Ways; empty while nobody chooses.
  [[nodiscard]] std::vector<std::int32_t> read_chosen() const { return chosen_.read(people_); }

  // The people who were bound for each way at the last round.
  [[nodiscard]] std::vector<int> count_bound() const;

  void archive(const Archive& archive, int people);

 private:
  void solve_own_fields(const kernels::TileWork& work);
  void measure();
  bool make_room(Round& round);
  void run(kernels::Choose& stage, kernels::Choose::Phase phase);
  void reconsider(kernels::Choose& stage);
  void drop_lost_ways(kernels::Choose& stage);
  void count(kernels::Choose& stage);
  void start_forecast(const Round& round);
  void settle(Round& round);

  SharedNavigation navigation_;
  kernels::Backend* backend_;
  std::optional<Refiner> refiner_;
  std::shared_ptr<const WayGraph> graph_;    // of those fields, if the run has its own
  std::shared_ptr<QueueForecast> forecast_;  // only loading changes it in place
  Background<std::shared_ptr<QueueForecast>> next_forecast_;
  kernels::Fetched<std::uint32_t> bound_;
  std::vector<std::int32_t> shut_since_;  // by server: the step, or kNone
  std::int32_t people_ = 0;               // who have an entry in chosen_
  std::int32_t groups_ = 0;
  std::uint32_t round_ = 0;
  bool has_stale_flows_;        // doors have been switched since they were solved
  bool has_lost_ways_ = false;  // since the last update, as they lead to no goal any more

  kernels::Buffer<kernels::Way> device_ways_{*backend_};
  kernels::Buffer<kernels::WayForecast> device_forecasts_{*backend_};
  kernels::Buffer<std::int32_t> chosen_{*backend_};
  kernels::Buffer<std::int32_t> group_streams_{*backend_};
  kernels::Buffer<std::uint32_t> device_bound_{*backend_};
  kernels::Buffer<kernels::Word64> keenness_{*backend_};
  kernels::Buffer<std::uint32_t> leaders_{*backend_};
  kernels::Buffer<std::uint32_t> changes_{*backend_};
};

}  // namespace footfall::engine
