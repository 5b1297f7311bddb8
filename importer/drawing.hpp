#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "importer/outlines.hpp"

// The contents of a CAD or GIS file, before they have a meaning.
namespace footfall::importer {

// An entity or a feature.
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
  void for_each_run(const std::function<void(std::vector<Point>&)>& visit);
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

// Spaces part the words.
bool is_one_of(std::string_view value, std::string_view words);

// From "1", "-1;0" or "0-3", ascending. Empty if any of it is no level.
std::vector<double> parse_levels(std::string_view text);

}  // namespace footfall::importer
