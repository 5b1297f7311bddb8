// Importing GIS files: their layers, attributes and coordinate systems.
#include <netinet/in.h>
#include <sqlite3.h>
#include <sys/socket.h>
#include <unistd.h>

#include <bit>

#include "tests/importer/fixture.hpp"
#include "tests/importer/geojson.hpp"

namespace footfall::test {
namespace {

using ImportMapTest = ImportTest;

std::string named_system(int code) {
  return fmt::format("'crs':{{'type':'name','properties':{{'name':'EPSG:{}'}}}},", code);
}

engine::Point size_of_floor(const engine::Scene& scene) {
  const engine::Box box = bounds(scene.floors.at(0).walkable);
  return box.high - box.low;
}

template <typename Number>
std::string little_endian(std::initializer_list<Number> numbers) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

std::string big_endian(int number) {
  return little_endian({htonl(static_cast<std::uint32_t>(number))});
}

// Clockwise and closed.
std::string packed_box(double west, double south, double east, double north) {
  return little_endian({west, south, west, north, east, north, east, south, west, south});
}

TEST_F(ImportMapTest, ProjectsLongitudeAndLatitude) {
  for (const double longitude : {10.0, 179.9995}) {
    const auto map = GeoJson({longitude, 60}, kDegreesPerMetreAt60).box("", {0, 0}, {100, 50});
    const engine::Point size = size_of_floor(import_text("map.geojson", map.text()));
    EXPECT_NEAR(size.x, 100, 0.01);
    EXPECT_NEAR(size.y, 50, 0.01);
  }
}

TEST_F(ImportMapTest, UndoesWebMercatorsScale) {
  const auto map = GeoJson({1e6, 8399737.89}).box("", {0, 0}, {200, 100});  // at 60 degrees north
  const engine::Point size =
      size_of_floor(import_text("map.geojson", map.text(named_system(3857))));
  const double units_per_degree = 111319.49;  // on its sphere's equator
  EXPECT_NEAR(size.x, 200 / units_per_degree * 55800, 0.01);
  EXPECT_NEAR(size.y, 100 / (2 * units_per_degree) * 111412, 0.01);
}

TEST_F(ImportMapTest, KeepsSurveyCoordinatesAndConvertsFeet) {
  const auto map = GeoJson({984000, 200000}).box("", {0, 0}, {100, 50});
  const engine::Scene read = import_text("new-york.geojson", map.text(named_system(2263)));
  const double foot = 1200.0 / 3937;
  EXPECT_NEAR(bounds(read.floors[0].walkable).low.x, 984000 * foot, 0.001);
  EXPECT_NEAR(ground_of(read), 5000 * foot * foot, 0.01);
}

TEST_F(ImportMapTest, TakesRolesLevelsAndNamesFromAttributes) {
  GeoJson map({1000, 2000});
  map.box("'type':'room','level':0", {0, 0}, {10, 10})
      .box("'type':'room','level':1", {0, 0}, {5, 5})
      .line("'type':'wall','level':0", {{5, 0}, {5, 8}})
      .box("'type':'obstacle','level':0", {1, 1}, {2, 2})
      .box(R"('type':'exit','level':0,'name':'a.b\'\n[[x]]')", {9, 0}, {10, 1})
      .box("'type':'crowd','level':0,'count':9", {0, 5}, {4, 10});
  const engine::Scene read = import_text("site.geojson", map.text());
  EXPECT_TRUE(said("taken for metres"));
  EXPECT_TRUE(said("ready to run, with 9 people"));
  EXPECT_NEAR(ground_of(read, 0), 99, 0.05);
  EXPECT_NEAR(ground_of(read, 1), 25, 1e-6);
  EXPECT_EQ(read.exits.at(0).name, "a.b\" [[x]]");
}

TEST_F(ImportMapTest, ACountMaySetItsThousandsApart) {
  const auto map = [](const std::string& count) {
    return GeoJson({1000, 0})
        .box("'type':'room'", {0, 0}, {50, 50})
        .box("'type':'crowd','name':'Fans','speed':'1,200','count':" + count, {0, 0}, {50, 50})
        .box("'type':'exit'", {0, 0}, {1, 1})
        .text();
  };
  for (const char* count : {"'1,200'", "'1 200'", R"('1\u00A0200')", R"('1\u0027200')",
                            "'1,200.00'", "'1.200,0'", "'1200,0'", "1200.0"}) {
    import_text("site.geojson", map(count));
    EXPECT_NE(read_file(made).find("count = 1200\nspeed = 1.2\n"), std::string::npos) << count;
  }
  EXPECT_TRUE(
      refuses_text("site.geojson", map("'1.200'"),
                   R"(feature 2 ("Fans") on layer "crowd" is ambiguous. Write it as 1200)"));
  EXPECT_TRUE(refuses_text("site.geojson", map("'12,000'"), "Write it as 12000 or as 12."));
  EXPECT_TRUE(refuses_text("site.geojson", map("1.200"), "is no whole number"));
  EXPECT_TRUE(refuses_text("site.geojson", map("'about 200'"), "Give a plain number"));
}

TEST_F(ImportMapTest, ReadsAShapefile) {
  const std::string extent = little_endian({10.0, 60.0, 10.001, 60.001});
  const std::string record =
      little_endian({5}) + extent + little_endian({1, 5, 0}) + packed_box(10, 60, 10.001, 60.001);
  const int words = static_cast<int>(record.size()) / 2;
  const auto header = [&](int length) {
    return big_endian(9994) + std::string(20, 0) + big_endian(length) + little_endian({1000, 5}) +
           extent + std::string(32, 0);
  };
  const std::string shapes = header(54 + words) + big_endian(1) + big_endian(words) + record;
  EXPECT_TRUE(refuses_text("site.shp", shapes, "its .shx file is missing"));
  folder.write("site.shx", header(54) + big_endian(50) + big_endian(words));
  folder.write("site.prj",
               R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,)"
               R"(298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]])");
  EXPECT_NEAR(ground_of(import("site.shp")), 55.8 * 111.412, 0.5);
  EXPECT_FALSE(said("names no coordinate system"));
  EXPECT_TRUE(said("Its .dbf file is missing"));

