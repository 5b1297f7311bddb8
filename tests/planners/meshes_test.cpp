// The planners on a mesh, checked with GEOS. FOOTFALL_EVERY_ROW takes far more plans and maps.

#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <numeric>

#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/planners/mesh/triangulation.hpp"
#include "engine/planners/planner_options.hpp"
#include "tests/planners/board.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/shortest_path.hpp"

namespace footfall::test {
namespace {

using engine::Point;

Point as_point(PathPoint point) { return {point.x, point.y}; }

// Boxes, triangles, slivers and pillars on a lattice, so that many touch or lie in line.
engine::Ring awkward_part(std::mt19937& random) {
  const auto step = [&](int most) { return 0.5 * static_cast<int>(random() % (most + 1)); };
  const Point at{step(24), step(24)};
  const Point size{0.5 + step(5), 0.5 + step(5)};
  const double lean = step(8) - 2;
  switch (random() % 5) {
    case 0:
      return {at, at + Point{size.x, 0}, at + size, at + Point{0, size.y}};
    case 1:
      return {at, at + Point{size.x, 0}, at + Point{lean, size.y}};
    case 2:
      return {at, at + Point{size.x, lean}, at + Point{size.x, lean + 0.001}};
    case 3:
      return Shape::line(at, at).grown(0.4 * size.x, 4).area().front().front();
    default:
      return {at, at + Point{0.5, 0.5}, at + Point{0, 1}, at + Point{-0.5, 0.5}};
  }
}

// Every third is turned, and every ninth lies as far out as a national grid does.
std::string awkward_plan(int seed) {
  std::mt19937 random(seed);
  const double angle = seed % 3 == 0 ? seed : 0;
  const auto placed = [&](engine::Ring ring) {
    for (Point& it : ring) {
      it = Point{it.x * std::cos(angle) - it.y * std::sin(angle),
                 it.x * std::sin(angle) + it.y * std::cos(angle)} +
           Point{4e5, 5.6e6} * (seed % 9 == 0 ? 1 : 0);
    }
    return Shape::polygon(ring);
  };
  Shape floor = placed({{0, 0}, {6, 0}, {12, 0}, {12, 12}, {0, 12}});
  for (int part = 0; part < 8 + seed % 40; ++part) {
    floor = Shape(floor.minus(placed(awkward_part(random))).area());
  }
  return floor.wkt();
}

// As it is read, which closes hairline gaps between separate polygons.
Shape floor_in(const std::filesystem::path& file) {
  return Shape(engine::read_area(read_file(file)));
}

// What GEOS says of a disc on a floor. It leaves open what lies within 2 % of the radius.
class DiscOracle {
 public:
  DiscOracle(const Shape& floor, double radius)
      : walls_(floor.outline()),
        ground_(floor.grown(1e-4)),
        radius_(radius),
        roomy_(parts_of(floor.grown(-1.02 * radius - 1e-4))),
        tight_(parts_of(radius > 0 ? floor.grown(-0.98 * radius) : floor)) {}

  [[nodiscard]] testing::AssertionResult accepts(PathQuery query, const Path& path,
                                                 bool is_complete) const {
    if (!path.found) {
      if (!is_complete || !joins(roomy_, query)) return testing::AssertionSuccess();
      return testing::AssertionFailure() << "it misses a path";
    }
    if (!joins(tight_, query)) return testing::AssertionFailure() << "there is no such path";
    if (as_point(path.points.front()) != as_point(query.start) ||
        as_point(path.points.back()) != as_point(query.goal)) {
      return testing::AssertionFailure() << "its ends are wrong";
    }
    double sum = 0;
    for (std::size_t end = 1; end < path.points.size(); ++end) {
      const Point from = as_point(path.points[end - 1]);
      const Point to = as_point(path.points[end]);
      sum += length(to - from);
      if (radius_ > 0 ? walls_.distance(Shape::line(from, to)) < radius_ - 1e-6
                      : !ground_.covers(from, to)) {
        return testing::AssertionFailure() << "it comes too near a wall from " << from.x << " "
                                           << from.y << " to " << to.x << " " << to.y;
      }
    }
    if (std::abs(sum - path.length) > 1e-6) return testing::AssertionFailure() << "wrong length";
    return testing::AssertionSuccess();
  }

