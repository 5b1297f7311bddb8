// Inserts and removes the vertices and walls of a constrained Delaunay triangulation.
#include "engine/planners/mesh/triangulation.hpp"

#include <array>
#include <bit>
#include <stdexcept>
#include <tuple>
#include <unordered_set>

#include "engine/planners/mesh/exact.hpp"

namespace footfall::engine::mesh {
namespace {

constexpr int kFrameVertices = 4;
constexpr int kDeepestBend = 64;

std::uint64_t wall_key(int a, int b) {
  return static_cast<std::uint64_t>(std::min(a, b)) << 32 | static_cast<unsigned>(std::max(a, b));
}

// The place of a point along a Z-shaped curve through the box.
std::uint32_t place_on_curve(const Box& box, Point point) {
  const double side = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  const auto spread = [&](double offset) {
    auto bits = static_cast<std::uint32_t>(offset / side * 65535);
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
  };
  return spread(point.x - box.low.x) | spread(point.y - box.low.y) << 1;
}

}  // namespace

std::size_t Triangulation::PointHash::operator()(Point point) const {
  // Not boost::hash, which differs between releases: this also orders the insertions, and vertex
  // numbers break ties between crossing walls. Adding zero turns -0 into 0.
  std::uint64_t bits = std::bit_cast<std::uint64_t>(point.x + 0.0);
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL ^ std::bit_cast<std::uint64_t>(point.y + 0.0);
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL;
  return bits ^ bits >> 29;
}

Triangulation::Triangulation(const Area& area, const Box& box)
    : box_(box.low.x < box.high.x ? box : Box{{0, 0}, {1, 1}}), spokes_(kFrameVertices) {
  const auto [low, high] = box_.grown(std::ceil(length(box_.high - box_.low)));
  all_.points = {low, {high.x, low.y}, high, {low.x, high.y}};
  const int lower = make_triangle(0, 1, 2);
  all_.link(lower + 2, make_triangle(0, 2, 3));
  std::vector<Segment> walls;
  for_each_edge(area, [&](const Segment& wall) { walls.push_back(wall); });
  vertices_.reserve(walls.size());
  walls_.reserve(walls.size());
  add_walls(walls);
}

void Triangulation::change_to(const Area& area) {
  std::vector<Segment> added;
  std::unordered_set<std::uint64_t> kept(walls_.size());
  std::vector<bool> is_used(all_.points.size());
  for_each_edge(area, [&](const Segment& wall) {
    const auto from = vertices_.find(wall.a);
    const auto to = vertices_.find(wall.b);
    if (from != vertices_.end()) is_used[from->second] = true;
    const bool has_ends = from != vertices_.end() && to != vertices_.end();
    const std::uint64_t key = has_ends ? wall_key(from->second, to->second) : 0;
    if (!walls_.contains(key) || !kept.insert(key).second) added.push_back(wall);
  });
  std::vector<Ends> gone;
  for (auto& [key, count] : walls_) {
    count = 1;
    if (!kept.contains(key)) gone.emplace_back(key >> 32, key & UINT32_MAX);
  }
  std::ranges::sort(gone);
  for (const auto& [from, to] : gone) {
    walls_.erase(wall_key(from, to));
    suspects_.push_back(edge_between(from, to));
  }
  restore_delaunay();
  for (int vertex = kFrameVertices; vertex < std::ssize(is_used); ++vertex) {
    if (!is_used[vertex] && spokes_[vertex] != kNone) remove_vertex(vertex);
  }
  add_walls(added);
}

void Triangulation::add_walls(std::span<const Segment> walls) {
  // Rounds of doubling size keep the flips few, and the curve keeps the walks short.
  std::vector<std::pair<std::uint64_t, Point>> order;
  order.reserve(walls.size());
  for (const Segment& wall : walls) {
    const std::uint64_t round = 32 - std::countr_zero(static_cast<unsigned>(PointHash()(wall.a)));
    order.emplace_back(round << 32 | place_on_curve(box_, wall.a), wall.a);
  }
  std::ranges::sort(order, {}, [](const auto& it) { return it.first; });
  for (const auto& [place, point] : order) add_vertex(point);
  for (const Segment& wall : walls) add_wall(vertices_.at(wall.a), vertices_.at(wall.b), 0);
}

int Triangulation::make_triangle(int a, int b, int c) {
  int first = 0;
  if (spare_triangles_.empty()) {
    first = all_.add_triangle(a, b, c);
  } else {
    first = 3 * spare_triangles_.back();
    spare_triangles_.pop_back();
  }
  int edge = first;
  for (const int vertex : {a, b, c}) {
    all_.origins[edge] = vertex;
    spokes_[vertex] = edge++;
  }
  return first;
}

void Triangulation::drop_triangle(int edge) {
  for (const int own : {edge, next(edge), previous(edge)})
    all_.origins[own] = all_.twins[own] = kNone;
  spare_triangles_.push_back(triangle_of(edge));
}

int Triangulation::triangle_round(Point point) const {
  int triangle = triangle_of(spokes_[last_vertex_]);
  // Among walls, a walk that always tried the edges in one order could go round for ever.
  for (std::uint32_t draw = 1;; draw = draw * 1664525 + 1013904223) {
    int edge = 3 * triangle + static_cast<int>((draw >> 16) % 3);
    int tried = 0;
    while (tried < 3 && side_of(all_.tail_point(edge), all_.head_point(edge), point) >= 0) {
      edge = next(edge);
      ++tried;
    }
    if (tried == 3) return triangle;
    triangle = triangle_of(all_.twins[edge]);
  }
}

void Triangulation::add_vertex(Point point) {
  const auto [entry, is_new] = vertices_.try_emplace(point);
  if (!is_new) return;
  const int first = 3 * triangle_round(point);
  if (spare_vertices_.empty()) {
    spare_vertices_.push_back(static_cast<int>(spokes_.size()));
    spokes_.emplace_back();
    all_.points.emplace_back();
  }
  const int vertex = entry->second = last_vertex_ = spare_vertices_.back();
  spare_vertices_.pop_back();
  all_.points[vertex] = point;

  std::array<int, 3> rim{};
  std::array<int, 3> outside{};
  std::copy_n(all_.origins.begin() + first, 3, rim.begin());
  std::copy_n(all_.twins.begin() + first, 3, outside.begin());
  drop_triangle(first);
  std::array<int, 3> bases{};
  for (int i = 0; i < 3; ++i) bases[i] = make_triangle(rim[i], rim[(i + 1) % 3], vertex);
  for (int i = 0; i < 3; ++i) {
    all_.link(bases[i], outside[i]);
    all_.link(bases[i] + 1, bases[(i + 1) % 3] + 2);
    suspects_.push_back(bases[i]);
  }
  for (const int base : bases) {
    if (side_of(all_.tail_point(base), all_.head_point(base), point) != 0) continue;
    // The point lies on that edge, and takes its place.
    const auto [from, to] = Ends{all_.origins[base], all_.origins[next(base)]};
    if (const auto wall = walls_.extract(wall_key(from, to))) {
      walls_[wall_key(from, vertex)] = walls_[wall_key(vertex, to)] = wall.mapped();
    }
    flip(base);
    break;
  }
  restore_delaunay();
}

void Triangulation::remove_vertex(int vertex) {
  const auto degree = [&] {
    int count = 1;
    for (int edge = turn(spokes_[vertex]); edge != spokes_[vertex]; edge = turn(edge)) ++count;
    return count;
  };
  const Point point = all_.points[vertex];
  for (int left = degree(); left > 3; --left) {
    // With four left, the vertex may lie on both diagonals; the flat triangle goes at once.
    const auto can_go = [&](int edge) {
      const Point near = all_.apex_point(edge);
      const Point far = all_.apex_point(all_.twins[edge]);
      return side_of(far, near, all_.head_point(edge)) < 0 &&
             side_of(far, near, point) >= (left == 4 ? 0 : 1);
    };
    int edge = spokes_[vertex];
    while (!can_go(edge)) edge = turn(edge);
    flip(edge);
  }
  const std::array spokes{spokes_[vertex], turn(spokes_[vertex]), turn(turn(spokes_[vertex]))};
  std::array<int, 3> rim{};
  std::array<int, 3> outside{};
  for (int i = 0; i < 3; ++i) {
    rim[i] = all_.origins[next(spokes[i])];
    outside[i] = all_.twins[next(spokes[i])];
  }
  for (const int spoke : spokes) drop_triangle(spoke);
  const int first = make_triangle(rim[0], rim[1], rim[2]);
  for (int i = 0; i < 3; ++i) {
    all_.link(first + i, outside[i]);
    suspects_.push_back(first + i);
  }
  vertices_.erase(point);
  spokes_[vertex] = kNone;
  spare_vertices_.push_back(vertex);
  last_vertex_ = rim[0];
  restore_delaunay();
}

void Triangulation::add_wall(int from, int to, int depth) {
  while (from != to) {
    std::vector<Ends> crossings;
    const int reached = list_crossings(from, to, crossings);
    for (const Ends& crossing : crossings) {
      if (walls_.contains(wall_key(crossing.first, crossing.second))) {
        bend_crossing_walls({from, to}, crossing, depth + 1);
        return;
      }
    }
    clear_way(from, reached, std::move(crossings));
    ++walls_[wall_key(from, reached)];
    restore_delaunay();
    from = reached;
  }
}

// Up to the first vertex on the line, which it returns.
int Triangulation::list_crossings(int from, int to, std::vector<Ends>& crossings) const {
  const auto side = [&](Point point) { return side_of(all_.points[from], all_.points[to], point); };
  int edge = spokes_[from];
  while (side(all_.head_point(edge)) > 0 || side(all_.apex_point(edge)) <= 0) edge = turn(edge);
  if (side(all_.head_point(edge)) == 0) return all_.origins[next(edge)];
  for (edge = next(edge);;) {
    crossings.emplace_back(all_.origins[edge], all_.origins[next(edge)]);
    const int entry = all_.twins[edge];
    const int apex_side = side(all_.apex_point(entry));
    if (apex_side == 0) return all_.origins[previous(entry)];
    edge = apex_side > 0 ? next(entry) : previous(entry);
  }
}

// Sloan (1993): some crossing edge can always be flipped.
void Triangulation::clear_way(int from, int to, std::vector<Ends> crossings) {
  const auto side = [&](Point point) { return side_of(all_.points[from], all_.points[to], point); };
  std::vector<Ends> left;
  for (; !crossings.empty(); crossings.swap(left)) {
    left.clear();
    for (const Ends& crossing : crossings) {
      const int edge = edge_between(crossing.first, crossing.second);
      if (all_.can_flip(edge)) flip(edge);
      if (side(all_.tail_point(edge)) * side(all_.head_point(edge)) < 0) {
        left.emplace_back(all_.origins[edge], all_.origins[next(edge)]);
      }
    }
  }
}

// Walls that touch may cross by a rounding error. One is then led through the other's end.
void Triangulation::bend_crossing_walls(Ends wall, Ends other, int depth) {
  if (depth > kDeepestBend) throw std::runtime_error("the plan's walls cross, so it has no mesh.");
  const auto nearest_end = [&](Ends ends, Ends line) {
    const Segment segment{all_.points[line.first], all_.points[line.second]};
    return std::min(std::pair(distance(segment, all_.points[ends.first]), ends.first),
                    std::pair(distance(segment, all_.points[ends.second]), ends.second));
  };
  const auto own = nearest_end(wall, other);
  const auto others = nearest_end(other, wall);
  if (others.first <= own.first) {
    add_wall(wall.first, others.second, depth);
    add_wall(others.second, wall.second, depth);
    return;
  }
  const int count = walls_.extract(wall_key(other.first, other.second)).mapped();
  suspects_.push_back(edge_between(other.first, other.second));
  for (int copy = 0; copy < count; ++copy) {
    add_wall(other.first, own.second, depth);
    add_wall(own.second, other.second, depth);
  }
  add_wall(wall.first, wall.second, depth);
}

void Triangulation::flip(int edge) {
  all_.flip(edge);
  ++flips_;
  for (const int diagonal : {edge, all_.twins[edge]}) {
    for (const int side : {next(diagonal), previous(diagonal)}) {
      spokes_[all_.origins[side]] = side;
      suspects_.push_back(side);
    }
  }
  suspects_.push_back(edge);
}

void Triangulation::restore_delaunay() {
  while (!suspects_.empty()) {
    const int edge = suspects_.back();
    suspects_.pop_back();
    if (!all_.should_flip(edge) || walls_along(edge) > 0) continue;
    flip(edge);
    suspects_.pop_back();  // the new diagonal keeps the rule
  }
}

int Triangulation::edge_between(int from, int to) const {
  // The edges of the frame's vertices do not go all the way round.
  if (from < kFrameVertices) return all_.twins[edge_between(to, from)];
  int edge = spokes_[from];
  while (all_.origins[next(edge)] != to) edge = turn(edge);
  return edge;
}

int Triangulation::walls_along(int edge) const {
  const auto wall = walls_.find(wall_key(all_.origins[edge], all_.origins[next(edge)]));
  return wall == walls_.end() ? 0 : wall->second;
}

std::vector<std::uint8_t> Triangulation::walls_by_edge() const {
  std::vector<std::uint8_t> walls(all_.origins.size());
  for (const auto& [key, count] : walls_) {
    const int edge = edge_between(static_cast<int>(key >> 32), static_cast<int>(key & UINT32_MAX));
    walls[edge] = walls[all_.twins[edge]] = 2 - count % 2;
  }
  return walls;
}

std::vector<bool> Triangulation::mark_ground(std::span<const std::uint8_t> walls) const {
  std::vector<bool> is_ground(all_.origins.size() / 3);
  std::vector<bool> is_seen(is_ground.size());
  std::vector<int> waiting{triangle_of(spokes_[0])};
  is_seen[waiting.back()] = true;
  while (!waiting.empty()) {
    const int triangle = waiting.back();
    waiting.pop_back();
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (all_.twins[edge] == kNone) continue;
      const int other = triangle_of(all_.twins[edge]);
      if (is_seen[other]) continue;
      is_seen[other] = true;
      is_ground[other] = is_ground[triangle] != (walls[edge] == 1);
      waiting.push_back(other);
    }
  }
  return is_ground;
}

