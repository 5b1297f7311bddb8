// The lane type and the team for one Highway target. Included inside that target's namespace.

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag{}));

using kernels::abs;
using kernels::clamp;
using kernels::floor_to_int;
using kernels::max;
using kernels::min;
using kernels::sqrt;

struct Real {
  hn::Vec<Tag> lanes;

  FOOTFALL_LANES Real(hn::Vec<Tag> vector) : lanes(vector) {}
  FOOTFALL_LANES Real(std::same_as<float> auto value) : lanes(hn::Set(Tag{}, value)) {}
};

using Integers = hn::RebindToSigned<Tag>;

struct Whole {
  hn::Vec<Integers> lanes;

  FOOTFALL_LANES Whole(hn::Vec<Integers> vector) : lanes(vector) {}
  FOOTFALL_LANES Whole(std::same_as<int> auto value) : lanes(hn::Set(Integers{}, value)) {}
};

struct Cells {
  Whole x, y;
};

struct Vec {
  Real x, y;

  FOOTFALL_LANES Vec(Real east, Real north) : x(east), y(north) {}
  FOOTFALL_LANES explicit Vec(Vec2 same) : x(same.x), y(same.y) {}
};

template <typename T>
struct alignas(sizeof(float) * kLanes) Lanes : std::array<T, kLanes> {};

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
FOOTFALL_LANES Mask operator|(Mask a, Mask b) { return {hn::Or(a.lanes, b.lanes)}; }
FOOTFALL_LANES Mask operator!=(Mask a, Mask b) { return {hn::Xor(a.lanes, b.lanes)}; }
FOOTFALL_LANES Mask first_lanes(int count) { return {hn::FirstN(Tag{}, count)}; }
FOOTFALL_LANES Mask operator!(Mask a) { return {hn::Not(a.lanes)}; }
FOOTFALL_LANES bool any(Mask mask) { return !hn::AllFalse(Tag{}, mask.lanes); }

// A bit for each lane.
FOOTFALL_LANES unsigned lane_bits(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag{}, mask.lanes, bytes.data());
  return kLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

// The numbers of a mask's lanes, for a range-based loop.
struct EachLane {
  FOOTFALL_LANES explicit EachLane(Mask mask) : left(lane_bits(mask)) {}
  [[nodiscard]] FOOTFALL_LANES EachLane begin() const { return *this; }
  [[nodiscard]] static FOOTFALL_LANES int end() { return 0; }
  FOOTFALL_LANES bool operator!=(int /*end*/) const { return left != 0; }
  FOOTFALL_LANES void operator++() { left &= left - 1; }
  FOOTFALL_LANES int operator*() const { return std::countr_zero(left); }

  unsigned left;
};

FOOTFALL_LANES Whole operator+(Whole a, Whole b) { return hn::Add(a.lanes, b.lanes); }
FOOTFALL_LANES Whole operator-(Whole a, Whole b) { return hn::Sub(a.lanes, b.lanes); }
FOOTFALL_LANES Whole operator*(Whole a, Whole b) { return hn::Mul(a.lanes, b.lanes); }
FOOTFALL_LANES Whole operator&(Whole a, Whole b) { return hn::And(a.lanes, b.lanes); }
FOOTFALL_LANES Whole operator|(Whole a, Whole b) { return hn::Or(a.lanes, b.lanes); }
FOOTFALL_LANES Whole operator<<(Whole a, int bits) { return hn::ShiftLeftSame(a.lanes, bits); }
FOOTFALL_LANES Whole operator>>(Whole a, int bits) { return hn::ShiftRightSame(a.lanes, bits); }
FOOTFALL_LANES Mask operator<(Whole a, Whole b) {
  return {hn::RebindMask(Tag{}, hn::Lt(a.lanes, b.lanes))};
}
FOOTFALL_LANES Mask operator>(Whole a, Whole b) { return b < a; }
FOOTFALL_LANES Mask operator<=(Whole a, Whole b) { return !(b < a); }
FOOTFALL_LANES Mask operator==(Whole a, Whole b) {
  return {hn::RebindMask(Tag{}, hn::Eq(a.lanes, b.lanes))};
}
FOOTFALL_LANES Mask operator!=(Whole a, Whole b) { return !(a == b); }
FOOTFALL_LANES Whole wrapped_product(Whole a, std::uint32_t factor) {
  const hn::RebindToUnsigned<Tag> words;
  return hn::BitCast(Integers{}, hn::Mul(hn::BitCast(words, a.lanes), hn::Set(words, factor)));
}

