// Measures ways within a leaf region, and samples those between its gateways.
#include "engine/planners/regions/crossings.hpp"

#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/mesh/sight.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine::regions {
namespace {

mesh::Channel channel_round_corners(const Division& division, Place from, Place to) {
  mesh::Way way;
  mesh::find_shortest(division.mesh, 0, {from.point, to.point, from.triangle, to.triangle}, way);
  return std::move(way.channel);
}

// Stratified samples. Few are enough, as gateways are narrow and a border has many.
constexpr int kDrawsPerGateway = 3;

// Between each two corners of a leaf.
std::vector<float> corner_distances(const Division& division, std::span<const int> corners) {
  const std::size_t count = corners.size();
  std::vector<float> table(count * count, kNoWay);
  mesh::VisibleVertices visible(division.mesh);
  for (std::size_t row = 0; row < count; ++row) {
    table[row * count + row] = 0;
    for (const int spoke : visible.from_vertex(corners[row])) {
      const int seen = division.mesh.tail(spoke);
      if (!division.mesh.is_corner(seen)) continue;
      const std::size_t column = std::ranges::lower_bound(corners, seen) - corners.begin();
      table[row * count + column] = table[column * count + row] =
          static_cast<float>(length(bend_at(division, seen) - bend_at(division, corners[row])));
    }
  }
  for (std::size_t via = 0; via < count; ++via) {
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t column = 0; column < count; ++column) {
        table[row * count + column] = std::min(
            table[row * count + column], table[row * count + via] + table[via * count + column]);
      }
    }
  }
  return table;
}

// A point on a gateway, which knows how far it is from any other place in the leaf.
class Sample {
 public:
  Sample(const Division& division, Place place, std::span<const float> between_corners)
      : viewpoint_(division, place) {
    const std::vector<std::int32_t>& corners = division.regions[viewpoint_.leaf()].corners;
    to_corners_.assign(corners.size(), kNoWay);
    for (std::size_t rank = 0; rank < corners.size(); ++rank) {
      float& least = to_corners_[rank];
      for (const auto [seen, distance] : viewpoint_.corners()) {
        least = std::min(least, distance + between_corners[seen * corners.size() + rank]);
      }
      // In a sliver, rounding may hide everything.
      if (least == kNoWay) {
        least = static_cast<float>(length(division.mesh.point(corners[rank]) - place.point));
      }
    }
  }

  [[nodiscard]] double to_corner(std::size_t rank) const { return to_corners_[rank]; }

  [[nodiscard]] double to(const Sample& other) const {
    const Point end = other.viewpoint_.place().point;
    if (other.viewpoint_.corners().empty() || viewpoint_.sees(end)) {
      return length(end - viewpoint_.place().point);
    }
    float least = kNoWay;
    for (const auto [seen, distance] : other.viewpoint_.corners()) {
      least = std::min(least, to_corners_[seen] + distance);
    }
    return least;
  }

 private:
  Viewpoint viewpoint_;
  std::vector<float> to_corners_;
};

struct GatewaySamples {
  std::vector<Sample> draws;
  std::vector<Sample> ends;  // where the extremes tend to lie, which no draw would hit
};

// Both of a gateway's leaves get the same points.
std::array<double, kDrawsPerGateway> draw_shares(int gateway, int set) {
  Random random(0, set, gateway, Purpose::kProbe);
  std::array<double, kDrawsPerGateway> shares{};
  for (int draw = 0; draw < kDrawsPerGateway; ++draw) {
    shares[draw] = (draw + random.uniform()) / kDrawsPerGateway;
  }
  return shares;
}

Statistics between(const GatewaySamples& first, const GatewaySamples& second) {
  Tally tally;
  for (const Sample& from : first.draws) {
    for (const Sample& to : second.draws) tally.add(from.to(to));
  }
  for (const Sample& from : first.ends) {
    for (const Sample& to : second.ends) tally.add_extreme(from.to(to));
  }
  return tally.result();
}

// With a second set of draws, or a third of the ways would have no length.
Statistics along_itself(const Division& division, int gateway) {
  const double width = length(division.gateways[gateway].line);
  Tally tally;
  for (const double from : draw_shares(gateway, 0)) {
    for (const double to : draw_shares(gateway, 1)) tally.add(std::abs(to - from) * width);
  }
  for (const double extreme : {0.0, width}) tally.add_extreme(extreme);
  return tally.result();
}

}  // namespace

