// Seeds each way's field at its opening, and shuts the network's openings to those fields.
#include <cmath>
#include <set>

#include "engine/navigation/choice/network_steps.hpp"

namespace footfall::engine {
namespace {

using kernels::Vec2;

// People aim so far beyond an opening's line, and so far clear of its ends (m).
constexpr float kAimBeyond = 0.4F;
constexpr float kJambClearance = 0.05F;

const kernels::Edge& edge_crossed(const Plan& plan, std::span<const int> edges, Vec2 from,
                                  Vec2 to) {
  for (const int edge : edges) {
    if (crosses(plan.opening_edges[edge].edge, from, to)) return plan.opening_edges[edge].edge;
  }
  return plan.opening_edges[edges.front()].edge;
}

kernels::Flow flow_across(const kernels::Edge& edge, Vec2 from, float radius, float unit) {
  const float width = kernels::length(edge.b - edge.a);
  const Vec2 along = (edge.b - edge.a) * (1 / width);
  const float inset = std::min(radius + kJambClearance, 0.5F * width);
  const float abreast = dot(from - edge.a, along);
  const float foot = std::clamp(abreast, inset, width - inset);
  // From beside a jamb they must first get in front of the opening, or they may round it wrongly.
  const float beyond = kAimBeyond - 2 * std::abs(foot - abreast);
  const Vec2 aim = edge.a + along * foot - away_from(edge, from) * std::max(beyond, -radius);
  const Vec2 way = unit_or(aim - from, {0, 0}) * unit;
  return {kernels::length(edge.a + along * foot - from) + kAimBeyond,
          static_cast<std::int16_t>(way.x), static_cast<std::int16_t>(way.y)};
}

// From afar, people count on coming out of the middle gate, if they can take that.
void add_whole_banks(std::span<const Pass> passes, std::map<int, WayEnd>& ends) {
  std::map<int, WayEnd> banks;
  for (const auto& [pass, end] : ends) {
    if (passes[pass].bank == kNone) continue;
    WayEnd& bank = banks[passes[pass].bank];
    bank.seeds.insert(end.seeds.begin(), end.seeds.end());
    if (bank.beyond.tile == kNone || passes[pass].opening == passes[passes[pass].bank].opening) {
      bank.before = end.before;
      bank.beyond = end.beyond;
    }
  }
  ends.merge(banks);
}

void add_landings(const Plan& plan, const CoarseGraph& graph, int body,
                  std::map<int, WayEnd>& ends) {
  for (int index = 0; index < std::ssize(graph.passes()); ++index) {
    const Pass& pass = graph.passes()[index];
    if (pass.stop == kNone) continue;
    ends[index].seeds[plan.hub_node(body, pass.stop)] = {0, 0, 0};
    ends[index].beyond = plan.hub_node(body, pass.to_stop);
  }
}

}  // namespace

void mark_rides(Plan& plan) {
  for (kernels::Link& link : plan.links) link.is_in_network |= link.cells == 0;
}

void shut_links(Plan& plan, int body, int row, int tile, std::span<const FootLink> crossings) {
  const std::size_t tiles = plan.grid.tiles.size();
  const std::int32_t open = plan.body_tiles[body * tiles + tile].first_node;
  std::int32_t& block = plan.body_tiles[row * tiles + tile].first_node;
  if (block == open) {
    if (crossings.empty()) return;
    block = static_cast<std::int32_t>(plan.nodes.size() / kTileNodes);
    plan.nodes.resize(plan.nodes.size() + kTileNodes);
  }
  kernels::Node* shut = &plan.nodes[std::size_t{kTileNodes} * block];
  std::copy_n(&plan.nodes[std::size_t{kTileNodes} * open], kTileNodes, shut);
  for (const FootLink& link : crossings) {
    if (link.link != kNone) {
      plan.links[link.link].is_in_network = true;
    } else {
      shut[link.node].links &= ~(1U << link.direction);
    }
  }
}

std::map<int, WayEnd> shut_network_openings(Plan& plan, const CoarseGraph& graph,
                                            const Assignment& assignment, int body, float radius) {
  const std::size_t tiles = plan.grid.tiles.size();
  const auto row = static_cast<int>(plan.body_tiles.size() / tiles);
  plan.body_tiles.resize((row + 1) * tiles);
  std::copy_n(&plan.body_tiles[body * tiles], tiles, &plan.body_tiles[row * tiles]);
  std::map<int, std::vector<int>> edges;  // by opening
  for (int edge = 0; edge < std::ssize(plan.opening_edges); ++edge) {
    kernels::OpeningEdge& line = plan.opening_edges[edge];
    line.is_in_network = line.exit == kNone && assignment.is_in_network[line.opening];
    if (line.is_in_network) edges[line.opening].push_back(edge);
  }
  mark_rides(plan);
  std::set<int> crossed;
  for (const CoarseGraph::Arc& arc : graph.arcs()) {
    if (assignment.governing(graph, arc.passes) != kNone) crossed.insert(graph.tile_of(arc.from));
  }

  std::map<int, WayEnd> ends;
  std::vector<FootLink> links;
  for (const int tile : crossed) {
    list_foot_links(plan, body, tile, links);
    std::erase_if(
        links, [&](const FootLink& it) { return assignment.governing(graph, it.passes) == kNone; });
    shut_links(plan, body, row, tile, links);
    for (const FootLink& link : links) {
      const int pass = assignment.governing(graph, link.passes);
      const Vec2 from = plan.point_of({tile, link.node});
      const Vec2 to = plan.point_of(link.to);
      const kernels::Edge& edge = edge_crossed(plan, edges[graph.passes()[pass].opening], from, to);
      WayEnd& end = ends[pass];
      end.seeds[{tile, link.node}] = flow_across(
          edge, from, radius, link.link != kNone ? kernels::kLinkUnit : kernels::kFlowUnit);
      const Vec2 middle = (edge.a + edge.b) * 0.5F - away_from(edge, from) * kAimBeyond;
      if (kernels::length(to - middle) >= end.off_middle) continue;
      end.off_middle = kernels::length(to - middle);
      end.before = {tile, link.node};
      end.beyond = link.to;
    }
  }
  add_whole_banks(graph.passes(), ends);
  add_landings(plan, graph, body, ends);
  return ends;
}

}  // namespace footfall::engine
