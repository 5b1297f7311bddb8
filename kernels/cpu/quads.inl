// Turning four vectors into four adjacent floats for each lane, and back. That is several times
// quicker than the processor's own gathers. Included inside a Highway target's namespace.

struct Quad {
  Real a, b, c, d;
};

#if HWY_TARGET == HWY_SCALAR

FOOTFALL_LANES void store_quads(float* to, int /*stride*/, const Quad& quad) {
  store(to, quad.a);
  store(to + 1, quad.b);
  store(to + 2, quad.c);
  store(to + 3, quad.d);
}

template <int kWords = 4, typename Place>
FOOTFALL_LANES Quad load_quads(const Place& place_of_lane) {
  std::array<float, 4> words{};
  std::memcpy(words.data(), place_of_lane(0), kWords * sizeof(float));
  return {words[0], words[1], words[2], words[3]};
}

#else

// Within each block of four lanes.
FOOTFALL_LANES Quad transposed(const Quad& quad) {
  const Tag tag;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(tag, quad.a.lanes, quad.b.lanes));
  const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(tag, quad.a.lanes, quad.b.lanes));
  const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(tag, quad.c.lanes, quad.d.lanes));
  const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(tag, quad.c.lanes, quad.d.lanes));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, ab_low, cd_low)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_low, cd_low)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, ab_high, cd_high)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_high, cd_high))};
}

template <typename Part>
FOOTFALL_LANES void store_blocks(Part part, hn::Vec<Part> blocks, float* to, int block_stride) {
  constexpr int kBlocks = static_cast<int>(hn::MaxLanes(Part{})) / 4;
  if constexpr (kBlocks == 1) {
    hn::StoreU(blocks, part, to);
  } else {
    const hn::Half<Part> half;
    store_blocks(half, hn::LowerHalf(half, blocks), to, block_stride);
    store_blocks(half, hn::UpperHalf(half, blocks), to + std::ptrdiff_t{kBlocks / 2} * block_stride,
                 block_stride);
  }
}

// The quads of every fourth lane from `lane` on.
template <int kWords, typename Part, typename Place>
FOOTFALL_LANES hn::Vec<Part> load_blocks(Part part, const Place& place_of_lane, int lane) {
  constexpr int kPartLanes = static_cast<int>(hn::MaxLanes(Part{}));
  if constexpr (kPartLanes == 4) {
    const auto* from = reinterpret_cast<const float*>(place_of_lane(lane));
    if constexpr (kWords == 4) {
      return hn::LoadU(part, from);
    } else {
      return hn::ZeroExtendVector(part, hn::LoadU(hn::Half<Part>{}, from));
    }
  } else {
    const hn::Half<Part> half;
    return hn::Combine(part, load_blocks<kWords>(half, place_of_lane, lane + kPartLanes / 2),
                       load_blocks<kWords>(half, place_of_lane, lane));
  }
}

// Each lane's four go `stride` floats after those of the lane before.
FOOTFALL_LANES void store_quads(float* to, int stride, const Quad& quad) {
  const Quad turned = transposed(quad);
  store_blocks(Tag{}, turned.a.lanes, to, 4 * stride);
  store_blocks(Tag{}, turned.b.lanes, to + stride, 4 * stride);
  store_blocks(Tag{}, turned.c.lanes, to + std::ptrdiff_t{2} * stride, 4 * stride);
  store_blocks(Tag{}, turned.d.lanes, to + std::ptrdiff_t{3} * stride, 4 * stride);
}

// With `kWords = 2`, no more than two floats are read from each place.
template <int kWords = 4, typename Place>
FOOTFALL_LANES Quad load_quads(const Place& place_of_lane) {
  return transposed(
      {load_blocks<kWords>(Tag{}, place_of_lane, 0), load_blocks<kWords>(Tag{}, place_of_lane, 1),
       load_blocks<kWords>(Tag{}, place_of_lane, 2), load_blocks<kWords>(Tag{}, place_of_lane, 3)});
}

#endif
