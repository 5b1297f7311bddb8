// Mixes colours, and defines the colour scales.
#include "render/drawing/palette.hpp"

#include <cmath>
#include <initializer_list>

namespace footfall::render {
namespace {

ColourScale spread(std::initializer_list<std::uint32_t> hexes, float low, float high) {
  ColourScale scale;
  for (const std::uint32_t hex : hexes) {
    const float share =
        static_cast<float>(scale.stops.size()) / static_cast<float>(hexes.size() - 1);
    scale.stops.push_back({std::lerp(low, high, share), rgb(hex)});
  }
  return scale;
}

}  // namespace

std::array<float, 4> channels(Colour colour) {
  const auto channel = [colour](unsigned shift) {
    return static_cast<float>((colour >> shift) & 0xffU) / 255;
  };
  return {channel(0), channel(8), channel(16), channel(24)};
}

Colour mix(Colour from, Colour to, float share) {
  const std::array<float, 4> a = channels(from);
  const std::array<float, 4> b = channels(to);
  Colour mixed = 0;
  for (unsigned i = 0; i < 4; ++i) {
    mixed |= static_cast<Colour>(std::lround(255 * std::lerp(a[i], b[i], share))) << (8 * i);
  }
  return mixed;
}

void Legend::add(const Key& key) {
  for (const Key& known : keys) {
    if (known.text == key.text) return;
  }
  keys.push_back(key);
}

Colour ColourScale::at(float value) const {
  if (value <= low()) return stops.front().colour;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Stop& below = stops[i - 1];
    const Stop& above = stops[i];
    if (value >= above.value) continue;
    if (is_stepped) return below.colour;
    return mix(below.colour, above.colour, (value - below.value) / (above.value - below.value));
  }
  return stops.back().colour;
}

// After ColorBrewer's RdYlBu, with both ends lightened for a dark ground.
ColourScale red_to_blue(float low, float high) {
  return spread({0xe8503a, 0xfc8d59, 0xfee090, 0xd5eef5, 0x7fbce6, 0x4a8fe0}, low, high);
}

// Viridis and plasma start after their darkest colours, which the ground would hide.
ColourScale viridis(float low, float high) {
  return spread({0x46327e, 0x365c8d, 0x277f8e, 0x1fa187, 0x4ac16d, 0xa0da39, 0xfde725}, low, high);
}

ColourScale plasma(float low, float high) {
  return spread({0x7e03a8, 0xa82296, 0xcc4778, 0xe66c5c, 0xf89540, 0xfdc527, 0xf0f921}, low, high);
}

}  // namespace footfall::render
