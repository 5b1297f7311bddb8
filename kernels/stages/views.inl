// Reads each lane's own entry of one of the plan's tables, four words at a time. The compiler drops
// the loads whose words a caller does not use.
// Included once for each lane type; see kernels/README.md.

template <typename Entry>
FOOTFALL_INLINE Quad words_of(const Entry* table, const Lanes<std::int32_t>& index,
                              std::size_t offset) {
  return load_quads([&](int lane) {
    return reinterpret_cast<const float*>(table + static_cast<std::uint32_t>(index[lane])) +
           offset / sizeof(float);
  });
}

template <typename Entry>
FOOTFALL_INLINE Line edge_of(const Entry* table, const Items& items) {
  const Quad ends = words_of(table, items.item, offsetof(Entry, edge));
  return {{ends.a, ends.b}, {ends.c, ends.d}};
}

// A Barrier, as one body class meets it.
struct BarrierView {
  Line edge;
  Mask stops, is_wall, is_passage;
};

FOOTFALL_INLINE BarrierView barrier_of(const Ground& ground, const Items& items, Whole body) {
  static_assert(offsetof(Barrier, is_wall) == offsetof(Barrier, bodies) + 8 &&
                offsetof(Barrier, is_passage) == offsetof(Barrier, is_wall) + 1);
  const Quad words = words_of(ground.barriers, items.item, offsetof(Barrier, bodies));
  return {edge_of(ground.barriers, items), has_body(bits_in(words.a), bits_in(words.b), body),
          has_bit(words.c, 0), has_bit(words.c, 8)};
}

// An OpeningEdge, likewise.
struct OpeningView {
  Line edge;
  Mask is_for_body;
  Whole opening;
  Mask is_exit, is_flight;
  Whole merge;
  Real merge_reach;
  Mask is_in_network;
};

FOOTFALL_INLINE OpeningView opening_of(const Ground& ground, const Items& items, Whole body) {
  static_assert(offsetof(OpeningEdge, opening) == offsetof(OpeningEdge, bodies) + 8 &&
                offsetof(OpeningEdge, exit) == offsetof(OpeningEdge, opening) + 4 &&
                offsetof(OpeningEdge, merge) == offsetof(OpeningEdge, flight) + 4 &&
                offsetof(OpeningEdge, merge_reach) == offsetof(OpeningEdge, merge) + 4 &&
                offsetof(OpeningEdge, is_in_network) == offsetof(OpeningEdge, merge_reach) + 4);
  const Quad front = words_of(ground.opening_edges, items.item, offsetof(OpeningEdge, bodies));
  const Quad back = words_of(ground.opening_edges, items.item, offsetof(OpeningEdge, flight));
  return {edge_of(ground.opening_edges, items),
          has_body(bits_in(front.a), bits_in(front.b), body),
          bits_in(front.c),
          bits_in(front.d) != kNone,
          bits_in(back.a) != kNone,
          bits_in(back.b),
          back.c,
          has_bit(back.d, 0)};
}

// A BendCorner.
struct BendView {
  Vec corner, one_wall, other_wall, inside;
  Real room;
};

FOOTFALL_INLINE BendView bend_of(const Ground& ground, const Items& items) {
  static_assert(offsetof(BendCorner, room) == offsetof(BendCorner, corner) + 8 &&
                offsetof(BendCorner, other_wall) == offsetof(BendCorner, one_wall) + 8);
  const Quad front = words_of(ground.bends, items.item, offsetof(BendCorner, corner));
  const Quad walls = words_of(ground.bends, items.item, offsetof(BendCorner, one_wall));
  const Vec one{walls.a, walls.b};
  const Vec other{walls.c, walls.d};
  return {{front.a, front.b}, one, other, unit_or(one + other, {0.0F, 0.0F}), front.c};
}

// That of a MeasureEdge.
FOOTFALL_INLINE Whole gate_of(const Ground& ground, const Items& items) {
  return bits_in(words_of(ground.measure_edges, items.item, offsetof(MeasureEdge, gate) - 12).d);
}

// What Recall::last_opening holds for someone who has passed the opening from that side.
FOOTFALL_INLINE Whole passage_through(Whole opening, Mask is_from_left) {
  return opening + opening + 1 + keep(is_from_left, Whole(1));
}
