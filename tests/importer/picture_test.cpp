// Importing pictures of plans.
#include <zlib.h>

#include <cmath>

#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportPictureTest = ImportTest;

std::string png_number(std::size_t number) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return png_number(data.size()) + body +
         png_number(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

// 300 by 200 pixels of grey and opacity, which at 5 cm each are 15 by 10 m.
class Sketch {
 public:
  explicit Sketch(int light, int opacity = 255) { paint(0, 0, 300, 200, light, opacity); }

  // From the lower left.
  Sketch& paint(int west, int south, int east, int north, int light, int opacity = 255) {
    for (int y = south; y < north; ++y) {
      for (int x = west; x < east; ++x) {
        rows_[(199 - y) * 601 + 1 + 2 * x] = static_cast<char>(light);
        rows_[(199 - y) * 601 + 2 + 2 * x] = static_cast<char>(opacity);
      }
    }
    return *this;
  }

  // A leaf from the hinge to the east, and its arc to the north.
  Sketch& swing(int x, int y, int radius) {
    for (int step = 0; step <= 157; ++step) {
      const int east = x + static_cast<int>(radius * std::cos(step / 100.0));
      const int north = y + static_cast<int>(radius * std::sin(step / 100.0));
      paint(east, north, east + 1, north + 1, 0);
    }
    return paint(x, y, x + radius, y + 1, 0);
  }

  // A room of 10 by 6 m from (2 2), with a door of 1 m in its south wall, and a column.
  Sketch& room(int ink, int paper) {
    return paint(34, 34, 246, 166, ink)
        .paint(40, 40, 240, 160, paper)
        .paint(60, 34, 80, 40, paper)
        .paint(200, 130, 210, 140, ink);
  }

  [[nodiscard]] std::string png(std::size_t claimed_width = 300,
                                std::size_t claimed_height = 200) const {
    std::string packed(compressBound(rows_.size()), 0);
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(rows_.data()), rows_.size());
    return "\x89PNG\r\n\x1A\n" +
           png_chunk("IHDR", png_number(claimed_width) + png_number(claimed_height) +
                                 std::string("\x08\x04\0\0\0", 5)) +
           png_chunk("IDAT", packed.substr(0, size)) + png_chunk("IEND", "");
  }

 private:
  std::string rows_ = std::string(std::size_t{601} * 200, 0);
};

const Arguments kFiveCentimetres{"--scale", "0.05"};
constexpr double kSketchedRoom = 60 + 0.3 - 0.25;

TEST_F(ImportPictureTest, TakesTheInsideWithoutLetteringOrFrame) {
  Sketch sketch(0);
  sketch.paint(1, 1, 299, 199, 0, 0).room(90, 235);  // a frame round transparent black
  for (const int x : {100, 109, 118})
    sketch.paint(x, 100, x + 1, 110, 0).paint(x, 100, x + 6, 101, 0);
  const engine::Scene read = import_text("plan.png", sketch.png(), kFiveCentimetres);
  EXPECT_NEAR(ground_of(read), kSketchedRoom, 0.02);
  EXPECT_FALSE(is_ground(read, {10.25, 6.75}));
  EXPECT_TRUE(is_ground(read, {3.5, 1.8}));
  EXPECT_TRUE(empties());
  const engine::Scene all = import("plan.png", {"--scale", "0.05", "--layer", "walkable=paper",
                                                "--layer", "obstacles=lettering"});
  EXPECT_TRUE(is_ground(all, {14, 9}));
  EXPECT_FALSE(is_ground(all, {5.01, 5.05}));
}

TEST_F(ImportPictureTest, TellsLightLinesFromALightFloor) {
  EXPECT_NEAR(ground_of(import_text("screen.png", Sketch(0).room(255, 0).png(), kFiveCentimetres)),
              kSketchedRoom, 0.02);
  EXPECT_NEAR(ground_of(import_text("mask.png", Sketch(0).room(0, 255).png(), kFiveCentimetres)),
              kSketchedRoom, 0.02);
}

TEST_F(ImportPictureTest, AnOpenSquareIsAllGround) {
  const std::string png = Sketch(255).paint(20, 20, 60, 60, 0).paint(200, 100, 240, 180, 0).png();
  EXPECT_NEAR(ground_of(import_text("square.png", png, kFiveCentimetres)), 150 - 4 - 8, 0.01);
}

