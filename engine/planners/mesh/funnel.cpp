// Runs the funnel algorithm, and draws the arcs round corners.
#include "engine/planners/mesh/funnel.hpp"

#include <stdexcept>
#include <utility>

#include "kernels/paths/funnel.hpp"

namespace footfall::engine::mesh {
namespace {

// Tangents to an arc are at most 23 degrees apart, so they meet within this share of the radius.
constexpr double kLeastCosine = 0.92;
constexpr double kWidestBulge = 1.021;

// Draws the way round one corner. Directions are those of travel.
class ArcDrawer {
 public:
  ArcDrawer(const Mesh& mesh, kernels::Bend bend, double radius, std::vector<Point>& line)
      : mesh_(mesh),
        vertex_(kernels::vertex_of(bend)),
        hand_(kernels::hand_of(bend)),
        radius_(radius),
        line_(line) {}

  void draw(Point in, Point out) {
    // In a tight gap the line must touch the arc, or it would bulge towards the other side.
    for (int edge = mesh_.turn(mesh_.first_edge(vertex_)); edge != kNone; edge = mesh_.turn(edge)) {
      if (mesh_.width(edge) > 2 * kWidestBulge * radius_) continue;
      const Point gap = mesh_.point(mesh_.head(edge)) - mesh_.point(vertex_);
      const Point through = Point{-gap.y, gap.x} * (hand_ / mesh_.width(edge));
      if (hand_ * cross(in, through) > 1e-9 && hand_ * cross(through, out) > 1e-9) {
        draw(in, through);
        draw(through, out);
        return;
      }
    }
    draw_evenly(in, out);
  }

 private:
  void draw_evenly(Point in, Point out) {
    const double cosine = dot(in, out);
    if (cosine < kLeastCosine) {
      // Unlike the sum of the two, this also halves a half turn.
      const Point half = Point{out.y - in.y, in.x - out.x} * (hand_ / length(out - in));
      draw_evenly(in, half);
      draw_evenly(half, out);
      return;
    }
    const Point sum = in + out;
    line_.push_back(mesh_.point(vertex_) + Point{sum.y, -sum.x} * (hand_ * radius_ / (1 + cosine)));
  }