 private:
  static std::vector<Shape> parts_of(const Shape& shape) {
    const engine::Area area = shape.area();
    std::vector<Shape> parts;
    parts.reserve(area.size());
    for (const auto& polygon : area) parts.emplace_back(engine::Area{polygon});
    return parts;
  }
  static bool joins(const std::vector<Shape>& parts, PathQuery query) {
    return std::ranges::any_of(parts, [&](const Shape& part) {
      return part.covers(as_point(query.start)) && part.covers(as_point(query.goal));
    });
  }

  Shape walls_;
  Shape ground_;
  double radius_;
  std::vector<Shape> roomy_;
  std::vector<Shape> tight_;
};

// Returns the number of paths that there are.
int check_mesh_planners(const std::filesystem::path& file, const Shape& floor,
                        const std::vector<PathQuery>& trips, const std::vector<double>& radii) {
  std::map<std::string, Planner> planners;
  for (const std::string_view name : engine::paths::kMeshMethodNames) {
    planners.try_emplace(std::string(name), file, by(std::string(name)));
  }
  int found = 0;
  for (const double radius : radii) {
    const DiscOracle oracle(floor, radius);
    const PathAgent agent{{}, radius, {}};
    // A little less, as rounding decides where the fit is exact.
    const std::vector<Path> shortest =
        planners.at("visibility").find_all(trips, {{}, 0.99999 * radius, {}});
    found += static_cast<int>(std::ranges::count(shortest, true, &Path::found));
    for (auto& [name, planner] : planners) {
      const std::vector<Path> paths = planner.find_all(trips, agent);
      for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        SCOPED_TRACE(testing::Message() << name << ", radius " << radius << ", trip " << trip);
        EXPECT_TRUE(oracle.accepts(trips[trip], paths[trip], name != "waypoints"));
        if (!paths[trip].found) continue;
        const double ratio = paths[trip].length / std::max(shortest[trip].length, 1e-9);
        // The tangents that stand for an arc are a little longer than it.
        if (shortest[trip].length > 0) {
          EXPECT_GT(ratio, radius > 0 ? 0.99 : 1 - 1e-6);
        }
        if (radius == 0 && name == "navmesh") {
          EXPECT_LT(ratio, 1 + 1e-6);
        }
        if (radius == 0 && name == "auto") {
          EXPECT_LT(ratio, 1.1);
        }
      }
    }
  }
  return found;
}

TEST(PathsOnMeshes, ExistExactlyWhereADiscFitsAmongTouchingPartsAndSlivers) {
  TemporaryFolder folder;
  int found = 0;
  std::vector<int> seeds(is_thorough() ? 1500 : 18);
  std::iota(seeds.begin(), seeds.end(), 1);
  // A bottleneck beside a hairline, and a gap that lacks a ten-millionth.
  seeds.insert(seeds.end(), {1110, 1339});
  for (const int seed : seeds) {
    SCOPED_TRACE(seed);
    const auto file = folder.write("plan.wkt", awkward_plan(seed));
    const Shape floor = floor_in(file);
    found += check_mesh_planners(file, floor, trips_on(floor, seed, 12),
                                 {0, 0.25, 0.03 + 0.04 * (seed % 13)});
  }
  EXPECT_GT(found, 200);
}

TEST(PathsOnMeshes, ExistExactlyWhereADiscFitsOnRealPlans) {
  if (!shared_path("data/plans")) GTEST_SKIP() << "FOOTFALL_DATA has no data/plans";
  for (const auto& entry : std::filesystem::directory_iterator(*shared_path("data/plans"))) {
    if (entry.path().extension() != ".wkt") continue;
    SCOPED_TRACE(entry.path());
    const Shape floor = floor_in(entry.path());
    EXPECT_GT(check_mesh_planners(entry.path(), floor, trips_on(floor, 1, is_thorough() ? 500 : 8),
                                  {0, 0.3}),
              7);
  }
}

// The open cells of a map.
Shape floor_of(const Board& board) {
  engine::Area runs;
  for (int y = 0; y < board.height; ++y) {
    for (int x = 0; x < board.width; ++x) {
      const double first = x;
      while (x < board.width && !board.fits({}, x, y)) ++x;
      if (x == first) continue;
      runs.push_back(
          {{{first, 1.0 * y}, {1.0 * x, 1.0 * y}, {1.0 * x, y + 1.0}, {first, y + 1.0}}});
    }
  }
  const Point far{1.0 * board.width, 1.0 * board.height};
  return Shape::polygon({{0, 0}, {far.x, 0}, far, {0, far.y}}).minus_all(runs, 1);
}

TEST(PathsOnMeshes, ExistExactlyWhereADiscFitsOnMaps) {
  TemporaryFolder folder;
  int found = 0;
  for (int seed = 1; seed <= (is_thorough() ? 500 : 8) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Board board = Board::random(random, 30, "@");
    std::string text = "type octile\nheight " + std::to_string(board.height) + "\nwidth " +
                       std::to_string(board.width) + "\nmap\n";
    for (int y = 0; y < board.height; ++y) {
      text += board.letters.substr(static_cast<std::size_t>(y) * board.width, board.width) + "\n";
    }
    found += check_mesh_planners(folder.write("board.map", text), floor_of(board),
                                 board.queries(random, {}, 12), {0, 0.5, 0.3 + 0.2 * (seed % 5)});
  }
  EXPECT_GT(found, 50);
}

TEST(PathsOnMeshes, MatchTheEuclideanLengthsOfPublicMaps) {
  if (!shared_path("data/maps")) GTEST_SKIP() << "FOOTFALL_DATA has no data/maps";
  int rows = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(*shared_path("data/maps"))) {
    if (entry.path().extension() != ".euclid") continue;
    const auto file = std::filesystem::path(entry.path()).replace_extension();
    if (!is_thorough() && std::filesystem::file_size(file) > 70'000) continue;
    SCOPED_TRACE(file);
    std::ifstream in(entry.path());
    std::vector<PathQuery> trips;
    std::vector<double> lengths;
    for (double sx = 0, sy = 0, gx = 0, gy = 0, best = 0; in >> sx >> sy >> gx >> gy >> best;) {
      trips.push_back({{sx + 0.5, sy + 0.5}, {gx + 0.5, gy + 0.5}});
      lengths.push_back(best);
    }
    for (const auto& [name, excess] :
         {std::pair("navmesh", 0.001), {"visibility", 0.001}, {"auto", 0.1}}) {
      const std::vector<Path> paths = Planner(file, by(name)).find_all(trips);
      for (std::size_t row = 0; row < paths.size(); ++row, ++rows) {
        ASSERT_GE(paths[row].length, 0.999 * lengths[row]) << name << row;
        ASSERT_LE(paths[row].length, (1 + excess) * lengths[row]) << name << row;
      }
    }
    if (!is_thorough()) continue;
    check_mesh_planners(file, floor_of(Board::read(file)), trips, {0, 0.45, 1.2});
  }
  EXPECT_GT(rows, 1000);
}

TEST(PathsOnMeshes, AreAsShortForADiscAsOnTheErodedFloor) {
  TemporaryFolder folder;
  for (int seed = 1; seed <= 3; ++seed) {
    const RandomPlan plan = random_plan(seed);
    const Shape floor(plan.floor);
    const Point goal = engine::interior_point(Shape(plan.exit).within(floor.grown(-0.25)).area());
    const double shortest = shortest_path_length(floor.area(), 0.2, plan.far_start,
                                                 Shape::line(goal, goal).grown(0.001, 1).area())
                                .value();
    for (const char* name : {"visibility", "navmesh"}) {
      const Path path =
          Planner(folder.write("plan.wkt", plan.floor), by(name))
              .find({{plan.far_start.x, plan.far_start.y}, {goal.x, goal.y}}, {{}, 0.2, {}});
      EXPECT_NEAR(path.length, shortest, 0.002 * shortest) << name << seed;
    }
  }
}

TEST(PathsOnMeshes, MayStartAndEndOnWallsAndCorners) {
  TemporaryFolder folder;
  for (int seed = 1; seed <= (is_thorough() ? 300 : 5) && !HasFailure(); ++seed) {
    if (seed % 3 == 0) continue;
    SCOPED_TRACE(seed);
    const auto file = folder.write("plan.wkt", awkward_plan(seed));
    const Shape floor = floor_in(file);
    std::vector<PathQuery> trips = trips_on(floor, seed, 60);
    const auto rounded = [](PathPoint it) {
      return PathPoint{std::round(2 * it.x) / 2, std::round(2 * it.y) / 2};
    };
    for (auto& [start, goal] : trips)
      std::tie(start, goal) = std::pair(rounded(start), rounded(goal));
    const std::vector<Path> shortest = Planner(file, by("navmesh")).find_all(trips);
    const Shape ground = floor.grown(1e-6);
    for (const std::string_view name : engine::paths::kMeshMethodNames) {
      const std::vector<Path> paths = Planner(file, by(std::string(name))).find_all(trips);
      for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        SCOPED_TRACE(testing::Message() << name << ", trip " << trip);
        if (name != "waypoints") {
          EXPECT_EQ(paths[trip].found, shortest[trip].found);
        }
        if (name == "visibility") {
          EXPECT_NEAR(paths[trip].length, shortest[trip].length, 1e-6);
        }
        const std::vector<PathPoint>& line = paths[trip].points;
        for (std::size_t end = 1; end < line.size(); ++end) {
          EXPECT_TRUE(ground.covers(as_point(line[end - 1]), as_point(line[end])));
        }
      }
    }
  }
}

