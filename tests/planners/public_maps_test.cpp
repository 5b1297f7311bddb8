// The Moving AI and HAA* benchmarks. These take a sample, unless FOOTFALL_EVERY_ROW is set.

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

#include "tests/planners/board.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

class PublicMaps : public testing::Test {
 protected:
  void SetUp() override {
    if (!shared_path("data/maps")) GTEST_SKIP() << "FOOTFALL_DATA has no data/maps";
  }

  static int every(int sample) { return is_thorough() ? 1 : sample; }

  static std::vector<std::filesystem::path> files_ending(const std::string& extension, int stride) {
    std::vector<std::filesystem::path> all;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(*shared_path("data/maps"))) {
      if (entry.path().string().ends_with(extension)) all.push_back(entry.path());
    }
    std::sort(all.begin(), all.end());
    std::erase_if(all, [&, index = 0](const auto&) mutable { return index++ % stride != 0; });
    return all;
  }
};

std::istream& operator>>(std::istream& in, PathQuery& query) {
  for (double* value : {&query.start.x, &query.start.y, &query.goal.x, &query.goal.y}) {
    in >> *value;
    *value += 0.5;
  }
  return in;
}

TEST_F(PublicMaps, OptimalPlannersMatchTheScenarios) {
  int rows = 0;
  for (std::filesystem::path file : files_ending(".map.scen", 1)) {
    std::ifstream in(file);
    const Board board = Board::read(file.replace_extension());
    std::string word;
    in >> word >> word;
    std::map<std::string, std::pair<std::vector<PathQuery>, std::vector<double>>> by_terrains;
    PathQuery query;
    double length = 0;
    for (int row = 0; in >> word >> word >> word >> word >> query >> length; ++row) {
      for (const std::string letters : {".S", "W"}) {
        if (row % every(500) != every(500) / 4 ||
            !board.fits({1, letters}, static_cast<int>(query.start.x),
                        static_cast<int>(query.start.y))) {
          continue;
        }
        by_terrains[letters].first.push_back(query);
        by_terrains[letters].second.push_back(length);
        ++rows;
      }
    }
    for (const char* name : {"dijkstra", "astar", "jps"}) {
      Planner planner(file, by(name));
      for (const auto& [letters, own] : by_terrains) {
        const Piece piece{1, letters};
        const std::vector<Path> paths = planner.find_all(own.first, piece.agent());
        for (std::size_t index = 0; index < paths.size(); ++index) {
          ASSERT_TRUE(board.allows(piece, own.first[index], paths[index])) << name << file;
          ASSERT_NEAR(paths[index].length, own.second[index], 0.0051 + 1e-5 * own.second[index])
              << name << file;
        }
      }
    }
  }
  RecordProperty("rows", rows);
  EXPECT_GT(rows, 50);
}

TEST_F(PublicMaps, AstarMatchesTheCellCountsOfHaa) {
  int rows = 0;
  for (std::filesystem::path file : files_ending(".map.scenario", every(10))) {
    std::ifstream in(file);
    Planner planner(file.replace_extension(), by("astar"));
    std::string word;
    in >> word;
    PathQuery query;
    for (int capability = 0, size = 0, cells = 0;
         in >> word >> query >> capability >> size >> cells; ++rows) {
      const Piece piece{size, capability == 4 ? "." : capability == 64 ? "T" : ".T"};
      const Path path = planner.find(query, piece.agent());
      ASSERT_TRUE(path.found) << file;
      ASSERT_EQ(cells_on(path), cells) << file;
    }
  }
  RecordProperty("rows", rows);
  EXPECT_GT(rows, 1000);
}

TEST_F(PublicMaps, HierarchiesFindAPathExactlyWhenFlatSearchDoes) {
  std::mt19937 random(1);
  int found = 0;
  for (const std::filesystem::path& file : files_ending(".map", every(31))) {
    const Board board = Board::read(file);
    PlannerOptions low = by("haa");
    low.quality = "low";
    Planner flat(file, by("jps"));
    std::array hierarchies{Planner(file, by("hpa")), Planner(file, by("haa")), Planner(file, low)};
    std::vector<std::string> capabilities{""};
    for (const char letter : {'.', 'S', 'T', 'W'}) {
      if (board.letters.find(letter) == std::string::npos) continue;
      for (const std::string& known : std::vector(capabilities))
        capabilities.push_back(known + letter);
    }
    for (std::size_t agent = 4; agent < 4 * capabilities.size(); ++agent) {
      const Piece piece{1 + static_cast<int>(agent % 4), capabilities[agent / 4]};
      const std::vector<PathQuery> queries = board.queries(random, piece, 100 / every(10));
      const std::vector<Path> expected = flat.find_all(queries, piece.agent());
      for (Planner& planner : hierarchies) {
        const std::vector<Path> paths = planner.find_all(queries, piece.agent());
        for (std::size_t index = 0; index < queries.size(); ++index) {
          ASSERT_EQ(paths[index].found, expected[index].found) << file;
          if (!paths[index].found) continue;
          ASSERT_TRUE(board.allows(piece, queries[index], paths[index])) << file;
          ++found;
        }
      }
    }
  }
  RecordProperty("paths", found);
  EXPECT_GT(found, 300);
}

}  // namespace
}  // namespace footfall::test
