// Places transitions on tile borders, and finds the costs of crossing each tile.
#include "engine/navigation/graph/graph_builder.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/navigation/navigation.hpp"
#include "kernels/cpu/vector_stages.hpp"

namespace footfall::engine {
namespace {

using kernels::Ground;
using kernels::kFar;
using kernels::Node;

// An edge for a smaller body is kept only if it saves more than this share.
constexpr float kWorthKeeping = 0.01F;

bool has_link(const Node& node, int direction) { return ((node.links >> direction) & 1) != 0; }

// The east or north side of a tile.
struct Border {
  int across;
  int along;

  [[nodiscard]] int near_node(int place) const {
    return across == kernels::kEast ? place * kTileSide + kTileSide - 1
                                    : kTileNodes - kTileSide + place;
  }
  [[nodiscard]] int far_node(int place) const {
    return across == kernels::kEast ? place * kTileSide : place;
  }
};

// A bit for each place that gets a transition. An entrance is a run of links joined on both sides.
std::uint32_t choose_transitions(const Border& border, const Node* near, const Node* far,
                                 int spacing) {
  const auto is_open = [&](int place) {
    return has_link(near[border.near_node(place)], border.across);
  };
  std::uint32_t chosen = 0;
  for (int first = 0, end = 1; first < kTileSide; first = end++) {
    if (!is_open(first)) continue;
    while (end < kTileSide && is_open(end) &&
           has_link(near[border.near_node(end - 1)], border.along) &&
           has_link(far[border.far_node(end - 1)], border.along)) {
      ++end;
    }
    const int pieces = (end - first + spacing - 1) / spacing;
    for (int piece = 0; piece < pieces; ++piece) {
      chosen |= 1U << (first + (end - first) * (2 * piece + 1) / (2 * pieces));
    }
  }
  return chosen;
}

// Lists the transition that will be added next in a cluster, and returns its rank there.
std::uint16_t add_to_cluster(AbstractGraph& graph, int cluster) {
  std::vector<std::int32_t>& own = graph.clusters[cluster].transitions;
  own.push_back(static_cast<std::int32_t>(graph.transitions.size()));
  return static_cast<std::uint16_t>(own.size() - 1);
}

void add_transitions(AbstractGraph& graph, const Plan& plan, int bodies, int tile, int spacing) {
  const Ground ground = plan.host_ground();
  for (const Border border :
       {Border{kernels::kEast, kernels::kNorth}, Border{kernels::kNorth, kernels::kEast}}) {
    const int next =
        plan.grid.beside(tile, kernels::step_x(border.across), kernels::step_y(border.across));
    if (next == kNone) continue;
    std::uint32_t chosen = 0;
    for (int body = 0; body < bodies; ++body) {
      chosen |= choose_transitions(border, nodes_of(ground, body, tile),
                                   nodes_of(ground, body, next), spacing);
    }
    for (int place = 0; place < kTileSide; ++place) {
      if (((chosen >> place) & 1) == 0) continue;

      graph.transitions.push_back({{tile, next},
                                   {add_to_cluster(graph, tile), add_to_cluster(graph, next)},
                                   {static_cast<std::uint16_t>(border.near_node(place)),
                                    static_cast<std::uint16_t>(border.far_node(place))}});
    }
  }
}

void add_ports(AbstractGraph& graph, const Plan& plan) {
  graph.first_port = static_cast<std::int32_t>(graph.transitions.size());
  std::map<NodeRef, std::int32_t> ports;
  const auto port_at = [&](NodeRef at) {
    const auto [entry, is_new] =
        ports.try_emplace(at, static_cast<std::int32_t>(graph.transitions.size()));
    if (!is_new) return entry->second;

    const auto node = static_cast<std::uint16_t>(at.node);
    graph.transitions.push_back(
        {{at.tile, kNone}, {add_to_cluster(graph, at.tile), 0}, {node, node}});

    graph.jumps_to.emplace_back();
    return entry->second;
  };
  for (const Shortcut& shortcut : plan.shortcuts) {
    const std::int32_t from = port_at(shortcut.from);
    const std::int32_t to = port_at(shortcut.to);
    graph.jumps_to[to - graph.first_port].push_back({from, shortcut.body, shortcut.cost});
  }
}

int direction_of(const Transition& transition) {
  return transition.nodes[0] - transition.nodes[1] == kTileSide - 1 ? kernels::kEast
                                                                    : kernels::kNorth;
}

// Where a transition's link crosses a tile's border, in cells.
Point crossing_point(const Transition& transition, int tile) {
  const int side = transition.side_in(tile);
  const double outwards = transition.clusters[1] == kNone ? 0 : 0.5 - side;
  const int direction = direction_of(transition);
  const int row = transition.nodes[side] / kTileSide;
  return {transition.nodes[side] % kTileSide + outwards * kernels::step_x(direction),
          row + outwards * kernels::step_y(direction)};
}

// Whether the straight way between two nodes is linked throughout, at the plain cost.
bool is_straight(const Node* nodes, int from, int to) {
  const int dx = to % kTileSide - from % kTileSide;
  const int dy = to / kTileSide - from / kTileSide;
  const int steps = std::max(std::abs(dx), std::abs(dy));
  constexpr std::array<int, 9> kByOffset{5, 6, 7, 4, 0, 0, 3, 2, 1};
  int error_x = steps;
  int error_y = steps;
  const auto advance = [&](int& error, int change) {
    error += 2 * std::abs(change);
    if (error < 2 * steps) return 0;
    error -= 2 * steps;
    return change > 0 ? 1 : -1;
  };
  for (int step = 0; step < steps; ++step) {
    const int x = advance(error_x, dx);
    const int y = advance(error_y, dy);
    const Node& node = nodes[from];
    if (!has_link(node, kByOffset[4 + 3 * y + x]) || node.terrain != 0) return false;
    from += y * kTileSide + x;
  }
  return true;
}

// [from][to] among a cluster's transitions, for one body class.
std::vector<float> crossing_costs(const AbstractGraph& graph, const Ground& ground, int body,
                                  int tile) {
  const std::vector<std::int32_t>& own = graph.clusters[tile].transitions;
  const Node* nodes = nodes_of(ground, body, tile);
  std::vector<int> entries;
  std::vector<Point> points;
  for (const std::int32_t index : own) {
    entries.push_back(entry_node(ground, body, graph.transitions[index], tile));
    points.push_back(crossing_point(graph.transitions[index], tile));
  }
  std::vector<float> costs(own.size() * own.size(), kFar);
  kernels::cpu::TileCosts solved;
  for (std::size_t from = 0; from < own.size(); ++from) {
    if (entries[from] == kNone) continue;
    bool is_solved = false;
    for (std::size_t to = from + 1; to < own.size(); ++to) {
      if (entries[to] == kNone || nodes[entries[to]].region != nodes[entries[from]].region)
        continue;
      float cost = static_cast<float>(length(points[to] - points[from])) * ground.cell;
      if (!is_straight(nodes, entries[from], entries[to])) {
        if (!is_solved) {
          const kernels::Seed seed{entries[from], {0, 0, 0}};
          kernels::cpu::solve_within_tile(ground, nodes, {&seed, 1}, solved);
          is_solved = true;
        }
        cost = solved[entries[to]] + 0.75F * ground.cell;
      }
      costs[from * own.size() + to] = costs[to * own.size() + from] = cost;
    }
  }
  return costs;
}

// Edges for one pair of transitions come largest body first.
void add_unless_dominated(std::vector<AbstractEdge>& edges, std::size_t first,
                          const AbstractEdge& edge) {
  for (std::size_t index = first; index < edges.size(); ++index) {
    const AbstractEdge& known = edges[index];
    if ((known.capabilities & edge.capabilities) != 0 &&
        known.cost * (1 - kWorthKeeping) <= edge.cost) {
      return;
    }
  }
  if (edges.size() > first && edges.back().cost == edge.cost &&
      edges.back().clearance == edge.clearance) {
    edges.back().capabilities |= edge.capabilities;
  } else {
    edges.push_back(edge);
  }
}

EdgeTable make_table(const AbstractGraph& graph, const Ground& ground, const Bodies& bodies,
                     int tile) {
  std::vector<int> largest_first(bodies.classes.size());
  std::iota(largest_first.begin(), largest_first.end(), 0);
  std::ranges::stable_sort(largest_first, std::greater(),
                           [&](int body) { return bodies.classes[body].radius; });
  std::vector<std::vector<float>> costs(bodies.classes.size());
  for (const int body : largest_first) costs[body] = crossing_costs(graph, ground, body, tile);

  EdgeTable table;
  const std::size_t count = graph.clusters[tile].transitions.size();
  for (std::size_t from = 0; from < count; ++from) {
    table.first.push_back(static_cast<std::uint32_t>(table.edges.size()));
    for (std::size_t to = 0; to < count; ++to) {
      const std::size_t first = table.edges.size();
      for (const int body : largest_first) {
        const float cost = costs[body][from * count + to];
        if (cost >= kFar) continue;
        const Body& which = bodies.classes[body];
        add_unless_dominated(
            table.edges, first,
            {cost, which.radius, static_cast<std::uint16_t>(1U << which.capability),
             static_cast<std::uint16_t>(to)});
      }
    }
  }
  table.first.push_back(static_cast<std::uint32_t>(table.edges.size()));
  table.edges.shrink_to_fit();
  return table;
}

// Where a transition lies on the borders of one of its tiles.
std::int32_t place_in(const AbstractGraph& graph, int tile, std::int32_t index) {
  const Transition& transition = graph.transitions[index];
  return 2 * (transition.nodes[0] * kTileNodes + transition.nodes[1]) + transition.side_in(tile);
}

// Tiles with the same nodes and the same transitions have the same edges.
std::vector<std::int32_t> table_key(const AbstractGraph& graph, const Ground& ground, int bodies,
                                    int tile) {
  const std::vector<std::int32_t>& own = graph.clusters[tile].transitions;
  std::vector<std::int32_t> key;
  key.reserve(own.size() + bodies);
  for (const std::int32_t index : own) key.push_back(place_in(graph, tile, index));
  for (int body = 0; body < bodies; ++body) key.push_back(body_tile(ground, body, tile).first_node);
  return key;
}

}  // namespace

bool is_cluster_unchanged(const Plan& plan, const AbstractGraph& graph, const Navigation& earlier,
                          int tile) {
  for (int body = 0; body < std::ssize(earlier.bodies.classes); ++body) {
    if (!has_same_nodes(plan, earlier.plan, body, tile)) return false;
  }
  return tile < std::ssize(earlier.graph.clusters) &&
         std::ranges::equal(
             graph.clusters[tile].transitions, earlier.graph.clusters[tile].transitions,
             [&](std::int32_t now, std::int32_t then) {
               return place_in(graph, tile, now) == place_in(earlier.graph, tile, then);
             });
}

int entry_node(const Ground& ground, int body, const Transition& transition, int tile) {
  const Node& near = nodes_of(ground, body, transition.clusters[0])[transition.nodes[0]];
  if (transition.clusters[1] == kNone)
    return near.region == kernels::kSolid ? kNone : transition.nodes[0];
  if (!has_link(near, direction_of(transition))) return kNone;
  return transition.nodes[transition.side_in(tile)];
}

AbstractGraph build_graph(const Plan& plan, const Bodies& bodies, int spacing,
                          const Navigation* earlier) {
  const Ground ground = plan.host_ground();
  const int classes = static_cast<int>(bodies.classes.size());
  AbstractGraph graph;
  graph.clusters.resize(ground.tile_count);
  for (int tile = 0; tile < ground.tile_count; ++tile)
    add_transitions(graph, plan, classes, tile, spacing);
  add_ports(graph, plan);

  std::map<std::vector<std::int32_t>, std::int32_t> known;
  std::vector<int> examples;
  for (int tile = 0; tile < ground.tile_count; ++tile) {
    const auto [entry, is_new] = known.try_emplace(table_key(graph, ground, classes, tile),
                                                   static_cast<std::int32_t>(examples.size()));
    if (is_new) examples.push_back(tile);
    graph.clusters[tile].table = entry->second;
  }
  graph.tables.resize(examples.size());
  tbb::parallel_for(std::size_t{0}, examples.size(), [&](std::size_t table) {
    const int tile = examples[table];
    graph.tables[table] = earlier != nullptr && is_cluster_unchanged(plan, graph, *earlier, tile)
                              ? earlier->graph.tables[earlier->graph.clusters[tile].table]
                              : make_table(graph, ground, bodies, tile);
  });
  return graph;
}

}  // namespace footfall::engine
