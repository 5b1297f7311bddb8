#include "engine/planners/roadmaps/medial_axis.hpp"

#include "engine/planners/mesh/best_first.hpp"
#include "engine/planners/roadmaps/voronoi.hpp"

namespace footfall::engine::roadmaps {
namespace {

using kernels::kNone;

// Joins a skeleton's links into branches.
class BranchThreader {
 public:
  BranchThreader(const mesh::Mesh& mesh, const Skeleton& skeleton, MedialAxis& axis)
      : mesh_(mesh),
        skeleton_(skeleton),
        axis_(axis),
        junctions_(skeleton.points.size(), kNone),
        is_threaded_(skeleton.links.size()) {
    std::vector<mesh::Lists::Entry> entries;
    for (int link = 0; link < std::ssize(skeleton.links); ++link) {
      for (const int point : skeleton.links[link]) entries.emplace_back(point, link);
    }
    links_at_ = mesh::Lists(skeleton.points.size(), entries);
  }

  void thread_all() {
    const auto points = static_cast<int>(skeleton_.points.size());
    for (int point = 0; point < points; ++point) {
      if (links_at_[point].size() != 2) add_junction(point);
    }
    for (int point = 0; point < points; ++point) {
      if (junctions_[point] != kNone) thread_from(point);
    }
    // What is left are rings with no fork.
    for (int point = 0; point < points; ++point) {
      if (links_at_[point].empty() || is_threaded_[links_at_[point].front()]) continue;
      add_junction(point);
      thread_from(point);
    }
    axis_.ends = mesh::Lists(axis_.junctions.size(), ends_);
    axis_.stations_in = mesh::Lists(mesh_.triangle_count(), holders_);
  }

 private:
  void add_junction(int point) {
    junctions_[point] = static_cast<int>(axis_.junctions.size());
    axis_.junctions.push_back(skeleton_.points[point]);
  }

  void thread_from(int point) {
    for (const int link : links_at_[point]) {
      if (!is_threaded_[link]) thread_branch(point, link);
    }
  }

  void thread_branch(int point, int link) {
    const auto number = static_cast<int>(axis_.branches.size());
    const auto first = static_cast<int>(axis_.stations.size());
    branch_ = {junctions_[point], kNone, first, first, 0, mesh::kEndless};
    triangle_ = mesh_.locate(skeleton_.points[point]);
    add_station(skeleton_.points[point], kNone);
    bool is_whole = true;
    for (;; link ^= links_at_[point][0] ^ links_at_[point][1]) {
      is_threaded_[link] = true;
      point ^= skeleton_.links[link][0] ^ skeleton_.links[link][1];
      is_whole = is_whole && walk_to(skeleton_.points[point]);
      if (junctions_[point] != kNone) break;
    }
    if (!is_whole || !settle_in(mesh_.locate(skeleton_.points[point]))) {
      axis_.stations.resize(first);
      holders_.resize(first);
      return;
    }
    branch_.to = junctions_[point];
    branch_.last = static_cast<int>(axis_.stations.size()) - 1;
    axis_.branches.push_back(branch_);
    ends_.emplace_back(branch_.from, 2 * number);
    ends_.emplace_back(branch_.to, 2 * number + 1);
  }

  // False if rounding has put a wall in the way.
  bool walk_to(Point to) {
    const Point from = axis_.stations.back().point;
    crossed_.clear();
    if (mesh_.walk(from, triangle_, to, 0, &crossed_) == kNone) return false;
    for (const int edge : crossed_) {
      const auto [a, b] = mesh_.segment(edge);
      const double share = cross(b - a, a - from) / cross(b - a, to - from);
      add_station(from + (to - from) * (share > 0 ? std::min(share, 1.0) : 0), edge);
    }
    if (to != axis_.stations.back().point) add_station(to, kNone);
    return true;
  }

  // A junction on an edge has the same one of the two triangles for all its branches.
  bool settle_in(int triangle) {
    for (int edge = 3 * triangle_; edge < 3 * triangle_ + 3 && triangle != triangle_; ++edge) {
      if (mesh_.twin(edge) != kNone && mesh::triangle_of(mesh_.twin(edge)) == triangle) {
        add_station(axis_.stations.back().point, edge);
      }
    }
    return triangle == triangle_;
  }

  void add_station(Point point, int edge) {
    const auto number = static_cast<int>(axis_.stations.size());
    if (number > branch_.first) branch_.length += length(point - axis_.stations.back().point);
    if (edge != kNone) {
      triangle_ = mesh::triangle_of(mesh_.twin(edge));
      branch_.narrowest = std::min(branch_.narrowest, mesh_.width(edge));
    }
    axis_.stations.push_back(
        {point, branch_.length, static_cast<int>(axis_.branches.size()), edge});
    holders_.emplace_back(triangle_, number);
  }

  const mesh::Mesh& mesh_;
  const Skeleton& skeleton_;
  MedialAxis& axis_;
  mesh::Lists links_at_;
  std::vector<std::int32_t> junctions_;  // by point
  std::vector<bool> is_threaded_;        // by link
  std::vector<mesh::Lists::Entry> ends_;
  std::vector<mesh::Lists::Entry> holders_;

  MedialAxis::Branch branch_{};
  int triangle_ = kNone;
  mesh::Channel crossed_;
};

std::vector<std::int32_t> peel_dead_ends(const MedialAxis& axis) {
  const auto count = static_cast<int>(axis.junctions.size());
  std::vector<std::int32_t> ways_out(count, kNone);
  std::vector<std::size_t> degrees(count);
  for (int junction = 0; junction < count; ++junction)
    degrees[junction] = axis.ends[junction].size();
  for (int leaf = 0; leaf < count; ++leaf) {
    for (int junction = leaf; degrees[junction] == 1; junction = ways_out[junction]) {
      for (const int end : axis.ends[junction]) {
        if (degrees[axis.across(end)] > 0) ways_out[junction] = axis.across(end);
      }
      degrees[junction] = 0;
      --degrees[ways_out[junction]];
    }
  }
  return ways_out;
}

}  // namespace

MedialAxis::MedialAxis(const mesh::Mesh& mesh, const Area& area) {
  Skeleton skeleton = skeleton_of(mesh, area);
  BranchThreader(mesh, skeleton, *this).thread_all();
  ways_out = peel_dead_ends(*this);
  tips = std::move(skeleton.tips);
}

}  // namespace footfall::engine::roadmaps
