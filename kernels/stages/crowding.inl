// The density potential. People feel for the delay a few steps ahead on either side, and bear
// towards the side that has less. So they go round a jam, and fill a queue from all sides.
// Included once for each lane type; see kernels/README.md.

// They feel so far along their route, and so far aside (m).
inline constexpr float kFeelAhead = 1.2F;
inline constexpr float kFeelAside = 0.8F;
// On a tile with no walls, each feels up to so many times as far, which opens up a wide jam.
inline constexpr float kFurthestFeel = 5;
// The tangent of their turn, between a jam on one side and free ground on the other.
inline constexpr float kSharpestVeer = 3;
// The turn is no sharper than this many times the jam that it saves them.
inline constexpr float kGainWeight = 2;
// The turn fades between these paces. Whoever has stopped faces their route, as the way out of a
// deadlock assumes.
inline constexpr float kFullVeerPace = 0.12F;
inline constexpr float kNoVeerPace = 0.02F;
// They ignore a smaller difference.
inline constexpr float kLeastVeer = 0.1F;

struct Feeler {
  Whole tile;
  Whole node;
  Real jam;  // from 0 on free ground to 1 where nobody moves
};

FOOTFALL_INLINE Feeler feel_at(const FindDesiredDirection& stage, const Surface& surface, Vec point,
                               Mask asked) {
  const Cells cell = cell_at(stage.ground, surface, point);
  const Whole tile = pick(stage.ground.tile_at, keep(asked, square_of(surface, cell)));
  asked = asked & (tile != kNone);
  const Whole slot = pick(stage.crowding.slots, keep(asked, tile));
  asked = asked & (slot != kNone);
  const Whole node = index_in_tile(cell);
  if (!any(asked)) return {tile, node, 0.0F};
  const Real delay = stage.parameters.congestion_weight *
                     pick(stage.crowding.delays, keep(asked, (slot << 2 * kTileShift) + node));
  return {tile, node, keep(asked, delay / (1.0F + delay))};
}

// Both points must be within sight of the bin.
FOOTFALL_INLINE Mask is_walled_off(const Ground& ground, const Bins& bin, Vec from, Vec to,
                                   Mask asked) {
  Mask is_off = first_lanes(0);
  for (Items items(ground, bin.walls, bin.joins, asked); items.next();) {
    is_off = is_off | (items.lanes & crosses(edge_of(ground.barriers, items), from, to));
  }
  return is_off;
}

// The way of the route is of about unit length, and its cost is to the goal. `is_open` is for a
// tile with no walls.
FOOTFALL_INLINE Vec veer_from_jam(const FindDesiredDirection& stage, Batch we,
                                  const Surface& surface, const Bins& bin, Mask is_open,
                                  const Guides& guides, Real rest, const Route& route, Mask asked) {
  const People& people = stage.people;
  const Vec way = route.way;
  const Vec reach =
      way * select(is_open, 1.0F + (kFurthestFeel - 1) * scatter(we.read_whole(people.id)), 1.0F);
  const Vec point = we.read(people.x, people.y);
  const Vec ahead = point + reach * kFeelAhead;
  const Vec aside = left_of(reach) * kFeelAside;
  const Feeler right = feel_at(stage, surface, ahead - aside, asked);
  const Feeler left = feel_at(stage, surface, ahead + aside, asked);
  const Real leftward = right.jam - left.jam;
  asked = asked & (abs(leftward) >= kLeastVeer);
  if (!any(asked)) return way;

  const Mask goes_left = leftward > 0.0F;
  const auto tiles = spill(select(goes_left, left.tile, right.tile));
  const auto nodes = spill(select(goes_left, left.node, right.node));
  Lanes<const Flow*> flows{};
  for (const int lane : EachLane(asked))
    flows[lane] = flow_at(guides, lane, tiles[lane], nodes[lane]);
  asked = asked & (flows_at(flows).a + rest <= route.cost);
  if (!any(asked)) return way;
  const Real side = select(goes_left, 1.0F, -1.0F);
  // The ground behind a door's jamb is free and nearer to the goal, but no way leads through it.
  asked = asked & !is_walled_off(stage.ground, bin, point, ahead + aside * side, asked);
  // Someone who only passes a jam has no reason to turn.
  const Real gain = kGainWeight * (feel_at(stage, surface, ahead, asked).jam -
                                   select(goes_left, left.jam, right.jam));
  const Real moving =
      clamp((we.read(people.pace) - kNoVeerPace) * (1 / (kFullVeerPace - kNoVeerPace)), 0.0F, 1.0F);
  const Real turn = kSharpestVeer * moving * clamp(gain, 0.0F, abs(leftward));
  return select(asked, unit_or(way + left_of(way) * (side * turn), way), way);
}