  const Mesh& mesh_;
  int vertex_;
  double hand_;
  double radius_;
  std::vector<Point>& line_;
};

// On the CPU they should stay in cache, and a GPU should be kept busy.
constexpr std::size_t kHostJobs = 512;
constexpr std::size_t kDeviceJobs = 1 << 14;
constexpr std::int32_t kMostRoom = 1 << 30;

}  // namespace

bool channel_along(const Mesh& mesh, const Trip& trip, std::span<const std::int32_t> corners,
                   double radius, Channel& channel) {
  channel.clear();
  Point at = trip.start;
  int triangle = trip.start_triangle;
  for (const int corner : corners) {
    triangle = mesh.walk(at, triangle, mesh.point(corner), radius, &channel);
    if (triangle == kNone) return false;
    at = mesh.point(corner);
  }
  return mesh.walk(at, triangle, trip.goal, radius, &channel) != kNone;
}

std::vector<kernels::Bend> bends_of(const Mesh& mesh, Point start, std::span<const int> channel,
                                    Point goal, double radius) {
  const auto edges = static_cast<int>(channel.size());
  kernels::ChannelJob job{start, goal, 0, edges, 0, kernels::least_room(edges)};
  for (std::vector<kernels::Bend> bends; job.room < 16 * (edges + mesh.vertex_count() + 16);
       job.room *= 4) {
    bends.resize(job.room);
    const int count = kernels::pull_channel(mesh.view(), job, radius, channel.data(), bends.data());
    if (count < 0) continue;
    bends.resize(count);
    return bends;
  }
  throw std::logic_error("a path goes round more corners than the plan has.");
}

std::vector<Point> line_round(const Mesh& mesh, Point start, std::span<const kernels::Bend> bends,
                              Point goal, double radius) {
  std::vector<Point> line;
  line.reserve(bends.size() + 2);
  line.push_back(start);
  const auto pivot = [&](std::size_t index) {
    if (index == bends.size()) return kernels::Pivot{goal, 0};
    return kernels::Pivot{mesh.point(kernels::vertex_of(bends[index])),
                          kernels::hand_of(bends[index]) * radius};
  };
  if (radius <= 0) {
    for (const kernels::Bend bend : bends) line.push_back(mesh.point(kernels::vertex_of(bend)));
  } else if (!bends.empty()) {
    Point in = kernels::tangent_between({start, 0}, pivot(0)).direction;
    for (std::size_t index = 0; index < bends.size(); ++index) {
      const Point out = kernels::tangent_between(pivot(index), pivot(index + 1)).direction;
      ArcDrawer(mesh, bends[index], radius, line).draw(std::exchange(in, out), out);
    }
  }
  line.push_back(goal);
  line.erase(std::unique(line.begin(), line.end()), line.end());
  return line;
}

double length_of(std::span<const Point> line) {
  double sum = 0;
  for (std::size_t end = 1; end < line.size(); ++end) sum += length(line[end] - line[end - 1]);
  return sum;
}

double rough_length(const Mesh& mesh, Point start, std::span<const int> channel, Point goal,
                    double radius) {
  const std::vector<Point> line = pull_taut(mesh, start, channel, goal, 0);
  double sum = length_of(line);
  for (std::size_t end = 2; end < line.size() && radius > 0; ++end) {
    sum += radius * angle_between(line[end - 1] - line[end - 2], line[end] - line[end - 1]);
  }
  return sum;
}

ChannelBatch::ChannelBatch(const Mesh& mesh, std::shared_ptr<kernels::Backend> backend)
    : mesh_(mesh),
      backend_(std::move(backend)),
      arena_(*backend_),
      view_(mesh.view(arena_)),
      device_jobs_(*backend_),
      device_edges_(*backend_),
      device_bends_(*backend_),
      device_bend_counts_(*backend_) {}

std::size_t ChannelBatch::best_size() const {
  // Even if every channel passes every triangle, their room can be counted.
  const std::size_t most = kMostRoom / kernels::least_room(mesh_.triangle_count()) + 1;
  return std::min(most, backend_->reads_host_memory() ? kHostJobs : kDeviceJobs);
}

void ChannelBatch::clear() {
  jobs_.clear();
  edges_.clear();
  room_ = 0;
}

int ChannelBatch::add(Point start, std::span<const std::int32_t> channel, Point goal) {
  const auto count = static_cast<int>(channel.size());
  const int room = kernels::least_room(count);
  jobs_.push_back({start, goal, static_cast<int>(edges_.size()), count,
                   std::exchange(room_, room_ + room), room});
  edges_.insert(edges_.end(), channel.begin(), channel.end());
  return static_cast<int>(jobs_.size()) - 1;
}

void ChannelBatch::run(double radius) {
  if (jobs_.empty()) return;
  radius_ = radius;
  device_jobs_.assign(jobs_);
  device_edges_.assign(edges_);
  // All of a device's room is read back, so none may be left unset.
  backend_->reads_host_memory() ? device_bends_.reserve(room_) : device_bends_.assign_zeros(room_);
  device_bend_counts_.reserve(jobs_.size());
  backend_->run(kernels::PullChannels{view_, radius, static_cast<int>(jobs_.size()),
                                      device_jobs_.data(), device_edges_.data(),
                                      device_bends_.data(), device_bend_counts_.data()});
  device_bend_counts_.read(jobs_.size(), bend_counts_);
  if (!backend_->reads_host_memory()) device_bends_.read(room_, bends_);
}

std::vector<Point> ChannelBatch::line_of(int job) const {
  const kernels::ChannelJob& own = jobs_[job];
  const Point start = own.start;
  const Point goal = own.goal;
  if (bend_counts_[job] < 0) {
    const auto channel = std::span(edges_).subspan(own.first_edge, own.edge_count);
    return pull_taut(mesh_, start, channel, goal, radius_);
  }
  const kernels::Bend* all = backend_->reads_host_memory() ? device_bends_.data() : bends_.data();
  return line_round(mesh_, start, std::span(all + own.first_bend, bend_counts_[job]), goal,
                    radius_);
}

}  // namespace footfall::engine::mesh
