// Reads a PNG, and traces its walls and floor.
#include <png.h>

#include <memory>

#include "engine/base/memory.hpp"
#include "importer/assembly.hpp"
#include "importer/dxf/model.hpp"
#include "importer/picture/mask.hpp"
#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr double kMostPixels = 100e6;
constexpr double kBytesPerPixel = 12;
constexpr double kCoarsePixel = 0.2;  // beyond it a picture is a grid map, whose every cell counts
constexpr double kWindowDepth = 0.7;  // fine lines this near the facade are windows or final doors

Picture load_png(const Request& request) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> guard(&image, png_image_free);
  const auto require = [&](int has_worked) {
    if (has_worked != 0) return;
    reject("it is damaged, cut short or no PNG; the reader says \"{}\". Save or copy it again.",
           static_cast<const char*>(image.message));
  };
  require(png_image_begin_read_from_file(&image, request.plan.c_str()));
  const double pixels = 1.0 * image.width * image.height;
  if (pixels > kMostPixels) {
    reject("its {} by {} pixels are past the limit of {:.0f} million. Crop or shrink it.",
           image.width, image.height, kMostPixels / 1e6);
  }
  if (!request.scale) {
    reject(
        "a picture has no scale. Give --scale in metres per pixel: if its {} pixels of width "
        "show 50 m, that is --scale {:.3g}.",
        image.width, 50.0 / image.width);
  }
  require_extent({{0, 0}, Point{1.0 * image.width, 1.0 * image.height} * *request.scale},
                 "Check --scale, which is in metres per pixel.");
  engine::require_memory(kBytesPerPixel * pixels, "reading the picture", "crop or shrink it");

  Picture picture{
      static_cast<int>(image.width), static_cast<int>(image.height), *request.scale, {}};
  image.format = PNG_FORMAT_GRAY;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  picture.grey.resize(static_cast<std::size_t>(pixels));
  const png_color paper{255, 255, 255};  // what is transparent
  require(png_image_finish_read(&image, &paper, picture.grey.data(), -picture.width, nullptr));
  return picture;
}

// Without the steps of its pixels.
Area trace_mask(const engine::Grid& cells, double cell) {
  const Area stepped = trace_outline(cells, cell);
  return cell > kCoarsePixel ? stepped : simplified(stepped, 0.8 * cell);
}

// What is left of a door's lines where they crowded together.
void drop_crumbs(const std::vector<DoorSwing>& swings, Area& walls) {
  std::vector<Box> sweeps;
  sweeps.reserve(swings.size());
  for (const DoorSwing& swing : swings) sweeps.push_back(box_round(swing.hinge, kWidestLeaf));
  const BoxIndex index(sweeps);
  std::erase_if(walls, [&](const Polygon& polygon) {
    const Box box = bounds_of(polygon.front());
    return extent(box) < kBodyRadius && !index.meeting(box).empty();
  });
}

}  // namespace

Plan read_picture(const Request& request, Notes& notes) {
  const Roles roles = requested_roles({"hairlines", "lettering", "paper", "treads"}, request);
  const auto is_given = [&](const char* layer, Role role) {
    return roles.contains(layer) && roles.at(layer) == role;
  };
  const bool drops_hairlines = is_given("hairlines", Role::kIgnore);
  const auto is_kept = [&](const char* layer) {
    return is_given(layer, Role::kObstacles) || is_given(layer, Role::kWalls);
  };
  const bool is_all_ground = is_given("paper", Role::kWalkable);
  Picture picture = load_png(request);
  const Point page = picture.size();
  notes.note("The picture covers {:.1f} by {:.1f} m, with (0 0) at its lower left corner.", page.x,
             page.y);
  const bool is_coarse = picture.pixel > kCoarsePixel;
  if (is_coarse) {
    notes.warn("A pixel of {} m is too coarse for the widths of doors.", picture.pixel);
  }
  Mask mask = find_mask(std::move(picture), !is_coarse && !is_kept("lettering"), notes);
  Symbols symbols;
  if (!is_coarse && !is_kept("hairlines")) symbols.swings = erase_swings(mask, notes);
  Plan plan;
  Storey& storey = plan.storeys.emplace_back();
  storey.walls = trace_mask(mask.cells, mask.cell);
  if (!is_coarse && !is_kept("treads")) storey.treads = erase_treads(storey.walls, mask);
  if (!storey.treads.empty()) storey.walls = trace_mask(mask.cells, mask.cell);
  drop_crumbs(symbols.swings, storey.walls);
  const Area walls = storey.walls;
  Enclosure found = is_all_ground ? Enclosure() : enclose(storey.walls, {}, notes);
  if (found.ground.empty()) {
    if (!is_all_ground)
      notes.warn("The walls surround no floor, so all the paper was taken for ground.");
    found.envelope = rectangle({{0, 0}, page});
    found.ground = subtract(found.envelope, storey.walls);
  }
  if (drops_hairlines) {
    notes.warn("Fine lines indoors were ignored. Check that no partition was among them.");
    const Area indoors = offset(found.envelope, -kWindowDepth);
    const Area bold = trace_mask(without_hairlines(mask), mask.cell);
    found.ground = subtract(unite(std::vector{found.ground, indoors}), bold);
  }
  storey.ground = without_cavities(found.ground, kSmallestDrawnRoom, notes);
  storey.walls = std::move(found.envelope);
  storey.doorways = std::move(found.doorways);
  read_symbols(symbols, {walls, storey.ground, true}, plan, notes);
  if (!drops_hairlines && storey.ground.size() > 1) {
    notes.note("If fine lines still shut some doors, --layer ignore=hairlines opens them.");
  }
  return plan;
}

}  // namespace footfall::importer
