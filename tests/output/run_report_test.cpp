#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

#include "engine/geometry/area.hpp"
#include "engine/output/report/density_record.hpp"
#include "footfall/run.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"
#include "tests/support/play.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// A packed room with a pillar and a narrow way out, away from the origin and off the lattice.
constexpr std::string_view kPackedFloor =
    "POLYGON ((-20.3 7.2, -8 7.2, -8 10.6, -4 10.6, -4 11.7, -8 11.7, -8.7 15.4, -20.3 15.4, "
    "-20.3 7.2), (-12 10, -11 11.3, -12.4 12, -12 10))";

std::string packed_scene(std::string_view name = "plain") {
  return fmt::format(R"toml(
name = '{0}'
floor = [{{ name = '{0}', walkable = '{1}' }}]
exit = [{{ name = '{0}', area = 'POLYGON ((-4.5 10, -4 10, -4 12, -4.5 12, -4.5 10))' }}]
door = [{{ name = '{0} door', line = 'LINESTRING (-7 10.6, -7 11.7)' }}]
measure = [{{ name = '{0} line', line = 'LINESTRING (-7 10.6, -7 11.7)' }},
           {{ name = '{0}', area = 'POLYGON ((-10.5 6, -9 6, -9 12, -10.5 12, -10.5 6))' }}]
[[crowd]]
name = '{0}'
area = 'POLYGON ((-13 7, -8 7, -8 16, -13 16, -13 7))'
count = 170
premovement = {{ uniform = [0, 20] }}
)toml",
                     name, kPackedFloor);
}

engine::Area square_at(double x, double y, double side) {
  return {{{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}}};
}

class RunsReport : public testing::Test {
 protected:
  RunReport run(const std::string& text) {
    options.out = folder.path() / "out";
    options.backend = Backend::kCpu;
    return run_scene(folder.write("scene.toml", text), options);
  }

  [[nodiscard]] std::string page() const { return read_file(options.out / "report.html"); }

  [[nodiscard]] std::vector<Row> rows(const std::string& file) const {
    std::vector<Row> all = read_csv(options.out / file);
    all.erase(all.begin());
    return all;
  }

  // By whole second, and then by id.
  using Places = std::map<int, std::map<int, engine::Point>>;
  Places run_with_places(const std::string& text, int seconds) {
    options.trajectories = true;
    options.fps = 1;
    options.scene.overrides = {fmt::format("simulation.max_time={}", seconds)};
    run(text);
    Places places;
    for (const Row& row : query(options.out / "trajectories.sqlite",
                                "SELECT frame, id, pos_x, pos_y FROM trajectory_data")) {
      places[std::stoi(row[0])][std::stoi(row[1])] = {std::stod(row[2]), std::stod(row[3])};
    }
    return places;
  }

  // Holds the maps against counts in the trajectories, and areas from GEOS. Each period has its
  // ground, and lasts from its second until the next one's. Returns the congested squares.
  int check_maps(const Places& places, const std::map<int, engine::Area>& periods, int end) const {
    std::map<std::pair<int, int>, Row> squares;
    for (const Row& row : rows("report.maps.csv"))
      squares[{std::stoi(row[1]), std::stoi(row[2])}] = row;
    int congested_squares = 0;
    for (int i = 0; i < 22 * 14; ++i) {
      const int x = i % 22 - 23;
      const int y = i / 22 + 5;
      double peak = 0;
      int congested = 0;
      int jammed = 0;
      for (auto period = periods.begin(); period != periods.end(); ++period) {
        const int until = std::next(period) == periods.end() ? end : std::next(period)->first;
        double count = 0;
        for (int second = period->first; second < until; ++second) {
          for (const auto& [id, at] : places.at(second)) {
            count += at.x >= x - 1 && at.x < x + 1 && at.y >= y - 1 && at.y < y + 1 ? 1 : 0;
          }
        }
        if (count == 0) continue;
        const double area =
            engine::square_metres(engine::intersect(period->second, square_at(x - 1, y - 1, 2)));
        const double density = count / (until - period->first) / std::max(area, 2.0);
        peak = std::max(peak, density);
        congested += density > 4.0005 ? until - period->first : 0;
        jammed += density > 5.0005 ? until - period->first : 0;
      }
      EXPECT_EQ(squares.contains({x, y}), peak > 0) << x << ' ' << y;
      if (!squares.contains({x, y})) continue;
      const Row& row = squares.at({x, y});
      EXPECT_NEAR(std::stod(row[4]), peak, 0.00051) << x << ' ' << y;
      char level = 'A';
      for (const double limit : {0.31, 0.43, 0.72, 1.08, 2.17}) {
        if (std::stod(row[4]) > limit) ++level;
      }
      EXPECT_EQ(row[5], std::string(1, level));
      EXPECT_EQ(std::stod(row[6]), congested) << x << ' ' << y;
      EXPECT_EQ(std::stod(row[7]), jammed) << x << ' ' << y;
      congested_squares += congested > 0 ? 1 : 0;
    }
    return congested_squares;
  }

