#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/support/building.hpp"

// Buildings of rooms and doors, and events that switch those doors.
namespace footfall::test {

struct RandomRooms {
  std::uint64_t seed = 0;
  std::string text;  // the scene, with every door open
  std::vector<std::string> doors;

  // Events, an interval apart, that each shut an open door or open a shut one.
  [[nodiscard]] std::string switches(int count, double interval) const {
    std::mt19937 random(seed);
    std::vector<std::string> open = doors;
    std::vector<std::string> shut;
    std::string events;
    for (int number = 1; number <= count; ++number) {
      const bool opens = !shut.empty() && random() % 5 < 2;
      std::vector<std::string>& from = opens ? shut : open;
      std::swap(from[random() % from.size()], from.back());
      events += event(number * interval,
                      fmt::format("{} = \"{}\"", opens ? "open" : "close", from.back()));
      (opens ? open : shut).push_back(from.back());
      from.pop_back();
    }
    return events;
  }

  [[nodiscard]] std::string opening_all(double at) const {
    return event(at, fmt::format("open = [\"{}\"]", fmt::join(doors, "\", \"")));
  }
};

// Six by four rooms at any angle, with an exit in two corners. Each room has a door to the west or
// the south and some have both, of which a few are one-way. Some crowds have wider bodies.
inline RandomRooms random_rooms(std::uint64_t seed, const std::string& crowd_keys) {
  constexpr int kColumns = 6;
  constexpr int kRows = 4;
  constexpr double kSide = 5;
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  Sketch sketch(seed % 3 == 0 ? 0 : between(0, 90));
  RandomRooms rooms{seed, "", {}};
  std::vector<engine::Box> walls;
  std::string doors;
  // `at` turns metres along the wall and across it into a point.
  const auto add_wall = [&](auto at, bool has_door, bool is_one_way) {
    const double from = has_door ? between(1, 2.5) : kSide / 2;
    const double to = has_door ? from + between(0.7, 1.4) : from - 0.1;
    walls.push_back({at(-0.1, -0.1), at(from, 0.1)});
    walls.push_back({at(to, -0.1), at(kSide + 0.1, 0.1)});
    if (!has_door) return;
    const double depth = random() % 3 == 0 ? 0.1 : between(-0.09, 0.09);
    rooms.doors.push_back(fmt::format("door{}", rooms.doors.size()));
    doors += entry("door", rooms.doors.back(),
                   "line = " + line(at(from, depth), at(to, depth), sketch) +
                       (is_one_way ? "\none_way = \"left-to-right\"" : ""));
  };
  for (int room = 0; room < kColumns * kRows; ++room) {
    const int row = room / kColumns;
    const double x = room % kColumns * kSide;
    const double y = row * kSide;
    const bool leads_west = y == 0 || (x > 0 && random() % 2 == 0);
    const bool has_both = random() % 3 == 0;
    const bool is_one_way = random() % 3 == 0;
    const auto on_west = [&](double along, double across) {
      return engine::Point{x + across, y + along};
    };
    const auto on_south = [&](double along, double across) {
      return engine::Point{x + along, y + across};
    };
    if (x > 0) add_wall(on_west, leads_west || has_both, !leads_west && is_one_way);
    if (y > 0) add_wall(on_south, !leads_west || has_both, leads_west && is_one_way);
    sketch.crowd({{x + 0.7, y + 0.7}, {x + kSide - 0.7, y + kSide - 0.7}},
                 fmt::format("count = {}\nradius = {}\n{}", 2 + random() % 8,
                             seed % 2 == 0 && room % 5 == 4 ? 0.25 : 0.2, crowd_keys));
  }
  const engine::Point far{kColumns * kSide, kRows * kSide};
  rooms.text = sketch.floor({{0, 0}, far}, walls)
                   .exit({{0, 0}, {0.5, 2}})
                   .exit({far - engine::Point{0.5, 2}, far})
                   .add(doors)
                   .text();
  return rooms;
}

}  // namespace footfall::test
