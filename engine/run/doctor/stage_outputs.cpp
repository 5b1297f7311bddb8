// Downloads each stage's outputs, leaving out or sorting what may rightly differ.

#include "engine/run/doctor/stage_outputs.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <type_traits>
#include <utility>

#include "engine/simulation/model.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {
namespace {

using kernels::Arrival;
using kernels::Flow;
using kernels::Instance;
using kernels::LineCrossing;

// All of people's columns and intents are read after any stage that has them. A stage that writes
// anything else needs an overload here, and does not compile without one if it has no `people`.
class OutputReader {
 public:
  OutputReader(kernels::Backend& backend, const Model* model, const OutputSink& sink)
      : backend_(backend), model_(model), sink_(sink) {}

  void operator()(const kernels::SortPeople& stage) const {
    array("sorted_keys", stage.sorted_keys, stage.count);
    array("order", stage.order, stage.count);
    array("row_start", stage.row_start, stage.grid.absent_row + 3);
  }

  template <typename SortedStage>
  void operator()(const SortedStage& stage) const {
    if constexpr (requires { stage.around; }) {
      people_and_intents(stage.around);
    } else {
      people_and_intents(stage);
    }
  }

  void operator()(const kernels::Gather& stage) const { columns("people.", stage.to, stage.count); }

  void operator()(const kernels::FindDesiredDirection& stage) const {
    people_and_intents(stage, false);
    words("squeezes", stage.fixtures.squeezes, 1);
    trips(stage.fixtures, stage.people, slots_below(stage, gone_key(stage.grid)));
  }

  void operator()(const kernels::Behave& stage) const {
    people_and_intents(stage.around, false);
    const auto ids =
        download(stage.around.people.id, slots_below(stage.around, absent_key(stage.around.grid)));
    if (!ids.empty()) words("behaviour_states", stage.behaviour_states, std::ranges::max(ids) + 1);
  }

  void operator()(const kernels::FindClosures& stage) const {
    const std::size_t held = slots_below(stage, gone_key(stage.grid));
    array("people.tag", stage.people.tag, held);
    by_id("situations", stage.fixtures.situations, stage.people, held);
  }

  void operator()(const kernels::Breathe& stage) const {
    const std::size_t held = slots_below(stage, gone_key(stage.grid));
    array("people.start_step", stage.people.start_step, held);
    by_id("doses", stage.fixtures.doses, stage.people, held);
    trips(stage.fixtures, stage.people, held);
  }

  void operator()(const kernels::Notice& stage) const {
    array("people.tag", stage.people.tag, stage.count);
    by_id("situations", stage.fixtures.situations, stage.people, stage.count);
    chosen(stage.ways, stage.people, stage.count);
    array("at_rest", stage.at_rest, 1);
    if (stage.smoke_slots == nullptr) return;
    const int slots = std::ranges::max(download(stage.smoke_slots, stage.ground.tile_count)) + 1;
    array("sightings", stage.sightings, std::size_t{kernels::kSightingsPerTile} * slots);
  }

  void operator()(const kernels::RecallSmoke& stage) const {
    array("known", stage.known, std::size_t{kernels::kTileNodes} * stage.count);
    array("costs", stage.costs, stage.count);
  }

  void operator()(const kernels::Operate& stage) const { states(stage.fixtures); }

  void operator()(const kernels::Claim& stage) const {
    array("claims", stage.fixtures.claims, stage.claim_count);
    people_and_intents(stage);
  }

  void operator()(const kernels::Move& stage) const {
    const std::size_t present = slots_below(stage, absent_key(stage.grid));
    people_and_intents(stage);
    words("openings", stage.fixtures.opening_states, model_->navigation.plan.openings.size());
    words("merges", stage.fixtures.merge_states, 2 * model_->navigation.plan.flights.size());
    array("keys", stage.keys, stage.count);
    const std::size_t held = slots_below(stage, gone_key(stage.grid));
    trips(stage.fixtures, stage.people, held);
    by_id("situations", stage.fixtures.situations, stage.people, held);
    states(stage.fixtures);
    chosen(stage.ways, stage.people, held);

    const auto counters = download(stage.counters, 1);
    column("counters.arrived", counters, &kernels::Counters::arrived);
    column("counters.crossings", counters, &kernels::Counters::crossings);
    const auto ids = download(stage.people.id, present);
    if (!ids.empty()) arrivals(download(stage.arrivals, std::ranges::max(ids) + 1));
    if (!ids.empty() && stage.motions != nullptr) {
      const auto motions = download(stage.motions, std::ranges::max(ids) + 1);
      column("motions.velocity.x", motions, [](const auto& it) { return it.velocity.x; });
      column("motions.velocity.y", motions, [](const auto& it) { return it.velocity.y; });
    }
    // Which entries a full log has dropped depends on the order of atomics.
    if (counters[0].crossings <= stage.crossing_capacity) {
      crossings(download(stage.crossings, counters[0].crossings));
    }
  }