  TemporaryFolder folder;
  RunOptions options;
};

TEST(ReportCoverage, AgreesWithIntersections) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> place(0, 9);
  engine::Area area = square_at(0, 0, 9);
  for (int cut = 0; cut < 6; ++cut) {
    const engine::Segment line{{place(random), place(random)}, {place(random), place(random)}};
    area = engine::subtract(area, engine::strip(line, 0, 0.7));
  }
  const report::Coverage coverage(area, {-2, -2});
  for (int row = 0; row < 13; ++row) {
    std::vector<float> shares(13 - row / 2);
    coverage.read(row, row / 2, shares);
    for (int i = 0; i < std::ssize(shares); ++i) {
      const int column = row / 2 + i;
      EXPECT_NEAR(shares[i],
                  engine::square_metres(engine::intersect(area, square_at(column - 2, row - 2, 1))),
                  1e-4);
    }
  }
}

TEST_F(RunsReport, MapsAgreeWithTheTrajectories) {
  const engine::Area ground = engine::parse_scene(packed_scene(), "").floors[0].walkable;
  const Places places = run_with_places(packed_scene(), 17);
  EXPECT_GT(check_maps(places, {{0, ground}, {5, ground}, {10, ground}, {15, ground}}, 17), 0);
  EXPECT_THAT(page(), HasSubstr(">Significant<"));
}

TEST_F(RunsReport, MapsFollowTheGroundThroughEvents) {
  const std::string text = packed_scene() +
                           "[[event]]\nat = 6.5\n"
                           "block = 'POLYGON ((-11 13, -9.5 13, -9.5 14.5, -11 14.5, -11 13))'\n";
  const engine::Area before = engine::parse_scene(text, "").floors[0].walkable;
  const engine::Area after = engine::subtract(before, square_at(-11, 13, 1.5));
  check_maps(run_with_places(text, 14), {{0, before}, {5, before}, {7, after}, {12, after}}, 14);
}

TEST_F(RunsReport, AreasAgreeWithTheTrajectories) {
  const Places places = run_with_places(packed_scene(), 12);
  const std::vector<Row> readings = rows("report.areas.csv");
  ASSERT_EQ(readings.size(), 12);
  EXPECT_EQ(readings[0].at(4), "");
  for (int second = 1; second < 12; ++second) {
    double people = 0;
    double metres = 0;
    for (const auto& [id, at] : places.at(second)) {
      if (at.x < -10.5 || at.x > -9 || at.y > 12) continue;
      ++people;
      metres += length(at - places.at(second - 1).at(id));
    }
    const Row& row = readings[second];
    EXPECT_EQ(std::stod(row[1]), second);
    EXPECT_EQ(std::stod(row[2]), people);
    EXPECT_NEAR(std::stod(row[3]), people / (1.5 * 4.8), 0.00051);
    EXPECT_NEAR(std::stod(row[4]), metres / people, 0.00051);
  }
}

