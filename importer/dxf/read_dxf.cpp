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
    return takes_only_lines(roles.at(shape.layer)) && shape.polygons.empty() && shape.lines.empty();
  });
}

// Doors and labels are read from any layer that shows, unless --layer ignores it.
Symbols scan_symbols(const Drawing& drawing, const DxfFile& file, const Request& request) {
  std::set<std::string> layers;
  for (const Shape& shape : drawing) layers.insert(shape.layer);
  if (layers.empty()) return {};
  const Roles requested = requested_roles(layers, request);
  std::set<std::string> skipped;
  std::set<std::string> of_rooms;
  for (const std::string& layer : layers) {
    const std::optional<Role> role =
        requested.contains(layer) ? requested.at(layer) : role_by_name(layer);
    const bool is_off = requested.contains(layer) ? role == Role::kIgnore
                                                  : file.hidden_layers.contains(fold_case(layer));
    const bool has_other_use = role == Role::kObstacles || role == Role::kStairs ||
                               (role && !takes_only_lines(*role) && role != Role::kIgnore);
    if (is_off || has_other_use) skipped.insert(layer);
    if (role == Role::kRooms || is_room_layer(layer)) of_rooms.insert(layer);
  }
  Symbols symbols;
  symbols.swings = find_door_swings(drawing, skipped);
  for (const Shape& shape : drawing) {
    if (shape.points.empty() || shape.tag("text").empty() || skipped.contains(shape.layer))
      continue;
    symbols.labels.push_back({shape.points.front(), std::string(shape.tag("text")),
                              to_number(shape.tag("height")).value_or(0), shape.layer,
                              of_rooms.contains(shape.layer)});
  }
  return symbols;
}

Symbols in_metres(Symbols symbols, double scale) {
  for (DoorSwing& swing : symbols.swings) {
    swing.hinge = swing.hinge * scale;
    for (Point& tip : swing.tips) tip = tip * scale;
  }
  std::erase_if(symbols.swings, [](const DoorSwing& swing) {
    const double leaf = length(swing.tips[0] - swing.hinge);
    return leaf < kNarrowestLeaf || leaf > kWidestLeaf;
  });
  for (Segment& line : symbols.unused) line = {line.a * scale, line.b * scale};
  for (Label& label : symbols.labels) {
    label.at = label.at * scale;
    label.height *= scale;
  }
  return symbols;
}

}  // namespace

Plan read_dxf(const Request& request, Notes& notes) {
  const std::string text = decode_dxf(read_bytes(request.plan), request.plan.string());
  const DxfFile file = parse_dxf(text);
  Drawing drawing = scan_model(file, request, notes);
  ScaleClues clues;
  // Doors are often on a layer that is about to be ignored.
  if (!request.scale) clues.swings = measure_swings(find_door_swings(drawing, {}));
  Symbols symbols = scan_symbols(drawing, file, request);
  Drawing skipped;
  const Roles roles =
      choose_layers(drawing, file.hidden_layers, Role::kWalls, request, notes, &skipped);
  for (const Shape& shape : skipped) append(symbols.unused, shape.edges());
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
  std::vector<Treads> treads = take_treads(drawing, roles, notes);
  for (Shape& shape : drawing) {
    for (Polyline& line : shape.lines) {
      if (line.size() > 16) line = simplified(line, kThinningTolerance);
    }
  }
  Plan plan = assemble(drawing, roles, notes, in_metres(std::move(symbols), scale));
  plan.storeys.back().treads = std::move(treads);
  return plan;
}

}  // namespace footfall::importer
