// Tests the reading of scenes and overrides.
#include "engine/geometry/area.hpp"
#include "tests/scene/hall.hpp"

namespace footfall::test {
namespace {

using namespace engine;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kSquare = "\"POLYGON ((0 0, 5 0, 5 5, 0 5, 0 0))\"\n";

TEST(ReadScene, FillsInDefaultsAndClipsToTheFloor) {
  const Scene scene = read_hall("");
  EXPECT_EQ(scene.name, "hall");
  EXPECT_EQ(square_metres(scene.exits.at(0).area), 1);
  const Crowd& crowd = scene.crowds.at(0);
  EXPECT_EQ(crowd.place, "hall.toml:8: crowd.staff");
  EXPECT_EQ(std::get<Scatter>(crowd.start).area, scene.floors[0].walkable);
  EXPECT_THAT(crowd.exits, ElementsAre(0));
  EXPECT_EQ(crowd.radius.max, 0.2);
  EXPECT_EQ(crowd.speed.first, 1.34);
  EXPECT_THAT(scene.warnings, ElementsAre());
}

TEST(ReadScene, ReadsEveryKindOfEntryInAnyLetterCase) {
  const Scene scene = read_hall(R"toml(
[Simulation]
SEED = 7
profile = "Measured"
routing = "SHORTEST"
[model]
time_gap = 0.1
[[Floor]]
name = "upper"
elevation = 3
walkable = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))"
obstacles = ["POLYGON ((0 0, 2 0, 2 5, 0 5, 0 0))"]
[[terrain]]
name = "lawn"
kind = "grass"
area = "POLYGON ((0 0, 5 0, 5 5, 0 0))"
speed_factor = 0.8
[[terrain]]
name = "pond"
floor = "upper"
area = "POLYGON ((5 0, 15 0, 15 10, 5 10, 5 0))"
[[crowd]]
name = "guests"
floor = "Upper"
density = 0.5
terrains = ["Grass"]
exits = "west"
[[measure]]
name = "middle"
line = "LINESTRING (5 0, 5 10)"
)toml");
  EXPECT_EQ(scene.settings.seed, 7U);
  EXPECT_EQ(scene.settings.routing, Routing::kShortest);
  EXPECT_EQ(scene.settings.parameters.time_gap, 0.1F);
  EXPECT_EQ(scene.settings.parameters.lane_width,
            profile_parameters(Profile::kMeasured).lane_width);
  EXPECT_EQ(scene.floors.at(1).elevation, 3);
  EXPECT_EQ(square_metres(scene.floors[1].walkable), 90);
  EXPECT_THAT(scene.terrain_kinds, ElementsAre("grass", "pond"));
  EXPECT_EQ(scene.terrains.at(0).speed_factor, 0.8);
  EXPECT_EQ(scene.crowds.at(1).forbidden_terrains, 2U);
  EXPECT_EQ(std::get<Scatter>(scene.crowds[1].start).count, 20);  // the pond is left out
  EXPECT_EQ(scene.measures.at(0).line, (Polyline{{5, 0}, {5, 10}}));
  EXPECT_THAT(scene.warnings, ElementsAre());
}