TEST_F(RunsReport, CurvesAndFlowsAgreeWithThePeopleAndCrossings) {
  const RunReport result = run(packed_scene());
  ASSERT_TRUE(result.evacuation_time);
  EXPECT_THAT(page(), HasSubstr(fmt::format("170 people in {:.1f} s", *result.evacuation_time)));
  std::map<std::string, std::vector<double>> times;
  for (const Row& row : rows("people.csv")) times["exit"].push_back(std::stod(row[4]));
  // The door is where the line is.
  for (const Row& row : rows("crossings.csv")) times["door"].push_back(std::stod(row[2]));
  times["measure"] = times["door"];
  const auto count = [&](const std::string& kind, double after, double until) {
    return std::ranges::count_if(times[kind], [&](double it) { return it > after && it <= until; });
  };

  for (const Row& row : rows("report.evacuation.csv")) {
    EXPECT_EQ(std::stoi(row[2]), row[0] == "Out" ? count("exit", -1, std::stod(row[1])) : 170);
  }
  std::map<std::string, int> in_bars;
  for (const Row& row : rows("report.times.csv")) {
    in_bars[row[0]] += std::stoi(row[3]);
    if (row[0] != "Time out") continue;
    EXPECT_EQ(std::stoi(row[3]), count("exit", std::stod(row[1]) - 1e-4, std::stod(row[2]) - 1e-4));
  }
  EXPECT_THAT(in_bars, testing::ElementsAre(testing::Pair("Time out", 170),
                                            testing::Pair("Travel time", 170)));
  for (const Row& row : rows("report.flows.csv")) {
    const double from = std::stod(row[2]);
    const double to = std::stod(row[3]);
    EXPECT_EQ(std::stoi(row[5]), count(row[0], -1, to));
    EXPECT_NEAR(std::stod(row[6]), static_cast<double>(count(row[0], from, to)) / (to - from),
                0.00051);
  }
  ASSERT_EQ(rows("report.use.csv").size(), 3);
  for (const Row& row : rows("report.use.csv")) {
    const std::vector<double>& passes = times[row[0]];
    const auto [first, last] = std::ranges::minmax(passes);
    std::ptrdiff_t most = 0;
    for (const double time : passes) most = std::max(most, count(row[0], time - 9.9999, time));
    EXPECT_EQ(std::stoul(row[6]), passes.size());
    EXPECT_NEAR(std::stod(row[10]), static_cast<double>(passes.size() - 1) / (last - first),
                0.00051);
    EXPECT_EQ(std::stod(row[11]), static_cast<double>(most) / 10);
  }
  EXPECT_THAT(rows("report.remaining.csv"), testing::IsEmpty());
}

TEST_F(RunsReport, ChangesNothingAndIsTheSameOnAnyThreads) {
  const std::string text = packed_scene() + "[simulation]\nmax_time = 20\n";
  const std::string unobserved = play_out(start_scenario(text)).state_hash;
  std::map<std::string, std::string> first;
  for (const int threads : {1, 3}) {
    options.scene.threads = threads;
    EXPECT_EQ(run(text).state_hash, unobserved);
    for (const std::string& name : list_folder(options.out)) {
      if (!name.starts_with("report.")) continue;
      const std::string contents = read_file(options.out / name);
      EXPECT_TRUE(first.try_emplace(name, contents).first->second == contents) << name;
    }
  }
}

TEST_F(RunsReport, KeepsNamesAsTextEverywhere) {
  options.scene.overrides = {"simulation.max_time=12", "name=<script>"};
  run(packed_scene("=1+1<script>"));
  EXPECT_THAT(page(), Not(HasSubstr("<script")));
  EXPECT_THAT(page(), HasSubstr("=1+1&#60;script&#62; door"));
  for (const std::string name : {"use", "flows", "maps", "remaining", "areas"}) {
    const std::vector<Row> all = rows("report." + name + ".csv");
    ASSERT_FALSE(all.empty()) << name;
    for (const Row& row : all) {
      EXPECT_THAT(row, testing::Contains(testing::StartsWith("'=1+1<script>")));
      EXPECT_THAT(row, testing::Each(Not(testing::StartsWith("="))));
    }
  }
}

TEST_F(RunsReport, SaysWhoIsStuckAndFlagsWhatLimitsIt) {
  const std::string text = packed_scene() + "[[event]]\nat = 0\nclose = 'plain door'\n";
  options.scene.overrides = {"simulation.max_time=25", "crowd.plain.count=9",
                             "model.time_gap=0.77"};
  run(text);
  EXPECT_THAT(page(), HasSubstr("Not everyone got out: 9 of 9 people"));
  EXPECT_THAT(page(), HasSubstr("model.time_gap=0.77"));
  EXPECT_THAT(page(), HasSubstr("changed from"));
  EXPECT_THAT(page(), Not(HasSubstr("Level of detail was on")));
  EXPECT_THAT(rows("report.remaining.csv"), testing::SizeIs(9));
  EXPECT_THAT(rows("report.remaining.csv"), testing::Each(testing::Contains("no_route")));

  options.cancelled = [] { return true; };
  run(text + "[[focus]]\nname = 'a'\narea = 'POLYGON ((-8 9, -4 9, -4 13, -8 13, -8 9))'\n");
  EXPECT_THAT(page(), HasSubstr("Interrupted at 0.0 s"));
  EXPECT_THAT(page(), HasSubstr("Level of detail was on"));
  EXPECT_THAT(page(), Not(testing::ContainsRegex("[^a-z](nan|inf)[^a-z]")));
}

}  // namespace
}  // namespace footfall::test