  // A table of one column of five letters, with one row in Windows-1251.
  folder.write("site.dbf", std::string("\3\0\1\1", 4) + little_endian({1}) +
                               little_endian<std::int16_t>({65, 6}) + std::string(20, 0) + "layer" +
                               std::string(6, 0) + 'C' + little_endian({0, 5}) +
                               std::string(12, 0) + "\r \xC7\xE0\xEB  ");
  EXPECT_TRUE(refuses("site.shp", "attribute 1 of feature 1 is not UTF-8"));
  folder.write("site.cpg", "1251");
  import("site.shp");
  EXPECT_TRUE(said("walkable = \"Зал\""));
  EXPECT_TRUE(refuses_text("site.shp", shapes.substr(0, shapes.size() - 20), "cut short"));
}

TEST_F(ImportMapTest, ReadsTheTablesOfAGeoPackage) {
  std::string script =
      "PRAGMA application_id = 1196444487; PRAGMA user_version = 10200; PRAGMA synchronous = OFF;"
      "CREATE TABLE gpkg_spatial_ref_sys (srs_name, srs_id INTEGER PRIMARY KEY, organization,"
      " organization_coordsys_id, definition, description);"
      "INSERT INTO gpkg_spatial_ref_sys VALUES ('UTM 32', 25832, 'EPSG', 25832, 'undefined', '');"
      "CREATE TABLE gpkg_contents (table_name, data_type, identifier, description, last_change,"
      " min_x, min_y, max_x, max_y, srs_id);"
      "CREATE TABLE gpkg_geometry_columns (table_name, column_name, geometry_type_name, srs_id, z, "
      "m);";
  for (const auto& [table, side] : {std::pair("site", 20), std::pair("kiosks", 3)}) {
    std::string hex;
    for (const char byte : std::string("GP\0\1", 4) + little_endian({25832}) + '\1' +
                               little_endian({3, 1, 5}) +
                               packed_box(5e5, 56e5, 5e5 + side, 56e5 + side)) {
      hex += fmt::format("{:02X}", static_cast<unsigned char>(byte));
    }
    script += fmt::format(
        "CREATE TABLE {0} (fid INTEGER PRIMARY KEY, geom POLYGON); INSERT INTO {0} VALUES (1, "
        "X'{1}');"
        "INSERT INTO gpkg_contents (table_name, data_type, srs_id) VALUES ('{0}', 'features', "
        "25832);"
        "INSERT INTO gpkg_geometry_columns VALUES ('{0}', 'geom', 'POLYGON', 25832, 0, 0);",
        table, hex);
  }
  const std::filesystem::path file = folder.path() / "site.gpkg";
  sqlite3* database = nullptr;
  sqlite3_open(file.c_str(), &database);
  EXPECT_EQ(sqlite3_exec(database, script.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
  sqlite3_close(database);

  const engine::Scene read = import("site.gpkg", {"--layer", "obstacles=kiosks"});
  EXPECT_NEAR(ground_of(read), 400 - 9, 1e-6);
  EXPECT_TRUE(is_ground(read, {500010, 5600010}));
  EXPECT_TRUE(said("UTM zone 32N"));
  std::filesystem::resize_file(file, file_size(file) / 2);
  EXPECT_TRUE(refuses("site.gpkg", "cut short"));
}

TEST_F(ImportMapTest, WarnsOfAFeatureThatHasLostItsGeometry) {
  std::string text =
      GeoJson({1000, 0}).box("", {0, 0}, {9, 9}).box("'type':'obstacle'", {2, 2}, {3, 3}).text();
  import_text("site.geojson", text.replace(text.find("1002"), 4, "null"));
  EXPECT_TRUE(said("warning: Skipped feature 2, whose geometry"));
}

TEST_F(ImportMapTest, RefusesWhatIsCutShortOrTooWide) {
  const std::string country = GeoJson({10, 50}).box("", {0, 0}, {2, 2}).text();
  EXPECT_TRUE(refuses_text("wide.geojson", country, "limit of 20 km"));
  EXPECT_TRUE(refuses_text("cut.geojson", country.substr(0, country.size() - 2), "cut short"));
}

TEST_F(ImportMapTest, FetchesNothing) {
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_TRUE(bind(server, generic, size) == 0 && listen(server, 8) == 0 &&
              getsockname(server, generic, &size) == 0);
  const std::string url = fmt::format("http://127.0.0.1:{}/plan.geojson", ntohs(address.sin_port));

  const auto map = GeoJson({10, 60}, kDegreesPerMetreAt60).box("", {0, 0}, {9, 9});
  EXPECT_TRUE(refuses(url, "only local files"));
  EXPECT_TRUE(refuses_text(
      "link.geojson",
      map.text(fmt::format("'crs':{{'type':'link','properties':{{'href':'{}'}}}},", url)),
      "nothing is fetched"));
  EXPECT_TRUE(refuses_text("address.geojson", url, "not a GeoJSON file"));
  EXPECT_TRUE(refuses_text(
      "virtual.geojson",
      fmt::format(
          "<OGRVRTDataSource><OGRVRTLayer "
          "name='a'><SrcDataSource>/vsicurl/{}</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>",
          url),
      "not a GeoJSON file"));
  EXPECT_EQ(accept(server, nullptr, nullptr), -1);
  close(server);
}

TEST_F(ImportMapTest, ABuildingIsInTheWayOnASiteButIsTheFloorRoundItsRooms) {
  GeoJson site({1000, 0});
  site.box("'highway':'pedestrian'", {0, 0}, {40, 25}).box("'building':'yes'", {35, 20}, {50, 30});
  EXPECT_NEAR(ground_of(import_text("site.geojson", site.text())), 1000 - 25, 1e-6);
  GeoJson house({1000, 0});
  house.box("'type':'building'", {0, 0}, {40, 25}).box("'type':'room'", {1, 1}, {9, 9});
  EXPECT_NEAR(ground_of(import_text("house.geojson", house.text())), 1000, 1e-6);
}

TEST_F(ImportMapTest, UnderstandsLevelsAndExitsInWords) {
  GeoJson map({1000, 0});
  map.box("'storey':'B1'", {0, 0}, {5, 10})
      .box("'storey':'Ground'", {0, 0}, {6, 10})
      .box("'storey':'2nd floor'", {0, 0}, {7, 10})
      .box("'storey':'EG','type':'emergency_exit'", {0, 0}, {1, 1});
  const engine::Scene read = import_text("house.geojson", map.text());
  EXPECT_TRUE(said("3 floors; 1 exit"));
  EXPECT_EQ(read.floors.at(0).elevation, -3.5);
  EXPECT_EQ(read.floors.at(2).elevation, 7);
  map.box("'storey':'Gallery'", {0, 0}, {9, 10});
  EXPECT_TRUE(refuses_text("house.geojson", map.text(), "the level \"Gallery\" of feature 5"));
}

}  // namespace
}  // namespace footfall::test
