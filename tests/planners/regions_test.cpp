// The planner "regions". Its paths on undrawn plans are checked with the other planners on a mesh.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/planners/regions/region_planner.hpp"
#include "tests/planners/board.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"

namespace footfall::test {
namespace {

using engine::Point;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string region_entry(const std::string& name, const std::string& wkt) {
  return fmt::format("[[region]]\nname = '{}'\narea = '{}'\n", name, wkt);
}

std::string floor_entry(const std::string& wkt) {
  return fmt::format("[[floor]]\nname = 'ground'\nwalkable = '{}'\n", wkt);
}

std::string box_wkt(double west, double south, double east, double north) {
  return Shape::polygon({{west, south}, {east, south}, {east, north}, {west, north}}).wkt();
}

PathFileOptions statistics_options(TemporaryFolder& folder) {
  PathFileOptions options;
  options.planner = by("regions");
  options.queries = folder.write("trips.csv", "0.5,1,8.5,1\n0.5,1,99,1\n");
  options.out = folder.path() / "paths.csv";
  options.statistics = folder.path() / "statistics.csv";
  return options;
}

// The mean, deviation, minimum and maximum, by the three names before them.
std::map<std::string, std::array<double, 4>> statistics_of(const std::string& scene,
                                                           double radius = 0) {
  TemporaryFolder folder;
  PathFileOptions options = statistics_options(folder);
  options.agent.radius = radius;
  find_paths(folder.write("scene.toml", scene), options);
  std::istringstream text(read_file(options.statistics));
  std::map<std::string, std::array<double, 4>> rows;
  std::string row;
  for (std::getline(text, row); std::getline(text, row);) {
    std::array<double, 4> figures{};
    for (int column = 3; column >= 0; --column) {
      figures[column] = std::stod(row.substr(row.rfind(',') + 1));
      row.resize(row.rfind(','));
    }
    rows[row] = figures;
  }
  return rows;
}

auto near_figures(std::array<double, 4> figures, double tolerance) {
  return testing::Pointwise(testing::DoubleNear(tolerance), figures);
}

TEST(Regions, HaveThePublishedStatisticsOfASquareAndOfABorder) {
  const auto rows = statistics_of(
      floor_entry(box_wkt(0, 0, 9, 3)) + region_entry("west", box_wkt(-1, -1, 3, 4)) +
      region_entry("square", box_wkt(3, 0, 6, 3)) + region_entry("east", box_wkt(6, 0, 9, 3)));
  EXPECT_THAT(rows.at("square,west,east"), near_figures({3.23, 0.26, 3, 4.24}, 0.02));
  for (const char* border : {"square,west,west", "square,east,east", "west,square,square"}) {
    EXPECT_THAT(rows.at(border), near_figures({1, 0.71, 0, 3}, 0.02)) << border;
  }
}

TEST(Regions, CountOnlyThePartOfABorderThatABodyFits) {
  const std::string scene =
      floor_entry(box_wkt(0, 0, 9, 3)) + region_entry("west", box_wkt(0, 0, 3, 3));
  EXPECT_THAT(statistics_of(scene, 0.25).at("west,,"), near_figures({0.83, 0.59, 0, 2.5}, 0.03));
  EXPECT_THAT(statistics_of(scene, 2), testing::IsEmpty());
}

// A wall runs 4 m into the room from the middle of its border, and splits that into two gateways.
TEST(Regions, FindALongestWayThatDoesNotJoinTheEndsOfABorder) {
  const Shape floor = Shape(box_wkt(0, 0, 9, 3)).minus(Shape(box_wkt(2, 1.49, 7, 1.51)));
  const auto rows =
      statistics_of(floor_entry(floor.wkt()) + region_entry("room", box_wkt(3, 0, 9, 3)));
  double sum = 0;
  double squares = 0;
  constexpr int kSteps = 200;
  for (int pair = 0; pair < 2 * kSteps * kSteps; ++pair) {
    const double from = 1.49 * (pair % kSteps + 0.5) / kSteps;
    const double to = 1.49 * std::fmod(std::floor(1.0 * pair / kSteps) + 0.5, kSteps) / kSteps;
    const double way = pair < kSteps * kSteps ? std::abs(to - from)
                                              : std::hypot(4, from) + 0.02 + std::hypot(4, to);
    sum += way / (2 * kSteps * kSteps);
    squares += way * way / (2 * kSteps * kSteps);
  }
  EXPECT_THAT(
      rows.at("room,,"),
      near_figures({sum, std::sqrt(squares - sum * sum), 0, 2 * std::hypot(4, 1.49) + 0.02}, 0.02));
}

TEST(Regions, LieWithinEachOtherOnAnyNumberOfLevels) {
  std::string scene = floor_entry(box_wkt(0, 0, 24, 1));
  for (int level = 1; level <= 5; ++level) {
    scene += region_entry(std::to_string(level), box_wkt(2 * level, 0, 24 - 2 * level, 1));
  }
  const auto rows = statistics_of(scene);
  EXPECT_NEAR(rows.at("1,,")[3], 20, 0.2);
  EXPECT_NEAR(rows.at("3,2,2")[3], 12, 0.2);
  EXPECT_NEAR(rows.at("5,4,4")[3], std::hypot(4, 1), 0.01);
}

// Some follow walls, some cross them and each other, and one is the whole floor.
std::vector<Shape> awkward_regions(const RandomPlan& plan, int seed) {
  std::vector<Shape> drawn{Shape(plan.outline), Shape(plan.crowd_area), Shape(plan.exit)};
  drawn.push_back(Shape(plan.obstacles.front()).grown(0.7, 1));
  const std::vector<PathQuery> spots = trips_on(Shape(plan.floor), seed, 4);
  const engine::Ring outline = Shape(plan.outline).area().front().front();
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const auto [a, b] = spots[index];
    drawn.push_back(Shape::polygon({{a.x, a.y}, {b.x, b.y}, outline[index % outline.size()]}));
  }
  const Point along = outline[1] - outline[0];
  drawn.push_back(Shape::polygon(
      {outline[0] + along * 0.3, outline[0] + along * 0.8, {spots[0].goal.x, spots[0].goal.y}}));
  return drawn;
}

TEST(Regions, AreTriangulatedAsDrawnAndJoinedExactlyAsTheGroundIs) {
  for (int seed = 1; seed <= (is_thorough() ? 100 : 3); ++seed) {
    SCOPED_TRACE(seed);
    const RandomPlan plan = random_plan(seed);
    const Shape floor(plan.floor);
    const std::vector<Shape> shapes = awkward_regions(plan, seed);
    std::vector<engine::Area> drawn(shapes.size());
    std::ranges::transform(shapes, drawn.begin(), &Shape::area);
    const double radius = 0.15 * (seed % 3);
    const engine::mesh::Mesh mesh(floor.area());
    const engine::regions::RegionPlanner planner(mesh, radius, drawn);
    const engine::regions::Division& division = planner.graph().division();

    std::vector<double> areas(drawn.size());
    for (int triangle = 0; triangle < division.mesh.triangle_count(); ++triangle) {
      const auto [a, b] = division.mesh.segment(3 * triangle);
      const double area = cross(b - a, division.mesh.segment(3 * triangle + 1).b - a) / 2;
      for (int in = division.leaf_of[triangle]; in != 0; in = division.regions[in].parent) {
        if (division.regions[in].drawn >= 0) areas[division.regions[in].drawn] += area;
      }
    }
    for (std::size_t area = 0; area < drawn.size(); ++area) {
      EXPECT_NEAR(areas[area], shapes[area].within(floor).square_metres(), 1e-3) << area;
    }

    const std::vector<std::int32_t> islands = mesh.islands(radius);
    for (const auto& [start, goal] : trips_on(floor, seed, 40)) {
      const int first = mesh.locate({start.x, start.y}, radius);
      const int last = mesh.locate({goal.x, goal.y}, radius);
      if (first < 0 || last < 0) continue;
      std::vector<std::int32_t> expanded;
      const auto route = planner.graph().route(division.locate({start.x, start.y}),
                                               division.locate({goal.x, goal.y}), expanded);
      EXPECT_EQ(route.has_value(), islands[first] == islands[last]);
    }
  }
}

TEST(Regions, ThatAreDrawnGivePathsThatKeepClearOfWalls) {
  TemporaryFolder folder;
  for (int seed = 1; seed <= (is_thorough() ? 100 : 2); ++seed) {
    SCOPED_TRACE(seed);
    const RandomPlan plan = random_plan(seed);
    const Shape floor(plan.floor);
    const Shape walls = floor.outline();
    std::string scene = floor_entry(plan.floor);
    for (const Shape& region : awkward_regions(plan, seed)) {
      scene += region_entry(std::to_string(scene.size()), region.wkt());
    }
    const auto file = folder.write("scene.toml", scene);
    const PathAgent agent{{}, seed % 2 == 0 ? 0.2 : 0.3, {}};
    const std::vector<PathQuery> trips = trips_on(floor, seed, 30);
    const std::vector<Path> shortest = Planner(file, by("visibility")).find_all(trips, agent);
    Planner planner(file, by("regions"));
    for (std::size_t trip = 0; trip < trips.size(); ++trip) {
      const Path path = planner.find(trips[trip], agent);
      ASSERT_EQ(path.found, shortest[trip].found);
      ASSERT_EQ(planner.estimate(trips[trip], agent).found, path.found);
      EXPECT_LE(path.length, 1.25 * shortest[trip].length + 1);
      for (std::size_t end = 1; end < path.points.size(); ++end) {
        const auto [from, to] = std::pair(path.points[end - 1], path.points[end]);
        ASSERT_GT(walls.distance(Shape::line({from.x, from.y}, {to.x, to.y})),
                  *agent.radius - 1e-6);
      }
    }
  }
}

// Trips along a straight line are exact, and are left out.
double mean_error_of_estimates(const std::filesystem::path& file,
                               const std::vector<PathQuery>& trips, double radius) {
  const PathAgent agent{{}, radius, {}};
  const std::vector<Path> shortest = Planner(file, by("visibility")).find_all(trips, agent);
  Planner planner(file, by("regions"));
  double sum = 0;
  int count = 0;
  for (std::size_t trip = 0; trip < trips.size(); ++trip) {
    const PathEstimate estimate = planner.estimate(trips[trip], agent);
    EXPECT_EQ(estimate.found, shortest[trip].found);
    if (shortest[trip].points.size() <= 2) continue;
    sum += std::abs(estimate.length / shortest[trip].length - 1);
    ++count;
  }
  return sum / count;
}

TEST(Regions, EstimateTripsOnRealPlansWithinATenth) {
  if (!shared_path("data/plans")) GTEST_SKIP() << "FOOTFALL_DATA has no data/plans";
  for (const auto& entry : std::filesystem::directory_iterator(*shared_path("data/plans"))) {
    if (entry.path().extension() != ".wkt") continue;
    const auto trips = trips_on(Shape(Shape(read_file(entry.path())).area()), 1, 500);
    for (const double radius : {0.0, 0.2}) {
      const double error = mean_error_of_estimates(entry.path(), trips, radius);
      EXPECT_LT(error, 0.1) << entry.path();
      fmt::print("{}, radius {}: mean error {:.1f} %\n", entry.path().stem().string(), radius,
                 100 * error);
    }
  }
}

TEST(Regions, EstimateTripsThroughSeveralLevelsWithinATenth) {
  const auto file = source_path("scenes/streets.wkt");
  EXPECT_LT(mean_error_of_estimates(
                file, trips_on(Shape(engine::read_area(read_file(file))), 1, 100), 0.2),
            0.1);
}

TEST(Regions, AddEstimatesToTheAnswers) {
  TemporaryFolder folder;
  PathFileOptions options = statistics_options(folder);
  options.statistics.clear();
  options.estimates = options.paths = true;
  find_paths(folder.write("hall.wkt", box_wkt(0, 0, 9, 3)), options);
  EXPECT_THAT(read_file(options.out),
              testing::MatchesRegex("query,found,length,expanded,micros,estimate,deviation,wkt\n"
                                    "1,1,8.000000,0,[0-9.]*,8.000,0.000,\"LINE.*\n2,0,,0,.*,,,\n"));
}

TEST(Regions, RefuseWhatTheyCannotAnswer) {
  TemporaryFolder folder;
  const auto refuses = [](const auto& work, const char* words) {
    EXPECT_THAT(work, ThrowsMessage<InputError>(HasSubstr(words)));
  };
  const std::string hall = floor_entry(box_wkt(0, 0, 9, 3));
  PathFileOptions options = statistics_options(folder);
  refuses([&] { find_paths(folder.write("a.toml", hall), options); }, "[[region]]");
  const auto off = folder.write("b.toml", hall + region_entry("far", box_wkt(20, 0, 23, 3)));
  refuses([&] { find_paths(off, options); }, "b.toml:6: region.far.area");
  const auto good = folder.write("c.toml", hall + region_entry("west", box_wkt(0, 0, 3, 3)));
  options.statistics = options.out;
  refuses([&] { find_paths(good, options); }, "the paths go there");
  refuses([&] { Planner(good, by("navmesh")).estimate({}); }, "only the planner \"regions\"");
  EXPECT_FALSE(std::filesystem::exists(options.out));
}

}  // namespace
}  // namespace footfall::test