TEST(PathsOnMeshes, AfterObstaclesComeAndGoAreThoseOfANewPlanner) {
  TemporaryFolder folder;
  for (int seed = 1; seed <= (is_thorough() ? 300 : 3) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto file = folder.write("plan.wkt", awkward_plan(seed));
    const Shape floor = floor_in(file);
    const std::vector<PathQuery> trips = trips_on(floor, seed, 20);
    const PathAgent agent{{}, 0.1, {}};
    std::mt19937 random(seed + 7);
    Planner changed(file, by("navmesh"));
    std::map<int, std::vector<PathPoint>> obstacles;
    for (int change = 0; change < 12; ++change) {
      if (change % 3 == 2) {
        changed.remove_obstacle(obstacles.extract(obstacles.begin()).key());
      } else {
        std::vector<PathPoint> corners;
        for (const Point it : awkward_part(random)) corners.push_back({it.x, it.y});
        obstacles[changed.add_obstacle(corners)] = corners;
      }
      Planner fresh(file, by("navmesh"));
      Shape left = floor;
      for (const auto& [number, corners] : obstacles) {
        fresh.add_obstacle(corners);
        engine::Ring ring(corners.size());
        std::ranges::transform(corners, ring.begin(), as_point);
        left = Shape(left.minus(Shape::polygon(ring)).area());
      }
      const DiscOracle oracle(left, 0.1);
      const std::vector<Path> paths = changed.find_all(trips, agent);
      const std::vector<Path> expected = fresh.find_all(trips, agent);
      for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        EXPECT_EQ(points_of(paths[trip]), points_of(expected[trip])) << change;
        EXPECT_TRUE(oracle.accepts(trips[trip], paths[trip], true)) << change;
      }
    }
  }
}