Point bend_at(const Division& division, int corner) {
  const Point point = division.mesh.point(corner);
  if (division.radius <= 0) return point;
  const Point inward = division.mesh.inward(corner);
  return point - inward * (division.radius / length(inward));
}

Viewpoint::Viewpoint(const Division& division, Place place) : division_(&division), place_(place) {
  const std::vector<std::int32_t>& all = division.regions[leaf()].corners;
  if (all.empty()) return;
  mesh::VisibleVertices visible(division.mesh);
  for (const int spoke : visible.from_point(place.point, place.triangle)) {
    const int vertex = division.mesh.tail(spoke);
    if (!division.mesh.is_corner(vertex)) continue;
    corners_.push_back({static_cast<int>(std::ranges::lower_bound(all, vertex) - all.begin()),
                        static_cast<float>(length(bend_at(division, vertex) - place.point))});
  }
}

mesh::Channel channel_within(const Division& division, Place from, Place to) {
  mesh::Channel straight;
  if (division.mesh.walk(from.point, from.triangle, to.point, 0, &straight) != kNone)
    return straight;
  return channel_round_corners(division, from, to);
}

double length_within(const Division& division, Place from, Place to) {
  if (division.mesh.walk(from.point, from.triangle, to.point, 0) != kNone) {
    return length(to.point - from.point);
  }
  return mesh::rough_length(division.mesh, from.point, channel_round_corners(division, from, to),
                            to.point, division.radius);
}

Crossings sample_crossings(const Division& division, int leaf) {
  const Region& region = division.regions[leaf];
  const std::size_t count = region.gateways.size();
  if (count == 0) return {};
  const std::vector<float> between_corners = corner_distances(division, region.corners);
  std::vector<GatewaySamples> samples(count);
  for (std::size_t rank = 0; rank < count; ++rank) {
    const int gateway = region.gateways[rank];
    const auto sample_at = [&](double share) {
      return Sample(division, division.place_on(gateway, leaf, share), between_corners);
    };
    for (const double share : draw_shares(gateway, 0)) {
      samples[rank].draws.push_back(sample_at(share));
    }
    samples[rank].ends = {sample_at(0), sample_at(1)};
  }

  Crossings crossings{std::vector<Statistics>(count * count),
                      std::vector<Statistics>(region.corners.size() * count)};
  for (std::size_t to = 0; to < count; ++to) {
    crossings.from_gateways[to * count + to] = along_itself(division, region.gateways[to]);
    for (std::size_t from = 0; from < to; ++from) {
      crossings.from_gateways[from * count + to] = crossings.from_gateways[to * count + from] =
          between(samples[from], samples[to]);
    }
    for (std::size_t corner = 0; corner < region.corners.size(); ++corner) {
      Tally tally;
      for (const Sample& draw : samples[to].draws) tally.add(draw.to_corner(corner));
      for (const Sample& end : samples[to].ends) tally.add_extreme(end.to_corner(corner));
      crossings.from_corners[corner * count + to] = tally.result();
    }
  }
  return crossings;
}

Statistics approach(const Division& division, const Crossings& crossings, const Viewpoint& from,
                    int rank) {
  const Region& region = division.regions[from.leaf()];
  const int gateway = region.gateways[rank];
  if (from.corners().empty() || from.sees(division.place_on(gateway, from.leaf(), 0.5).point)) {
    const auto [a, b] = division.gateways[gateway].line;
    Tally tally;
    for (int draw = 0; draw < kDrawsPerGateway; ++draw) {
      tally.add(length(a + (b - a) * ((draw + 0.5) / kDrawsPerGateway) - from.place().point));
    }
    tally.add_extreme(distance({a, b}, from.place().point));
    for (const Point end : {a, b}) tally.add_extreme(length(end - from.place().point));
    return tally.result();
  }
  Statistics best{kNoWay};
  for (const auto [seen, distance] : from.corners()) {
    const Statistics& onward = crossings.from_corners[seen * region.gateways.size() + rank];
    if (distance + onward.mean < best.mean) best = Statistics::exactly(distance) + onward;
  }
  return best;
}

}  // namespace footfall::engine::regions