FOOTFALL_LANES Whole select(Mask mask, Whole yes, Whole no) {
  return hn::IfThenElse(hn::RebindMask(Integers{}, mask.lanes), yes.lanes, no.lanes);
}
FOOTFALL_LANES Whole keep(Mask mask, Whole yes) {
  return hn::IfThenElseZero(hn::RebindMask(Integers{}, mask.lanes), yes.lanes);
}
FOOTFALL_LANES Real to_real(Whole a) { return hn::ConvertTo(Tag{}, a.lanes); }
FOOTFALL_LANES Whole truncated(Real a) { return hn::ConvertTo(Integers{}, a.lanes); }
FOOTFALL_LANES Whole floor_to_int(Real a) { return truncated(hn::Floor(a.lanes)); }
FOOTFALL_LANES Real real_from(Whole bits) { return hn::BitCast(Tag{}, bits.lanes); }
FOOTFALL_LANES Whole bits_in(Real a) { return hn::BitCast(Integers{}, a.lanes); }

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
template <typename Part, typename T>
FOOTFALL_LANES hn::Vec<Part> load_first(Part part, const T* from, int count) {
  if (count == kLanes) return hn::LoadU(part, from);
#if HWY_MEM_OPS_MIGHT_FAULT
  std::array<T, kLanes> padded{};
  for (int lane = 0; lane < kLanes; ++lane) padded[lane] = from[std::min(lane, count - 1)];
  return hn::LoadU(part, padded.data());
#else
  const auto first = hn::FirstN(part, count);
  return hn::IfThenElse(first, hn::MaskedLoad(first, part, from), hn::Set(part, from[count - 1]));
#endif
}

template <typename Part, typename T>
FOOTFALL_LANES void store_first(Part part, T* to, int count, hn::Vec<Part> value) {
  if (count == kLanes) return hn::StoreU(value, part, to);
#if HWY_MEM_OPS_MIGHT_FAULT
  std::array<T, kLanes> padded{};
  hn::StoreU(value, part, padded.data());
  for (int lane = 0; lane < kLanes; ++lane) {
    if (lane < count) to[lane] = padded[lane];
  }
#else
  hn::BlendedStore(value, hn::FirstN(part, count), part, to);
#endif
}

FOOTFALL_LANES Real load(const float* from, int count) { return load_first(Tag{}, from, count); }
FOOTFALL_LANES void store(float* to, int count, Real value) {
  store_first(Tag{}, to, count, value.lanes);
}

template <typename Word>
FOOTFALL_LANES Whole load_whole(const Word* from, int count) {
  return load_first(Integers{}, reinterpret_cast<const std::int32_t*>(from), count);
}
template <typename Word>
FOOTFALL_LANES void store_whole(Word* to, int count, Whole value) {
  store_first(Integers{}, reinterpret_cast<std::int32_t*>(to), count, value.lanes);
}

FOOTFALL_LANES Real load(const Lanes<float>& from) { return load(from.data()); }
FOOTFALL_LANES Whole load(const Lanes<std::int32_t>& from) {
  return load_whole(from.data(), kLanes);
}

FOOTFALL_LANES Lanes<std::int32_t> spill(Whole value) {
  Lanes<std::int32_t> lanes;
  store_whole(lanes.data(), kLanes, value);
  return lanes;
}

FOOTFALL_LANES int lane_of(Whole value, int lane) { return spill(value)[lane]; }
FOOTFALL_LANES float lane_of(Real value, int lane) {
  return std::bit_cast<float>(lane_of(bits_in(value), lane));
}
FOOTFALL_LANES Mask only_lane(int lane) { return load(kLaneNumbers) == static_cast<float>(lane); }

FOOTFALL_LANES Real pick(const float* table, Whole index) {
  return hn::GatherIndex(Tag{}, table, index.lanes);
}
FOOTFALL_LANES Whole pick(const std::int32_t* table, Whole index) {
  return hn::GatherIndex(Integers{}, table, index.lanes);
}

// One thread does a whole tile.
FOOTFALL_LANES int team_rank() { return 0; }
FOOTFALL_LANES int team_size() { return 1; }
FOOTFALL_LANES void team_sync() {}
FOOTFALL_LANES bool team_any(bool vote) { return vote; }