TEST(PathsOnMeshes, TriangulateOnlyRoundAnObstacleThatComesOrGoes) {
  const auto pillar = [](double x, double y) {
    return engine::Ring{{x, y}, {x + 0.3, y + 1}, {x + 1, y + 0.2}};
  };
  engine::Area hall{{{{0, 0}, {100, 0}, {100, 100}, {0, 100}}}};
  for (int index = 0; index < 900; ++index) {
    hall.front().push_back(pillar(1 + 3 * (index % 30), 1 + 0.1 * (index - index % 30)));
  }
  engine::Area blocked = hall;
  blocked.front().push_back(pillar(50.5, 50.5));
  engine::mesh::Triangulation triangles(hall, engine::bounds(hall));
  const std::int64_t at_first = triangles.flips();
  for (const engine::Area& area : {blocked, hall}) {
    triangles.change_to(area);
    EXPECT_EQ(triangles.ground().origins,
              engine::mesh::Triangulation(area, engine::bounds(hall)).ground().origins);
  }
  EXPECT_LT(triangles.flips() - at_first, at_first / 100);
}

TEST(PathsOnMeshes, FollowAMapAsItsCellsChange) {
  std::mt19937 random(5);
  for (int round = 0; round < (is_thorough() ? 300 : 4); ++round) {
    Board board = Board::random(random, 24, "@");
    Planner changed = board.planner(by("auto"));
    for (int step = 0; step < 8; ++step) {
      const CellChange change{static_cast<int>(random() % board.width),
                              static_cast<int>(random() % board.height), ".@"[random() % 2]};
      board.letters[change.y * board.width + change.x] = change.letter;
      changed.change_cells({&change, 1});
      const std::vector<PathQuery> trips = board.queries(random, {}, 10);
      const std::vector<Path> paths = changed.find_all(trips);
      const std::vector<Path> expected = board.planner(by("auto")).find_all(trips);
      for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        ASSERT_EQ(points_of(paths[trip]), points_of(expected[trip])) << round;
        ASSERT_EQ(paths[trip].found, board.shortest({}, trips[trip]).has_value()) << round;
      }
    }
  }
}

