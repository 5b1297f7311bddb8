// Interpolates frames between steps, and records them with the scene's features.

#include "engine/output/results/trajectories.hpp"

#include <cmath>
#include <string>

#include "engine/geometry/wkt.hpp"
#include "engine/navigation/bodies.hpp"
#include "engine/output/results/result_folder.hpp"
#include "engine/output/results/trajectory_file.hpp"

namespace footfall::engine {
namespace {

// In steps. Rounding must not turn a frame that falls on a step into one just beside it.
constexpr double kOnStepTolerance = 1e-6;

// The fewest rows that are worth starting a thread for.
constexpr std::size_t kRowsPerBatch = 1 << 15;

Pose blend(const Pose& from, const Pose& to, double share) {
  Pose pose = share < 0.5 ? from : to;
  if (from.floor != to.floor) return pose;
  pose.position = from.position + (to.position - from.position) * share;
  const Point heading = Point{from.heading_x, from.heading_y} * (1 - share) +
                        Point{to.heading_x, to.heading_y} * share;
  // Halfway through an about-turn there is no direction to normalise.
  if (const double size = length(heading); size > 1e-3) {
    pose.heading_x = static_cast<float>(heading.x / size);
    pose.heading_y = static_cast<float>(heading.y / size);
  }
  return pose;
}

// Leaves out those who appeared or arrived during the step.
std::vector<Pose> blend(std::span<const Pose> from, std::span<const Pose> to, double share) {
  std::vector<Pose> poses;
  poses.reserve(to.size());
  auto earlier = from.begin();
  for (const Pose& later : to) {
    while (earlier != from.end() && earlier->person < later.person) ++earlier;
    if (earlier != from.end() && earlier->person == later.person) {
      poses.push_back(blend(*earlier, later, share));
    }
  }
  return poses;
}

std::string kind_when(bool is_open, std::string_view kind) {
  return std::string(is_open ? "" : kClosedPrefix).append(kind);
}

// The items that are new since the earlier scene, or have been opened or closed.
template <typename Item>
std::vector<const Item*> switched(const Scene& scene, const Scene* earlier,
                                  std::vector<Item> Scene::*list) {
  std::vector<const Item*> items;
  for (std::size_t index = 0; index < (scene.*list).size(); ++index) {
    const Item& item = (scene.*list)[index];
    const bool is_known = earlier != nullptr && index < (earlier->*list).size();
    if (!is_known || (earlier->*list)[index].is_open != item.is_open) items.push_back(&item);
  }
  return items;
}

}  // namespace

void FrameSampler::sample(std::int64_t step, const ReadPoses& read_poses,
                          const TakeFrame& take_frame) {
  const auto now = static_cast<double>(step);
  if (step_of(next_frame_) >= now + 1) return;
  std::vector<Pose> poses = read_poses();
  for (; step_of(next_frame_) <= now; ++next_frame_) {
    const double at = step_of(next_frame_);
    if (at == now) {
      take_frame(next_frame_, poses);
    } else {
      take_frame(next_frame_, blend(previous_, poses, at - (now - 1)));
    }
  }
  previous_ = std::move(poses);
}

std::int64_t FrameSampler::frames_until(std::int64_t step) const {
  std::int64_t frames = next_frame_;
  while (frames > 0 && step_of(frames - 1) > static_cast<double>(step)) --frames;
  return frames;
}

double FrameSampler::step_of(std::int64_t frame) const {
  const double exact = static_cast<double>(frame) * steps_per_frame_;
  const double nearest = std::round(exact);
  return std::abs(exact - nearest) < kOnStepTolerance ? nearest : exact;
}

TrajectoryRecorder::TrajectoryRecorder(const std::filesystem::path& folder, const Scene& scene,
                                       double fps)
    : sampler_(scene.settings.dt, fps) {
  const std::vector<std::string> names = trajectory_file_names(scene.floors);
  for (const std::string& name : names) files_.emplace_back(folder / name, fps);
  describe_what_stays(scene);
}

void TrajectoryRecorder::add_people(const Scene& scene, std::span<const Member> people) {
  for (std::uint32_t index = 0; index < people.size(); ++index) {
    files_[scene.crowds[people[index].crowd].floor].add_radius(index, people[index].radius);
  }
}

void TrajectoryRecorder::describe_what_stays(const Scene& scene) {
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const Floor& floor = scene.floors[index];
    if (floor.elevation != 0) {
      files_[index].add_feature(0, kElevationFeature, floor.name, "", floor.elevation);
    }
    if (!floor.flight) continue;
    for (const auto& [kind, end] : {std::pair(kLowerEndFeature, floor.flight->lower),
                                    std::pair(kUpperEndFeature, floor.flight->upper)}) {
      files_[index].add_feature(0, kind, scene.floors[end.floor].name,
                                to_wkt(Polyline{end.edge.a, end.edge.b}),
                                floor.flight->is_curved ? 1 : 0);
    }
  }
  for (const Terrain& terrain : scene.terrains) {
    files_[terrain.floor].add_feature(0, kTerrainFeature, terrain.name, to_wkt(terrain.area));
  }
  for (const Measure& measure : scene.measures) {
    files_[measure.floor].add_feature(0, kMeasureFeature, measure.name, to_wkt(measure.line));
  }
  for (const Zone& zone : scene.focus) {
    files_[zone.floor].add_feature(0, kFocusFeature, zone.name, to_wkt(zone.area));
  }
  for (const Waypoint& waypoint : scene.waypoints) {
    const bool holds = highest(waypoint.wait) > 0 || waypoint.until > 0 || waypoint.every > 0;
    files_[waypoint.floor].add_feature(0, holds ? kWaitingAreaFeature : kWaypointFeature,
                                       waypoint.name, to_wkt(waypoint.area));
  }
  for (const Crowd& crowd : scene.crowds) {
    if (const auto* source = std::get_if<Emission>(&crowd.start)) {
      files_[crowd.floor].add_feature(0, kSourceFeature, crowd.name, to_wkt(source->area));
    }
  }
}

