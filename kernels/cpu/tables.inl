// Reads a bin and its items for each lane. stages/barriers.hpp has the same for one lane.
// Included inside a Highway target's namespace.

struct Line {
  Vec a, b;

  FOOTFALL_LANES Line(Vec from, Vec to) : a(from), b(to) {}
  FOOTFALL_LANES explicit Line(const Edge& same) : a(same.a), b(same.b) {}
};

struct Bins {
  Whole bends, barriers, walls, screens, joins, zones, openings, measures, end;
};

FOOTFALL_LANES Bins bins_at(const Ground& ground, Whole bin) {
  static_assert(sizeof(Bin) == 9 * sizeof(float) && std::endian::native == std::endian::little);
  // Most of a large plan shares the empty bins.
  if (!any(bin > kTileBins - 1)) return {0, 0, 0, 0, 0, 0, 0, 0, 0};
  const auto offsets = spill((bin << 3) + bin);
  const auto words_from = [&](int first) FOOTFALL_LANES_LAMBDA {
    const float* words = reinterpret_cast<const float*>(ground.bins) + first;
    return load_quads([&](int lane) { return words + static_cast<std::uint32_t>(offsets[lane]); });
  };
  const Quad front = words_from(0);
  const Quad middle = words_from(2);
  const Quad back = words_from(5);
  return {bits_in(front.a),  bits_in(front.b),  bits_in(front.c),
          bits_in(middle.b), bits_in(middle.c), bits_in(back.a),
          bits_in(back.b),   bits_in(back.c),   bits_in(back.d)};
}

FOOTFALL_LANES Mask has_body(Whole low, Whole high, Whole body) {
  return (Whole(hn::Shr(select(body < 32, low, high).lanes, (body & 31).lanes)) & 1) != 0;
}

// Each lane's own run of Ground::bin_items, an item of each at a time.
struct Items {
  FOOTFALL_LANES Items(const Ground& ground, Whole first, Whole last, Mask asked)
      : items(ground.bin_items), at(first), end(last), lanes(asked) {}

  FOOTFALL_LANES bool next() {
    lanes = lanes & (at < end);
    if (!any(lanes)) return false;
    const auto places = spill(keep(lanes, at));
    for (int lane = 0; lane < kLanes; ++lane) {
      item[lane] = items[static_cast<std::uint32_t>(places[lane])];
    }
    at = at + 1;
    return true;
  }

  const std::int32_t* items;
  Whole at;
  Whole end;
  Mask lanes;                // that have one
  Lanes<std::int32_t> item;  // zero in the other lanes
};

// A Flow for each lane. A null one has no route.
FOOTFALL_LANES Quad flows_at(const Lanes<const Flow*>& flows) {
  static constexpr Flow kNoFlow{kFar, 0, 0};
  return load_quads<2>([&](int lane) { return flows[lane] != nullptr ? flows[lane] : &kNoFlow; });
}
