#include "engine/output/results/tables.hpp"

#include <gmock/gmock.h>

#include <system_error>

#include "engine/base/csv.hpp"
#include "tests/output/fixtures.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

using test::Row;
using testing::ElementsAre;

class Tables : public testing::Test {
 protected:
  std::string round_trip(const std::string& text) {
    CsvWriter csv(path, "name,after");
    csv.text(CsvText(text)).integer(1).end_row();
    csv.close();
    const std::vector<Row> rows = test::read_csv(path);
    EXPECT_THAT(rows, ElementsAre(Row{"name", "after"}, ElementsAre(testing::_, "1")));
    return rows.back().front();
  }

  test::TemporaryFolder folder;
  std::filesystem::path path = folder.path() / "table.csv";
};

TEST_F(Tables, PeopleStillInsideHaveNoExit) {
  Scene scene;
  scene.crowds = test::named<Crowd>({"staff", "visitors"});
  scene.exits = test::named<Exit>({"west", "east"});
  std::vector<Member> people(3);
  people[2].crowd = 1;
  std::vector<PersonOutcome> outcomes = {test::arrived_at(1, 123 * 0.1), {}, {}};
  outcomes[0].start_time = 3 * 0.1;
  outcomes[0].distance = 14.2F;
  outcomes[1].status = Status::kHeldUp;
  outcomes[1].start_time = 0;
  outcomes[1].distance = 2.05;

  Outcome outcome;
  outcome.people = outcomes;
  write_people(path, scene, people, outcome);

  EXPECT_EQ(test::read_file(path),
            "id,crowd,start_time,exit,exit_time,distance\n"
            "1,staff,0.3,east,12.3,14.2\n"
            "2,staff,0,,,2.05\n"
            "3,visitors,,,,0\n");
}

TEST_F(Tables, CrossingsGoByNameAndId) {
  Scene scene;
  scene.measures = test::named<Measure>({"door", "corridor"});
  const std::vector<Crossing> crossings = {{1, 0, 0.7000000000000001, 1}, {0, 41, 3600, -1}};

  write_crossings(path, scene, crossings);

  EXPECT_EQ(test::read_file(path),
            "measure,id,time,direction\ncorridor,1,0.7,1\ndoor,42,3600,-1\n");
}

TEST_F(Tables, NamesSurviveQuoting) {
  for (const char* name : {"a,b", "say \"hi\"", "two\nlines", "a;b", "Süd 门", "x-1", " "}) {
    EXPECT_EQ(round_trip(name), name);
  }
}

TEST_F(Tables, NamesAreNeverFormulas) {
  for (const std::string name : {"=1+1", "+1", "-1", "@SUM(A1,A2)", "\t=1", "  =1"}) {
    EXPECT_EQ(round_trip(name), "'" + name);
  }
}

TEST_F(Tables, ALongTableReadsBackToTheThousandth) {
  constexpr int kRows = 50'000;
  const auto value_of = [](int row) { return (row - 2000) * 0.0137; };
  CsvWriter csv(path, "row,value");
  for (int row = 1; row <= kRows; ++row) csv.integer(row).decimal(value_of(row)).end_row();
  csv.close();

  const std::vector<Row> rows = test::read_csv(path);
  ASSERT_EQ(rows.size(), kRows + 1);
  for (int row = 1; row <= kRows; ++row) {
    ASSERT_EQ(rows[row].at(0), std::to_string(row));
    ASSERT_NEAR(std::stod(rows[row].at(1)), value_of(row), 0.000501);
  }
}

TEST_F(Tables, AFullDiskIsAnError) {
  EXPECT_THAT([] { write_crossings("/dev/full", Scene{}, {}); },
              testing::ThrowsMessage<std::system_error>(testing::HasSubstr("/dev/full: No space")));
}

}  // namespace
}  // namespace footfall::engine