  void operator()(const kernels::MarkTileDemand& stage) const {
    array("demand", stage.demand, model_->navigation.demand_bits / 32);
    array("crowded", stage.crowded, (stage.ground.tile_count + 31) / 32);
    if (stage.occupied != nullptr) {
      array("occupied", stage.occupied, (stage.ground.tile_count + 31) / 32);
    }
  }

  void operator()(const kernels::Choose& stage) const {
    if (stage.phase == kernels::Choose::kCount) {
      array("bound", stage.bound, model_->navigation.network.ways.size() * kernels::kSpans);
    } else if (stage.phase != kernels::Choose::kFindLeaders) {
      words("keenness", stage.keenness, model_->navigation.network.servers + 1);
      array("wishes", stage.wishes, stage.count);
      array("claims", stage.claims, stage.count);
      array("changes", stage.changes, 1);
    }
    chosen(stage.ways, stage.people, stage.count);
  }

  void operator()(const kernels::Splat& stage) const {
    std::vector<std::int32_t> slots = download(stage.crowding.slots, stage.ground.tile_count);
    std::erase(slots, kernels::kNone);
    column("crowding.sums", download_tiles(stage.crowding.sums, slots));
  }

  void operator()(const kernels::BlendDelays& stage) const {
    std::vector<std::int32_t> slots;
    for (const auto& tile : download(stage.tiles, stage.count)) slots.push_back(tile.slot);
    column("crowding.delays", download_tiles(stage.crowding.delays, slots));
    words("totals", stage.totals, stage.count);
  }

  void operator()(const kernels::SplatVelocities& stage) const {
    std::vector<std::int32_t> slots = download(stage.velocity_field.slots, stage.ground.tile_count);
    std::erase(slots, kernels::kNone);
    const auto sums = download_tiles(stage.velocity_field.sums, slots);
    column("sums.density", sums, &kernels::VelocitySums::density);
    column("sums.flux_x", sums, &kernels::VelocitySums::flux_x);
    column("sums.flux_y", sums, &kernels::VelocitySums::flux_y);
    column("sums.traffic", sums, &kernels::VelocitySums::traffic);
  }

  void operator()(const kernels::BlendVelocities& stage) const {
    std::vector<std::int32_t> slots;
    for (const auto& tile : download(stage.tiles, stage.count)) slots.push_back(tile.slot);
    const auto nodes = download_tiles(stage.velocity_field.nodes, slots);
    for (int side = 0; side < kernels::kSides; ++side) {
      column("velocities.side_costs", nodes, [&](const auto& it) { return it.side_costs[side]; });
    }
    column("velocities.prevailing.x", nodes, [](const auto& it) { return it.prevailing.x; });
    column("velocities.prevailing.y", nodes, [](const auto& it) { return it.prevailing.y; });
    column("velocities.contested", nodes, &kernels::MeanFlow::contested);
    words("totals", stage.totals, stage.count);
  }

  void operator()(const kernels::ClearTiles& stage) const {
    flows(stage.work);
    array("urgencies", stage.work.queue.urgencies, stage.work.count);
  }

  void operator()(const kernels::RelaxTiles& stage) const {
    flows(stage.work);
    array("has_changed", stage.work.queue.has_changed, stage.work.count);
  }

  void operator()(const kernels::TakeCensus& stage) const {
    // Atomics decide which entry a block gets.
    const auto blocks = download(stage.table.blocks, stage.table.size);
    const auto counts = download(stage.table.counts, blocks.size() * kernels::kCensusWords);
    std::map<kernels::Word64, const std::uint32_t*> by_block;
    for (std::size_t entry = 0; entry < blocks.size(); ++entry) {
      if (blocks[entry] != 0) by_block[blocks[entry]] = &counts[entry * kernels::kCensusWords];
    }
    std::vector<std::uint32_t> squares;
    for (const auto& [block, first] : by_block) {
      squares.push_back(static_cast<std::uint32_t>(block));
      squares.insert(squares.end(), first, first + kernels::kCensusWords);
    }
    column("squares", squares);
    if (stage.areas.readings != nullptr) words("readings", stage.areas.readings, 1);
  }

  void operator()(const kernels::WatchRooms& stage) const {
    array("last_occupied", stage.last_occupied, 1);
  }

