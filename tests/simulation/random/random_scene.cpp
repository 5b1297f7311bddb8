#include "tests/simulation/random/random_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

using engine::Box;
using engine::Point;
using engine::Ring;
using engine::Segment;

// Edges that nearly coincide are rounded together.
constexpr double kDrawingGrid = 1e-5;
constexpr double kFlightApron = 0.85;

// Draws in the building's own coordinates, which `placed` takes to the site. No expression holds
// two draws outside braces, since compilers would order them differently.
class SceneInventor {
 public:
  explicit SceneInventor(std::uint64_t seed) : bits_(seed), seed_(seed) {
    for (int i = 2 + pick(2); i > 0; --i) xs_.push_back(xs_.back() + between(4.5, 7));
    for (int i = 1 + pick(2); i > 0; --i) ys_.push_back(ys_.back() + between(4.5, 7));
    const double degrees = one_in(5) ? 0 : between(0, 360);
    const Point site = one_of<Point>({{0, 0}, {-1650, 120}, {395000, 5268000}});
    frame_ = Sketch(degrees, site + Point{between(-50, 50), between(-50, 50)});
    storeys_.resize(one_of({1, 1, 2, 2, 3}));
  }

  RandomScene invent() {
    choose_settings();
    for (int exits = 1 + pick(3); exits > 0; --exits) add_exit();
    for (int floor = 0; floor + 1 < floors(); ++floor) {
      for (int flights = 1 + pick(2); flights > 0; --flights) add_flight(floor);
    }
    if (floors() > 1 && one_in(4)) add_lift();
    if (one_in(4)) add_lawn();
    for (int floor = 0; floor < floors(); ++floor) add_floor(floor);
    for (const Premises::Flight& flight : now_.flights) scene_.surfaces.push_back(flight.name);
    scene_.timeline.push_back({0, now_});

    for (int crowds = 1 + pick(3), tries = 0; crowds > 0 && tries < 30; ++tries) {
      const std::vector<std::string> keys = invent_crowd();
      if (keys.empty()) continue;
      // Only the last, since the people of rooms are numbered after the crowds.
      const bool is_room = crowds == 1 && seed_ % 2 == 0;
      scene_.text += fmt::format("[[{}]]\n{}\n", is_room ? "room" : "crowd", fmt::join(keys, "\n"));
      --crowds;
    }
    double time = 0;
    for (int events = pick(8); events > 0; --events) add_event(time += 1 + pick(6));
    if (!one_in(3)) reopen(time + 1 + pick(20));
    return std::move(scene_);
  }

 private:
  struct Storey {
    std::vector<Ring> obstacles;
    std::vector<Shape> kept_clear;
    std::vector<Segment> gaps;
  };
  struct Blockage {
    int floor;
    Shape area;
  };

