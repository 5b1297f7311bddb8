// Reads a DXF in two passes: a scan to choose layers and units, then the exact shapes.
#include <fstream>

#include "engine/base/memory.hpp"
#include "engine/geometry/shapes.hpp"
#include "importer/assembly.hpp"
#include "importer/dxf/model.hpp"

namespace footfall::importer {
namespace {

constexpr double kThinningTolerance = 0.0005;

std::string read_bytes(const std::filesystem::path& file) {
  const std::uintmax_t size = file_size(file);
  engine::require_memory(6 * static_cast<double>(size), file.string() + ": reading it",
                         "export only the layers and the part needed");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    reject("it cannot be read. Check its permissions.");
  }
  return bytes;
}

// A shape far from all others swells the extent, and is hard to find in a CAD program. Returns
// the extent of the rest.
double warn_of_outliers(const Drawing& drawing, Notes& notes) {
  if (drawing.size() < 5) return extent(bounds_of(drawing));
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> sizes;
  for (const Shape& shape : drawing) {
    const Box box = shape.bounds();
    xs.push_back(middle(box).x);
    ys.push_back(middle(box).y);
    sizes.push_back(extent(box));
  }
  for (std::vector<double>* values : {&xs, &ys, &sizes}) std::ranges::sort(*values);
  const std::size_t low = xs.size() / 5;
  const std::size_t high = xs.size() - 1 - low;
  const Box bulk{{xs[low], ys[low]}, {xs[high], ys[high]}};
  const Box near = bulk.grown(20 * std::max(extent(bulk), sizes.back()));
  Box rest;
  for (const Shape& shape : drawing) {
    if (const Box box = shape.bounds(); overlap(near, box)) {
      rest.add(box.low);
      rest.add(box.high);
      continue;
    }
    notes.warn(
        "Far from the rest lies {}, at {} in the drawing's units. Delete it if it is a stray.",
        shape.place(), point_text(middle(shape.bounds())));
  }
  return extent(rest);
}

// Stray text and points would swell the extent.
void drop_points(Drawing& drawing, const Roles& roles) {
  std::erase_if(drawing, [&](const Shape& shape) {
    return roles.at(shape.layer) <= Role::kObstacles && shape.polygons.empty() &&
           shape.lines.empty();
  });
}

}  // namespace

Plan read_dxf(const Request& request, Notes& notes) {
  const std::string text = decode_dxf(read_bytes(request.plan), request.plan.string());
  const DxfFile file = parse_dxf(text);
  Drawing drawing = scan_model(file, request, notes);
  ScaleClues clues;
  // Doors are often on a layer that is about to be ignored.
  if (!request.scale) clues.swings = measure_swings(drawing);
  const Roles roles = choose_layers(drawing, file.hidden_layers, Role::kWalls, request, notes);
  drop_points(drawing, roles);
  if (drawing.empty()) return {};
  const double span = warn_of_outliers(drawing, notes);
  if (!request.scale) measure_doorways(drawing, roles, clues);
  const double scale =
      request.scale ? *request.scale : choose_scale(file.units, span, clues, notes);
  const auto require_fit = [](const Box& box) {
    require_extent(box,
                   "If the units are wrong, give --scale, as in --scale mm; or delete what lies "
                   "far from the plan.");
  };
  const Box scanned = bounds_of(drawing);
  require_fit({scanned.low * scale, scanned.high * scale});

  drawing.clear();
  drawing = draw_model(file, roles, scale, request, notes);
  drop_points(drawing, roles);
  if (drawing.empty()) return {};
  require_fit(bounds_of(drawing));  // which now has the widths of polylines
  drop_swings(drawing, roles, notes);
  for (Shape& shape : drawing) {
    for (Polyline& line : shape.lines) {
      if (line.size() > 16) line = simplified(line, kThinningTolerance);
    }
  }
  return assemble(drawing, roles, notes);
}

}  // namespace footfall::importer
