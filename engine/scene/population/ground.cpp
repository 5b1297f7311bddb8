// Measures the room in a crowd's area by random probes.
#include "engine/scene/population/ground.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "engine/scene/population/population.hpp"
#include "engine/scene/population/random.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

constexpr double kToleratedCutOffShare = 0.05;
constexpr double kFewestProbes = 16384;
// Across a plot of a room, at first. That is one every 20 cm or less.
constexpr int kRoomProbesAcross = 10;
constexpr double kAmpleRoomEach = 1;  // m2 a person

}  // namespace

BodySizes body_sizes_of(const Crowd& crowd) {
  constexpr int kSample = 1024;
  Random random(0, 0, 0, Purpose::kProbe);
  double squares = 0;
  float widest = 0;
  for (int i = 0; i < kSample; ++i) {
    const auto radius = static_cast<float>(random.draw(crowd.radius));
    squares += double{radius} * radius;
    widest = std::max(widest, radius);
  }
  return {static_cast<float>(std::sqrt(squares / kSample)), widest};
}

CrowdGround::CrowdGround(const Scene& scene, int crowd, const NearbyWalls& walls,
                         const CanLeave& can_leave)
    : crowd_index_(crowd),
      crowd_(&scene.crowds[crowd]),
      can_leave_(&can_leave),
      squares_(walls.squares()),
      sizes_(body_sizes_of(*crowd_)) {
  const Area area = allowed_ground(scene, crowd_->floor, crowd_->forbidden_terrains,
                                   std::get<Scatter>(crowd_->start).area);
  if (area.empty()) {
    throw InputError(fmt::format(
        "{}: 0 people would fit, as its area holds no ground that it may enter. Move the area, or "
        "add the kind of terrain there to `terrains`.",
        crowd_->place));
  }
  for_each_edge(area, [&](const Segment& edge) {
    if (length(edge) > length(longest_edge_)) longest_edge_ = edge;
  });
  std::vector<Patch> patches = cut_into_patches(area, squares_);
  plots_.reserve(patches.size());
  plot_by_square_.reserve(patches.size());
  for (Patch& patch : patches) {
    const SquareKey square = patch.key;
    plot_by_square_.emplace(square, plots_.size());
    plots_.push_back({std::move(patch), walls.of(square)});
  }
  judge_cut_off(scene, measure_all_plots());
  if (body_room_ == 0) refuse_as_too_narrow(sizes_.typical);
}

void CrowdGround::refuse_as_too_narrow(float radius) const {
  throw InputError(fmt::format(
      "{}: people {:.2f} m wide do not fit in its area; 0 would, as it lies too close to walls. "
      "Enlarge or move its `area`, or lower its `radius`.",
      crowd_->place, 2 * radius));
}

CrowdGround::CutOff CrowdGround::measure_room(Plot& plot, int probes_across) const {
  Random random(0, 0, plot.key, Purpose::kProbe);
  const Point step = (plot.box.high - plot.box.low) * (1.0 / probes_across);
  CutOff cut_off;
  int inside = 0;
  int usable = 0;
  int trapped = 0;
  for (int row = 0; row < probes_across; ++row) {
    for (int column = 0; column < probes_across; ++column) {
      const Point probe = plot.box.low + Point{(column + random.uniform()) * step.x,
                                               (row + random.uniform()) * step.y};
      if (!plot.contains(probe)) continue;
      ++inside;
      const double room = clearance(plot.walls, *crowd_, probe);
      if (room < sizes_.typical) continue;
      const bool fits_all = room >= sizes_.widest;
      if ((*can_leave_)(crowd_index_, fits_all ? sizes_.widest : sizes_.typical, probe)) {
        ++usable;
      } else {
        ++trapped;
        cut_off.example = probe;
      }
    }
  }
  if (usable > 0) {
    plot.standing_room = plot.square_metres * usable / inside;
    plot.body_room = plot.square_metres * usable / (usable + trapped);
  }
  if (trapped > 0) cut_off.square_metres = plot.square_metres * trapped / inside;
  return cut_off;
}