TEST(ReadScene, PointsToTheImporterForADrawing) {
  EXPECT_THAT([] { parse_scene("0\nSECTION\n", "Hall.DXF"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("`footfall import`")));
}

TEST(ReadScene, NeedsNoPeople) {
  EXPECT_EQ(std::get<Scatter>(read_hall("", {"crowd.staff.count=0"}).crowds[0].start).count, 0);
  EXPECT_TRUE(parse_scene("[[floor]]\nname = 'a'\nwalkable = " + kSquare, "a.toml").crowds.empty());
}

TEST(ReadScene, WarnsOfWhatHasNoEffect) {
  const std::string far = "'POLYGON ((50 0, 55 0, 55 5, 50 0))'";
  const Scene scene = read_hall("[[terrain]]\nname = 'a'\narea = " + far,
                                {"floor.ground.scale=2", "floor.ground.obstacles=" + far});
  EXPECT_THAT(scene.warnings,
              ElementsAre(HasSubstr("scale"), HasSubstr("obstacles"), HasSubstr("terrain.a")));
}

TEST(ReadScene, FaultsNameThePlaceTheValueAndTheRemedy) {
  for (const Fault& fault : Faults{
           {"sped = 1", "hall.toml:11: crowd.staff.sped = 1: unknown key; did you mean \"speed\"?"},
           {"speed = nan", "hall.toml:11: crowd.staff.speed = nan: not a finite number"},
           {"radius = 20", "radius = 20: out of range; give a value from 0.1 to 1 m"},
           {"speed = \"1.2\"", "expected a number"},
           {"speed = 1,2", "write decimals with a dot"},
           {"speed = ", "hall.toml:11: not valid TOML"},
           {"floor = \u201Cground\u201D", "straight quotes"},
           {"Count = 3", "already on line 10"},
           {"density = 1", "hall.toml:11: crowd.staff.density = 1: cannot be given with \"count\""},
           {"exits = ['wets']", "unknown exit; did you mean \"west\"?"},
           {"exits = []", "names no exit"},
           {"floor = 'roof'", "unknown floor; use \"ground\""},
           {"terrains = ['grass']", "unknown kind of terrain"},
           {"area = '''\nPOLYGON ((0 0,\n1 x,\n0 0))'''",
            "hall.toml:13: crowd.staff.area: expected"},
           {"[[exit]]\nname = 'west'", "hall.toml:12: exit.name = \"west\": a duplicate"},
           {"[[exit]]\nname = 'a.b'", "exit.\"a.b\": \"area\" is missing"},
           {"[[exit]]\nnmae = 'a'", "did you mean \"name\"?"},
           {"[[exit]]\nname = 'a'", "hall.toml:11: exit.a: \"area\" is missing"},
           {"[[exit]]\nname = 'a'\narea = 'POLYGON ((20 0, 21 0, 21 1, 20 1, 20 0))'",
            "the exit lies off"},
           {"[[exits]]\nname = 'a'", "did you mean \"exit\"?"},
           {"[simulation]\ndt = 0.3", "from 0.001 to 0.25 s"},
           {"[simulation]\nrouting = 'quickset'", "did you mean \"quickest\"?"},
           {"[model]\ntimegap = 1", "did you mean \"time_gap\"?"},
           {"[simulation]\nmodel = 'social'", "social-force"},
           {"[[stair]]\nname = 'a'", "hall.toml:11: stair.a: \"lower\" is missing"},
           {"[[measure]]\nname = 'a'\nline = 'LINESTRING (1 1, 2 2)'\narea = " + kSquare,
            "remove one"},
       }) {
    EXPECT_THAT(hall_refusal(fault.input), HasSubstr(fault.message));
  }
}

std::string repeat(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

// Each is a table heading and the keys that follow its name; `$` stands for its number.
std::string numbered(const std::string& heading, const std::string& keys, int times) {
  std::string result;
  for (int i = 100; i < 100 + times; ++i) {
    result += heading + "\nname = 'n$'\n" + keys;
    for (auto at = result.find('$'); at != std::string::npos; at = result.find('$')) {
      result.replace(at, 1, std::to_string(i));
    }
  }
  return result;
}

TEST(ReadScene, RefusesWhatIsPastALimit) {
  const std::string floor = "[[floor]]\nname = 'b'\nwalkable = ";
  for (const Fault& fault : Faults{
           {"a = " + repeat("[", 100'000), "hall.toml:11: values are nested past the limit of 32"},
           {"[" + repeat("a.", 100'000) + "a]", "limit of 32"},
           {numbered("[[floor]]", "walkable = " + kSquare, 2048), "limit of 2048"},
           {numbered("[[terrain]]", "area = " + kSquare, 65), "limit of 64"},
           {numbered("[[terrain]]", "kind = 'a'\nspeed_factor = 0.$\narea = " + kSquare, 256),
            "limit of 255"},
           {floor + "'POLYGON ((0 0, 20001 0, 0 5, 0 0))'", "limit of 20 km"},
           {floor + "'POLYGON ((30000 0, 30005 0, 30000 5, 30000 0))'", "limit of 20 km"},
           {floor + "'POLYGON ((8 50, 8.001 50, 8 50.001, 8 50))'", "degrees"},
           {floor + "'POLYGON ((" + std::string(5'000'001, ',') + "))'", "limit of 5 million"},
           {"[[crowd]]\nname = 'b'\ncount = 1e15", "of memory"},
           {"[[crowd]]\nname = 'b'\ndensity = 1e308", "of memory"},
       }) {
    EXPECT_THAT(hall_refusal(fault.input), HasSubstr(fault.message));
  }
  EXPECT_EQ(read_hall("# " + repeat("[.", 99), {"name='" + repeat("{.", 99) + "'"}).name.size(),
            198U);
}

TEST(Overrides, SetKeysAndDisplaceTheirRivals) {
  const Scene scene =
      read_hall("speed = 1",
                {"name=2024", "simulation.routing=shortest", "simulation.seed=18446744073709551615",
                 "model.time_gap = 0.5", "crowd.staff.density=0.1", "crowd.staff.exits=[west]",
                 "crowd.staff.speed.uniform=[1, 2]", "crowd.staff.speed.max=1.5"});
  EXPECT_EQ(scene.name, "2024");
  EXPECT_EQ(scene.settings.routing, Routing::kShortest);
  EXPECT_EQ(scene.settings.seed, UINT64_MAX);
  EXPECT_EQ(scene.settings.parameters.time_gap, 0.5F);
  EXPECT_EQ(std::get<Scatter>(scene.crowds[0].start).count, 20);
  EXPECT_EQ(scene.crowds[0].speed.kind, Distribution::Kind::kUniform);
  EXPECT_EQ(scene.crowds[0].speed.max, 1.5);
}

TEST(Overrides, FaultsNameTheOverride) {
  for (const Fault& fault : Faults{{"crowd.staff.count=-5", "cannot be negative"},
                                   {"crowd.staff.count=1.5", "fraction"},
                                   {"crowd.staf.count=5", "did you mean \"staff\"?"},
                                   {"crowd.count=5", "crowd.NAME.KEY"},
                                   {"simulaton.dt=0.1", "did you mean \"simulation\"?"},
                                   {"max_time=5", "simulation.max_time"},
                                   {"simulation.dt", "KEY=VALUE"},
                                   {"simulation.dt=", "the value is missing"},
                                   {"crowd.staff.count.max=5", "no keys of its own"},
                                   {"format=2", "only format 1"}}) {
    const std::string message = hall_refusal("", {fault.input});
    EXPECT_THAT(message, HasSubstr("hall.toml: --set " + fault.input + ": "));
    EXPECT_THAT(message, HasSubstr(fault.message));
  }
}

TEST(Distributions, AreNarrowedToLegalValues) {
  const Scene scene = read_hall(
      "radius = { normal = [0.22, 0.01] }\n"
      "speed = { lognormal = [0, 0.3], offset = 0.3 }\n"
      "premovement = { normal = [0, 10] }");
  const Crowd& crowd = scene.crowds[0];
  EXPECT_EQ(crowd.radius.min, 0.19);
  EXPECT_EQ(crowd.radius.max, 0.25);
  EXPECT_GE(crowd.speed.min + crowd.speed.offset, kSlowestSpeed);
  EXPECT_LE(crowd.speed.max + crowd.speed.offset, kFastestSpeed);
  EXPECT_EQ(crowd.premovement.min, 0);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("50 % of the draws")));
  EXPECT_EQ(read_hall("radius = { uniform = [0.2, 0.3] }").crowds[0].radius.max, 0.3);
  EXPECT_EQ(read_hall("speed = { normal = [1, 0], offset = 1 }").crowds[0].speed.first, 2);
}

TEST(Distributions, FaultsAreNamed) {
  for (const Fault& fault :
       Faults{{"{ normal = [1, 0.1], min = 2 }", "almost no draws"},
              {"{ normal = [1, 0.1], min = 2, max = 1 }", "min is above max"},
              {"{ normal = [1, -1] }", "cannot be negative"},
              {"{ normal = [80, 5] }", "100 % of the draws lie outside"},
              {"{ uniform = [2, 1] }", "wrong way round"},
              {"{ uniform = [1] }", "expected two numbers"},
              {"{ uniform = [1, 2], normal = [1, 2] }", "cannot be given with"},
              {"{ max = 2 }", "a key is missing"},
              {"[1, 2]", "{ uniform"}}) {
    EXPECT_THAT(hall_refusal("speed = " + fault.input), HasSubstr(fault.message));
  }
}

}  // namespace
}  // namespace footfall::test
