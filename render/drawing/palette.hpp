// Colours, colour scales and legends.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace footfall::render {

// Red in the lowest byte and opacity in the highest, as OpenGL and ImGui both take it.
using Colour = std::uint32_t;

constexpr Colour faded(Colour colour, float opacity) {
  return (colour & 0xffffffU) | static_cast<Colour>(opacity * 255) << 24U;
}

constexpr Colour rgb(std::uint32_t hex, float opacity = 1) {
  return faded((hex >> 16U) | (hex & 0xff00U) | (hex & 0xffU) << 16U, opacity);
}

std::array<float, 4> channels(Colour colour);
Colour mix(Colour from, Colour to, float share);

namespace palette {

inline constexpr Colour kVoid = rgb(0x0d1014);
inline constexpr Colour kGround = rgb(0x232a34);
inline constexpr Colour kWall = rgb(0x8e9bad);
inline constexpr Colour kOpenExit = rgb(0x2fd6a3);
inline constexpr Colour kClosedExit = rgb(0xff6b57);
inline constexpr Colour kMeasure = rgb(0xd9a0e8);
inline constexpr Colour kDoor = rgb(0xc3ccd9);
inline constexpr Colour kCappedDoor = rgb(0xffc457);
inline constexpr Colour kServedDoor = rgb(0xf29cc3);
inline constexpr Colour kOneWay = rgb(0x8ccbff);
inline constexpr Colour kLift = rgb(0xa99bff);
inline constexpr Colour kWaypoint = rgb(0xa9d66f);
inline constexpr Colour kWaitingArea = rgb(0xe3cf7a);
inline constexpr Colour kSource = rgb(0x5fc9de);
inline constexpr Colour kRefuge = rgb(0x62e08a);
inline constexpr Colour kOvercome = rgb(0xffffff);
inline constexpr Colour kNobody = rgb(0x7b8594);
inline constexpr Colour kAbstractRoute = rgb(0xffb52e);
inline constexpr Colour kFieldWay = rgb(0xffffff);

inline constexpr Colour kPanel = rgb(0x161a21);
inline constexpr Colour kWell = rgb(0x10141a);
inline constexpr Colour kControl = rgb(0x252c37);
inline constexpr Colour kBorder = rgb(0x2b333f);
inline constexpr Colour kText = rgb(0xe4e9f0);
inline constexpr Colour kDimText = rgb(0x929dad);
inline constexpr Colour kAccent = rgb(0x4da3f5);
inline constexpr Colour kCaution = rgb(0xffc457);

// Okabe and Ito's colours for colour-blind readers, with their black and blue made light enough for
// a dark ground.
inline constexpr std::array kCategories = {rgb(0x56b4e9), rgb(0xe69f00), rgb(0x009e73),
                                           rgb(0xf0e442), rgb(0xcc79a7), rgb(0x2b7fd0),
                                           rgb(0xd55e00), rgb(0xdddddd)};

constexpr Colour category(std::size_t index) { return kCategories[index % kCategories.size()]; }

}  // namespace palette

struct ColourScale {
  struct Stop {
    float value = 0;
    Colour colour = 0;
  };

  std::vector<Stop> stops;  // ascending
  bool is_stepped = false;  // a stop's colour then holds up to the next

  [[nodiscard]] float low() const { return stops.front().value; }
  [[nodiscard]] float high() const { return stops.back().value; }
  [[nodiscard]] Colour at(float value) const;
};

// Each of these three stays in order under the common kinds of colour blindness.
ColourScale red_to_blue(float low, float high);
ColourScale viridis(float low, float high);
ColourScale plasma(float low, float high);

// A bar of colour if the scale has stops, and a list of keys.
struct Legend {
  struct Key {
    Colour colour = 0;
    std::string text;
  };

  std::string title;  // empty for no legend
  ColourScale scale{};
  std::vector<Key> keys{};
  std::string note{};

  // Unless it has that one already.
  void add(const Key& key);
};

}  // namespace footfall::render
