// The shortest path of a disc through a channel. The funnel finds a point's; the corners that crowd
// each of its legs then push it aside, deepest first, as in building a convex hull. Widening the
// funnel itself would go wrong, since discs are not met in the order of the edges.
#pragma once

#include "kernels/channels.hpp"

namespace footfall::kernels {

// 1 for a turn to the left, -1 to the right, and 0 for what rounding cannot tell from straight.
FOOTFALL_INLINE int turn_between(Point in, Point out) {
  const double first = in.x * out.y;
  const double second = in.y * out.x;
  const double doubt = 1e-15 * (::fabs(first) + ::fabs(second));
  return first - second > doubt ? 1 : first - second < -doubt ? -1 : 0;
}

// Lee and Preparata (1984). The left chain grows down from the apex, and the right one up.
class Funnel {
 public:
  FOOTFALL_INLINE Funnel(const MeshView& mesh, Point start, std::int32_t* middle, Bend* bends)
      : mesh_(mesh), start_(start), chain_(middle), bends_(bends) {
    chain_[0] = kStart;
  }

  template <int Hand>
  FOOTFALL_INLINE void add(int vertex) {
    tighten<Hand>(mesh_.spot(vertex));
    int& end = Hand > 0 ? left_ : right_;
    end -= Hand;
    chain_[end] = vertex;
  }

  // Returns the number of bends on the way there.
  FOOTFALL_INLINE int close_on(Point target) {
    tighten<1>(target);
    for (int at = apex_ - 1; at >= left_; --at) bends_[count_++] = bend_at(chain_[at], true);
    return count_;
  }

 private:
  static constexpr int kStart = -1;

  [[nodiscard]] FOOTFALL_INLINE Point spot_at(int at) const {
    return chain_[at] == kStart ? start_ : mesh_.spot(chain_[at]);
  }
  [[nodiscard]] FOOTFALL_INLINE int side_of(int from, int to, Point spot) const {
    const Point base = spot_at(from);
    return turn_between(spot_at(to) - base, spot - base);
  }

  template <int Hand>
  FOOTFALL_INLINE void tighten(Point spot) {
    int& end = Hand > 0 ? left_ : right_;
    while (end != apex_ && side_of(end + Hand, end, spot) != Hand) end += Hand;
    if (end != apex_) return;
    const int far_end = Hand > 0 ? right_ : left_;
    while (apex_ != far_end && side_of(apex_, apex_ + Hand, spot) == -Hand) {
      end = apex_ += Hand;
      bends_[count_++] = bend_at(chain_[apex_], Hand < 0);
    }
  }

