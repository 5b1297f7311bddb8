// Importing Vadere scenarios.
#include <numbers>

#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportVadereTest = ImportTest;

// Here ' stands for ".
std::string vadere_file(const std::string& elements) {
  std::string text =
      "{'scenario':{'attributesSimulation':{'finishTime':100},'topography':{'attributes':{'bounds':"
      "{'x':0,'y':0,'width':21,'height':11},'boundingBoxWidth':0.5,'bounded':true}," +
      elements + "}}}";
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string vadere_square(int id, double x, double y, const std::string& rest = "") {
  return fmt::format(
      "{{{}'id':{},'shape':{{'type':'RECTANGLE','x':{},'y':{},'width':3,'height':3}}}}", rest, id,
      x, y);
}

TEST_F(ImportVadereTest, CarriesOverSourcesTargetsAndBodies) {
  const std::string once = "'targetIds':[2,1],'spawner':{'eventElementCount':6},";
  const std::string stream =
      "'targetIds':[1],'spawner':{'eventElementCount':1,'constraintsTimeStart':20,"
      "'constraintsTimeEnd':9999,'distribution':{'type':'NegativeExponential','mean':8}},";
  const engine::Scene read = import_text(
      "new.scenario",
      vadere_file(
          "'obstacles':[{'shape':{'type':'CIRCLE','center':{'x':12,'y':3},'radius':1}},"
          "{'shape':{'points':[{'x':6,'y':1},{'x':8,'y':1},{'x':8,'y':3}]}}],"
          "'attributesPedestrian':{'radius':0.19,'speedDistributionMean':1.1,"
          "'speedDistributionStandardDeviation':0},'targets':[" +
          vadere_square(1, 17, 1) + "," +
          vadere_square(2, 9, 7,
                        "'absorber':{'enabled':false},'waiter':{'enabled':true,'distribution':"
                        "{'updateFrequency':4}},") +
          "],'sources':[" + vadere_square(3, 1, 1, once) + "," + vadere_square(4, 1, 6, stream) +
          "]"));
  EXPECT_NEAR(ground_of(read), 200 - std::numbers::pi - 2, 0.02);
  EXPECT_EQ(read.waypoints.at(0).wait.first, 4);
  EXPECT_EQ(headcount(read.crowds.at(0)), 6);
  EXPECT_EQ(read.crowds[0].via.size(), 1);
  EXPECT_EQ(read.crowds[0].speed.first, 1.1);
  EXPECT_EQ(read.crowds[0].radius.first, 0.19);
  const auto& emission = std::get<engine::Emission>(read.crowds.at(1).start);
  EXPECT_TRUE(emission.is_random);
  EXPECT_EQ(emission.rate, 0.125);
  EXPECT_EQ(emission.count, 10);
  EXPECT_TRUE(empties());
}

TEST_F(ImportVadereTest, ReadsOlderFilesAndPlacedPedestrians) {
  const std::string waves =
      "'targetIds':[1],'spawnNumber':4,'maxSpawnNumberTotal':10,'startTime':5,'endTime':50,"
      "'interSpawnTimeDistribution':'ConstantDistribution','distributionParameters':[10],";
  const engine::Scene read = import_text(
      "old.scenario",
      vadere_file("'dynamicElements':[{'position':{'x':9,'y':4},'targetIds':[1]}],'targets':[" +
                  vadere_square(1, 17, 1, "'absorbing':false,") + "],'sources':[" +
                  vadere_square(3, 1, 1, waves) + "]"));
  EXPECT_EQ(std::get<engine::GivenPositions>(read.crowds.at(0).start).rows.at(0).point.x, 9);
  const auto& schedule = std::get<engine::Emission>(read.crowds.at(1).start).schedule;
  ASSERT_EQ(schedule.size(), 3);
  EXPECT_EQ(schedule[2].time, 25);
  EXPECT_EQ(schedule[2].value, 2);
  EXPECT_TRUE(said("they leave at their last one"));
  EXPECT_TRUE(empties());
}

TEST_F(ImportVadereTest, RefusesDamage) {
  EXPECT_TRUE(refuses_text("cut.scenario", vadere_file("'a':1").substr(0, 90), "cut short"));
  EXPECT_TRUE(refuses_text("deep.scenario", std::string(100000, '['), "limit of 32 deep"));
}

TEST_F(ImportVadereTest, ASourcesOwnBodiesComeFirst) {
  import_text(
      "own.scenario",
      vadere_file(
          "'attributesPedestrian':{'radius':0.19},'targets':[" + vadere_square(1, 17, 1) +
          "],'sources':[" +
          vadere_square(2, 1, 1, "'targetIds':[1],'spawner':{'eventElement':{'radius':0.31}},") +
          "]"));
  EXPECT_NE(read_file(made).find("radius = 0.31"), std::string::npos);
}

}  // namespace
}  // namespace footfall::test
