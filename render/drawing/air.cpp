// Samples the air into rasters, and crosses out those who are overcome.
#include "render/drawing/air.hpp"

#include <fmt/core.h>

#include <limits>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"

namespace footfall::render {
namespace {

constexpr double kPixelsApart = 3;
constexpr double kMostAcross = 400;
constexpr double kFinestAir = 0.25;  // m
// Samples further apart may all miss a corridor, so they are not kept to the ground (m).
constexpr double kCoarsestMasked = 0.5;

// Less smoke is not drawn (1/m).
constexpr float kFaintestSmoke = 0.01F;
constexpr double kSmallestCross = 4;  // pixels from its middle

// Thin smoke already matters, so it shows early. The thickest stays darker than any person.
ColourScale smoke_scale() {
  return {{{0, rgb(0x8a8178, 0)},
           {kFaintestSmoke, rgb(0x8a8178, 0)},
           {0.3F, rgb(0x8a8178, 0.3F)},
           {1.5F, rgb(0x94836f, 0.58F)},
           {4, rgb(0x9c7b5c, 0.9F)}}};
}

}  // namespace

Raster sample_air_over(const engine::Frame& frame, int surface, const Box& box, double pixel,
                       const std::function<float(const engine::AirSample&)>& quantity) {
  const engine::Area& ground = frame.scene->floors[surface].walkable;
  const Box part = common_part(box, engine::bounds(ground));
  if (is_empty(part)) return {};
  const Point size = part.high - part.low;
  Raster raster = Raster::over(
      part, std::max({kPixelsApart * pixel, std::max(size.x, size.y) / kMostAcross, kFinestAir}));
  std::optional<engine::EdgeIndex> outline;
  if (raster.spacing <= kCoarsestMasked) outline.emplace(ground);
  std::vector<engine::FloorPoint> points;
  std::vector<int> squares;
  for (int square = 0; square < raster.width * raster.height; ++square) {
    const Point centre = raster.centre(square % raster.width, square / raster.width);
    if (outline && !outline->encloses(centre)) continue;
    points.push_back({surface, centre});
    squares.push_back(square);
  }
  raster.values.assign(static_cast<std::size_t>(raster.width) * raster.height,
                       std::numeric_limits<float>::quiet_NaN());
  const std::vector<engine::AirSample> samples = frame.air.sample(points, frame.time);
  for (std::size_t i = 0; i < samples.size(); ++i) raster.values[squares[i]] = quantity(samples[i]);
  return raster;
}

void draw_smoke(Drawing& drawing, const engine::Frame& frame, int surface, const Box& box,
                double pixel) {
  Raster raster = sample_air_over(frame, surface, box, pixel, &engine::AirSample::extinction);
  if (std::ranges::none_of(raster.values, [](float value) { return value > kFaintestSmoke; }))
    return;
  raster.scale = smoke_scale();
  raster.relief = drawing.relief;
  const engine::Tenability& limits = frame.air.limits;
  drawing.legend = {.title = "Smoke, extinction in 1/m", .scale = raster.scale};
  if (limits.visibility > 0) {
    drawing.legend.note = fmt::format("Visibility is {:g} m at {:.2g}", limits.visibility,
                                      limits.visibility_factor / limits.visibility);
  }
  drawing.rasters.push_back(std::move(raster));
}

Drawing draw_overcome(const engine::Frame& frame, const engine::Fates& fates,
                      const Building& building, const Storey* storey, double pixel) {
  Drawing drawing(frame.origins.front());
  // A dark edge sets the crosses off from any colour.
  for (const auto& [colour, width] : {std::pair(palette::kVoid, 4.5F), {palette::kOvercome, 2}}) {
    for (const engine::Instance& it : frame.instances) {
      if (it.radius == 0 || fates.people[it.person].status != engine::Status::kOvercome ||
          (storey != nullptr && !storey->shows(it.floor))) {
        continue;
      }
      const Point place = frame.origins[it.floor] + Point{it.x, it.y};
      const double arm = std::max<double>(it.radius, kSmallestCross * pixel);
      drawing.relief = building.reliefs[it.floor];
      for (const Point to_tip : {Point{arm, arm}, Point{arm, -arm}}) {
        drawing.line(place - to_tip, place + to_tip, colour, width);
      }
      drawing.legend.title = "×  Overcome";
    }
  }
  return drawing;
}

}  // namespace footfall::render
