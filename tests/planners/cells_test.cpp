// Flat searches and smoothing on maps of cells, against the oracle.

#include <gmock/gmock.h>

#include <cmath>

#include "engine/planners/grid/grid_planner.hpp"
#include "kernels/backends.hpp"
#include "tests/planners/board.hpp"

namespace footfall::test {
namespace {

namespace paths = engine::paths;

TEST(FlatSearches, FindWhatTheOracleDoesForAnySizeAndTerrains) {
  std::mt19937 random(1);
  int found = 0;
  for (int round = 0; round < 60; ++round) {
    const Board board = Board::random(random, round % 4 == 0 ? 150 : 40, "@@TSW");
    const Piece piece{1 + round % 3, round % 2 == 0 ? ".S" : ".TW"};
    const std::vector<PathQuery> queries = board.queries(random, piece, 6);
    std::map<std::string, std::vector<Path>> by_name;
    for (const char* name : {"bfs", "dijkstra", "greedy", "astar", "jps"}) {
      by_name[name] = board.planner(by(name)).find_all(queries, piece.agent());
    }
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const std::optional<double> shortest = board.shortest(piece, queries[index]);
      found += shortest ? 1 : 0;
      for (const auto& [name, all] : by_name) {
        SCOPED_TRACE(name + " in round " + std::to_string(round));
        const Path& path = all[index];
        ASSERT_EQ(path.found, shortest.has_value());
        if (!path.found) {
          EXPECT_EQ(path.expanded, 0);
          continue;
        }
        ASSERT_TRUE(board.allows(piece, queries[index], path));
        if (name == "bfs") {
          EXPECT_EQ(cells_on(path), 1 + board.shortest(piece, queries[index], 1).value());
        } else if (name != "greedy") {
          EXPECT_NEAR(path.length, *shortest, 1e-9);
        }
      }
    }
  }
  EXPECT_GT(found, 150);
}

// Cells are joined where their centres are a unit apart.
std::optional<int> fewest_moves(const paths::BitGrid& free, paths::Tessellation tessellation,
                                paths::CellQuery query) {
  std::map<kernels::PackedCell, int> moves{{pack(query.start), 0}};
  std::vector<kernels::Cell> open{query.start};
  for (std::size_t next = 0; next < open.size() && free.at(query.start); ++next) {
    const kernels::Cell at = open[next];
    if (pack(at) == pack(query.goal)) return moves[pack(at)];
    for (int near = 0; near < 9; ++near) {
      const kernels::Cell cell{at.x + near % 3 - 1, at.y + near / 3 - 1};
      if (free.at(cell) &&
          length(centre_in(tessellation, cell) - centre_in(tessellation, at)) < 1.001 &&
          moves.emplace(pack(cell), moves[pack(at)] + 1).second) {
        open.push_back(cell);
      }
    }
  }
  return std::nullopt;
}

TEST(FlatSearches, AreShortestOnHexagonsAndTriangles) {
  std::mt19937 random(2);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  for (int round = 0; round < 48; ++round) {
    paths::GridSettings settings;
    settings.method = static_cast<paths::Method>(round % 4);
    settings.tessellation = round < 24 ? paths::Tessellation::kHex : paths::Tessellation::kTriangle;
    paths::BitGrid free(2 + below(70), 2 + below(12));
    const auto anywhere = [&] { return kernels::Cell{below(free.width()), below(free.height())}; };
    for (int cells = 2 * free.width() * free.height(); cells > 0; cells -= 1 + round % 2)
      free.set(anywhere(), true);
    paths::GridPlanner planner(paths::CellMap(free), settings, kernels::make_cpu_backend());
    for (int count = 0; count < 10; ++count) {
      const paths::CellQuery query{anywhere(), anywhere()};
      const paths::CellPath path = planner.find({&query, 1}, {}).front();
      const std::optional<int> moves = fewest_moves(free, settings.tessellation, query);
      ASSERT_EQ(path.corners.empty(), !moves) << round;
      if (!moves) {
        EXPECT_EQ(path.expanded, 0);
      } else if (settings.method != paths::Method::kGreedy) {
        EXPECT_EQ(std::ssize(path.corners), *moves + 1) << round;
      }
    }
  }
}

TEST(Smoothing, ShortensEveryPlannersPathAndTouchesNothing) {
  std::mt19937 random(3);
  for (int round = 0; round < 80; ++round) {
    const Board board = Board::random(random, 100, "@@T");
    const Piece piece{1 + round % 3, "."};
    const char* name = std::array{"greedy", "jps", "hpa", "haa"}[round % 4];
    const std::vector<PathQuery> queries = board.queries(random, piece, 20);
    const std::vector<Path> plain = board.planner(by(name)).find_all(queries, piece.agent());
    const std::vector<Path> smooth = board.planner(by(name, true)).find_all(queries, piece.agent());
    for (std::size_t index = 0; index < queries.size(); ++index) {
      ASSERT_EQ(smooth[index].found, plain[index].found);
      if (!plain[index].found) continue;
      ASSERT_TRUE(board.allows(piece, queries[index], smooth[index], true)) << name << round;
      EXPECT_LE(smooth[index].length, plain[index].length + 1e-9);
    }
  }
}

// By Bellman and Ford, over slides between all centres.
double shortest_slide(const Board& board, PathQuery query) {
  std::vector<std::pair<PathPoint, double>> places{{query.start, 0}, {query.goal, 1e30}};
  for (int cell = 0; cell < std::ssize(board.letters); ++cell) {
    const int row = cell / board.width;
    if (board.letters[cell] == '.')
      places.emplace_back(PathPoint{cell % board.width + 0.5, row + 0.5}, 1e30);
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const auto& [from, cost] : places) {
      for (auto& [to, known] : places) {
        const double through = cost + std::hypot(to.x - from.x, to.y - from.y);
        if (through >= known - 1e-9 || !board.can_slide({}, from, to)) continue;
        known = through;
        has_changed = true;
      }
    }
  }
  return places[1].second;
}