  const MeshView& mesh_;
  Point start_;
  std::int32_t* chain_;
  Bend* bends_;
  int left_ = 0;
  int apex_ = 0;
  int right_ = 0;
  int count_ = 0;
};

FOOTFALL_INLINE int funnel_point(const MeshView& mesh, const ChannelJob& job,
                                 const std::int32_t* edges, Bend* bends) {
  Funnel funnel(mesh, job.start, bends + 2 * std::int64_t{job.edge_count} + 8, bends);
  int left = -1;
  int right = -1;
  for (int index = 0; index < job.edge_count; ++index) {
    const int edge = edges[index];
    if (const int head = mesh.head(edge); head != left) funnel.add<1>(left = head);
    if (const int tail = mesh.origins[edge]; tail != right) funnel.add<-1>(right = tail);
  }
  return funnel.close_on(job.goal);
}

// Calls `visit` with each corner that is nearer to a line than the radius, until it returns false.
template <typename Visit>
FOOTFALL_INLINE bool for_each_intruder(const MeshView& mesh, const Tangent& line, double radius,
                                       Visit visit) {
  const BucketGrid& grid = mesh.grid;
  const Point along = line.direction * line.length;
  const Point low = along.y < 0 ? line.from + along : line.from;
  const Point rise = along.y < 0 ? along * -1 : along;
  const double reach = radius > kGive ? radius - kGive : 0;
  const auto x_at = [&](double y, double level_share) {
    const double share = rise.y > 0 ? (y - low.y) / rise.y : level_share;
    return low.x + rise.x * (share < 0 ? 0 : share > 1 ? 1 : share);
  };
  const int last_row = grid.row_of(low.y + rise.y + radius);
  for (int row = grid.row_of(low.y - radius); row <= last_row; ++row) {
    const double first_x = x_at(grid.origin.y + row / grid.per_unit - radius, 0);
    const double last_x = x_at(grid.origin.y + (row + 1) / grid.per_unit + radius, 1);
    const std::uint32_t* cells = mesh.first_corners + std::int64_t{row} * grid.across;
    const std::uint32_t end = cells[grid.column_of((rise.x < 0 ? first_x : last_x) + radius) + 1];
    for (std::uint32_t item = cells[grid.column_of((rise.x < 0 ? last_x : first_x) - radius)];
         item < end; ++item) {
      const Point offset = mesh.spot(mesh.corners[item]) - line.from;
      const double ahead = dot(offset, line.direction);
      const double past = ahead < 0 ? ahead : ahead > line.length ? ahead - line.length : 0;
      const double aside = cross(line.direction, offset);
      if (past * past + aside * aside < reach * reach && !visit(mesh.corners[item], aside)) {
        return false;
      }
    }
  }
  return true;
}

// Which side of a point's path a corner is on. If that grazes it, its walls tell.
FOOTFALL_INLINE bool lies_left(const MeshView& mesh, Point from, Point to, int corner) {
  const Point along = to - from;
  const Point spot = mesh.spot(corner);
  const double aside = cross(along, spot - from);
  if (aside * aside > kGive * kGive * dot(along, along)) return aside > 0;
  const Point walls = mesh.spot(mesh.head(mesh.first_edges[corner])) - spot +
                      (mesh.spot(mesh.befores[corner]) - spot);
  return cross(along, walls) > 0;
}

// The bends still to be reached wait at the end of the room. Returns -1 if that runs out.
FOOTFALL_INLINE int keep_clear(const MeshView& mesh, const ChannelJob& job, double radius,
                               int point_bends, Bend* bends) {
  int waiting = job.room - point_bends;
  for (int index = point_bends - 1; index >= 0; --index) bends[waiting + index] = bends[index];
  const auto pivot_at = [&](int at) {
    return at == job.room ? Pivot{job.goal, 0}
                          : Pivot{mesh.spot(vertex_of(bends[at])), hand_of(bends[at]) * radius};
  };
  int count = 0;
  Pivot from{job.start, 0};
  Point leg_start = job.start;
  for (int leg_end = waiting;;) {
    const Pivot to = pivot_at(waiting);
    const Point leg_goal = pivot_at(leg_end).centre;
    Bend deepest = -1;
    // More than a channel may lack, or the two sides of a gap would push the path to and fro.
    double least_gap = radius - 4 * kGive;
    // A corner that the point's path grazes may lie a whole radius to the wrong side.
    for_each_intruder(
        mesh, tangent_between(from, to), radius + 3 * kGive, [&](int corner, double aside) {
          const Point spot = mesh.spot(corner);
          const auto is_at = [&](Point other) { return spot.x == other.x && spot.y == other.y; };
          if (is_at(from.centre) || is_at(to.centre)) return true;
          const Bend bend = bend_at(corner, lies_left(mesh, leg_start, leg_goal, corner));
          if (aside * hand_of(bend) < least_gap) {
            least_gap = aside * hand_of(bend);
            deepest = bend;
          }
          return true;
        });
    if (deepest >= 0) {
      if (waiting == count) return -1;
      bends[--waiting] = deepest;
      continue;
    }
    if (waiting == job.room) return count;
    if (waiting == leg_end) {
      leg_start = leg_goal;
      ++leg_end;
    }
    bends[count++] = bends[waiting++];
    from = to;
  }
}

// Returns the number of bends, or -1 if it needs more room.
FOOTFALL_INLINE int pull_channel(const MeshView& mesh, const ChannelJob& job, double radius,
                                 const std::int32_t* edges, Bend* bends) {
  const int count = funnel_point(mesh, job, edges, bends);
  const bool stays = job.start.x == job.goal.x && job.start.y == job.goal.y && count == 0;
  return radius > 0 && !stays ? keep_clear(mesh, job, radius, count, bends) : count;
}

}  // namespace footfall::kernels
