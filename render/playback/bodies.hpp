#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/run/session/frame.hpp"
#include "render/drawing/building.hpp"
#include "render/playback/colouring.hpp"

namespace footfall::render {

// What a figure lacks for drawing. This and Height are laid out to serve as vertices.
struct Trait {
  float back_x = 0;  // to where they were in the frame before
  float back_y = 0;
  float value = 0;  // their density or exit, where that gives the colour
};

struct Height {
  float now = 0;
  float back = 0;
};

struct Bodies {
  std::shared_ptr<const engine::Frame> frame;
  std::vector<Trait> traits;  // one for each figure, or none
  Colouring colouring = Colouring::kSpeed;
  int floor = 0;
  bool is_stacked = false;

  // Where several surfaces are in view: the frame's figures, with those in view moved to `floor`.
  std::vector<engine::Instance> gathered;
  std::vector<Height> heights;  // for each figure, in the stacked view

  // Those to draw are on `floor`, and are measured from its origin.
  [[nodiscard]] const std::vector<engine::Instance>& instances() const {
    return gathered.empty() ? frame->instances : gathered;
  }
  // `lag` is the share of the way back to the frame before.
  [[nodiscard]] Spot spot_of(std::size_t instance, float lag) const;
};

// For each figure, the way back to where that person was.
std::vector<Trait> ways_back(const engine::Frame& now, const engine::Frame& before);

// Sets `gathered` and `heights` from the rest.
void gather(Bodies& bodies, const Building& building);

// Otherwise the frame's own counts tell how many are where.
bool needs_head_count(const engine::Scene& scene);

// As in "40 of 120 inside". Those whom a source has yet to send are not inside.
std::string describe_head_count(const engine::Frame& frame, std::span<const std::int64_t> counts);

// For each storey, the people on the surfaces whose home it is.
std::vector<std::int64_t> count_heads(const engine::Frame& frame, const Building& building);

// To be added to a line of text; empty while everyone is exact.
std::string describe_focus(const engine::Frame& frame);

}  // namespace footfall::render
