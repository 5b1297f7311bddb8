// How much of the ground within a person's density kernel lies behind walls.
// Included once for each lane type; see kernels/README.md.

// Each of the three readings takes one byte, in these units, to keep a person's memory small.
inline constexpr float kShareUnit = 1.0F / 255;
inline constexpr float kSideUnit = 0.004F;  // m, counted from kNoSide
inline constexpr float kNoSide = 128;
inline constexpr float kWidthUnit = 0.01F;  // m
inline constexpr float kWidestWay = 255 * kWidthUnit;

FOOTFALL_INLINE Whole rounded_byte(Real units) {
  return truncated(clamp(units, 0.0F, 255.0F) + 0.5F);
}

// The share of the kernel behind walls, that times its offset to the left of the route, and the
// width between the walls to the left and right.
FOOTFALL_INLINE Whole pack_enclosure(Real behind_walls, Real to_left, Real way_width) {
  return rounded_byte(behind_walls * (1 / kShareUnit)) |
         rounded_byte(to_left * (1 / kSideUnit) + kNoSide) << 8 |
         rounded_byte(way_width * (1 / kWidthUnit)) << 16;
}

// atan(opposite / adjacent) to 0.003, for adjacent > 0.
FOOTFALL_INLINE Real angle_of(Real opposite, Real adjacent) {
  const Real both = 0.596F * adjacent * abs(opposite);
  const Real size = (0.5F * kPi) * (opposite * opposite + both) /
                    (opposite * opposite + 2.0F * both + adjacent * adjacent);
  return select(opposite < 0.0F, -size, size);
}

// The density kernel holds (1 - r^2)^3 of its weight beyond r, in units of its radius. This is that
// share integrated over the angle, along a wall `away` from the centre, from its foot to `along`.
FOOTFALL_INLINE Real hidden_up_to(Real along, Real away) {
  const Real a = away * away;
  const Real s = along * along;
  return angle_of(along, away) +
         away * along * ((3.0F - a) * a - 3.0F + s * (1.0F - (2.0F / 3) * a - 0.2F * s));
}

// What one edge hides of the kernel round a point on its left.
struct Shadow {
  Real share = 0.0F;
  Vec centre{0.0F, 0.0F};  // of the shadow, roughly, from the point
};

FOOTFALL_INLINE Shadow shadow_of(const Line& edge, Vec point, float radius,
                                 Mask asked = first_lanes(kLanes)) {
  const Vec along = edge.b - edge.a;
  const Vec start = edge.a - point;
  const Real area = cross(start, along);
  asked = asked & (area > 1e-6F) & (area * area < dot(along, along) * (radius * radius));
  if (!any(asked)) return {};
  const Real scale = 1.0F / (length(along) * radius);
  const Real away = area * scale;
  const Real half_chord = sqrt(max(1.0F - away * away, 0.0F));
  const Real from = max(dot(start, along) * scale, -half_chord);
  const Real to = min(dot(edge.b - point, along) * scale, half_chord);
  asked = asked & (from < to);
  if (kLanes == 1 && !any(asked)) return {};
  const Vec sideways = along * (0.5F * (from + to) * scale * radius * radius);
  const Vec outwards = Vec{along.y, -along.x} * (scale * radius * radius);
  return {keep(asked, (hidden_up_to(to, away) - hidden_up_to(from, away)) * (0.5F / kPi)),
          keep(asked, sideways + outwards * (0.3F + 0.7F * away))};
}

// For someone whose route leads along `way`.
FOOTFALL_INLINE Whole read_enclosure(const FindDesiredDirection& stage, const Bins& bin, Vec point,
                                     Vec way, Mask asked) {
  Real behind_walls = 0.0F;
  Vec side{0.0F, 0.0F};
  const Vec left = left_of(way);
  Real to_left = kWidestWay;
  Real to_right = kWidestWay;
  for (Items items(stage.ground, bin.walls, bin.joins, asked); items.next();) {
    const Line wall = edge_of(stage.ground.barriers, items);
    const Shadow shadow = shadow_of(wall, point, stage.parameters.density_radius, items.lanes);
    behind_walls = behind_walls + shadow.share;
    side = side + shadow.centre * shadow.share;
    const Real from_a = cross(left, wall.a - point);
    const Real from_b = cross(left, wall.b - point);
    const Mask is_abreast = (!(shadow.share == 0.0F)) & ((from_a > 0.0F) != (from_b > 0.0F));
    if (kLanes == 1 && !any(is_abreast)) continue;
    const Real across = cross(wall.a - point, wall.b - wall.a) / (from_b - from_a);
    to_left = select(is_abreast & (across > 0.0F), min(to_left, across), to_left);
    to_right = select(is_abreast & (across < 0.0F), min(to_right, -across), to_right);
  }
  return pack_enclosure(behind_walls, dot(left, side), to_left + to_right);
}