TEST(Smoothing, GivesTheShortestPathWhereNoObstacleStandsFree) {
  std::mt19937 random(4);
  for (int round = 0; round < 12; ++round) {
    Board board{22, 11, std::string(std::size_t{22} * 11, '.')};
    for (int x = 2; x < 21; x += 2 + static_cast<int>(random() % 4)) {
      const bool hangs = random() % 2 == 0;
      for (int y = static_cast<int>(random() % 10); y >= 0; --y)
        board.letters[(hangs ? y : 10 - y) * 22 + x] = '@';
    }
    for (const PathQuery& query : board.queries(random, {}, 3)) {
      const Path path = board.planner(by("greedy", true)).find(query);
      if (!path.found) continue;
      EXPECT_NEAR(path.length, shortest_slide(board, query), 1e-6) << round;
    }
  }
}

TEST(MapAgents, ADiscStandsAtTheMiddleOfItsSquare) {
  Planner planner(7, 5,
                  "...@..."
                  "......."
                  "......."
                  "......."
                  "...@...",
                  by("jps"));
  const PathQuery across{{1.2, 1.9}, {5.5, 1.5}};
  EXPECT_EQ(planner.find(across, {{}, 0.5, {}}).length, 4);
  EXPECT_THAT(points_of(planner.find(across, {{}, 1.5, {}})),
              testing::Contains(std::pair(1.5, 2.5)));
  EXPECT_FALSE(planner.find(across, {{}, 1.6, {}}).found);
}

TEST(MapAgents, FindNothingFromOffTheMap) {
  Planner planner(2, 1, "..");
  for (const double x : {-0.5, 2.0, 1e300, std::nan("")}) {
    EXPECT_FALSE(planner.find({{x, 0}, {0, 0}}).found) << x;
  }
  EXPECT_FALSE(planner.find({{0, 0}, {1, 0}}, {1000, {}, {}}).found);
  EXPECT_FALSE(planner.find({{0, 0}, {1, 0}}, {{}, {}, {"water"}}).found);
}

TEST(MapAgents, AreToldWhatIsWrong) {
  const auto says = [](const char* text) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(text));
  };
  EXPECT_THAT([] { Planner(2, 2, "..."); }, says("given 3 letters"));
  EXPECT_THAT([] { Planner(2, 1, ".x"); }, says("cell (1, 0)"));
  EXPECT_THAT([] { Planner(30'000, 1, ""); }, says("limit of 20000"));
  EXPECT_THAT([] { Planner(1, 1, ".", by("astra")); }, says("astar"));
  Planner planner(2, 1, "..");
  EXPECT_THAT([&] { planner.find({}, {{}, {}, {"tree"}}); }, says("trees"));
  EXPECT_THAT([&] { planner.find({}, {0, {}, {}}); }, says("size is 0"));
  EXPECT_THAT([&] { planner.find({}, {1, 1, {}}); }, says("not both"));
  const std::vector<CellChange> changes{{1, 0, '@'}, {2, 0, '@'}};
  EXPECT_THAT([&] { planner.change_cells(changes); }, says("off the map"));
  EXPECT_TRUE(planner.find({{0, 0}, {1, 0}}).found);
}

}  // namespace
}  // namespace footfall::test
