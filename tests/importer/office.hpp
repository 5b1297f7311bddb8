// Draws the storeys of a seeded office block as an architect would, at any angle and in any unit.
#pragma once

#include <array>
#include <cmath>
#include <random>

#include "tests/importer/dxf.hpp"

namespace footfall::test {

// Takes metres on the plan to a DXF's entities.
struct Draughtsman {
  double angle = 0;  // radians
  bool is_mirrored = false;
  double unit = 1;  // m
  int unit_code = 6;
  engine::Point origin{};  // m

  static Draughtsman seeded(unsigned seed) {
    constexpr std::array<std::pair<double, int>, 4> kUnits{
        {{1, 6}, {0.001, 4}, {0.0254, 1}, {0.01, 0}}};
    const auto [unit, code] = kUnits[seed % kUnits.size()];
    return {0.83 * seed, seed % 3 == 1, unit, code, {17.0 * seed, -5.0 * seed}};
  }

  // In the scene.
  [[nodiscard]] engine::Point placed(engine::Point point) const {
    const double x = is_mirrored ? -point.x : point.x;
    return origin + engine::Point{x * std::cos(angle) - point.y * std::sin(angle),
                                  x * std::sin(angle) + point.y * std::cos(angle)};
  }
  [[nodiscard]] std::string corner(engine::Point point) const {
    return fmt::format("10|{}|20|{}|", placed(point).x / unit, placed(point).y / unit);
  }
  [[nodiscard]] std::string line(const char* layer, engine::Point from, engine::Point to) const {
    return dxf_line(layer, placed(from) * (1 / unit), placed(to) * (1 / unit));
  }
  [[nodiscard]] std::string box(const char* layer, engine::Point low, engine::Point high) const {
    return fmt::format("0|LWPOLYLINE|8|{}|70|1|", layer) + corner(low) + corner({high.x, low.y}) +
           corner(high) + corner({low.x, high.y});
  }
  [[nodiscard]] std::string text(const char* layer, engine::Point at, const std::string& words,
                                 double height = 0.25) const {
    return fmt::format("0|TEXT|8|{}|{}40|{}|1|{}|", layer, corner(at), height / unit, words);
  }
  [[nodiscard]] std::string swing(const char* layer, engine::Point hinge, engine::Point shut,
                                  engine::Point open) const {
    const double bulge = (cross(shut, open) > 0) != is_mirrored ? 0.414213562 : -0.414213562;
    return line(layer, hinge, hinge + open) + fmt::format("0|LWPOLYLINE|8|{}|{}42|{}|{}", layer,
                                                          corner(hinge + shut), bulge,
                                                          corner(hinge + open));
  }
  // Going north from `first`, their west end.
  [[nodiscard]] std::string treads(const char* layer, engine::Point first, double width,
                                   int count) const {
    std::string all;
    for (int i = 0; i < count; ++i)
      all +=
          line(layer, first + engine::Point{0, 0.28 * i}, first + engine::Point{width, 0.28 * i});
    return all;
  }
  [[nodiscard]] std::string file(const std::string& entities) const {
    return dxf_file(entities, "", unit_code);
  }
};

inline constexpr int kOfficeRooms = 4;

// 24 by 14 m inside: rooms south of a corridor from y = 6 to 8, and to the north a dog-leg stair at
// the west end and an open floor. Level 0 has a double door at the corridor's east end.
inline std::string office_storey(const Draughtsman& pen, int level, unsigned seed,
                                 const char* stair_layer = "A-FLOR-STRS") {
  std::mt19937 random(100 * seed + static_cast<unsigned>(level));
  const auto wall = [&](engine::Point low, engine::Point high) {
    return pen.box("A-WALL", low, high);
  };
  std::string all =
      wall({-0.3, -0.3}, {24.3, 0}) + wall({-0.3, 14}, {24.3, 14.3}) + wall({-0.3, 0}, {0, 14});
  if (level == 0) {
    all += wall({24, 0}, {24.3, 6.1}) + wall({24, 7.9}, {24.3, 14}) +
           pen.swing("A-DOOR", {24.3, 6.1}, {0, 0.9}, {0.9, 0}) +
           pen.swing("A-DOOR", {24.3, 7.9}, {0, -0.9}, {0.9, 0});
  } else {
    all += wall({24, 0}, {24.3, 14});
  }
  double west = 0;
  for (int room = 1; room <= kOfficeRooms; ++room) {
    const double east =
        room == kOfficeRooms ? 24 : 6.0 * room - 1 + 0.1 * static_cast<double>(random() % 20);
    const double hinge = west + 0.1 + 0.4 * static_cast<double>(random() % 5);
    all += wall({west, 5.85}, {hinge, 6}) + wall({hinge + 0.9, 5.85}, {east, 6}) +
           pen.swing("A-DOOR", {hinge, 5.85}, {0.9, 0}, {0, -0.9}) +
           pen.box("A-AREA", {west, 0}, {east, 5.85}) +
           pen.text("A-AREA-IDEN", {west + 2, 3}, fmt::format("{}.0{}", level, room)) +
           pen.text("A-ANNO-TEXT", {west + 2, 1}, "31.5 m2", 0.3);
    if (room < kOfficeRooms) all += wall({east, 0}, {east + 0.15, 6});
    west = east + 0.15;
  }
  return all + wall({2.6, 8}, {2.8, 14}) + wall({0, 12.5}, {2.6, 12.7}) +
         pen.treads(stair_layer, {0, 8.4}, 1.2, 11) + pen.treads(stair_layer, {1.4, 8.4}, 1.2, 11);
}

}  // namespace footfall::test
