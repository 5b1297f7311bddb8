// The air at a point, and the rates at which it overcomes people.
#pragma once

#include "kernels/air.hpp"

namespace footfall::kernels {

// Within 2e-7 of the true value, for arguments from -80 to 80.
FOOTFALL_INLINE float exponential(float x) {
  const int whole = floor_to_int(x * 1.44269504F + 0.5F);
  const auto doublings = static_cast<float>(whole);
  const float rest = (x - doublings * 0.693359375F) + doublings * 2.12194440e-4F;
  float sum = 1;
  for (int term = 6; term > 0; --term) sum = 1 + sum * rest * (1 / static_cast<float>(term));
  return sum * float_from_bits(static_cast<std::uint32_t>(whole + 127) << 23);
}

// Of a number above 1e-30.
FOOTFALL_INLINE float logarithm(float x) {
  const int whole = static_cast<int>(bits_of(x * 1.41421356F) >> 23) - 127;
  const float rest = x * float_from_bits(static_cast<std::uint32_t>(127 - whole) << 23);
  const float ratio = (rest - 1) / (rest + 1);
  const float square = ratio * ratio;
  return static_cast<float>(whole) * 0.693147181F +
         2 * ratio * (1 + square * (1.0F / 3 + square * (0.2F + square * (1.0F / 7))));
}

struct AxisPlace {
  int cell;
  float part;
};

// For a coordinate that is within the axis.
FOOTFALL_INLINE AxisPlace place_on(const Air& air, const Axis& axis, float at) {
  if (axis.first_node == kNone) {
    const float cells = (at - axis.low) * axis.cells_per_metre;
    const int cell = static_cast<int>(min(cells, static_cast<float>(axis.cells - 1)));
    return {cell, cells - static_cast<float>(cell)};
  }
  const float* nodes = air.stretched_nodes + axis.first_node;
  int cell = 0;
  for (int end = axis.cells; end - cell > 1;) {
    const int middle = (cell + end) / 2;
    (nodes[middle] <= at ? cell : end) = middle;
  }
  return {cell, (at - nodes[cell]) / max(nodes[cell + 1] - nodes[cell], 1e-6F)};
}

FOOTFALL_INLINE bool covers(const SlicePlane& plane, Vec2 point) {
  return point.x >= plane.x.low && point.x <= plane.x.high && point.y >= plane.y.low &&
         point.y <= plane.y.high;
}

// Linear in time, and in space between nodes. Cells are not blended, as a wall may part them.
FOOTFALL_INLINE float value_in(const Air& air, const SlicePlane& plane, Vec2 point) {
  const AxisPlace x = place_on(air, plane.x, point.x);
  const AxisPlace y = place_on(air, plane.y, point.y);
  const int row = plane.x.cells + 1;
  const int first = plane.first_value + y.cell * row + x.cell;
  const auto now = [&](int offset) {
    return air.before[first + offset] +
           air.blend * (air.after[first + offset] - air.before[first + offset]);
  };
  if (plane.is_in_cells != 0) return now(row + 1);
  const float lower = now(0) + x.part * (now(1) - now(0));
  const float upper = now(row) + x.part * (now(row + 1) - now(row));
  return lower + y.part * (upper - lower);
}

// Calls visit(quantity, value) once for each fire that gives a quantity from `first` to `last`.
template <typename Visit>
FOOTFALL_INLINE void sample_fires(const Air& air, int tile, Vec2 point, Quantity first,
                                  Quantity last, const Visit& visit) {
  if (air.first_plane == nullptr) return;
  const SlicePlane* found = nullptr;
  for (int entry = air.first_plane[tile]; entry < air.first_plane[tile + 1]; ++entry) {
    const SlicePlane& plane = air.planes[air.tile_planes[entry]];
    if (plane.quantity > last) return;
    if (plane.quantity < first || !covers(plane, point) ||
        (found != nullptr && found->quantity == plane.quantity && found->fire == plane.fire)) {
      continue;
    }
    found = &plane;
    visit(plane.quantity, value_in(air, plane, point));
  }
}

// Zero before the first point, linear between them, and constant after the last.
FOOTFALL_INLINE float extinction_of_course(const Vec2* first, const Vec2* end, float time) {
  if (time < first->x) return 0;
  for (const Vec2* later = end; later - first > 1;) {
    const Vec2* middle = first + (later - first) / 2;
    (middle->x <= time ? first : later) = middle;
  }
  if (first + 1 == end) return first->y;
  return first->y + (first[1].y - first->y) * (time - first->x) / (first[1].x - first->x);
}

// Calls visit(patch, extinction) for each hazard's smoke that has come to a node.
template <typename Visit>
FOOTFALL_INLINE void sample_hazards(const Air& air, int tile, int node, const Visit& visit) {
  if (air.first_patch == nullptr) return;
  for (int index = air.first_patch[tile]; index < air.first_patch[tile + 1]; ++index) {
    const SmokePatch& patch = air.patches[index];
    const SmokeLag lag = air.lags[std::int64_t{patch.first_lag} * kTileNodes + node];
    if (air.time - lag.delay < patch.from) continue;
    visit(patch,
          extinction_of_course(air.courses + patch.first_point, air.courses + patch.end_point,
                               min(air.time - lag.delay, lag.until)));
  }
}

// The thickest smoke counts. `node` is that of the point's cell.
FOOTFALL_INLINE float extinction_at(const Air& air, int tile, int node, Vec2 point) {
  float thickest = 0;
  const auto take = [&](const auto& /*source*/, float value) { thickest = max(thickest, value); };
  sample_fires(air, tile, point, kExtinction, kExtinction, take);
  sample_hazards(air, tile, node, take);
  return thickest;
}

FOOTFALL_INLINE bool may_hold_smoke(const Air& air, int tile) {
  return (air.first_patch != nullptr && air.hazard_flags[tile] != 0) ||
         (air.first_plane != nullptr &&
          air.before[air.first_flag + tile] + air.after[air.first_flag + tile] > 0);
}

// Purser's rate for light work, as FDS has it (1/s). `gases` holds volume fractions, by Quantity.
FOOTFALL_INLINE float fed_rate_of(const float* gases) {
  const auto ppm = [&](Quantity gas) { return 1e6F * gases[gas]; };
  const float oxides = ppm(kNitricOxide) + ppm(kNitrogenDioxide);
  float rate = oxides * (1.0F / 1500) +
               (ppm(kHydrogenChloride) + ppm(kHydrogenBromide)) * (1.0F / 114000) +
               ppm(kHydrogenFluoride) * (1.0F / 87000) + ppm(kSulphurDioxide) * (1.0F / 12000) +
               ppm(kNitrogenDioxide) * (1.0F / 1900) + ppm(kAcrolein) * (1.0F / 4500) +
               ppm(kFormaldehyde) * (1.0F / 22500);
  if (ppm(kCarbonMonoxide) > 1e-3F) {
    rate += 2.7641667e-5F * exponential(1.036F * logarithm(ppm(kCarbonMonoxide)));
  }
  if (const float cyanide = ppm(kHydrogenCyanide) - oxides; cyanide > 0) {
    rate += (exponential(min(cyanide * (1.0F / 43), 20)) - 1) * (1.0F / 220);
  }
  // Carbon dioxide makes people breathe faster.
  if (rate > 0 && gases[kCarbonDioxide] > 0) {
    rate *= exponential(19.03F * gases[kCarbonDioxide] + 2.0004F) * (1 / 7.1F);
  }
  if (gases[kOxygen] < 0.2F) rate += exponential(0.54F * (20.9F - 100 * gases[kOxygen]) - 8.13F);
  return rate * (1.0F / 60);
}

// The same for hot air and light clothes. Air that is cooler than the body does not heat it.
FOOTFALL_INLINE float heat_rate_of(float celsius) {
  return celsius > 37 ? exponential(3.4F * logarithm(min(celsius, 1e4F))) * (1 / (5e7F * 60)) : 0;
}

struct Breath {
  float fed_rate;
  float temperature;  // K; zero if unknown
};

// Of each quantity, the worst that any fire or hazard gives.
FOOTFALL_INLINE Breath breath_at(const Air& air, int tile, int node, Vec2 point) {
  float worst[kQuantities] = {};  // NOLINT(modernize-avoid-c-arrays): std::array is host-only
  worst[kOxygen] = 1;
  const auto take = [&](int quantity, float value) {
    value = quantity == kTemperature ? value + kZeroCelsius : clamp(value, 0.0F, 1.0F);
    // With fixed indices alone, a GPU keeps the array in registers.
    for (int each = kTemperature; each < kQuantities; ++each) {
      const float worse = each == kOxygen ? min(worst[each], value) : max(worst[each], value);
      worst[each] = each == quantity ? worse : worst[each];
    }
  };
  sample_fires(air, tile, point, kTemperature, kFormaldehyde, take);
  sample_hazards(air, tile, node, [&](const SmokePatch& patch, float extinction) {
    if (patch.mixture == kNone) return;
    const Mixture& mixture = air.mixtures[patch.mixture];
    const float share = extinction / mixture.values[kExtinction];
    for (int quantity = mixture.has_temperature != 0 ? kTemperature : kCarbonMonoxide;
         quantity < kQuantities; ++quantity) {
      const float clean = quantity == kTemperature ? kRoomTemperature
                          : quantity == kOxygen    ? kCleanOxygen
                                                   : 0;
      take(quantity, clean + share * (mixture.values[quantity] - clean));
    }
  });
  return {fed_rate_of(worst), worst[kTemperature]};
}

}  // namespace footfall::kernels