TEST_F(ImportPictureTest, ACoarsePictureKeepsEveryCell) {
  const std::string png = Sketch(255).paint(20, 20, 21, 21, 0).paint(22, 20, 23, 21, 0).png();
  EXPECT_NEAR(ground_of(import_text("grid.png", png, {"--scale", "0.5"})), 15000 - 0.5, 1e-6);
}

TEST_F(ImportPictureTest, AFineDoorIsShutUnlessHairlinesAreIgnored) {
  Sketch sketch(255);
  sketch.room(0, 255).paint(140, 40, 144, 160, 0).paint(141, 90, 144, 110, 255);
  EXPECT_FALSE(is_ground(import_text("plan.png", sketch.png(), kFiveCentimetres), {7.02, 5}));
  EXPECT_TRUE(said("in 2 disconnected parts"));
  const engine::Scene read = import("plan.png", {"--scale", "0.05", "--layer", "ignore=hairlines"});
  EXPECT_NEAR(ground_of(read), kSketchedRoom - 5 * 0.2, 0.02);
}

TEST_F(ImportPictureTest, OpensADoorsSwingButKeepsFurnitureOfThatShape) {
  Sketch sketch(255);
  sketch.room(0, 255).paint(140, 40, 144, 160, 0).paint(140, 90, 144, 110, 255);
  sketch.swing(144, 90, 20).swing(40, 100, 20);
  const engine::Scene read = import_text("plan.png", sketch.png(), kFiveCentimetres);
  EXPECT_TRUE(said("in 1 part"));
  EXPECT_TRUE(is_ground(read, {7.9, 5.2}));
  EXPECT_FALSE(is_ground(read, {2.4, 5.4}));
  import("plan.png", {"--scale", "0.05", "--layer", "obstacles=hairlines"});
  EXPECT_TRUE(said("in 2 parts"));
}

TEST_F(ImportPictureTest, ASwingIsADoorAndTreadsAreAStair) {
  Sketch sketch(255);
  sketch.room(0, 255).paint(140, 40, 144, 160, 0).paint(140, 90, 144, 110, 255).swing(144, 90, 20);
  sketch.paint(64, 100, 65, 151, 0);
  for (int y = 100; y <= 150; y += 5) sketch.paint(40, y, 64, y + 1, 0);
  const engine::Scene read = import_text("plan.png", sketch.png(), kFiveCentimetres);
  ASSERT_EQ(read.doors.size(), 1);
  EXPECT_NEAR(length(read.doors[0].line.back() - read.doors[0].line.front()), 1, 0.1);
  EXPECT_EQ(read.rooms.size(), 2);
  EXPECT_TRUE(said("a straight stair at (2.6"));
  EXPECT_TRUE(said("with 11 treads"));
  EXPECT_TRUE(is_ground(read, {2.6, 6.27}));
  EXPECT_TRUE(empties());
  EXPECT_FALSE(is_ground(import("plan.png", {"--scale", "0.05", "--layer", "obstacles=treads"}),
                         {2.6, 6.27}));
}

TEST_F(ImportPictureTest, ATintIsFloorWithinDarkerWallsOrBehindAWord) {
  Sketch rooms(255);
  rooms.room(0, 100).paint(120, 40, 180, 160, 160);
  EXPECT_NEAR(ground_of(import_text("rooms.png", rooms.png(), kFiveCentimetres)), kSketchedRoom,
              0.02);
  Sketch label(255);
  label.room(0, 255).paint(100, 100, 130, 116, 140).paint(100, 60, 140, 90, 140);
  for (const int x : {102, 110, 118, 126}) label.paint(x, 102, x + 2, 112, 0);
  EXPECT_NEAR(ground_of(import_text("label.png", label.png(), kFiveCentimetres)), kSketchedRoom - 3,
              0.02);
}

TEST_F(ImportPictureTest, RefusesWithARemedy) {
  const std::string png = Sketch(255).room(0, 255).png();
  EXPECT_TRUE(refuses_text("plan.png", png, "Give --scale in metres per pixel"));
  EXPECT_TRUE(
      refuses_text("cut.png", png.substr(0, png.size() / 2), "cut short", kFiveCentimetres));
  EXPECT_TRUE(refuses_text("bomb.png", Sketch(0).png(60000, 60000), "limit of 100 million",
                           kFiveCentimetres));
  EXPECT_TRUE(refuses_text("blank.png", Sketch(255).png(), "blank", kFiveCentimetres));
}

}  // namespace
}  // namespace footfall::test