  void operator()(const kernels::DirectTiles& stage) const { flows(stage.work); }

  void operator()(const kernels::PackInstances& stage) const {
    const auto instances = download(stage.instances, stage.count);
    column("instances.x", instances, &Instance::x);
    column("instances.y", instances, &Instance::y);
    column("instances.heading_x", instances, &Instance::heading_x);
    column("instances.heading_y", instances, &Instance::heading_y);
    column("instances.radius", instances, &Instance::radius);
    column("instances.speed", instances, &Instance::speed);
    column("instances.person", instances, &Instance::person);
    column("instances.crowd", instances, &Instance::crowd);
    column("instances.floor", instances, &Instance::floor);
  }

  void operator()(const kernels::RefineSegments& stage) const {
    array("corner_counts", stage.corner_counts, stage.count);
    corners(stage.corners, stage.segments + stage.count - 1);
  }

  void operator()(const kernels::FinishPaths& stage) const {
    array("path_counts", stage.path_counts, stage.count);
    const kernels::PathJob last = download(stage.paths + stage.count - 1, 1)[0];
    corners(stage.corners, stage.segments + last.end_segment - 1);
  }

  void operator()(const kernels::PullChannels& stage) const {
    array("bend_counts", stage.bend_counts, stage.count);
    const auto counts = download(stage.bend_counts, stage.count);
    const auto jobs = download(stage.jobs, stage.count);
    // The rest of each job's buffer is scratch.
    std::vector<kernels::Bend> bends;
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const auto own = download(stage.bends + jobs[job].first_bend, std::max(counts[job], 0));
      bends.insert(bends.end(), own.begin(), own.end());
    }
    column("bends", bends);
  }

  void operator()(const kernels::FollowPaths& stage) const {
    const auto ids = download(stage.people.id, stage.count);
    if (ids.empty()) return;
    const auto followers = download(stage.followers.followers, std::ranges::max(ids) + 1);
    column("followers.target.x", followers, [](const auto& it) { return it.target.x; });
    column("followers.target.y", followers, [](const auto& it) { return it.target.y; });
    column("followers.beyond_target", followers, &kernels::PathFollower::beyond_target);
    column("followers.stop", followers, &kernels::PathFollower::stop);
    column("followers.next_point", followers, &kernels::PathFollower::next_point);
    column("followers.flags", followers, &kernels::PathFollower::flags);
    const auto count = download(stage.followers.request_count, 1);
    column("request_count", count);
    // Atomics decide their order.
    auto requests = download(stage.followers.requests, count[0]);
    std::ranges::sort(requests, {}, &kernels::RouteRequest::id);
    column("requests.id", requests, &kernels::RouteRequest::id);
    column("requests.node", requests, &kernels::RouteRequest::node);
  }

 private:
  // A batch's buffers start as zeros.
  void corners(const kernels::PackedCell* all, const kernels::PathSegment* last_segment) const {
    const kernels::PathSegment last = download(last_segment, 1)[0];
    array("corners", all, last.first_corner + kernels::segment_room(last.most_cost));
  }

  template <typename T>
  [[nodiscard]] std::vector<T> download(const T* from, std::size_t size) const {
    return kernels::download(backend_, from, size);
  }

  // Only these slots, as the rest of a pool may never have been written.
  template <typename T>
  [[nodiscard]] std::vector<T> download_tiles(const T* pool,
                                              const std::vector<std::int32_t>& slots) const {
    constexpr std::size_t kNodes = kernels::kTileNodes;
    std::vector<T> nodes(slots.size() * kNodes);
    for (std::size_t tile = 0; tile < slots.size(); ++tile) {
      backend_.download(&nodes[tile * kNodes], pool + slots[tile] * kNodes, kNodes * sizeof(T));
    }
    return nodes;
  }

  // Slots hold those in the scene, then those yet to appear, then those who have left.
  template <typename SortedStage>
  [[nodiscard]] std::size_t slots_below(const SortedStage& stage, std::uint32_t key) const {
    const auto keys = download(stage.sorted_keys, stage.count);
    return std::lower_bound(keys.begin(), keys.end(), key) - keys.begin();
  }

