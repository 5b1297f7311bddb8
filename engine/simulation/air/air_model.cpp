// Puts a scene's fires and hazards together, and steps through the fires' frames.
#include "engine/simulation/air/air_model.hpp"

#include <algorithm>

namespace footfall::engine {
namespace {

// How often each person samples a fire's smoke, and its gases and heat (s).
constexpr double kSmokeInterval = 0.3;
constexpr double kDoseInterval = 1.2;

void add_hazards(const Scene& scene, const Plan& plan, AirModel& model) {
  model.hazards = std::make_shared<HazardSpread>(spread_hazards(scene, plan.grid, model.barriers));
  for (const Hazard& hazard : scene.hazards) {
    model.has_smoke = true;
    model.has_temperature = model.has_temperature || hazard.temperature;
    model.has_gases = model.has_gases || !hazard.gases.empty();
  }
  model.hazard_flags.assign(plan.grid.tiles.size(), 0);
  for (int tile = 0; tile < std::ssize(plan.grid.tiles); ++tile) {
    if (model.hazards->first_patch[tile] == model.hazards->first_patch[tile + 1]) continue;
    model.hazard_flags[tile] = 1;
    for (const std::int32_t beyond : plan.links_of(tile).on_foot) model.hazard_flags[beyond] = 1;
  }
}

void add_fires(const Scene& scene, const Plan& plan, AirModel& model) {
  model.fires = std::make_shared<FireFrames>(scene, plan);
  for (const kernels::SlicePlane& plane : model.fires->planes) {
    model.has_smoke = model.has_smoke || plane.quantity == kernels::kExtinction;
    model.has_temperature = model.has_temperature || plane.quantity == kernels::kTemperature;
    model.has_gases = model.has_gases || plane.quantity > kernels::kTemperature;
  }
  const auto steps_in = [&](double time) {
    return std::max(floor_int(time / scene.settings.dt + 1e-6), 1);
  };
  if (scene.hazards.empty()) model.steps_per_breath = steps_in(kSmokeInterval);
  model.breaths_per_dose = std::max(steps_in(kDoseInterval) / model.steps_per_breath, 1);
}

}  // namespace

bool AirModel::may_reach(int tile) const {
  return (hazards && hazards->first_patch[tile] != hazards->first_patch[tile + 1]) ||
         (fires && fires->first_plane[tile] != fires->first_plane[tile + 1]);
}

bool AirModel::extends(const AirModel& other) const {
  const auto place = [](const kernels::Tile& it) { return std::tuple(it.surface, it.x, it.y); };
  return cell == other.cell && tiles.size() >= other.tiles.size() &&
         std::ranges::equal(std::span(tiles).first(other.tiles.size()), other.tiles, {}, place,
                            place);
}

std::shared_ptr<const AirModel> make_air_model(const Scene& scene, const Plan& plan,
                                               const std::shared_ptr<const AirModel>& earlier) {
  if (!has_smoke(scene)) return nullptr;
  auto model = earlier ? std::make_shared<AirModel>(*earlier) : std::make_shared<AirModel>();
  model->limits = scene.tenability;
  model->cell = plan.grid.cell;
  model->tiles = plan.grid.tiles;
  const bool has_same_tiles = earlier && earlier->extends(*model) && model->extends(*earlier);
  const bool has_new_barriers = model->barriers.follow(scene);
  if (has_same_tiles && !has_new_barriers) return earlier;
  if (!scene.hazards.empty()) add_hazards(scene, plan, *model);
  if (!scene.fires.empty() && !has_same_tiles) add_fires(scene, plan, *model);
  return model;
}

AirReader::AirReader(std::shared_ptr<const AirModel> model, kernels::Backend& backend)
    : model_(std::move(model)),
      backend_(&backend),
      arena_(std::make_shared<kernels::Arena>(backend)) {
  if (const auto& fires = model_->fires) {
    air_.first_plane = arena_->share(fires->first_plane);
    air_.tile_planes = arena_->share(fires->tile_planes);
    air_.planes = arena_->share(fires->planes);
    air_.stretched_nodes = arena_->share(fires->stretched_nodes);
    air_.first_flag = fires->first_flag;
  }
  if (const auto& hazards = model_->hazards) {
    air_.first_patch = arena_->share(hazards->first_patch);
    air_.patches = arena_->share(hazards->patches);
    air_.lags = arena_->share(hazards->lags);
    air_.mixtures = arena_->share(hazards->mixtures);
    air_.courses = arena_->share(hazards->courses);
    air_.hazard_flags = arena_->share(model_->hazard_flags);
  }
}

std::shared_ptr<const AirReader::Held> AirReader::hold(int index) {
  for (const auto& known : {before_, after_}) {
    if (known && known->index == index) return known;
  }
  const FireFrames& fires = *model_->fires;
  const FireFrames::Frame frame = index == next_index_ ? next_.get() : fires.read(index);
  return std::make_shared<Held>(
      Held{index, frame, backend_->share(frame.get(), fires.frame_size() * sizeof(float))});
}

kernels::Air AirReader::at(double time) {
  air_.time = static_cast<float>(time);
  if (!model_->fires) return air_;
  const std::span<const double> times = model_->fires->times();
  const auto last = static_cast<int>(times.size()) - 1;
  const auto later = static_cast<int>(std::ranges::upper_bound(times, time) - times.begin());
  const int first = std::max(later - 1, 0);
  const int second = std::min(later, last);
  // Frames that lie closer than the calls are passed over, and are not worth reading ahead.
  const bool is_in_order = after_ && second == after_->index + 1;
  before_ = hold(first);
  after_ = hold(second);
  if (is_in_order && second < last && !model_->fires->find(second + 1)) {
    next_index_ = second + 1;
    next_ =
        decltype(next_)::start([fires = model_->fires, second] { return fires->read(second + 1); });
  }
  air_.before = static_cast<const float*>(before_->shared.get());
  air_.after = static_cast<const float*>(after_->shared.get());
  air_.blend = first == second
                   ? 0
                   : static_cast<float>((time - times[first]) / (times[second] - times[first]));
  return air_;
}

}  // namespace footfall::engine
