// The lane type and the team for one Highway target. Included inside that target's namespace.

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag{}));

using kernels::abs;
using kernels::max;
using kernels::min;
using kernels::sqrt;

struct Real {
  hn::Vec<Tag> lanes;

  FOOTFALL_LANES Real(hn::Vec<Tag> vector) : lanes(vector) {}
  FOOTFALL_LANES Real(float value) : lanes(hn::Set(Tag{}, value)) {}
};

// A vector in memory.
using Row = std::array<float, kLanes>;

struct Mask {
  hn::Mask<Tag> lanes;
};

FOOTFALL_LANES Real operator+(Real a, Real b) { return hn::Add(a.lanes, b.lanes); }
FOOTFALL_LANES Real operator-(Real a, Real b) { return hn::Sub(a.lanes, b.lanes); }
FOOTFALL_LANES Real operator*(Real a, Real b) { return hn::Mul(a.lanes, b.lanes); }
FOOTFALL_LANES Real operator/(Real a, Real b) { return hn::Div(a.lanes, b.lanes); }
FOOTFALL_LANES Real operator-(Real a) { return hn::Neg(a.lanes); }
FOOTFALL_LANES Real min(Real a, Real b) { return hn::Min(a.lanes, b.lanes); }
FOOTFALL_LANES Real max(Real a, Real b) { return hn::Max(a.lanes, b.lanes); }
FOOTFALL_LANES Real abs(Real a) { return hn::Abs(a.lanes); }
FOOTFALL_LANES Real sqrt(Real a) { return hn::Sqrt(a.lanes); }

FOOTFALL_LANES Mask operator<(Real a, Real b) { return {hn::Lt(a.lanes, b.lanes)}; }
FOOTFALL_LANES Mask operator>(Real a, Real b) { return b < a; }
FOOTFALL_LANES Mask operator<=(Real a, Real b) { return {hn::Le(a.lanes, b.lanes)}; }
FOOTFALL_LANES Mask operator>=(Real a, Real b) { return b <= a; }
FOOTFALL_LANES Mask operator==(Real a, Real b) { return {hn::Eq(a.lanes, b.lanes)}; }
FOOTFALL_LANES Mask operator&(Mask a, Mask b) { return {hn::And(a.lanes, b.lanes)}; }
FOOTFALL_LANES Mask operator!(Mask a) { return {hn::Not(a.lanes)}; }
FOOTFALL_LANES bool any(Mask mask) { return !hn::AllFalse(Tag{}, mask.lanes); }

// A bit for each lane.
FOOTFALL_LANES unsigned lane_bits(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag{}, mask.lanes, bytes.data());
  return kLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

FOOTFALL_LANES void for_each_lane(unsigned bits, const auto& visit) {
  for (bits &= (1U << kLanes) - 1; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// Highway's own Iota and CompressStore build their tables on the stack at every call.
inline constexpr auto kLaneNumbers = [] {
  std::array<float, kLanes> numbers{};
  for (int lane = 0; lane < kLanes; ++lane) numbers[lane] = static_cast<float>(lane);
  return numbers;
}();

inline constexpr int kByteLanes = std::min(kLanes, 8);
template <int kFactor>
alignas(32) inline constexpr auto kLanesOfByte = [] {
  std::array<std::array<std::int32_t, kByteLanes>, 1 << kByteLanes> lanes{};
  for (int bits = 0; bits < std::ssize(lanes); ++bits) {
    for (int lane = 0, count = 0; lane < kByteLanes; ++lane) {
      if (((bits >> lane) & 1) != 0) lanes[bits][count++] = lane * kFactor;
    }
  }
  return lanes;
}();

// Appends `(first + lane) * kFactor` for each lane of the mask, and returns the new end. Up to a
// vector beyond that is overwritten, with `first * kFactor` or a later lane's number.
template <int kFactor>
FOOTFALL_LANES std::int32_t* list_lanes(Mask mask, int first, std::int32_t* end) {
  const hn::CappedTag<std::int32_t, kByteLanes> entries;
  for (int part = 0; part < kLanes; part += kByteLanes) {
    const unsigned bits = kLanes > 8 ? (lane_bits(mask) >> part) & 0xFF : lane_bits(mask);
    hn::StoreU(hn::Add(hn::Set(entries, (first + part) * kFactor),
                       hn::LoadU(entries, kLanesOfByte<kFactor>[bits].data())),
               entries, end);
    end += std::popcount(bits);
  }
  return end;
}

FOOTFALL_LANES Real select(Mask mask, Real yes, Real no) {
  return hn::IfThenElse(mask.lanes, yes.lanes, no.lanes);
}
FOOTFALL_LANES Real keep(Mask mask, Real yes) { return hn::IfThenElseZero(mask.lanes, yes.lanes); }

FOOTFALL_LANES Mask has_bit(Real a, int bit) {
  const hn::RebindToSigned<Tag> integers;
  return {hn::RebindMask(Tag{},
                         hn::TestBit(hn::BitCast(integers, a.lanes), hn::Set(integers, 1 << bit)))};
}

FOOTFALL_LANES Real load(const float* from) { return hn::LoadU(Tag{}, from); }
FOOTFALL_LANES void store(float* to, Real value) { hn::StoreU(value.lanes, Tag{}, to); }
FOOTFALL_LANES Real load(const Row& from) { return load(from.data()); }
FOOTFALL_LANES void store(Row& to, Real value) { store(to.data(), value); }

// Spare lanes repeat the last person: the slots beyond belong to another thread.
FOOTFALL_LANES Real load(const float* from, int count) {
  if (count == kLanes) return load(from);
  std::array<float, kLanes> padded{};
  for (int lane = 0; lane < kLanes; ++lane) padded[lane] = from[std::min(lane, count - 1)];
  return load(padded.data());
}

FOOTFALL_LANES Real load_byte(const std::uint32_t* from, int count, int byte) {
  const hn::RebindToUnsigned<Tag> words;
  std::array<std::uint32_t, kLanes> padded{};
  if (count < kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) padded[lane] = from[std::min(lane, count - 1)];
    from = padded.data();
  }
  const auto bytes =
      hn::And(hn::ShiftRightSame(hn::LoadU(words, from), 8 * byte), hn::Set(words, 0xFF));
  return hn::ConvertTo(Tag{}, hn::BitCast(hn::RebindToSigned<Tag>(), bytes));
}

FOOTFALL_LANES void store(float* to, int count, Real value) {
  if (count == kLanes) return store(to, value);
  std::array<float, kLanes> padded{};
  store(padded.data(), value);
  for (int lane = 0; lane < kLanes; ++lane) {
    if (lane < count) to[lane] = padded[lane];
  }
}

FOOTFALL_LANES void store_whole(std::uint32_t* to, int count, Real value) {
  const hn::RebindToUnsigned<Tag> words;
  const auto whole = hn::BitCast(words, hn::ConvertTo(hn::RebindToSigned<Tag>(), value.lanes));
  if (count == kLanes) return hn::StoreU(whole, words, to);
  std::array<std::uint32_t, kLanes> padded{};
  hn::StoreU(whole, words, padded.data());
  for (int lane = 0; lane < kLanes; ++lane) {
    if (lane < count) to[lane] = padded[lane];
  }
}

// One thread does a whole tile.
FOOTFALL_LANES int team_rank() { return 0; }
FOOTFALL_LANES int team_size() { return 1; }
FOOTFALL_LANES void team_sync() {}
FOOTFALL_LANES bool team_any(bool vote) { return vote; }
