#include "tests/support/random_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "tests/support/shape.hpp"

namespace footfall::test {
namespace {

using engine::Box;
using engine::Point;
using engine::Ring;

constexpr double kNarrowestDoor = 0.5;
constexpr double kWidestSlit = 0.36;
constexpr double kTurn = 2 * std::numbers::pi;

Point turned(Point point, double angle) {
  return {point.x * std::cos(angle) - point.y * std::sin(angle),
          point.x * std::sin(angle) + point.y * std::cos(angle)};
}

Ring rectangle(Point corner, Point side, Point other_side) {
  return {corner, corner + side, corner + side + other_side, corner + other_side};
}

// Draws in the building's own coordinates; `placed` moves the result to the site.
class Architect {
 public:
  explicit Architect(std::uint64_t seed) : bits_(seed) {
    for (std::vector<double>* lines : {&xs_, &ys_}) {
      const int rooms = 2 + pick(lines == &xs_ ? 3 : 2);
      for (int room = 0; room < rooms; ++room) lines->push_back(lines->back() + between(4, 9));
    }
    angle_ = pick(5) == 0 ? 0 : between(0, kTurn);
    constexpr std::array<Point, 3> kSites{{{0, 0}, {-1650, 120}, {395000, 5268000}}};
    site_ = kSites[pick(3)];
    site_ = site_ + Point{between(-50, 50), between(-50, 50)};
  }

  RandomPlan draw() {
    for (int row = 0; row < rows(); ++row) {
      for (int column = 0; column < columns(); ++column) wall_in(column, row);
    }
    const Point by_exit{0, ys_[1] / 2};
    lanes_.push_back(Shape::line(by_exit, centre(0, 0)));
    for (int row = 0; row < rows(); ++row) {
      for (int column = 0; column < columns(); ++column) furnish(room(column, row));
    }

    RandomPlan plan;
    const Shape outline = placed(rectangle({0, 0}, {xs_.back(), 0}, {0, ys_.back()}));
    plan.outline = outline.wkt();
    engine::Area pieces;
    for (const Ring& obstacle : obstacles_) {
      plan.obstacles.push_back(placed(obstacle).wkt());
      pieces.push_back(placed(obstacle).area()[0]);
    }
    const Shape floor = outline.minus_all(pieces, 1e-5);
    const Shape exit = placed(rectangle(by_exit - Point{0, 0.5}, {0.6, 0}, {0, 1}));
    plan.floor = floor.wkt();
    plan.exit = exit.wkt();
    plan.far_start = placed(centre(columns() - 1, rows() - 1));
    // Obstacles may shut off pockets, so only the part that holds the lanes is used.
    for (const engine::Polygon& polygon : floor.grown(-0.24, 2).area()) {
      const Shape part(engine::Area{polygon});
      if (part.covers(plan.far_start)) plan.crowd_area = part.minus(exit.grown(0.5, 1)).wkt();
    }
    return plan;
  }

 private:
  // The standard distributions differ between libraries; the generator does not.
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11U) * 0x1p-53;
  }
  int pick(int choices) { return static_cast<int>(bits_() % choices); }

  [[nodiscard]] int columns() const { return static_cast<int>(xs_.size()) - 1; }
  [[nodiscard]] int rows() const { return static_cast<int>(ys_.size()) - 1; }
  [[nodiscard]] Box room(int column, int row) const {
    return {{xs_[column], ys_[row]}, {xs_[column + 1], ys_[row + 1]}};
  }
  [[nodiscard]] Point centre(int column, int row) const {
    return (room(column, row).low + room(column, row).high) * 0.5;
  }
  [[nodiscard]] Point placed(Point point) const { return turned(point, angle_) + site_; }
  [[nodiscard]] Shape placed(Ring ring) const {
    for (Point& point : ring) point = placed(point);
    return Shape::polygon(ring);
  }

  // Every room has a door to the west or the south, so all lead to the first.
  void wall_in(int column, int row) {
    const Box box = room(column, row);
    const bool door_to_west = row == 0 || (column > 0 && pick(2) == 0);
    if (column > 0) {
      add_wall(box.low, {box.low.x, box.high.y}, door_to_west || pick(3) == 0,
               {centre(column, row), centre(column - 1, row)});
    }
    if (row > 0) {
      add_wall({box.high.x, box.low.y}, box.low, !door_to_west || pick(3) == 0,
               {centre(column, row), centre(column, row - 1)});
    }
  }

