// The people of one frame, made ready to draw, and their colourings.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run/session/frame.hpp"
#include "render/drawing/building.hpp"

namespace footfall::render {

enum class Colouring { kSpeed, kDensity, kCrowd, kExit, kDose, kPlain };

struct ColouringInfo {
  Colouring colouring;
  std::string_view name;
  std::string_view title;
};

inline constexpr std::array<ColouringInfo, 6> kColourings = {{
    {Colouring::kSpeed, "speed", "Speed"},
    {Colouring::kDensity, "density", "Density"},
    {Colouring::kCrowd, "crowd", "Crowd"},
    {Colouring::kExit, "exit", "Target exit"},
    {Colouring::kDose, "dose", "Dose"},
    {Colouring::kPlain, "plain", "Plain"},
}};

// Whether a live run or a replay of that frame has what the colouring goes by.
bool can_colour(Colouring colouring, const engine::Frame& frame, bool is_live);

// Whether the colour goes by InstanceExtra::value.
bool colours_by_extra(Colouring colouring);

// With no stops for the colourings that go by category.
ColourScale scale_of(Colouring colouring, const engine::Frame& frame);

Legend legend_of(Colouring colouring, const engine::Frame& frame, int floor, bool is_stacked);

// What Colouring::kDose shows: the dose of gases or of heat, or with neither the exposure to smoke.
float dose_of(const engine::Fate& fate, const engine::AirView& air);

// What drawing needs beyond an engine::Instance. This and Height serve as vertex attributes.
struct InstanceExtra {
  float back_x = 0;  // m, to where they were in the frame before
  float back_y = 0;
  float value = 0;  // their density, exit or dose, where that gives the colour
};

struct Height {
  float now = 0;   // m
  float back = 0;  // m, to their height in the frame before
};

struct Bodies {
  std::shared_ptr<const engine::Frame> frame;
  std::vector<InstanceExtra> extras;  // one for each instance, or none
  Colouring colouring = Colouring::kSpeed;
  int floor = 0;
  bool is_stacked = false;

  // Where several surfaces are in view: the frame's instances, with those in view moved to `floor`.
  std::vector<engine::Instance> gathered;
  std::vector<Height> heights;  // for each instance, in the stacked view

  // Those to draw are on `floor`, and are measured from its origin.
  [[nodiscard]] const std::vector<engine::Instance>& instances() const {
    return gathered.empty() ? frame->instances : gathered;
  }
  // `lag` is the share of the way back to the frame before.
  [[nodiscard]] Point3 position_of(std::size_t instance, float lag) const;
};

// For each instance, the offset to where that person was in the frame before.
std::vector<InstanceExtra> offsets_to_previous(const engine::Frame& now,
                                               const engine::Frame& before);

// Sets `gathered` and `heights` from the rest.
void gather(Bodies& bodies, const Building& building);

// Whether people must be counted one by one, as the frame's totals do not tell how many are where.
bool needs_head_count(const engine::Scene& scene);

// As in "40 of 120 inside". Those whom a source has yet to send are not inside.
std::string describe_head_count(const engine::Frame& frame, std::span<const std::int64_t> counts);

// For each storey, the people on the surfaces that belong to it.
std::vector<std::int64_t> count_heads(const engine::Frame& frame, const Building& building);

// To be added to a line of text; empty while everyone is exact.
std::string describe_focus(const engine::Frame& frame);

}  // namespace footfall::render
