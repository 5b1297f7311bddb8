// Plane vectors, and the grouping of lanes.
// Included once for each lane type; see kernels/README.md.

FOOTFALL_INLINE Real clamp(Real a, Real low, Real high) { return min(max(a, low), high); }

// A number from 0 to 1 that is spread evenly over ids.
FOOTFALL_INLINE Real scatter(Whole id) {
  return to_real((wrapped_product(id, 2654435769U) >> 22) & 0x3FF) * (1.0F / 0x400);
}

FOOTFALL_INLINE int sum_of_lanes(Whole value) {
  const auto lanes = spill(value);
  int sum = 0;
  for (int lane = 0; lane < kLanes; ++lane) sum += lanes[lane];
  return sum;
}

FOOTFALL_INLINE Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
FOOTFALL_INLINE Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
FOOTFALL_INLINE Vec operator*(Vec a, Real factor) { return {a.x * factor, a.y * factor}; }
FOOTFALL_INLINE Real dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
FOOTFALL_INLINE Real cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
FOOTFALL_INLINE Vec left_of(Vec way) { return {-way.y, way.x}; }
FOOTFALL_INLINE Real length(Vec a) { return sqrt(dot(a, a)); }

FOOTFALL_INLINE Vec select(Mask mask, Vec yes, Vec no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
FOOTFALL_INLINE Vec keep(Mask mask, Vec yes) { return {keep(mask, yes.x), keep(mask, yes.y)}; }
FOOTFALL_INLINE Vec2 lane_of(Vec a, int lane) { return {lane_of(a.x, lane), lane_of(a.y, lane)}; }

FOOTFALL_INLINE Vec unit_or(Vec a, Vec fallback) {
  const Real size = length(a);
  return select(size > 1e-6F, a * (1.0F / max(size, 1e-6F)), fallback);
}

FOOTFALL_INLINE Vec at_most(Vec vector, Real size) {
  const Real own = length(vector);
  return any(own > size) ? select(own > size, vector * (size / own), vector) : vector;
}

// The people in `count` slots from `first` on, who are all on one surface. Spare lanes repeat the
// last of them.
struct Batch {
  int first;
  int count;

  [[nodiscard]] FOOTFALL_INLINE Mask lanes() const { return first_lanes(count); }
  [[nodiscard]] FOOTFALL_INLINE Real read(const float* column) const {
    return load(column + first, count);
  }
  [[nodiscard]] FOOTFALL_INLINE Vec read(const float* x, const float* y) const {
    return {read(x), read(y)};
  }
  template <typename Word>
  [[nodiscard]] FOOTFALL_INLINE Whole read_whole(const Word* column) const {
    return load_whole(column + first, count);
  }
  FOOTFALL_INLINE void write(float* column, Real value) const {
    store(column + first, count, value);
  }
  FOOTFALL_INLINE void write(float* x, float* y, Vec value) const {
    write(x, value.x);
    write(y, value.y);
  }
  template <typename Word>
  FOOTFALL_INLINE void write_whole(Word* column, Whole value) const {
    store_whole(column + first, count, value);
  }
};

// Goes through the distinct values in some lanes, so that work for a value is done once.
struct Groups {
  Whole values;
  Mask left;
  Mask lanes = left;  // that have the present value
  int value = 0;

  FOOTFALL_INLINE bool next() {
    if (!any(left)) return false;
    value = lane_of(values, *EachLane(left));
    lanes = left & (values == value);
    left = left & !lanes;
    return true;
  }
};
