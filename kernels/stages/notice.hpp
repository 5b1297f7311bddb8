// The stages by which people learn of smoke and of closures, and turn to the field for what they
// then know.
#pragma once

#include "kernels/stages/air_samples.hpp"
#include "kernels/stages/choice.hpp"

namespace footfall::kernels {

// People look this far ahead (m), in strides that no bin's list of barriers is too short for.
inline constexpr float kSightRange = 30;
inline constexpr float kRayStride = 0.45F;
// They tell smoke after so many strides.
inline constexpr int kStridesPerSample = 2;
// Seeing smoke this thick ahead, they think of exits that they do not know (1/m).
inline constexpr float kDauntingExtinction = 0.3F;
// Of those in a row who know of smoke already, one in so many looks for the rest.
inline constexpr std::uint32_t kLookersApart = 16;
inline constexpr float kSameView = 2;  // m
// Those with goals of their own who see smoke ask for a route at every so many looks.
inline constexpr std::uint32_t kLooksPerRequest = 4;
// Someone who is held up hears of a closure from those who are this near (m).
inline constexpr float kEarshot = 1.5F;

template <typename Stage>
FOOTFALL_INLINE void ask_for_route(const Stage& stage, int slot, int field) {
  const std::uint32_t id = stage.people.id[slot];
  PathFollower& follower = stage.followers.followers[id];
  const Footing footing =
      footing_at(stage.ground, stage.ground.surfaces[surface_of(stage.people.tag[slot])],
                 stage.fields[field].body, {stage.people.x[slot], stage.people.y[slot]});
  // One who has no route yet asks anyway.
  if (footing.tile == kNone || (follower.flags & PathFollower::kHasAsked) != 0 ||
      stage.followers.routes[id].kind != OwnRoute::kPlanned ||
      follower.serial != stage.followers.routes[id].serial) {
    return;
  }
  follower.flags |= PathFollower::kHasAsked;
  stage.followers.requests[atomic_add(*stage.followers.request_count, 1)] = {
      id, field, footing.tile, index_in_tile(footing.cell), follower.stop};
}

// Returns whether their field is another now.
template <typename Stage>
FOOTFALL_INLINE bool turn_by_facts(const Stage& stage, int slot) {
  const std::uint32_t tag = stage.people.tag[slot];
  const int field = leg_of(stage.fixtures, stage.people.id[slot]).field;
  if (field == field_of(tag)) return false;
  stage.people.tag[slot] = make_tag(surface_of(tag), field);
  if (stage.fields[field].has_own_goals) ask_for_route(stage, slot, field);
  return true;
}

FOOTFALL_INLINE bool is_on_lattice(const Ground& ground, const Surface& surface, Vec2 point) {
  const Cell cell = cell_at(ground, surface, point);
  return cell.x >= 0 && cell.y >= 0 && cell.x < surface.tiles_x * kTileSide &&
         cell.y < surface.tiles_y * kTileSide;
}

// A quick look along the ray that takes no account of walls.
FOOTFALL_INLINE bool may_see_smoke(const Notice& stage, const Surface& surface, Vec2 eye,
                                   Vec2 way) {
  const float stride = 0.5F * kTileSide * stage.ground.cell;
  for (int strides = 0; static_cast<float>(strides - 1) * stride < kSightRange; ++strides) {
    const Vec2 point = eye + way * (static_cast<float>(strides) * stride);
    if (!is_on_lattice(stage.ground, surface, point)) return false;
    const int tile = tile_of(stage.ground, surface, cell_at(stage.ground, surface, point));
    if (tile != kNone && may_hold_smoke(stage.air, tile)) return true;
  }
  return false;
}

// What is seen of a place is taken to hold for all of its region. Regions that share a word take
// turns.
FOOTFALL_INLINE void note_sighting(const Notice& stage, int body, int tile, int node) {
  const auto region = static_cast<std::uint32_t>(nodes_of(stage.ground, body, tile)[node].region);
  if (region == kSolid) return;
  const std::uint32_t turn = mix_bits(region, stage.round / kLookersApart) | 1U << 16;
  atomic_max(
      stage.sightings[stage.smoke_slots[tile] * kSightingsPerTile + region % kSightingsPerTile],
      (turn & 0xFFFF0000U) | static_cast<std::uint32_t>(body) << 8 | region);
}

// The thickest smoke on the ray, as far as a wall. `is_aware` says whether they have seen any yet.
FOOTFALL_INLINE float look_along(const Notice& stage, int body, Place eye, Vec2 way,
                                 bool is_aware) {
  const Ground& ground = stage.ground;
  float thickest = 0;
  for (int strides = 0; static_cast<float>(strides) * kRayStride < kSightRange; ++strides) {
    const Surface& surface = ground.surfaces[eye.surface];
    const Cell cell = cell_at(ground, surface, eye.point);
    const int tile = tile_of(ground, surface, cell);
    if (tile == kNone) break;
    if (strides % kStridesPerSample == 0 && stage.smoke_slots[tile] != kNone) {
      if (thickest < kDauntingExtinction && may_hold_smoke(stage.air, tile)) {
        thickest = max(thickest, extinction_at(stage.air, tile, index_in_tile(cell), eye.point));
      }
      if (is_aware || thickest >= kVisibleExtinction) {
        note_sighting(stage, body, tile, index_in_tile(cell));
      }
    }
    const Vec2 next = eye.point + way * kRayStride;
    eye = {surface_after(ground, ground.bins[bin_of(ground, tile, cell)], eye.surface, body,
                         eye.point, next),
           next};
    if (eye.surface == kNone) break;
  }
  return thickest;
}

// Slots are in the order of position, so the one before mostly sees the same.
FOOTFALL_INLINE bool leaves_it_to_others(const Notice& stage, int slot) {
  if (slot == 0 || (slot + stage.round) % kLookersApart == 0) return false;
  const People& people = stage.people;
  const Vec2 offset{people.x[slot] - people.x[slot - 1], people.y[slot] - people.y[slot - 1]};
  return stage.keys[slot - 1] < absent_key(stage.grid) &&
         people.tag[slot - 1] == people.tag[slot] && dot(offset, offset) < kSameView * kSameView;
}

// Walkers look ahead, and those who stand look about them.
FOOTFALL_INLINE void look_for_smoke(const Notice& stage, int slot, std::uint32_t& facts) {
  const People& people = stage.people;
  const std::uint32_t id = people.id[slot];
  const Field& field = stage.fields[field_of(people.tag[slot])];
  const bool is_aware = (facts & kHasSeenSmoke) != 0;
  const bool may_ask = field.has_own_goals && (id + stage.round) % kLooksPerRequest == 0;
  if (is_aware && !may_ask && leaves_it_to_others(stage, slot)) return;

  Vec2 way{people.heading_x[slot], people.heading_y[slot]};
  if (people.start_step[slot] >= stage.step) {
    const std::uint32_t bits = mix(stage.fixtures, id, stage.round);
    way = {static_cast<float>(bits >> 16) - 32767.5F, static_cast<float>(bits & 0xFFFF) - 32767.5F};
  }
  way = unit_or(way, {1, 0});
  const Place eye{surface_of(people.tag[slot]), {people.x[slot], people.y[slot]}};
  if (!may_see_smoke(stage, stage.ground.surfaces[eye.surface], eye.point, way)) return;
  const float thickest = look_along(stage, field.body, eye, way, is_aware);
  if (thickest < kVisibleExtinction) return;
  facts |= kHasSeenSmoke | (thickest >= kDauntingExtinction ? kTriesAnyExit : 0);
  if (is_aware && may_ask) ask_for_route(stage, slot, field_of(people.tag[slot]));
}

// Those who can reach no exit that they know try the others, and then a refuge.
FOOTFALL_INLINE std::uint32_t with_last_resort(const Notice& stage, int slot, std::uint32_t facts) {
  const People& people = stage.people;
  const Trip& trip = stage.fixtures.trips[people.id[slot]];
  const auto field_with = [&](std::uint32_t known) -> const Field& {
    return stage.fields[leg_of(stage.fixtures, trip, known).field];
  };
  const std::uint32_t plain = facts & ~kSeeksRefuge;
  const Footing footing =
      footing_at(stage.ground, stage.ground.surfaces[surface_of(people.tag[slot])],
                 field_with(plain).body, {people.x[slot], people.y[slot]});
  if (footing.tile == kNone) return facts;
  const auto leads_on = [&](std::uint32_t known) {
    const std::uint32_t bit = field_with(known).first_demand + footing.region;
    return ((stage.can_leave[bit / 32] >> (bit % 32)) & 1) != 0;
  };
  if (leads_on(plain)) return plain;
  if (leads_on(plain | kTriesAnyExit)) return plain | kTriesAnyExit;
  return leads_on(plain | kSeeksRefuge) ? plain | kSeeksRefuge : plain;
}

// Those who have only seen smoke keep their way until they find another better.
FOOTFALL_INLINE void turn_and_keep_way(const Notice& stage, int slot) {
  const std::uint32_t id = stage.people.id[slot];
  const Way* way = way_of(stage.ways, id, field_of(stage.people.tag[slot]));
  if (!turn_by_facts(stage, slot) || way == nullptr) return;
  const std::uint32_t tag = stage.people.tag[slot];
  const Surface& surface = stage.ground.surfaces[surface_of(tag)];
  const int tile =
      tile_of(stage.ground, surface,
              cell_at(stage.ground, surface, {stage.people.x[slot], stage.people.y[slot]}));
  if (tile == kNone) return;
  const std::int32_t* range =
      stage.ways.first_option + std::int64_t{field_of(tag)} * stage.ground.tile_count + tile;
  for (int entry = range[0]; entry < range[1]; ++entry) {
    const Way& other = stage.ways.ways[stage.ways.options[entry]];
    if (other.queue == way->queue && other.opening == way->opening && other.stop == way->stop &&
        other.beyond == way->beyond && other.destination == way->destination &&
        other.end_tile == way->end_tile && other.end_node == way->end_node) {
      stage.ways.chosen[id] = (stage.ways.options[entry] + 1) | (stage.ways.chosen[id] & kIsDetour);
    }
  }
}

FOOTFALL_INLINE void run_item(const Notice& stage, int slot) {
  if (stage.keys[slot] == gone_key(stage.grid)) return;
  if (stage.phase == Notice::kTurn) return turn_and_keep_way(stage, slot);

  const Fixtures& fixtures = stage.fixtures;
  const std::uint32_t id = stage.people.id[slot];
  Situation& situation = fixtures.situations[id];
  if (situation.sheltered_at > 0 || has_fallen(fixtures, id)) {
    atomic_add(*stage.at_rest, 1);
    return;
  }
  // A closure that is over may pass its bit on to another.
  std::uint32_t facts = situation.facts & (fixtures.facts_in_use | ~kClosureFacts);
  if (stage.smoke_slots != nullptr && stage.keys[slot] != absent_key(stage.grid)) {
    look_for_smoke(stage, slot, facts);
  }
  situation.facts = stage.can_leave != nullptr ? with_last_resort(stage, slot, facts) : facts;
}

inline constexpr int kBinSide = 1 << kBinShift;

// Places near the middle of the bin come first.
FOOTFALL_INLINE int node_in_bin(int bin, int place) {
  const int x = (place + 1) % kBinSide;
  const int y = (place / kBinSide + 1) % kBinSide;
  return (bin / kBinsPerSide * kBinSide + y) * kTileSide + bin % kBinsPerSide * kBinSide + x;
}

// Calls visit(bin, node, extinction) for one node of the region in each bin that has any.
template <typename Visit>
FOOTFALL_INLINE void sample_region(const RecallSmoke& stage, int tile, const Node* nodes,
                                   int region, const Visit& visit) {
  for (int bin = 0; bin < kTileBins; ++bin) {
    int place = 0;
    while (place < kBinSide * kBinSide && nodes[node_in_bin(bin, place)].region != region) ++place;
    if (place == kBinSide * kBinSide) continue;
    const int node = node_in_bin(bin, place);
    visit(bin, node, extinction_at(stage.air, tile, node, node_point(stage.ground, tile, node)));
  }
}

// A change that is too small to alter a route is left out, since each has fields solved again.
FOOTFALL_INLINE bool recall_region(const RecallSmoke& stage, int tile, const Node* nodes,
                                   int region, float* known) {
  constexpr float kNotableShare = 0.3F;
  constexpr float kNotableJump = 3;
  float cost = 0;
  float change = 0;
  bool has_jump = false;
  sample_region(stage, tile, nodes, region, [&](int /*bin*/, int node, float extinction) {
    const float before = 1 + cost_of_smoke(stage.parameters, known[node]);
    const float now = 1 + cost_of_smoke(stage.parameters, extinction);
    cost += before;
    change += abs(now - before);
    has_jump = has_jump || now > kNotableJump * before;
  });
  if (change <= kNotableShare * cost && !has_jump) return false;
  sample_region(stage, tile, nodes, region, [&](int bin, int /*node*/, float extinction) {
    for (int place = 0; place < kBinSide * kBinSide; ++place) {
      const int node = node_in_bin(bin, place);
      if (nodes[node].region == region || nodes[node].region == kSolid) known[node] = extinction;
    }
  });
  return true;
}

FOOTFALL_INLINE void run_item(const RecallSmoke& stage, int slot) {
  const int tile = stage.tiles[slot];
  float* known = stage.known + std::int64_t{slot} * kTileNodes;
  bool has_changed = false;
  for (int word = slot * kSightingsPerTile; word < (slot + 1) * kSightingsPerTile; ++word) {
    const std::uint32_t sighting = stage.sightings[word];
    if (sighting == 0) continue;
    stage.sightings[word] = 0;
    const Node* nodes = nodes_of(stage.ground, static_cast<int>(sighting >> 8) & 0xFF, tile);
    has_changed |= recall_region(stage, tile, nodes, static_cast<int>(sighting & 0xFF), known);
  }
  if (!has_changed) return;
  // The mean over the smoke, not the tile, for the reason that CrowdedTiles::read_totals gives.
  float sum = 0;
  float nodes = 0;
  for (int node = 0; node < kTileNodes; ++node) {
    sum += cost_of_smoke(stage.parameters, known[node]);
    nodes += known[node] > 0 ? 1.0F : 0.0F;
  }
  stage.costs[slot] = sum / max(nodes, kTileNodes / 8.0F);
}

// From the point to the closure, which is zero within it.
FOOTFALL_INLINE float distance_to(const FindClosures& stage, const ClosurePlace& place,
                                  Vec2 point) {
  float least = kFar;
  bool is_inside = false;
  for (int index = place.first_edge; index < place.end_edge; ++index) {
    const Edge& edge = stage.edges[index];
    const Vec2 offset = offset_from(edge, point);
    least = min(least, dot(offset, offset));
    is_inside = is_inside != is_crossed_going_east(edge, point);
  }
  return is_inside ? 0 : sqrt(least);
}

// Without this, those who turn back would be locked against a queue that presses on.
FOOTFALL_INLINE void listen(const FindClosures& stage, int slot) {
  const People& people = stage.people;
  if (people.pace[slot] >= kQueueingPace) return;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  const Vec2 point{people.x[slot], people.y[slot]};
  const Bin& bin = bin_at(stage.ground, surface, point);
  const int body = stage.fields[field_of(people.tag[slot])].body;
  std::uint32_t heard = 0;
  for (int rise = -1; rise <= 1; ++rise) {
    const SlotRange near =
        slots_near(stage.grid, stage.sorted_keys, stage.row_start, surface, point, rise);
    for (int other = near.first; other < near.end; ++other) {
      const Vec2 there{people.x[other], people.y[other]};
      const std::uint32_t news = stage.fixtures.situations[people.id[other]].facts & ~heard;
      if ((news & kClosureFacts) != 0 && length(there - point) < kEarshot &&
          !is_barred(stage.ground, bin, body, point, there)) {
        heard |= news & kClosureFacts;
      }
    }
  }
  stage.fixtures.situations[people.id[slot]].heard = heard;
}

// A closure is a wall only to those who know of it, so everyone must learn before they can step
// into it. Those who are caught in it walk out first.
FOOTFALL_INLINE void run_item(const FindClosures& stage, int slot) {
  if (stage.sorted_keys[slot] >= absent_key(stage.grid)) return;
  if (stage.phase == FindClosures::kListen) return listen(stage, slot);

  const People& people = stage.people;
  Situation& situation = stage.fixtures.situations[people.id[slot]];
  const Vec2 point{people.x[slot], people.y[slot]};
  std::uint32_t found = situation.heard;
  std::uint32_t caught_in = 0;
  for (int index = 0; index < stage.place_count; ++index) {
    const ClosurePlace& place = stage.places[index];
    if (place.surface != surface_of(people.tag[slot]) || (situation.facts & place.fact) != 0 ||
        point.x < place.low.x || point.y < place.low.y || point.x > place.high.x ||
        point.y > place.high.y) {
      continue;
    }
    const float gap = distance_to(stage, place, point) - people.radius[slot];
    if (gap < stage.reach) found |= place.fact;
    if (gap < 0 && place.is_solid != 0) caught_in |= place.fact;
  }
  found &= ~caught_in & ~situation.facts;
  situation.heard = 0;
  if (found == 0) return;
  situation.facts |= found | kTriesAnyExit;
  turn_by_facts(stage, slot);
}

}  // namespace footfall::kernels