  // The standard distributions differ between libraries; the generator does not.
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11U) * 0x1p-53;
  }
  int pick(std::size_t choices) { return static_cast<int>(bits_() % choices); }
  bool one_in(int cases) { return pick(cases) == 0; }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[pick(choices.size())];
  }
  Point any_direction() {
    const double angle = between(0, 2 * std::numbers::pi);
    return {std::cos(angle), std::sin(angle)};
  }
  Point point_in(const Box& area) {
    return {between(area.low.x, area.high.x), between(area.low.y, area.high.y)};
  }
  int any_room() { return pick((xs_.size() - 1) * (ys_.size() - 1)); }

  [[nodiscard]] int floors() const { return static_cast<int>(storeys_.size()); }
  [[nodiscard]] Box whole() const { return {{0, 0}, {xs_.back(), ys_.back()}}; }
  [[nodiscard]] Box room(int index) const {
    const std::size_t column = index % (xs_.size() - 1);
    const std::size_t row = index / (xs_.size() - 1);
    return {{xs_[column], ys_[row]}, {xs_[column + 1], ys_[row + 1]}};
  }
  static Ring corners_of(const Box& area) {
    return {area.low, {area.high.x, area.low.y}, area.high, {area.low.x, area.high.y}};
  }
  [[nodiscard]] Segment placed(const Segment& segment) const {
    return {frame_.place(segment.a), frame_.place(segment.b)};
  }
  [[nodiscard]] Shape placed(Ring ring) const {
    for (Point& point : ring) point = frame_.place(point);
    return Shape::polygon(ring);
  }
  static std::string floor_key(int floor) { return fmt::format("floor = \"floor{}\"", floor); }
  static std::string area_key(const Shape& area) {
    return fmt::format("area = \"{}\"", area.wkt());
  }

  [[nodiscard]] bool is_free(const Shape& shape, int floor) const {
    return std::ranges::none_of(storeys_[floor].kept_clear,
                                [&](const Shape& other) { return other.distance(shape) == 0; });
  }

  // Keeps the ground clear on a range of floors, unless some of it is taken.
  bool reserve(const Ring& ring, int lowest, int highest) {
    const Shape shape = placed(ring);
    for (int floor = lowest; floor <= highest; ++floor) {
      if (!is_free(shape, floor)) return false;
    }
    for (int floor = lowest; floor <= highest; ++floor) storeys_[floor].kept_clear.push_back(shape);
    return true;
  }

  void choose_settings() {
    const double dt = one_of({0.1, 0.1, 0.1, 0.05, 0.25});
    const char* routing = one_of({"quickest", "shortest"});
    const char* profile = one_of({"design", "design", "measured"});
    scene_.text = fmt::format(
        "format = 1\n[simulation]\nseed = {}\nmax_time = 900\ndt = {}\nrouting = \"{}\"\n"
        "profile = \"{}\"\n",
        seed_, dt, routing, profile);
  }

  void add_exit() {
    const int floor = now_.exits.empty() || !one_in(3) ? 0 : pick(floors());
    const Box around = room(any_room());
    const Point size{between(0.6, 2), between(0.45, 1)};
    const Point corner{between(around.low.x + 0.2, around.high.x - 2.2),
                       around.low.y + (one_in(4) ? 2 : 0) + (around.low.y > 0 ? 0.2 : 0)};
    const Ring ring = corners_of({corner, corner + size});
    if (!reserve(ring, floor, floor)) return;
    const std::string name = fmt::format("exit{}", now_.exits.size());
    now_.exits.push_back({{name}, floor, placed(ring)});
    scene_.text += entry("exit", name, floor_key(floor) + "\n" + area_key(placed(ring)));
  }

  // Free-standing at any angle, or flush with the outer wall. Its ends may differ in width.
  void add_flight(int floor) {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Box around = room(any_room());
      const bool is_flush = around.low.y == 0 && one_in(2);
      const Point up = is_flush ? Point{1, 0} : any_direction();
      const Point right{up.y, -up.x};
      const double run = between(1.6, 3);
      const double width = between(0.5, 1.8);
      const double upper_width = one_in(4) ? between(0.5, 1.8) : width;
      Point foot = point_in(around);
      if (is_flush) foot.y = 0;
      const Point head = foot + up * run;
      const Ring taken = strip_beside({foot - up * kFlightApron, head + up * kFlightApron}, 0,
                                      std::max(width, upper_width));
      const Shape inside = Shape::polygon(corners_of(around.grown(is_flush ? 0 : -0.15)));
      const bool fits = std::ranges::all_of(taken, [&](Point it) { return inside.covers(it); });
      if (!fits || !reserve(taken, floor, floor + 1)) continue;
      write_flight(floor, {foot - right * width, foot}, {head, head - right * upper_width});
      return;
    }
  }

  void write_flight(int floor, const Segment& lower, const Segment& upper) {
    const std::string kind = one_of({"stair", "stair", "stair", "ramp", "ramp", "escalator"});
    const bool is_one_way = kind == "escalator" || one_in(8);
    const bool goes_up = one_in(4);
    const std::string name = fmt::format("flight{}", now_.flights.size());
    now_.flights.push_back({{name},
                            floor,
                            {placed(lower), placed(upper)},
                            placed(Ring{lower.a, lower.b, upper.a, upper.b}),
                            kind == "ramp",
                            {!is_one_way || goes_up, !is_one_way || !goes_up}});
    std::string keys = fmt::format("lower = {{ {}, edge = {} }}\nupper = {{ {}, edge = {} }}",
                                   floor_key(floor), line(lower.a, lower.b, frame_),
                                   floor_key(floor + 1), line(upper.a, upper.b, frame_));
    if (is_one_way) keys += fmt::format("\ndirection = \"{}\"", goes_up ? "up" : "down");
    scene_.text += entry(kind, name, keys);
  }

  void add_lift() {
    const Point middle = point_in(room(any_room()).grown(-1.2));
    const Ring landing = corners_of(Box{middle, middle}.grown(1));
    if (!reserve(landing, 0, floors() - 1)) return;
    now_.lifts.push_back({{"lift"}, placed(landing), frame_.place(middle)});
    scene_.text +=
        entry("lift", "lift",
              fmt::format("floors = [\"floor0\", \"floor1\"{}]\n{}",
                          floors() > 2 ? ", \"floor2\"" : "", area_key(placed(landing))));
  }

  void add_lawn() {
    now_.lawns.push_back(placed(any_rectangle(point_in(whole().grown(-1)), 4)));
    scene_.text +=
        entry("terrain", "lawn",
              fmt::format("{}\nspeed_factor = {:.2f}", area_key(now_.lawns[0]), between(0.3, 1.2)));
  }

  Ring any_rectangle(Point corner, double longest) {
    const Point along = any_direction();
    const Point end = corner + along * between(0.3, longest);
    return strip_beside({corner, end}, 0, one_in(4) ? 0.05 : between(0.2, longest / 2));
  }

  void add_floor(int floor) {
    for (std::size_t index = 0; index < (xs_.size() - 1) * (ys_.size() - 1); ++index) {
      const Box it = room(static_cast<int>(index));
      if (it.low.x > 0) add_wall(floor, {it.low, {it.low.x, it.high.y}});
      if (it.low.y > 0) add_wall(floor, {it.low, {it.high.x, it.low.y}});
    }
    for (int pieces = pick(20); pieces > 0; --pieces) add_clutter(floor);

    const Shape outline = placed(corners_of(whole()));
    engine::Area cut_out;
    std::string list;
    for (const Ring& obstacle : storeys_[floor].obstacles) {
      cut_out.push_back(placed(obstacle).area()[0]);
      list += fmt::format("  \"{}\",\n", placed(obstacle).wkt());
    }
    for (const Premises::Flight& flight : now_.flights) {
      if (flight.lower_floor == floor || flight.lower_floor + 1 == floor) {
        cut_out.push_back(flight.footprint.area()[0]);
      }
    }
    now_.floors.push_back(outline.minus_all(cut_out, kDrawingGrid));
    scene_.surfaces.push_back(fmt::format("floor{}", floor));
    scene_.text += entry("floor", scene_.surfaces.back(),
                         fmt::format("elevation = {}\nwalkable = \"{}\"\nobstacles = [\n{}]",
                                     3 * floor, outline.wkt(), list));
  }

  // It has a gap in one half or in both.
  void add_wall(int floor, const Segment& wall) {
    const double span = length(wall.b - wall.a);
    const auto at = [&](double metres) { return wall.a + (wall.b - wall.a) * (metres / span); };
    const double half_thickness = one_of({0.025, 0.025, 0.125});
    const int solid_half = pick(4);
    Point start = wall.a;
    for (const int half : {0, 1}) {
      if (half == solid_half) continue;
      const double width =
          one_of({between(0.02, 0.4), between(0.4, 0.6), between(0.6, 1), between(0.8, 1.6)});
      const double before = half * span / 2 + between(0.3, span / 2 - width - 0.3);
      const Segment gap{at(before), at(before + width)};
      storeys_[floor].obstacles.push_back(
          strip_beside({start, gap.a}, -half_thickness, half_thickness));
      storeys_[floor].gaps.push_back(gap);
      if (width > 0.4 && one_in(2)) add_door(floor, one_in(2) ? gap : Segment{gap.b, gap.a});
      start = gap.b;
    }
    storeys_[floor].obstacles.push_back(
        strip_beside({start, wall.b}, -half_thickness, half_thickness));
  }

  void add_door(int floor, const Segment& gap) {
    if (!reserve(strip_beside(gap, -0.3, 0.3), floor, floor)) return;
    const Premises::Door door{
        {fmt::format("door{}", now_.doors.size()), !one_in(6)}, floor, placed(gap), one_in(8)};
    now_.doors.push_back(door);
    scene_.text += entry(
        "door", door.name,
        fmt::format("{}\nline = {}\nopen = {}\n{}{}", floor_key(floor), line(gap.a, gap.b, frame_),
                    door.is_open, door.is_one_way ? "one_way = \"left-to-right\"\n" : "",
                    one_of({"", "", "", "", "max_flow = 0.8", "service_time = 1.5"})));
  }

  void add_clutter(int floor) {
    const Point place = point_in(whole());
    Ring ring;
    if (one_in(2)) {
      ring = any_rectangle(place, 2);
    } else if (one_in(2)) {  // an acute wedge
      const Point along = any_direction();
      const Point tip = place + along * between(1, 2.5);
      ring = {place, tip, place + Point{-along.y, along.x} * between(0.05, 0.6)};
    } else {  // a pillar
      const int sides = 3 + pick(10);
      const double radius = between(0.05, 0.5);
      for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        ring.push_back(place + Point{std::cos(angle), std::sin(angle)} * radius);
      }
    }
    if (is_free(placed(ring), floor)) storeys_[floor].obstacles.push_back(ring);
  }

  Abilities invent_members(std::vector<std::string>& keys) {
    Abilities who;
    if (one_in(8)) {
      who = {.radius = 0.38, .takes_stairs = false, .takes_lifts = true, .only_exit = {}};
      keys.emplace_back("population = \"wheelchair\"");
    } else if (one_in(3)) {
      who.radius = one_of({0.2, 0.25, 0.3});
      keys.push_back(fmt::format("radius = {{ uniform = [0.12, {}] }}", who.radius));
    } else if (one_in(2)) {
      who.radius = (10 + pick(26)) / 100.0;
      keys.push_back(fmt::format("radius = {}", who.radius));
    }
    if (!who.takes_lifts && !now_.lifts.empty() && one_in(2)) {
      who.takes_lifts = true;
      keys.emplace_back("lifts = true");
    }
    if (!now_.lawns.empty() && one_in(2)) {
      who.shuns_lawn = true;
      keys.emplace_back("terrains = []");
    }
    if (one_in(3)) {
      who.only_exit = pick(now_.exits.size());
      keys.push_back(fmt::format("exits = [\"exit{}\"]", *who.only_exit));
    }
    if (one_in(3)) keys.emplace_back("premovement = { uniform = [0, 20] }");
    if (one_in(6)) keys.emplace_back("speed = { uniform = [0.5, 4] }");
    if (one_in(8)) keys.emplace_back("group_size = 3");
    if (one_in(10)) keys.emplace_back("planner = \"corridor\"");
    return who;
  }

  // Its keys, or none where the room is taken or too little of it has a way out.
  std::vector<std::string> invent_crowd() {
    const int floor = pick(floors());
    const int index = any_room();
    std::vector keys{fmt::format("name = \"crowd{}\"", scene_.crowds.size()), floor_key(floor)};
    const Abilities who = invent_members(keys);
    if (filled_rooms_.contains({floor, index})) return {};

    Premises opened = now_;
    for (Premises::Opening* opening : opened.openings()) opening->is_open = true;
    const Shape inside = placed(corners_of(room(index).grown(-0.15)));
    for (const Premises::Range& range : opened.ranges_of(who)) {
      if (range.surface != floor || !range.leads_out) continue;
      const Shape area(range.centres.within(inside).area());
      if (area.square_metres() < 3) continue;
      const double density = between(0.2, 3.5) * std::pow(0.2 / std::max(who.radius, 0.2), 2);
      const int count = std::clamp(static_cast<int>(density * area.square_metres()), 1, 40);
      keys.push_back(area_key(area));
      keys.push_back(fmt::format("count = {}", count));
      filled_rooms_.insert({floor, index});
      scene_.crowds.push_back(who);
      return keys;
    }
    return {};
  }

  void record(double time, const std::string& keys, std::optional<Shape> new_obstacle = {}) {
    scene_.text += event(time, keys);
    scene_.timeline.push_back({time, now_, std::move(new_obstacle)});
  }

  void add_event(double time) {
    const int kind = pick(10);
    if (kind < 5) {
      const std::vector<Premises::Opening*> all = now_.openings();
      switch_over(time, *all[pick(all.size())]);
    } else if (kind < 8) {
      block(time);
    } else if (kind == 8) {
      unblock(time);
    } else if (const std::vector<std::string> keys = invent_crowd(); !keys.empty()) {
      record(time, fmt::format("crowd = {{ {} }}", fmt::join(keys, ", ")));
    }
  }

  void switch_over(double time, Premises::Opening& opening) {
    opening.is_open = !opening.is_open;
    std::optional<Shape> leaf;
    for (const Premises::Door& door : now_.doors) {
      if (&door == &opening && !door.is_open) leaf = Shape::line(door.line.a, door.line.b);
    }
    record(time, fmt::format("{} = \"{}\"", opening.is_open ? "open" : "close", opening.name),
           leaf);
  }

  // Often at a gap, where the people are.
  void block(double time) {
    const int floor = pick(floors());
    const std::vector<Segment>& gaps = storeys_[floor].gaps;
    const Point corner = one_in(2) ? gaps[pick(gaps.size())].a : point_in(whole());
    const Shape area = placed(any_rectangle(corner + any_direction() * 0.3, 3));
    now_.floors[floor] = now_.floors[floor].minus_all(area.area(), kDrawingGrid);
    record(time, fmt::format("{}\nblock = \"{}\"", floor_key(floor), area.wkt()), area);
    blockages_.push_back({floor, area});
  }

  // It also opens any wall beneath. The oracle does not follow that beside doors and flights.
  void unblock(double time) {
    if (blockages_.empty()) return;
    const Blockage it = blockages_.back();
    blockages_.pop_back();
    if (!is_free(it.area.grown(0.5, 2), it.floor)) return;
    const Shape area = it.area.grown(0.01, 1).within(placed(corners_of(whole())));
    if (area.square_metres() == 0) return;
    now_.floors[it.floor] = now_.floors[it.floor].plus(area);
    record(time, fmt::format("{}\nunblock = \"{}\"", floor_key(it.floor), area.wkt()));
  }

  void reopen(double time) {
    for (Premises::Opening* opening : now_.openings()) {
      if (!opening->is_open) switch_over(time++, *opening);
    }
  }

  std::mt19937_64 bits_;
  std::uint64_t seed_;
  std::vector<double> xs_{0};
  std::vector<double> ys_{0};
  Sketch frame_;
  std::vector<Storey> storeys_;
  std::set<std::pair<int, int>> filled_rooms_;
  std::vector<Blockage> blockages_;
  Premises now_;
  RandomScene scene_;
};

}  // namespace

RandomScene random_scene(std::uint64_t seed) { return SceneInventor(seed).invent(); }

}  // namespace footfall::test
