// Pictures of a floor for the report: its plan, heat maps and scatter plots.

#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/output/report/markup.hpp"
#include "engine/output/report/mosaic.hpp"
#include "engine/output/report/storeys.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::report {

// What tells one scene's pictures from another's on the same page.
struct PictureSet {
  std::string id = "run";
  // If there is one, it stands under each map, and the maps mark the exits and what is closed.
  std::string caption{};
  double share = 1;  // of the page's budgets
};

// Draws a storey with the stairs that rise from it, in a bounded number of bytes. The outline is
// written once, with the first picture, so each picture that is drawn must go on the page.
class FloorPicture {
 public:
  // One for each storey. `end` is the scene as its events left it. Both must outlive these.
  static std::vector<FloorPicture> of_floors(const engine::Scene& scene, const engine::Scene& end,
                                             const PictureSet& set = {});

  [[nodiscard]] int floor() const { return floor_; }
  // The storey, and then its flights and landings.
  [[nodiscard]] const std::vector<int>& surfaces() const { return surfaces_; }
  [[nodiscard]] const Storeys& storeys() const { return *storeys_; }
  [[nodiscard]] const engine::Box& box() const { return box_; }
  // This floor's share of a budget for the whole page. A large floor gets more.
  [[nodiscard]] std::size_t part_of(std::size_t whole) const {
    return static_cast<std::size_t>(share_ * static_cast<double>(whole));
  }

  // With named exits, rooms, doors, stairs and the like.
  [[nodiscard]] Markup plan() const;
  // The title follows the floor's name.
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

  struct Feature;

  FloorPicture(const engine::Scene& scene, const engine::Scene& end,
               std::shared_ptr<const Storeys> storeys, int floor, const PictureSet& set);

  // Path data in units, as fine as the bytes allow.
  [[nodiscard]] std::string trace(const engine::Area& area, std::size_t most_bytes,
                                  bool is_closed = true) const;
  [[nodiscard]] std::string definitions() const;
  [[nodiscard]] bool shows(int surface) const { return storeys_->storey_of(surface) == floor_; }
  [[nodiscard]] bool is_reshaped() const;
  [[nodiscard]] std::vector<Feature> features() const;
  [[nodiscard]] std::vector<Feature> ways_out() const;
  void draw_features(Sheet& sheet, std::span<const Feature> features) const;

  const engine::Scene* scene_;
  const engine::Scene* end_;
  std::shared_ptr<const Storeys> storeys_;
  int floor_;
  std::vector<int> surfaces_;
  std::string id_;
  std::string caption_;
  mutable bool is_defined_ = false;
  double share_ = 1;
  bool is_wide_ = true;
  engine::Box box_;
  double units_per_metre_ = 1;  // units count from the box's upper left corner
};

// The one that shows a surface.
const FloorPicture& picture_of(std::span<const FloorPicture> pictures, int surface);

}  // namespace footfall::report
