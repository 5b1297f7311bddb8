// HPA* and HAA* on random maps.

#include <gtest/gtest.h>

#include <cmath>

#include "engine/planners/grid/grid_planner.hpp"
#include "kernels/backends.hpp"
#include "tests/planners/board.hpp"

namespace footfall::test {
namespace {

std::vector<Piece> all_pieces(const std::string& terrains, int largest) {
  std::vector<Piece> pieces;
  for (unsigned set = 1; set < 1U << terrains.size(); ++set) {
    std::string letters;
    for (std::size_t bit = 0; bit < terrains.size(); ++bit) {
      if (((set >> bit) & 1) != 0) letters += terrains[bit];
    }
    for (int size = 1; size <= largest; ++size) pieces.push_back({size, letters});
  }
  return pieces;
}

PlannerOptions random_hierarchy(std::mt19937& random, int round) {
  PlannerOptions options = by(round % 3 == 0 ? "hpa" : "haa");
  options.cluster = 4 + static_cast<int>(random() % (round % 2 == 0 ? 5 : 29));
  options.levels = 1 + static_cast<int>(random() % 3);
  if (round % 3 == 2) options.quality = "low";
  return options;
}

TEST(Hierarchies, FindAPathExactlyWhenFlatSearchDoes) {
  std::mt19937 random(5);
  int found = 0;
  int missing = 0;
  for (int round = 0; round < 45; ++round) {
    const std::string terrains = round % 5 == 0 ? ".STW" : ".T";
    const Board board = Board::random(random, 110, "@" + terrains.substr(1));
    Planner hierarchy = board.planner(random_hierarchy(random, round));
    Planner flat = board.planner(by("astar"));
    for (const Piece& piece : all_pieces(terrains, 5)) {
      const std::vector<PathQuery> queries = board.queries(random, piece, 12);
      const std::vector<Path> expected = flat.find_all(queries, piece.agent());
      const std::vector<Path> paths = hierarchy.find_all(queries, piece.agent());
      for (std::size_t index = 0; index < queries.size(); ++index) {
        ASSERT_EQ(paths[index].found, expected[index].found) << round;
        ++(paths[index].found ? found : missing);
        if (!paths[index].found) continue;
        ASSERT_TRUE(board.allows(piece, queries[index], paths[index])) << round;
        ASSERT_GE(paths[index].length, expected[index].length - 1e-9);
      }
    }
  }
  EXPECT_GT(found, 3000);
  EXPECT_GT(missing, 3000);
}

TEST(Hierarchies, LoseNoLengthToHigherLevels) {
  std::mt19937 random(6);
  for (int round = 0; round < 10; ++round) {
    const Board board = Board::random(random, 200, "@");
    const std::vector<PathQuery> queries = board.queries(random, {}, 40);
    PlannerOptions options = by("hpa");
    options.cluster = 4;
    options.levels = 1;
    const std::vector<Path> low = board.planner(options).find_all(queries);
    options.levels = 4;
    const std::vector<Path> high = board.planner(options).find_all(queries);
    for (std::size_t index = 0; index < queries.size(); ++index) {
      EXPECT_NEAR(high[index].length, low[index].length, 1e-6);
    }
  }
}

TEST(Hierarchies, GoStraightAcrossOpenGround) {
  Planner planner(99, 99, std::string(std::size_t{99} * 99, '.'), by("hpa"));
  EXPECT_NEAR(planner.find({{48, 21}, {31, 15}}).length, 11 + 6 * std::sqrt(2), 1e-9);
}

TEST(Repair, AnswersAsAFreshPlannerDoes) {
  std::mt19937 random(7);
  for (int round = 0; round < 28; ++round) {
    Board board = Board::random(random, 80, round % 4 == 0 ? "@" : "@T");
    PlannerOptions options = round % 7 == 0 ? by("jps") : random_hierarchy(random, round);
    options.smooth = round % 2 == 0;
    Planner repaired = board.planner(options);
    for (int edit = 0; edit < 4; ++edit) {
      Planner fresh = board.planner(options);
      for (const Piece& piece : {Piece{1, "."}, Piece{2, ".T"}, Piece{4, ".T"}}) {
        for (const PathQuery& query : board.queries(random, piece, 8)) {
          const Path path = repaired.find(query, piece.agent());
          const Path expected = fresh.find(query, piece.agent());
          ASSERT_EQ(points_of(path), points_of(expected)) << round;
          ASSERT_EQ(path.expanded, expected.expanded) << round;
        }
      }
      std::vector<CellChange> changes;
      const char letter = ".@T"[random() % 3];
      const auto first = random() % board.letters.size();
      const std::size_t stride = edit % 2 == 0 ? 1 : board.width;
      for (auto cell = first; cell < board.letters.size() && changes.size() < 25; cell += stride) {
        board.letters[cell] = letter;
        changes.push_back(
            {static_cast<int>(cell % board.width), static_cast<int>(cell / board.width), letter});
      }
      repaired.change_cells(changes);
    }
  }
}

TEST(Repair, SearchesOnlyTheClustersRoundAChange) {
  namespace paths = engine::paths;
  paths::GridSettings settings;
  settings.method = paths::Method::kHpa;
  settings.levels = 2;
  paths::GridPlanner planner(
      paths::map_of_letters(256, 256, std::string(std::size_t{256} * 256, '.')), settings,
      kernels::make_cpu_backend());
  ASSERT_NE(planner.hierarchy_for({}), nullptr);
  const paths::CellEdit edit{{88, 88}, paths::kBlocked};
  EXPECT_EQ(planner.edit({&edit, 1}), 5 + 1);
  EXPECT_EQ(planner.edit({&edit, 1}), 0);
}

TEST(Haa, HasOneGraphForAllAgentsAndASmallerOneAtLowQuality) {
  namespace paths = engine::paths;
  std::mt19937 random(8);
  std::string letters(std::size_t{60} * 60, '.');
  for (char& letter : letters) letter = random() % 5 == 0 ? 'T' : '.';
  const auto size_at = [&](bool is_low) {
    paths::GridSettings settings;
    settings.method = paths::Method::kHaa;
    settings.is_low_quality = is_low;
    paths::GridPlanner planner(paths::map_of_letters(60, 60, letters), settings,
                               kernels::make_cpu_backend());
    EXPECT_EQ(planner.hierarchy_for({1, paths::kTrees}),
              planner.hierarchy_for({4, paths::kGround}));
    return planner.hierarchy_for({})->size();
  };
  EXPECT_LT(size_at(true).nodes, size_at(false).nodes);
  EXPECT_LT(size_at(true).edges, size_at(false).edges);
}

TEST(Batches, GiveThePathsOfSingleQueriesOnAnyThreads) {
  std::mt19937 random(9);
  Board board{300, 200, std::string(std::size_t{300} * 200, '.')};
  for (char& letter : board.letters) letter = random() % 9 == 0 ? '@' : '.';
  const std::vector<PathQuery> queries = board.queries(random, {}, 1800);
  for (const char* name : {"hpa", "hna"}) {
    PlannerOptions options = by(name, true);
    options.threads = 5;
    const std::vector<Path> batch = board.planner(options).find_all(queries);
    options.threads = 1;
    Planner alone = board.planner(options);
    for (std::size_t index = 0; index < queries.size(); index += 9) {
      ASSERT_EQ(points_of(batch[index]), points_of(alone.find(queries[index]))) << name;
    }
  }
}

}  // namespace
}  // namespace footfall::test