CrowdGround::CutOff CrowdGround::measure_plots(int probes_across) {
  std::vector<CutOff> parts(plots_.size());
  tbb::parallel_for(std::size_t{0}, plots_.size(),
                    [&](std::size_t i) { parts[i] = measure_room(plots_[i], probes_across); });
  cut_off_room_ = 0;
  CutOff largest;
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    body_room_ += plots_[i].body_room;
    cut_off_room_ += parts[i].square_metres;
    if (parts[i].square_metres > largest.square_metres) largest = parts[i];
  }
  return {cut_off_room_, largest.example};
}

CrowdGround::CutOff CrowdGround::measure_all_plots() {
  const double probes_each = kFewestProbes / static_cast<double>(plots_.size() + 1);
  const int probes_across = std::max(4, static_cast<int>(std::sqrt(probes_each)));
  // A building may have thousands of rooms, so only the cramped ones get every probe.
  if (crowd_->is_of_room && probes_across > kRoomProbesAcross) {
    const CutOff cut_off = measure_plots(kRoomProbesAcross);
    if (body_room_ >= kAmpleRoomEach * static_cast<double>(headcount(*crowd_))) return cut_off;
    body_room_ = 0;
    for (Plot& plot : plots_) plot.standing_room = plot.body_room = 0;
  }
  return measure_plots(probes_across);
}

void CrowdGround::judge_cut_off(const Scene& scene, const CutOff& cut_off) {
  if (cut_off.square_metres == 0) return;
  const Point example = cut_off.example;
  if (crowd_->is_of_room) {
    if (body_room_ > 0) return;
    throw InputError(fmt::format(
        "{}: the room has no way out; its people cannot reach {} from anywhere in it, such as "
        "({:.2f}, {:.2f}). {} Or give it `count = 0`.",
        crowd_->place, first_goal_of(scene, *crowd_), example.x, example.y,
        remedy_for_no_way(scene, *crowd_, sizes_.widest)));
  }
  double usable = 0;
  for (const Plot& plot : plots_) usable += plot.standing_room;
  const double share = cut_off.square_metres / (cut_off.square_metres + usable);
  if (share >= kToleratedCutOffShare) {
    throw InputError(fmt::format(
        "{}: the crowd cannot reach {} from {:.0f} % of its area, for example from ({:.2f}, "
        "{:.2f}). {} Or leave that part out of its `area`.",
        crowd_->place, first_goal_of(scene, *crowd_), 100 * share, example.x, example.y,
        remedy_for_no_way(scene, *crowd_, sizes_.widest)));
  }
  warning_ = fmt::format(
      "{}: about {:.3g} m2 of its area, for example at ({:.2f}, {:.2f}), is left empty because "
      "bodies {:.2f} m wide cannot reach an exit from there.",
      crowd_->place, cut_off.square_metres, example.x, example.y, 2 * sizes_.widest);
}

const Plot* CrowdGround::plot_of(SquareKey square) const {
  const auto found = plot_by_square_.find(square);
  return found == plot_by_square_.end() ? nullptr : &plots_[found->second];
}

bool CrowdGround::admits(const Plot& plot, Point point, float radius) const {
  return plot.contains(point) && clearance(plot.walls, *crowd_, point) >= radius + kContactMargin &&
         (*can_leave_)(crowd_index_, std::min(radius, sizes_.widest), point);
}

std::optional<Point> CrowdGround::settle(Point point, float radius) const {
  const SquareKey square = squares_.key_at(point);
  const Plot* plot = plot_of(square);
  if (plot == nullptr) return std::nullopt;
  const double wanted = radius + 2 * kContactMargin;
  for (const Wall& wall : plot->walls) {
    if (!wall.stops(*crowd_)) continue;
    const Point away = point - nearest_point(wall.segment, point);
    const double gap = length(away);
    if (gap > 0 && gap < wanted) point = point + away * ((wanted - gap) / gap);
  }
  if (const SquareKey reached = squares_.key_at(point); reached != square) plot = plot_of(reached);
  if (plot == nullptr || !admits(*plot, point, radius)) return std::nullopt;
  return point;
}

}  // namespace footfall::engine
