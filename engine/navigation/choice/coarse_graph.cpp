// Splits the tiles into zones and joins those with arcs.
#include "engine/navigation/choice/coarse_graph.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/base/disjoint_sets.hpp"
#include "kernels/paths/tile_walk.hpp"

namespace footfall::engine {
namespace {

constexpr int kSquareSide = 8;

int square_of(int node) {
  return node / kTileSide / kSquareSide * kTileSide + node % kTileSide / kSquareSide;
}

}  // namespace

int CoarseGraph::zone_at(NodeRef at) const {
  const int rank = ranks_[at.tile][at.node];
  return rank == kNone ? kNone : first_zone_[at.tile] + rank;
}

std::vector<CoarseGraph::Zone> CoarseGraph::split_into_zones(const Plan& plan, int body, int tile,
                                                             std::span<const FootLink> links) {
  DisjointSets sets(kTileNodes);
  for (const FootLink& link : links) {
    if (link.direction != kNone && link.direction < kernels::kWest && link.to.tile == tile &&
        link.passes[0] == kNone && square_of(link.node) == square_of(link.to.node)) {
      sets.join(link.node, link.to.node);
    }
  }
  const std::vector<std::int32_t> firsts = std::move(sets).names();
  const kernels::Node* nodes = nodes_of(plan.host_ground(), body, tile);
  std::vector<std::int16_t>& ranks = ranks_[tile];
  ranks.assign(kTileNodes, kNone);
  std::vector<Zone> zones;
  std::vector<float> sizes;
  for (int node = 0; node < kTileNodes; ++node) {
    if (nodes[node].region == kernels::kSolid) continue;
    std::int16_t& rank = ranks[firsts[node]];
    if (rank == kNone) {
      rank = static_cast<std::int16_t>(zones.size());
      zones.push_back({tile, plan.grid.tiles[tile].surface, {0, 0}, 0});
      sizes.push_back(0);
    }
    ranks[node] = rank;
    Zone& zone = zones[rank];
    const float share = 1 / ++sizes[rank];
    zone.middle = zone.middle + (plan.point_of({tile, node}) - zone.middle) * share;
    zone.slowness += (1 / plan.terrain_speed[nodes[node].terrain] - zone.slowness) * share;
  }
  return zones;
}

CoarseGraph::Arc CoarseGraph::arc_along(int from, int to, const FootLink& link) const {
  const float length = kernels::length(zones_[to].middle - zones_[from].middle);
  const float cost = 0.01F + length * 0.5F * (zones_[from].slowness + zones_[to].slowness);
  return {from,
          to,
          cost,
          link.passes,
          static_cast<std::int16_t>(link.node),
          static_cast<std::int16_t>(link.to.node),
          link.link != kNone};
}

CoarseGraph::CoarseGraph(const Scene& scene, const Plan& plan, const Bodies& bodies, int body)
    : passes_(list_passes(scene, plan, bodies, body)), ranks_(plan.grid.tiles.size()) {
  const auto tiles = static_cast<int>(ranks_.size());
  std::vector<std::vector<Zone>> zones(tiles);
  std::vector<std::vector<FootLink>> borders(tiles);
  tbb::enumerable_thread_specific<std::vector<FootLink>> scratch;
  tbb::parallel_for(0, tiles, [&](int tile) {
    std::vector<FootLink>& links = scratch.local();
    list_foot_links(plan, body, tile, links);
    zones[tile] = split_into_zones(plan, body, tile, links);
    // One link stands for all between two zones: that nearest to the middle of its own.
    const std::vector<std::int16_t>& ranks = ranks_[tile];
    std::erase_if(links, [&](const FootLink& it) {
      return it.to.tile == tile && ranks[it.node] == ranks[it.to.node];
    });
    const kernels::Node* nodes = nodes_of(plan.host_ground(), body, tile);
    std::array<float, kTileNodes> off_middle{};
    for (const FootLink& link : links) {
      off_middle[link.node] =
          kernels::length(plan.point_of({tile, link.node}) - zones[tile][ranks[link.node]].middle) +
          (nodes[link.node].squeeze >= kernels::kSqueezed ? 10.0F : 0);
    }
    std::ranges::stable_sort(links, {}, [&](const FootLink& it) { return off_middle[it.node]; });
    std::vector<std::vector<std::pair<int, PassList>>> joined(zones[tile].size());
    for (const FootLink& link : links) {
      if (link.to.tile == tile) {
        auto& known = joined[ranks[link.node]];
        const std::pair<int, PassList> entry(ranks[link.to.node], link.passes);
        if (std::ranges::find(known, entry) != known.end()) continue;
        known.push_back(entry);
      }
      borders[tile].push_back(link);
    }
  });
  for (const std::vector<Zone>& own : zones) {
    first_zone_.push_back(size());
    zones_.insert(zones_.end(), own.begin(), own.end());
  }
  first_zone_.push_back(size());

  const auto key = [](const Arc& arc) { return std::tuple(arc.from, arc.to, arc.passes); };
  std::vector<std::vector<Arc>> found(tiles);
  tbb::parallel_for(0, tiles, [&](int tile) {
    std::vector<Arc>& arcs = found[tile];
    for (const FootLink& link : std::exchange(borders[tile], {})) {
      const int to = zone_at(link.to);
      if (to != kNone) arcs.push_back(arc_along(zone_at({tile, link.node}), to, link));
    }
    std::ranges::stable_sort(arcs, {}, key);
    const auto is_same = [&](const Arc& a, const Arc& b) { return key(a) == key(b); };
    arcs = {arcs.begin(), std::unique(arcs.begin(), arcs.end(), is_same)};
  });
  std::vector<Arc>& rides = found.emplace_back();
  for (int pass = 0; pass < std::ssize(passes_); ++pass) {
    if (passes_[pass].stop == kNone) continue;
    const NodeRef from = plan.hub_node(body, passes_[pass].stop);
    const NodeRef to = plan.hub_node(body, passes_[pass].to_stop);
    rides.push_back({zone_at(from),
                     zone_at(to),
                     passes_[pass].ride,
                     {pass, kNone, kNone},
                     static_cast<std::int16_t>(from.node),
                     static_cast<std::int16_t>(to.node),
                     true});
  }

  first_arc_.assign(zones_.size() + 1, 0);
  for (const std::vector<Arc>& arcs : found) {
    for (const Arc& arc : arcs) ++first_arc_[arc.to + 1];
  }
  std::partial_sum(first_arc_.begin(), first_arc_.end(), first_arc_.begin());
  arcs_.resize(first_arc_.back());
  std::vector<std::int32_t> next = first_arc_;
  for (const std::vector<Arc>& arcs : found) {
    for (const Arc& arc : arcs) arcs_[next[arc.to]++] = arc;
  }
}

}  // namespace footfall::engine