// Only what differs from the scene that was last described.
void TrajectoryRecorder::describe(const Scene& scene, std::int64_t frame) {
  for (std::size_t floor = 0; floor < files_.size(); ++floor) {
    const Area& walkable = scene.floors[floor].walkable;
    if (!described_ || walkable != described_->floors[floor].walkable) {
      files_[floor].set_geometry(frame, walkable);
    }
    const std::optional<Flight>& flight = scene.floors[floor].flight;
    if (flight && (!described_ || flight->is_open != described_->floors[floor].flight->is_open)) {
      const std::string_view kind = kFlightFeatures[static_cast<std::size_t>(flight->kind)];
      files_[floor].add_feature(frame, kind_when(flight->is_open, kind), scene.floors[floor].name,
                                "", (flight->goes_up ? 1 : 0) - (flight->goes_down ? 1 : 0));
    }
  }
  for (const Exit* exit : switched(scene, described_.get(), &Scene::exits)) {
    files_[exit->floor].add_feature(frame, kind_when(exit->is_open, kExitFeature), exit->name,
                                    to_wkt(exit->area));
  }
  for (const Door* door : switched(scene, described_.get(), &Scene::doors)) {
    const std::string_view kind = door->service_time ? kServedDoorFeature : kDoorFeature;
    TrajectoryFile& file = files_[door->floor];
    file.add_feature(frame, kind_when(door->is_open, kind), door->name, to_wkt(door->line),
                     door->one_way);
    if (!described_ && door->max_flow > 0) {
      file.add_feature(frame, kDoorCapFeature, door->name, "", door->max_flow);
    }
  }
  for (const Lift* lift : switched(scene, described_.get(), &Scene::lifts)) {
    for (const LiftStop& stop : lift->stops) {
      files_[stop.floor].add_feature(frame, kind_when(lift->is_open, kLiftFeature), lift->name,
                                     to_wkt(stop.area));
    }
  }
}

void TrajectoryRecorder::record(std::int64_t step, const std::shared_ptr<const Scene>& scene,
                                const FrameSampler::ReadPoses& read_poses) {
  sampler_.sample(step, read_poses, [&](std::int64_t frame, std::span<const Pose> poses) {
    if (scene != described_) describe(*scene, frame);
    described_ = scene;
    if (poses.empty()) return;
    gathered_.poses.insert(gathered_.poses.end(), poses.begin(), poses.end());
    gathered_.frames.emplace_back(frame, poses.size());
    if (gathered_.poses.size() < kRowsPerBatch) return;
    finish_writing();
    std::swap(gathered_, handed_over_);
    // Where no thread can be started, it runs when it is waited for.
    writing_ =
        std::async(std::launch::async | std::launch::deferred, [this] { write(handed_over_); });
  });
}

void TrajectoryRecorder::finish_writing() {
  if (writing_.valid()) writing_.get();
}

// Leaves the batch empty.
void TrajectoryRecorder::write(Batch& batch) {
  std::span<const Pose> rest = batch.poses;
  for (const auto& [frame, count] : batch.frames) {
    for (const Pose& pose : rest.first(count)) files_[pose.floor].add(frame, pose);
    rest = rest.subspan(count);
  }
  batch.poses.clear();
  batch.frames.clear();
}

void TrajectoryRecorder::close(std::int64_t last_step) {
  finish_writing();
  write(gathered_);
  for (TrajectoryFile& file : files_) file.close(sampler_.frames_until(last_step));
  files_.clear();
}

}  // namespace footfall::engine
