// Pictures of a floor for the report: its plan, heat maps and scatter plots.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/output/report/markup.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::report {

struct Swatch {
  std::string label;
  std::string_view colour;
};

// A heat map: the index of a Swatch for each square, row by row from the bottom.
struct Mosaic {
  static constexpr int kBlank = -1;

  engine::Point corner;
  double size = 1;  // m, of a square
  int columns = 0;
  std::vector<int> swatches{};
};

// The floor on whose pictures a surface is drawn: itself, or the one at a flight's foot.
int pictured_on(const engine::Scene& scene, int surface);

// Draws a level floor with its flights, in a bounded number of bytes. The outline is written once,
// by `plan`, so the other pictures need that one on their page.
class FloorPicture {
 public:
  // One for each level floor. `end` is the scene as its events left it. Both must outlive these.
  static std::vector<FloorPicture> of_floors(const engine::Scene& scene, const engine::Scene& end);

  [[nodiscard]] const engine::Box& box() const { return box_; }
  // This floor's share of a budget for the whole page. A large floor gets more.
  [[nodiscard]] std::size_t part_of(std::size_t whole) const {
    return static_cast<std::size_t>(share_ * static_cast<double>(whole));
  }

  // With named exits, doors, flights and the like.
  [[nodiscard]] Markup plan() const;
  [[nodiscard]] Markup map(std::string_view title, const Mosaic& floor, const Mosaic& flights,
                           std::span<const Swatch> swatches) const;

  struct Pin {
    engine::Point point;
    std::string label;
  };
  [[nodiscard]] Markup scatter(std::string_view title, std::span<const engine::Point> dots,
                               std::span<const Pin> pins) const;

 private:
  class Sheet;

  FloorPicture(const engine::Scene& scene, const engine::Scene& end, int floor);

  // Path data in units, as fine as the bytes allow.
  [[nodiscard]] std::string trace(const engine::Area& area, std::size_t most_bytes,
                                  bool is_closed = true) const;
  void draw_features(Sheet& sheet) const;

  const engine::Scene* scene_;
  const engine::Scene* end_;
  int floor_;
  double share_ = 1;
  bool is_wide_ = true;
  engine::Box box_;
  double units_per_metre_ = 1;  // units count from the box's upper left corner
};

}  // namespace footfall::report