  // The room of the first centre lies to the wall's right.
  void add_wall(Point from, Point to, bool has_door, const std::array<Point, 2>& centres) {
    const double span = length(to - from);
    const Point along = (to - from) * (1 / span);
    const Point right{along.y, -along.x};
    const Point across = right * (pick(4) == 0 ? 0.25 : 0.05);
    double width = between(0.02, kWidestSlit);
    if (has_door) width = pick(3) == 0 ? kNarrowestDoor : between(kNarrowestDoor, 1.6);
    const double before = between(0.8, span - width - 0.8);
    obstacles_.push_back(rectangle(from - across * 0.5, along * before, across));
    obstacles_.push_back(rectangle(to - across * 0.5, along * (before + width - span), across));
    if (!has_door) return;
    const Point door = from + along * (before + width / 2);
    lanes_.push_back(Shape::line(door + right * 0.6, door - right * 0.6));
    lanes_.push_back(Shape::line(door + right * 0.6, centres[0]));
    lanes_.push_back(Shape::line(door - right * 0.6, centres[1]));
  }

  void furnish(const Box& box) {
    for (int attempt = 0; attempt < 8; ++attempt) {
      const Point inside{between(box.low.x, box.high.x), between(box.low.y, box.high.y)};
      switch (pick(4)) {
        case 0:
          try_to_add(pillar(inside));
          break;
        case 1: {  // a cupboard against the wall
          const double width = between(0.4, 1.5);
          try_to_add(rectangle({inside.x, box.low.y}, {width, 0}, {0, between(0.3, 1)}));
          break;
        }
        case 2:
          try_to_add(wedge({box.high.x, inside.y}));
          break;
        default: {  // two crates that meet at a corner
          const double size = between(0.3, 0.9);
          const Point side = turned({size, 0}, between(0, kTurn));
          if (try_to_add(rectangle(inside, side, {-side.y, side.x}))) {
            try_to_add(rectangle(inside, side * -1, {side.y, -side.x}));
          }
        }
      }
    }
  }

  Ring pillar(Point middle) {
    const int sides = 3 + pick(10);
    const double radius = between(0.05, 0.5);
    const double first_angle = between(0, kTurn);
    Ring ring(sides);
    for (int i = 0; i < sides; ++i) {
      ring[i] = middle + turned({radius, 0}, first_angle + kTurn * i / sides);
    }
    return ring;
  }

  // Its tip touches the east wall, leaving an acute corner between them.
  Ring wedge(Point tip) {
    const double size = between(1.5, 3);
    const Point side = turned({0, size}, between(0.1, 0.7));
    return {tip, tip + side, tip + turned(side, between(0.05, 0.3))};
  }

  // Refuses what would block a lane, or leave a gap that is neither a slit nor a door.
  bool try_to_add(const Ring& ring) {
    const Shape shape = Shape::polygon(ring);
    const auto blocks = [&](const Shape& lane) { return shape.distance(lane) < 0.45; };
    const auto in_between = [](double gap) { return gap > kWidestSlit && gap < kNarrowestDoor; };
    const auto crowds = [&](const Ring& other) {
      return in_between(shape.distance(Shape::polygon(other)));
    };
    Box box;
    for (const Point point : ring) box.add(point);
    const std::array to_outline{box.low.x, box.low.y, xs_.back() - box.high.x,
                                ys_.back() - box.high.y};
    if (std::ranges::any_of(lanes_, blocks) || std::ranges::any_of(obstacles_, crowds) ||
        std::ranges::any_of(to_outline, in_between)) {
      return false;
    }
    obstacles_.push_back(ring);
    return true;
  }

  std::mt19937_64 bits_;
  std::vector<double> xs_{0};
  std::vector<double> ys_{0};
  double angle_ = 0;
  Point site_;
  std::vector<Ring> obstacles_;
  std::vector<Shape> lanes_;  // kept clear, from each door to the middle of its rooms
};

}  // namespace

std::string RandomPlan::scene_text() const {
  return fmt::format(R"(format = 1
name = "Random plan"

[[floor]]
name = "ground"
walkable = "{}"
obstacles = ["{}"]

[[exit]]
name = "out"
area = "{}"

[[crowd]]
name = "people"
area = "{}"
)",
                     outline, fmt::join(obstacles, "\",\n  \""), exit, crowd_area);
}

RandomPlan random_plan(std::uint64_t seed) { return Architect(seed).draw(); }

}  // namespace footfall::test
