#pragma once

#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "engine/scene/population/bodies.hpp"
#include "engine/scene/population/ground.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine {

// "Cover" is the share of the ground under bodies: 0.75 at 6 people per m2 of radius 0.2 m, and
// 0.91 at the very most. Up to this cover, bodies are readily pushed apart.
inline constexpr double kComfortableCover = 0.76;

inline double footprint(double radius) { return std::numbers::pi * radius * radius; }

// A scattered crowd while it is being placed.
struct Party {
  CrowdGround ground;
  std::uint64_t seed = 0;
  PlacedBodies::Index first = 0;  // its people's indices are consecutive
  PlacedBodies::Index count = 0;
  std::vector<double> running_share{};  // summed over the plots up to each one; ends at 1
  double joint_cover = 0;               // of its ground, by everyone who stands there

  [[nodiscard]] Random random(std::uint64_t member, Purpose purpose) const {
    return {seed, ground.crowd_index(), member, purpose};
  }
};

// Fills in `running_share` and `joint_cover`. Each party is spread evenly, except that it gives way
// where those before it, or the people in `fixed`, leave too little room.
void share_out_ground(std::span<Party> parties, const PlacedBodies& bodies,
                      std::span<const PlacedBodies::Index> fixed);

// Places the parties, in order, among the bodies already there. `crowds` counts the scene's crowds.
// Throws InputError where one does not fit.
void pack(std::span<const Party> parties, std::size_t crowds, PlacedBodies& bodies);

struct Spot {
  Point point;
  double crush = 0;
};

// The least crowded of a few random spots, in the plot that lies `along` the party's running share
// if that has any. Nothing where no spot at all was found.
std::optional<Spot> find_spot(const Party& party, const PlacedBodies& bodies, float radius,
                              double along, Random& random);

// Pushes people apart, starting from those in `crowded`, and returns any who still overlap when
// progress ends. `party_of_crowd` is null for the crowds that stay where they are.
std::vector<PlacedBodies::Index> relax(PlacedBodies& bodies,
                                       std::vector<PlacedBodies::Index> crowded,
                                       std::span<const Party* const> party_of_crowd);

// A triangular lattice whose first row runs along an edge.
struct Rows {
  Segment edge;
  double radius = 0;
  double spacing = 0;  // what it has over two radii is used for jitter
};

// The sites that the party may use and that nobody stands on.
std::vector<Point> free_sites(const Party& party, const PlacedBodies& bodies, const Rows& rows);

}  // namespace footfall::engine
