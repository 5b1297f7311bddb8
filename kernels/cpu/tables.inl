// Reads a bin or a barrier for each lane. stages/barriers.hpp has the same for one lane.
// Included inside a Highway target's namespace.

struct Line {
  Vec a, b;

  FOOTFALL_LANES Line(Vec from, Vec to) : a(from), b(to) {}
  FOOTFALL_LANES explicit Line(const Edge& same) : a(same.a), b(same.b) {}
};

struct BarrierView {
  Line edge;
  Mask stops, is_wall, is_passage;
};

using Offset = Whole;

struct Bins {
  Offset bends, barriers, screens, joins, zones, openings, measures, end;
};

// Four words of each lane's entry, from word `first` on.
template <typename T>
FOOTFALL_LANES Quad words_of(const T* table, const Lanes<std::int32_t>& offsets, int first) {
  const float* words = reinterpret_cast<const float*>(table) + first;
  return load_quads([&](int lane) { return words + static_cast<std::uint32_t>(offsets[lane]); });
}

FOOTFALL_LANES Bins bins_at(const Ground& ground, Whole bin) {
  static_assert(sizeof(Bin) == 8 * sizeof(float));
  // Most of a large plan shares the empty bins.
  if (!any(bin > kTileBins - 1)) return {0, 0, 0, 0, 0, 0, 0, 0};
  const auto offsets = spill(bin << 3);
  const Quad front = words_of(ground.bins, offsets, 0);
  const Quad back = words_of(ground.bins, offsets, 4);
  return {bits_in(front.a), bits_in(front.b), bits_in(front.c), bits_in(front.d),
          bits_in(back.a),  bits_in(back.b),  bits_in(back.c),  bits_in(back.d)};
}

FOOTFALL_LANES Mask has_body(Whole low, Whole high, Whole body) {
  return (Whole(hn::Shr(select(body < 32, low, high).lanes, (body & 31).lanes)) & 1) != 0;
}

FOOTFALL_LANES Mask has_body(std::uint64_t bodies, Whole body) {
  return has_body(static_cast<int>(bodies), static_cast<int>(bodies >> 32), body);
}

FOOTFALL_LANES Line edge_at(const Ground& ground, Whole barrier) {
  static_assert(sizeof(Barrier) == 8 * sizeof(float) && offsetof(Barrier, edge) == 0);
  const Quad ends = words_of(ground.barriers, spill(barrier << 3), 0);
  return {{ends.a, ends.b}, {ends.c, ends.d}};
}

FOOTFALL_LANES BarrierView barrier_at(const Ground& ground, Whole index, Whole body) {
  static_assert(std::endian::native == std::endian::little && offsetof(Barrier, bodies) == 16 &&
                offsetof(Barrier, is_wall) == 24 && offsetof(Barrier, is_passage) == 25);
  const Quad back = words_of(ground.barriers, spill(index << 3), 4);
  return {edge_at(ground, index), has_body(bits_in(back.a), bits_in(back.b), body),
          has_bit(back.c, 0), has_bit(back.c, 8)};
}

// Each lane's own run of Ground::bin_items, an item of each at a time.
struct Items {
  FOOTFALL_LANES Items(const Ground& ground, Whole first, Whole last, Mask asked)
      : items(ground.bin_items), at(first), end(last), lanes(asked) {}

  FOOTFALL_LANES bool next() {
    lanes = lanes & (at < end);
    if (!any(lanes)) return false;
    item = keep(lanes, pick(items, keep(lanes, at)));
    at = at + 1;
    return true;
  }

  const std::int32_t* items;
  Whole at;
  Whole end;
  Whole item = 0;  // zero in the other lanes
  Mask lanes;      // that have one
};
