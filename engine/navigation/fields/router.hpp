// Keeps a run's flow fields covering the ground between its people and their exits.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/navigation/choice/route_choice.hpp"
#include "engine/navigation/fields/crowd_costs.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

// The people of a run, as routing reads them.
struct CrowdView {
  kernels::SortingGrid grid;
  std::int32_t count;   // of slots
  std::int32_t inside;  // people, at the readback before
  const std::uint32_t* keys;
  kernels::People people;
  const kernels::Motion* motions;  // may be null unless the settings need mean velocities
  kernels::Fixtures fixtures;
  std::int32_t total;  // people, with those who have left
  std::int32_t groups;
  std::array<std::uint32_t*, 2> scratch;    // by slot
  std::span<const std::uint32_t> expected;  // demand bits for people who have no slot yet
};

// The smoke that people have seen.
struct KnownSmoke {
  kernels::Haze haze{};
  std::span<const float> costs;           // by tile, as a multiple of the free cost; empty for none
  std::span<const std::int32_t> changed;  // tiles, since the last update
};

// The abstract graph says which tiles the fields need.
class Router {
 public:
  Router(const SharedNavigation& navigation, const Settings& settings, kernels::Backend& backend);

  // Queues the stages that `update` needs results from, and fetches those. It does not wait.
  void survey(std::int32_t step, const CrowdView& crowd);
  // Must follow a survey of the same crowd, before anyone has walked half a tile since the last.
  void update(const CrowdView& crowd, const KnownSmoke& smoke);
  // Whether an update now would have time for a change in the smoke.
  [[nodiscard]] bool affords_smoke(std::int32_t step) const { return step >= next_smoke_; }

  // Moves on to a navigation that was made from the present one. An update must come next.
  void follow(const SharedNavigation& later);

  void note_doors(std::span<const Door> doors, std::int32_t step) {
    choice_.note_doors(doors, step);
  }

  // True if the routes no longer hold, so that an update must come next.
  bool tune(const Settings& settings);

  // The next step from each transition, with the present smoke and directional costs.
  [[nodiscard]] const std::vector<Hop>& hops(int field) const;

  // The factor on each tile's costs for the people of a field; empty while there is none.
  [[nodiscard]] std::vector<float> slowness(int field) const;

  [[nodiscard]] bool heeds_crowding(int field) const;
  [[nodiscard]] bool does_scene_heed() const { return settings_.routing == Routing::kQuickest; }
  [[nodiscard]] float queue_weight() const { return settings_.parameters.congestion_weight; }
  [[nodiscard]] const Refiner& refiner() const { return refiner_; }
  [[nodiscard]] const RouteChoice& choice() const { return choice_; }
  // The delays by node. They have no slots while nobody is delayed.
  [[nodiscard]] kernels::Crowding crowding() const;

  void archive(const Archive& archive, int people);

 private:
  // What has been asked of the refiner since the routes last changed.
  struct FieldState {
    std::vector<Hop> quickest;         // empty while there are neither directional costs nor smoke
    std::vector<std::uint8_t> traced;  // by transition: a bit for each of the two searches
    std::vector<bool> widened;         // by tile
  };

  [[nodiscard]] std::size_t tile_words() const { return (navigation_.ground.tile_count + 31) / 32; }
  [[nodiscard]] std::span<const std::uint32_t> tile_marks(int which) const;
  void serve_demand(const CrowdView& crowd);
  bool update_velocity_field(const CrowdView& crowd);
  bool update_costs(const CrowdView& crowd);
  [[nodiscard]] bool is_queueing_heeded() const;
  [[nodiscard]] bool is_choice_due() const;
  [[nodiscard]] RouteChoice::Round round_for(const CrowdView& crowd) const;
  void update_choices(const CrowdView& crowd);
  void restart_routes();
  [[nodiscard]] std::vector<float> factors_for(int field) const;
  void reroute(const KnownSmoke& smoke, bool is_everywhere);
  [[nodiscard]] std::int64_t solved_tiles() const;
  void search_fields();
  void serve_region(int field, int region);
  void trace(int field, const std::vector<Hop>& hops, std::uint8_t search, int transition);
  void want_around(int field, int tile);

  SharedNavigation navigation_;
  Settings settings_;
  kernels::Backend* backend_;
  Refiner refiner_;
  RouteChoice choice_;
  Congestion congestion_;
  std::optional<VelocityMap> velocity_field_;

  std::vector<FieldState> states_;
  // What they add to each tile's costs, as of the last rerouting. Empty while there has been none.
  std::vector<float> smoke_costs_;
  std::vector<float> directional_costs_;
  std::vector<std::uint32_t> served_;
  // The bits of a MarkTileDemand: demand, crowded tiles, and occupied tiles if any are needed.
  kernels::Fetched<std::uint32_t> marks_;
  kernels::Buffer<std::uint32_t> device_marks_{*backend_};
  std::int32_t step_ = 0;
  std::int32_t last_reroute_ = 0;
  std::int32_t next_smoke_ = 0;
  std::int32_t last_choice_ = 0;
  std::int32_t last_velocities_ = 0;
  bool is_retuned_ = false;
};

}  // namespace footfall::engine
