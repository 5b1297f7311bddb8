// The lane type that holds one person. With it, code that is written over lanes serves a CUDA
// thread and the host. cpu/lanes.inl has the same for a vector, and README.md lists them.

inline constexpr int kLanes = 1;
using Real = float;
using Whole = std::int32_t;
using Mask = bool;
using Vec = Vec2;

// A value for each lane, in memory.
template <typename T>
struct Lanes {
  T only;
  FOOTFALL_INLINE T& operator[](int /*lane*/) { return only; }
  FOOTFALL_INLINE const T& operator[](int /*lane*/) const { return only; }
};

// The numbers of a mask's lanes, for a range-based loop.
struct EachLane {
  FOOTFALL_INLINE explicit EachLane(Mask mask) : left(mask) {}
  [[nodiscard]] FOOTFALL_INLINE EachLane begin() const { return *this; }
  [[nodiscard]] FOOTFALL_INLINE static int end() { return 0; }
  FOOTFALL_INLINE bool operator!=(int /*end*/) const { return left; }
  FOOTFALL_INLINE void operator++() { left = false; }
  FOOTFALL_INLINE int operator*() const { return 0; }

  bool left;
};

FOOTFALL_INLINE bool any(Mask mask) { return mask; }
FOOTFALL_INLINE Mask first_lanes(int count) { return count > 0; }
FOOTFALL_INLINE Real select(Mask mask, Real yes, Real no) { return mask ? yes : no; }
FOOTFALL_INLINE Whole select(Mask mask, Whole yes, Whole no) { return mask ? yes : no; }
FOOTFALL_INLINE Real keep(Mask mask, Real yes) { return mask ? yes : 0.0F; }
FOOTFALL_INLINE Whole keep(Mask mask, Whole yes) { return mask ? yes : 0; }
FOOTFALL_INLINE Mask has_bit(Real a, int bit) { return ((bits_of(a) >> bit) & 1) != 0; }
FOOTFALL_INLINE Whole bits_in(Real a) { return static_cast<Whole>(bits_of(a)); }
FOOTFALL_INLINE Real real_from(Whole bits) {
  return float_from_bits(static_cast<std::uint32_t>(bits));
}
FOOTFALL_INLINE Real to_real(Whole a) { return static_cast<float>(a); }
FOOTFALL_INLINE Whole truncated(Real a) { return static_cast<Whole>(a); }
FOOTFALL_INLINE Whole wrapped_product(Whole a, std::uint32_t factor) {
  return static_cast<Whole>(static_cast<std::uint32_t>(a) * factor);
}

FOOTFALL_INLINE Real load(const float* from, int /*count*/ = 1) { return *from; }
template <typename Word>
FOOTFALL_INLINE Whole load_whole(const Word* from, int /*count*/) {
  return static_cast<Whole>(*from);
}
FOOTFALL_INLINE void store(float* to, Real value) { *to = value; }
FOOTFALL_INLINE void store(float* to, int /*count*/, Real value) { *to = value; }
template <typename Word>
FOOTFALL_INLINE void store_whole(Word* to, int /*count*/, Whole value) {
  *to = static_cast<Word>(value);
}

FOOTFALL_INLINE Real pick(const float* table, Whole index) { return table[index]; }
FOOTFALL_INLINE Whole pick(const std::int32_t* table, Whole index) { return table[index]; }

template <typename T>
FOOTFALL_INLINE Lanes<T> spill(T value) {
  return {value};
}
template <typename T>
FOOTFALL_INLINE T load(const Lanes<T>& lanes) {
  return lanes.only;
}
template <typename T>
FOOTFALL_INLINE T lane_of(T value, int /*lane*/) {
  return value;
}
FOOTFALL_INLINE Mask only_lane(int /*lane*/) { return true; }

// Four adjacent words for each lane.
struct Quad {
  Real a, b, c, d;
};

template <typename Place>
FOOTFALL_INLINE Quad load_quads(const Place& place_of_lane) {
  const float* words = place_of_lane(0);
  Quad quad{};
  std::memcpy(&quad, words, sizeof quad);
  return quad;
}
