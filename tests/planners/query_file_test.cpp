// Reading files of path queries.
#include "engine/planners/query_file.hpp"

#include <gmock/gmock.h>

#include "engine/planners/grid/cell_map.hpp"

namespace footfall::test {
namespace {

using engine::paths::parse_queries;

std::vector<double> only_query(std::string_view text) {
  const auto rows = parse_queries(text, "q").rows;
  EXPECT_EQ(rows.size(), 1) << text;
  const auto [start, goal] = rows.at(0).query;
  return {start.x, start.y, goal.x, goal.y};
}

TEST(QueryFiles, TablesComeInManyForms) {
  for (const char* text :
       {"sx,sy,gx,gy\n1.5,2.5,3.5,4.5\n", "1.5,2.5,3.5,4.5",
        "sep=;\nMy trips, so far\nsx;sy;gx;gy\n1.5;2.5;3.5;4.5",
        "\n# from a script\n1.5 2.5  3.5 4.5\n\n", "SX;SY;GX;GY\n1,5;2,5;3,5;4,5\n",
        "id\tGoal X\tgoal_y\tstart_x\tstart_y\na b\t3.5\t4.5\t1.5\t2.5\n",
        "\"sx\", \"sy\", \"gx\", \"gy\"\n\"1.5\", 2.5, 3.5, 45e-1,\n",
        ",sx,sy,gx,gy\n0,1.5,2.5,3.5,4.5\n",
        "version 1\n0\tmy maps/a.map\t9\t9\t1\t2\t3\t4\t2.83\n\n",
        "version 1.0\n0 a.map 9 9 1 2 3 4 2.83"}) {
    EXPECT_THAT(only_query(text), testing::ElementsAre(1.5, 2.5, 3.5, 4.5)) << text;
  }
  EXPECT_THAT(parse_queries("sx,sy,gx,gy\n", "q").rows, testing::IsEmpty());
}

TEST(QueryFiles, HaaScenariosGiveTheirAgents) {
  const auto row = parse_queries("2\na.map\t1\t2\t3\t4\t68\t2\t3\n", "q").rows.at(0);
  EXPECT_EQ(row.size, 2);
  EXPECT_EQ(row.terrains, engine::paths::kGround | engine::paths::kTrees);
}

TEST(QueryFiles, FaultsNameTheirLine) {
  const std::vector<std::pair<const char*, const char*>> faults{
      {"", "q:1: the file is empty"},
      {"x,y,gx,gy\n", "q:1: the header \"x,y,gx,gy\" has no column sx"},
      {"sx,sy,gx,gy\n1,2,3,4\n1,2,3\n", "q:3: the row ends before gy"},
      {"1,2,3,4\n#N/A,2,3,4\n", "q:2: sx is \"#N/A\""},
      {"1,2,3,4\n1,2,nan,4\n", "q:2: gx is \"nan\""},
      {"sx,sy,gx,gy\n1,5,2,5,3,5,4,5\n", "q:2: the row has 8 columns"},
      {"version 1\n0 a.map 9 9 1 2 3\n", "q:2: the row has 7 columns"},
      {"2\na.map 1 2 3 4 5 2 3\n", "q:2: the capability is 5"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { parse_queries(fault.first, "q"); },
                testing::ThrowsMessage<InputError>(testing::StartsWith(fault.second)));
  }
}

}  // namespace
}  // namespace footfall::test
