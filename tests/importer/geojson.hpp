// Writes small GeoJSON files for tests.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::test {

// Builds a FeatureCollection. In `properties` and `members`, ' stands for ".
class GeoJson {
 public:
  // A point (x, y) is written as origin + (x, y) times the units per metre along each axis.
  explicit GeoJson(engine::Point origin = {}, engine::Point units = {1, 1})
      : origin_(origin), units_(units) {}

  GeoJson& box(std::string_view properties, engine::Point low, engine::Point high) {
    return add(properties, "Polygon",
               "[[" + text_of({low, {high.x, low.y}, high, {low.x, high.y}, low}) + "]]");
  }
  GeoJson& line(std::string_view properties, const engine::Polyline& points) {
    return add(properties, "LineString", "[" + text_of(points) + "]");
  }
  GeoJson& point(std::string_view properties, engine::Point place) {
    return add(properties, "Point", text_of({place}));
  }

  [[nodiscard]] std::string text(std::string_view members = "") const {
    std::string all =
        fmt::format("{{'type':'FeatureCollection',{}'features':[{}]}}", members, features_);
    std::ranges::replace(all, '\'', '"');
    return all;
  }

 private:
  GeoJson& add(std::string_view properties, const char* type, const std::string& coordinates) {
    features_ += fmt::format(
        "{}{{'type':'Feature','properties':{{{}}},'geometry':{{'type':'{}','coordinates':{}}}}}",
        features_.empty() ? "" : ",", properties, type, coordinates);
    return *this;
  }

  [[nodiscard]] std::string text_of(const engine::Polyline& points) const {
    std::string list;
    for (const engine::Point place : points) {
      list += fmt::format("{}[{},{}]", list.empty() ? "" : ",", origin_.x + place.x * units_.x,
                          origin_.y + place.y * units_.y);
    }
    return list;
  }

  engine::Point origin_;
  engine::Point units_;
  std::string features_;
};

// At 60 degrees north on WGS 84, a degree is 55,800 m eastwards and 111,412 m northwards.
inline constexpr engine::Point kDegreesPerMetreAt60{1 / 55800.0, 1 / 111412.0};

}  // namespace footfall::test