TEST(PathsOnMeshes, AreNotFoundWithoutGroundOrWithEndsThatAreNoNumbers) {
  for (const std::string_view name : engine::paths::kMeshMethodNames) {
    const PlannerOptions options = by(std::string(name));
    EXPECT_FALSE(Planner(2, 1, "@@", options).find({{0.5, 0.5}, {1.5, 0.5}}).found) << name;
    Planner open(2, 1, "..", options);
    EXPECT_FALSE(open.find({{std::nan(""), 0.5}, {1.5, 0.5}}).found) << name;
    EXPECT_FALSE(open.find({{0.5, 0.5}, {1e300, 0.5}}).found) << name;
    EXPECT_FALSE(open.find({{0.5, 0.5}, {1.5, 0.5}}, {{}, 400, {}}).found) << name;
    EXPECT_EQ(open.find({{0.5, 0.5}, {1.5, 0.5}}).length, 1) << name;
  }
}

TEST(PathsOnMeshes, GiveWayToCellsOnAMapOfSpecksAndSaySo) {
  constexpr int kSide = 600;
  std::string letters(std::size_t{kSide} * kSide, '.');
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (cell % 2 == 1 && cell / kSide % 2 == 1) letters[cell] = '@';
  }
  PlannerOptions options;
  std::string warnings;
  options.on_warning = [&](std::string_view text) { warnings += text; };
  EXPECT_EQ(Planner(kSide, kSide, letters, options).find({{0.5, 0.5}, {2.5, 2.5}}).length, 4);
  EXPECT_THAT(warnings, testing::HasSubstr("keeps to its cells"));
}

TEST(PathsOnMeshes, RefuseBadObstaclesAndKeepTheGoodOnes) {
  TemporaryFolder folder;
  Planner planner(folder.write("hall.wkt", "POLYGON ((0 0, 9 0, 9 3, 0 3, 0 0))"));
  const int wall = planner.add_obstacle(std::vector<PathPoint>{{4, -1}, {5, -1}, {5, 4}, {4, 4}});
  EXPECT_THROW(planner.add_obstacle(std::vector<PathPoint>{{1, 1}, {2, 2}}), InputError);
  EXPECT_THROW(planner.add_obstacle(std::vector<PathPoint>{{1, 1}, {2, 2}, {2, 1}, {1, 2}}),
               InputError);
  EXPECT_THROW(planner.remove_obstacle(wall + 1), InputError);
  EXPECT_FALSE(planner.find({{1, 1}, {8, 1}}).found);
  planner.remove_obstacle(wall);
  EXPECT_EQ(planner.find({{1, 1}, {8, 1}}).length, 7);
  EXPECT_THROW(Planner(2, 1, "..").add_obstacle(std::vector<PathPoint>{{0, 0}, {1, 0}, {1, 1}}),
               InputError);
}

}  // namespace
}  // namespace footfall::test
