#include <array>
#include <cstring>
#include <utility>

#include "engine/scene/limits.hpp"
#include "engine/scene/text_file.hpp"
#include "engine/scene/words.hpp"
#include "importer/assembly.hpp"
#include "importer/dataset.hpp"
#include "importer/dxf_survey.hpp"
#include "importer/mending.hpp"
#include "importer/readers.hpp"
#include "importer/swings.hpp"

namespace footfall::importer {
namespace {

struct DrawingUnit {
  int code;  // of $INSUNITS
  std::string_view name;
  double metres;
};

constexpr std::array<DrawingUnit, 12> kDrawingUnits{{{1, "inches", 0.0254},
                                                     {2, "feet", 0.3048},
                                                     {3, "miles", 1609.344},
                                                     {4, "millimetres", 0.001},
                                                     {5, "centimetres", 0.01},
                                                     {6, "metres", 1},
                                                     {7, "kilometres", 1000},
                                                     {10, "yards", 0.9144},
                                                     {14, "decimetres", 0.1},
                                                     {15, "decametres", 10},
                                                     {16, "hectometres", 100},
                                                     {21, "US survey feet", 1200.0 / 3937}}};

constexpr double kSmallestPlan = 3;
constexpr double kLargestUsualPlan = 2000;
constexpr double kLargestPlanInInches = 250;  // beyond it, millimetres are as likely
constexpr double kCurveTolerance = 0.0005;

// The one in which a drawing of this many units is of a plan's size.
const DrawingUnit& likely_unit(double span) {
  const double metres = span <= kLargestUsualPlan ? 1 : span < 2000 * kSmallestPlan ? 0.01 : 0.001;
  return *std::ranges::find(kDrawingUnits, metres, &DrawingUnit::metres);
}

// A shape far from all others swells the extent, and is hard to find in a CAD program.
void mention_stray(const Drawing& drawing, Notes& notes) {
  if (drawing.size() < 5) return;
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
  for (const Shape& shape : drawing) {
    if (overlap(near, shape.bounds())) continue;
    notes.warn(
        "Far from the rest lies {}, at {} in the drawing's units. Delete it if it is a stray.",
        shape.place(), spot(middle(shape.bounds())));
  }
}

// Metres per unit, for a drawing that is `span` units across.
double choose_scale(int code, double span, Notes& notes) {
  const auto* const unit = std::ranges::find(kDrawingUnits, code, &DrawingUnit::code);
  if (unit == kDrawingUnits.end()) {
    const DrawingUnit& likely = likely_unit(span);
    notes.warn(
        "The drawing names no units. In {} it is {:.4g} m across; if that is wrong, give "
        "--scale.",
        likely.name, span * likely.metres);
    return likely.metres;
  }
  const double across = span * unit->metres;
  // CAD programs start a drawing in millimetres or inches, whatever the user then thinks in.
  if (across < kSmallestPlan && unit->metres < 1 && span >= kSmallestPlan &&
      span < kLargestUsualPlan) {
    notes.warn(
        "The drawing's units are {}, which would make it {:.2g} m across. Metres were taken "
        "instead, so it is {:.4g} m; if that is wrong, give --scale.",
        unit->name, across, span);
    return 1;
  }
  const double largest = unit->name == "inches" ? kLargestPlanInInches : kLargestUsualPlan;
  if (across < 2 * kSmallestPlan || across > largest) {
    const double likely = likely_unit(span).metres;
    notes.warn(
        "The drawing's units are {}, which makes it {:.5g} m across. If that is wrong, give "
        "--scale, as in --scale {}.",
        unit->name, across,
        likely == 1      ? "m"
        : likely == 0.01 ? "cm"
                         : "mm");
  } else {
    notes.tell("The drawing's units are {}, so it is {:.1f} m across.", unit->name, across);
  }
  return unit->metres;
}

// Turns GDAL's fields into the shape's own.
void adopt_entity(Shape& shape) {
  shape.layer = shape.tags.contains("layer") ? shape.tag("layer") : "0";
  if (shape.tags.contains("entityhandle")) {
    shape.id = fmt::format("entity {}", engine::excerpt(shape.tag("entityhandle")));
  }
  for (const std::string_view group : split(shape.tag("rawcodevalues"), ",")) {
    const std::vector<std::string_view> pair = split(group, " ");
    if (pair.size() == 2 && to_number(pair[0]) == kWidthCode)
      shape.pen_width = to_number(pair[1]).value_or(0);
  }
  // GDAL takes a hatch's first loop for its outline, and all others for holes.
  for (Polygon& loops : std::exchange(shape.polygons, {})) {
    std::ranges::move(nest_rings(std::move(loops)), std::back_inserter(shape.polygons));
  }
  std::erase_if(shape.tags, [](const auto& tag) { return tag.first != "text"; });
}

Drawing read_entities(const std::string& model) {
  try {
    Dataset dataset("DXF", model, ".dxf");
    return dataset.read(dataset.layers().at(0));
  } catch (const PlanError& error) {
    // GDAL's line is one of our copy, and means nothing to the user.
    constexpr std::string_view kMark = "error at line ";
    const char* mark = std::strstr(error.what(), kMark.data());
    if (mark == nullptr) throw;
    reject("{} cannot be read. Explode or delete it in your CAD program.",
           entity_at_line(model, std::strtoull(mark + kMark.size(), nullptr, 10)));
  }
}

}  // namespace

Plan read_dxf(const Request& request, Notes& notes) {
  const DxfSurvey survey =
      survey_dxf(engine::read_text_file(request.plan, engine::kLargestSceneText), request, notes);
  Drawing drawing = read_entities(survey.model);
  std::ranges::for_each(drawing, adopt_entity);
  const Roles roles = choose_layers(drawing, survey.hidden, Role::kWalls, request, notes);
  // Stray text, and the point that stands for an empty block, would swell the extent.
  std::erase_if(drawing, [&](const Shape& shape) {
    return roles.at(shape.layer) <= Role::kObstacles && shape.polygons.empty() &&
           shape.lines.empty();
  });
  if (drawing.empty()) return {};
  mention_stray(drawing, notes);

  const double scale = request.scale
                           ? *request.scale
                           : choose_scale(survey.units, extent(bounds_of(drawing)), notes);
  for (Shape& shape : drawing) shape.scale(scale);
  require_extent(bounds_of(drawing),
                 "If the units are wrong, give --scale, as in --scale mm; or delete what lies far "
                 "from the plan.");
  drop_swings(drawing, roles, notes);
  for (Shape& shape : drawing) {
    for (Polyline& line : shape.lines) {
      if (line.size() > 16) line = simplified(line, kCurveTolerance);
    }
  }
  return assemble(drawing, roles, notes);
}

}  // namespace footfall::importer
