// The shapes of a CAD or GIS file before they have a meaning, and helpers for its text.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "importer/geometry.hpp"

namespace footfall::importer {

// A door is drawn as its leaf and its swing, a quarter of a circle, which as walls would shut it.
inline constexpr double kNarrowestLeaf = 0.55;  // m
inline constexpr double kWidestLeaf = 1.8;      // m

// An entity of a DXF, or a feature of a map.
struct Shape {
  std::string layer;
  std::string id;  // as the user's program shows it, such as "entity 2F"
  std::vector<Polygon> polygons;
  std::vector<Polyline> lines;
  std::vector<Point> points;
  std::map<std::string, std::string, std::less<>> tags;  // keys in lower case

  // Empty if absent.
  [[nodiscard]] std::string_view tag(std::string_view key) const;
  [[nodiscard]] std::string place() const;
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] std::vector<Segment> edges() const;
  void for_each_point_list(const std::function<void(std::vector<Point>&)>& visit);
  void scale(double factor);
};

using Drawing = std::vector<Shape>;

Box bounds_of(const Drawing& drawing);

// A finite number with a decimal point or comma, and nothing else.
std::optional<double> to_number(std::string_view text);

// A number whose thousands are set apart, as in "1,200", "1.200", "1 200" or "1'200".
std::optional<double> to_grouped_number(std::string_view text);

// The pieces between any of the separators, trimmed, and none of them empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// `words` are separated by spaces.
bool is_one_of(std::string_view value, std::string_view words);

// From "1", "-1;0" or "0-3", ascending. Empty if any of it is no level.
std::vector<double> parse_levels(std::string_view text);

// In lower case, whatever the alphabet.
std::string fold_case(std::string_view text);

}  // namespace footfall::importer