  template <typename T, typename Member = std::identity>
  void column(std::string_view name, const std::vector<T>& items, Member member = {}) const {
    using Value = std::remove_cvref_t<std::invoke_result_t<Member, const T&>>;
    static_assert(sizeof(Value) <= sizeof(std::uint32_t));
    StageOutput output{std::string(name), StageOutput::Type::kUnsigned, {}};
    if (std::is_signed_v<Value>) output.type = StageOutput::Type::kSigned;
    if (std::is_floating_point_v<Value>) output.type = StageOutput::Type::kReal;
    output.bits.reserve(items.size());
    for (const T& item : items) {
      const Value value = std::invoke(member, item);
      if constexpr (std::is_floating_point_v<Value>) {
        // Processors differ on the sign of the zero that min and max return.
        output.bits.push_back(value == 0 ? 0 : std::bit_cast<std::uint32_t>(value));
      } else {
        output.bits.push_back(static_cast<std::uint32_t>(value));
      }
    }
    sink_(std::move(output));
  }

  template <typename T>
  void array(std::string_view name, const T* from, std::size_t size) const {
    column(name, download(from, size));
  }

  // Structs of words, in none of which a float can be a negative zero.
  template <typename T>
  void words(std::string_view name, const T* from, std::size_t size) const {
    array(name, reinterpret_cast<const std::uint32_t*>(from),
          size * sizeof(T) / sizeof(std::uint32_t));
  }

  template <typename Arrays>
  void columns(const std::string& prefix, Arrays arrays, std::size_t size) const {
    arrays.for_each_column(
        [&](const char* name, const auto* values) { this->array(prefix + name, values, size); });
  }

  template <typename SortedStage>
  void people_and_intents(const SortedStage& stage, bool has_steered = true) const {
    columns("people.", stage.people, slots_below(stage, gone_key(stage.grid)));
    kernels::Intents intents = stage.intents;
    // Until people have steered, these hold the last step's, in its order.
    if (!has_steered) intents.velocity_x = intents.velocity_y = intents.route_x;
    columns("intents.", intents, slots_below(stage, absent_key(stage.grid)));
  }

  void chosen(const kernels::Ways& ways, const kernels::People& people, std::size_t slots) const {
    if (ways.chosen == nullptr || slots == 0) return;
    array("chosen", ways.chosen, std::ranges::max(download(people.id, slots)) + 1);
  }

  void trips(const kernels::Fixtures& fixtures, const kernels::People& people,
             std::size_t slots) const {
    by_id("trips", fixtures.trips, people, slots);
  }

  // Up to the highest id in the first slots. The array may be null.
  template <typename T>
  void by_id(std::string_view name, const T* all, const kernels::People& people,
             std::size_t slots) const {
    if (all == nullptr || slots == 0) return;
    words(name, all, std::ranges::max(download(people.id, slots)) + 1);
  }

  void states(const kernels::Fixtures& fixtures) const {
    words("gate_states", fixtures.gate_states, fixtures.gate_count);
    words("car_states", fixtures.car_states, fixtures.car_count);
    words("stop_states", fixtures.stop_states, fixtures.stop_count);
  }

  void arrivals(const std::vector<Arrival>& by_id) const {
    column("arrivals.exit", by_id, &Arrival::exit);
    column("arrivals.step", by_id, &Arrival::step);
    column("arrivals.distance", by_id, &Arrival::distance);
    column("arrivals.position.x", by_id, [](const Arrival& it) { return it.position.x; });
    column("arrivals.position.y", by_id, [](const Arrival& it) { return it.position.y; });
  }

  // Atomics decide the order of the log.
  void crossings(std::vector<LineCrossing> log) const {
    const auto rank = [](const LineCrossing& it) {
      return std::tuple(it.step, it.id, it.measure, it.direction,
                        std::bit_cast<std::uint32_t>(it.part + 0.0F));
    };
    std::sort(log.begin(), log.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
    column("crossings.step", log, &LineCrossing::step);
    column("crossings.id", log, &LineCrossing::id);
    column("crossings.measure", log, &LineCrossing::measure);
    column("crossings.direction", log, &LineCrossing::direction);
    column("crossings.part", log, &LineCrossing::part);
  }

  // The tiles of the jobs, one after another.
  void flows(const kernels::TileWork& work) const {
    std::vector<std::int32_t> slots;
    const auto jobs = download(work.jobs, work.count);
    for (int slot = 0; slot < work.count; ++slot) {
      if (jobs[slot].field != kernels::kNone) slots.push_back(slot);
    }
    const std::vector<Flow> nodes = download_tiles(work.fields.flows, slots);
    column("flows.cost", nodes, &Flow::cost);
    column("flows.x", nodes, &Flow::x);
    column("flows.y", nodes, &Flow::y);
  }

  kernels::Backend& backend_;
  const Model* model_;
  const OutputSink& sink_;
};

}  // namespace

void read_outputs(kernels::Backend& backend, const Model* model, const kernels::Stage& stage,
                  const OutputSink& sink) {
  std::visit(OutputReader(backend, model, sink), stage);
}

}  // namespace footfall::engine