HalfEdges Triangulation::ground() const {
  std::vector<std::tuple<std::uint32_t, double, double, int>> order;
  order.reserve(vertices_.size());
  for (const auto& [point, vertex] : vertices_) {
    order.emplace_back(place_on_curve(box_, point), point.x, point.y, vertex);
  }
  std::ranges::sort(order);
  HalfEdges ground;
  std::vector<std::int32_t> vertex_ranks(all_.points.size());
  for (const auto& [place, x, y, vertex] : order) {
    vertex_ranks[vertex] = static_cast<int>(ground.points.size());
    ground.points.push_back({x, y});
  }

  const auto rank_at = [&](int edge) { return vertex_ranks[all_.origins[edge]]; };
  const std::vector<std::uint8_t> walls = walls_by_edge();
  const std::vector<bool> is_ground = mark_ground(walls);
  std::vector<std::pair<std::uint64_t, int>> firsts;
  for (int edge = 0; edge < all_.edge_count(); ++edge) {
    if (!is_ground[triangle_of(edge)]) continue;
    if (rank_at(edge) > std::min(rank_at(next(edge)), rank_at(previous(edge)))) continue;
    firsts.emplace_back(wall_key(rank_at(edge), rank_at(next(edge))), edge);
  }
  std::ranges::sort(firsts);
  std::vector<std::int32_t> edge_ranks(all_.origins.size(), kNone);
  for (const auto& [key, first] : firsts) {
    int own = ground.add_triangle(rank_at(first), rank_at(next(first)), rank_at(previous(first)));
    for (const int edge : {first, next(first), previous(first)}) {
      edge_ranks[edge] = own;
      const int twin = edge_ranks[all_.twins[edge]];
      if (twin != kNone && walls[edge] == 0) ground.link(own, twin);
      ++own;
    }
  }
  return ground;
}

}  // namespace footfall::engine::mesh
