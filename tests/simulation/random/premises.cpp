#include "tests/simulation/random/premises.hpp"

#include <map>
#include <utility>

namespace footfall::test {
namespace {

using engine::Point;
using engine::Segment;

constexpr double kSpareClearance = 0.01;
constexpr double kWallRounding = 1e-3;

// Reaches into the jambs.
Shape leaf_of(const Premises::Door& door) {
  const Point extra = unit_along(door.line) * 0.01;
  return Shape::polygon(strip_beside({door.line.a - extra, door.line.b + extra}, -1e-4, 1e-4));
}

// Pieces of the ground that a body's centre can roam, and the passages from one to another.
class WayFinder {
 public:
  using Piece = Premises::Range;

  WayFinder(const Premises& premises, const Abilities& who)
      : clearance_(who.radius + kSpareClearance), floors_(premises.floors) {
    if (who.shuns_lawn) {
      for (const Shape& lawn : premises.lawns) floors_[0] = floors_[0].minus(lawn);
    }
    for (int floor = 0; floor < std::ssize(floors_); ++floor) divide(premises, floor);
    for (const Premises::Door& door : premises.doors) {
      if (!door.is_open || !door.is_one_way) continue;
      join(piece_left_of(door.floor, door.line),
           piece_left_of(door.floor, {door.line.b, door.line.a}));
    }
    for (int flight = 0; flight < std::ssize(premises.flights); ++flight) {
      add_flight(premises.flights[flight], static_cast<int>(floors_.size()) + flight, who);
    }
    for (const Premises::Lift& lift : premises.lifts) {
      if (lift.is_open && who.takes_lifts) add_lift(lift);
    }
  }

  void leave_by(const Premises::Exit& exit) {
    for (int piece = 0; piece < std::ssize(pieces_); ++piece) {
      const Piece& it = pieces_[piece];
      if (it.surface == exit.floor && it.centres.distance(exit.area) == 0) mark(piece);
    }
  }

  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

 private:
  void divide(const Premises& premises, int floor) {
    Shape ground = floors_[floor];
    for (const Premises::Door& door : premises.doors) {
      if (door.floor == floor && (!door.is_open || door.is_one_way)) {
        ground = ground.minus(leaf_of(door));
      }
    }
    for (const engine::Polygon& polygon : ground.grown(-clearance_, 8).area()) {
      pieces_.push_back({floor, Shape(engine::Area{polygon})});
    }
  }

  void add_flight(const Premises::Flight& flight, int surface, const Abilities& who) {
    if (!flight.is_ramp && !who.takes_stairs) return;
    const int own = static_cast<int>(pieces_.size());
    pieces_.push_back({surface, flight.footprint});
    for (const int end : {0, 1}) {
      const Segment& edge = flight.edges[end];
      const auto piece = piece_left_of(flight.lower_floor + end, {edge.b, edge.a});
      if (flight.is_open && flight.admits[end]) join(piece, own);
      if (flight.admits[1 - end]) join(own, piece);
    }
  }

  void add_lift(const Premises::Lift& lift) {
    for (int from = 0; from < std::ssize(floors_); ++from) {
      for (int to = 0; to < std::ssize(floors_); ++to) {
        join(piece_at(from, lift.middle), piece_at(to, lift.middle));
      }
    }
  }

  [[nodiscard]] std::optional<int> piece_at(int floor, Point point) const {
    for (int piece = 0; piece < std::ssize(pieces_); ++piece) {
      if (pieces_[piece].surface == floor && pieces_[piece].centres.covers(point)) return piece;
    }
    return std::nullopt;
  }

  // The piece from which a body can walk straight through the middle of the line.
  [[nodiscard]] std::optional<int> piece_left_of(int floor, const Segment& line) const {
    if (length(line.b - line.a) < 2 * clearance_) return std::nullopt;
    const Point middle = (line.a + line.b) * 0.5;
    const Point half = unit_along(line) * clearance_;
    const Shape approach =
        Shape::polygon(strip_beside({middle - half, middle + half}, kWallRounding, clearance_));
    if (approach.minus(floors_[floor]).square_metres() > 0) return std::nullopt;
    return piece_at(floor, middle + Point{-half.y, half.x} * 1.05);
  }

  void join(std::optional<int> from, std::optional<int> to) {
    if (from && to) entered_from_[*to].push_back(*from);
  }

  void mark(int piece) {
    if (std::exchange(pieces_[piece].leads_out, true)) return;
    for (const int earlier : entered_from_[piece]) mark(earlier);
  }

  double clearance_;
  std::vector<Shape> floors_;
  std::vector<Piece> pieces_;
  std::map<int, std::vector<int>> entered_from_;
};

}  // namespace

engine::Ring strip_beside(const Segment& line, double near, double far) {
  const Point along = unit_along(line);
  const Point left{-along.y, along.x};
  return {line.a + left * near, line.b + left * near, line.b + left * far, line.a + left * far};
}

std::vector<Premises::Opening*> Premises::openings() {
  std::vector<Opening*> all;
  const auto add = [&](auto& list) {
    for (Opening& opening : list) all.push_back(&opening);
  };
  add(doors);
  add(exits);
  add(flights);
  add(lifts);
  return all;
}

Shape Premises::ground(int surface) const {
  const auto flight = surface - std::ssize(floors);
  Shape shape = (flight < 0 ? floors[surface] : flights[flight].footprint).grown(kWallRounding, 2);
  for (const Door& door : doors) {
    if (door.floor == surface && !door.is_open) shape = shape.minus(leaf_of(door));
  }
  return shape;
}

std::vector<Premises::Range> Premises::ranges_of(const Abilities& who) const {
  WayFinder finder(*this, who);
  for (int exit = 0; exit < std::ssize(exits); ++exit) {
    if (exits[exit].is_open && who.only_exit.value_or(exit) == exit) finder.leave_by(exits[exit]);
  }
  return finder.pieces();
}

}  // namespace footfall::test
