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

// One thread does a whole tile.
FOOTFALL_LANES int team_rank() { return 0; }
FOOTFALL_LANES int team_size() { return 1; }
FOOTFALL_LANES void team_sync() {}
FOOTFALL_LANES bool team_any(bool vote) { return vote; }
