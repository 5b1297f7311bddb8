// Draws each floor with its parts, rooms, doors, stairs, lifts and exits.
#include "importer/preview.hpp"

#include <array>
#include <numeric>

#include "importer/preview_canvas.hpp"

namespace footfall::importer {
namespace {

constexpr Colour kWall = 0x4A505A;
constexpr Colour kFlight = 0x8A4FBF;
constexpr Colour kDoor = 0xD9480F;
constexpr Colour kLift = 0xC2257B;
constexpr Colour kLargestPart = 0xD6E8F7;
constexpr std::array<Colour, 7> kOtherParts{0xFBE3B8, 0xE9D5F0, 0xFAD4D4, 0xEEF0B0,
                                            0xE5D5C3, 0xC9EEE6, 0xD9D9D9};
constexpr std::array<Colour, 7> kUseColours{0x0B9444, 0xC78A00, 0x1F5FD0, 0x1F5FD0,
                                            0x8A4FBF, 0x00929E, 0x7A5A2E};

// In pixels.
constexpr Point kTopLeftMargin{110, 44};
constexpr Point kBottomRightMargin{50, 40};
constexpr double kLegendHeight = 36;
constexpr double kLeastWidth = 1100;

Colour colour_of(Use use) { return kUseColours[static_cast<std::size_t>(use)]; }

// For each storey, the one on whose panel it is drawn: itself, or for a landing the floor from
// which the flights below it rise, or else to which those above it lead.
std::vector<std::size_t> hosts_of(const Plan& plan) {
  std::vector<std::size_t> below(plan.storeys.size());
  std::iota(below.begin(), below.end(), 0);
  for (const Stair& stair : plan.stairs) {
    if (plan.storeys[stair.upper.storey].is_landing) below[stair.upper.storey] = stair.lower.storey;
  }
  for (std::size_t foot = 0; foot < below.size(); ++foot) {
    if (!plan.storeys[foot].is_landing || below[foot] != foot) continue;
    std::size_t above = foot;
    for (std::size_t step = 0; step < below.size() && plan.storeys[above].is_landing; ++step) {
      const auto up = std::ranges::find(plan.stairs, above,
                                        [](const Stair& stair) { return stair.lower.storey; });
      if (up == plan.stairs.end()) break;
      above = up->upper.storey;
    }
    if (!plan.storeys[above].is_landing) below[foot] = above;
  }
  std::vector<std::size_t> hosts = below;
  for (std::size_t& host : hosts) {
    for (std::size_t step = 0; step < below.size() && below[host] != host; ++step)
      host = below[host];
  }
  return hosts;
}

class StoreyPainter {
 public:
  StoreyPainter(Panel& panel, const Plan& plan, std::size_t index)
      : panel_(panel), plan_(plan), index_(index), storey_(plan.storeys[index]) {}

  void draw_ground(const Parts& parts) {
    const std::span<const Part> all = parts.listed();
    panel_.draw_axes(fmt::format("{}: {:.0f} m2 in {}; axes in metres", storey_.name,
                                 square_metres(storey_.ground),
                                 counted(std::ranges::count(all, index_, &Part::storey), "part")));
    panel_.fill(without_holes(storey_.ground), 0xA9AEB6);
    panel_.fill(clip(storey_.walls, bounds(storey_.ground).grown(1)), kWall);
    panel_.fill(storey_.ground, 0xF4F4F4);
    std::size_t drawn = 0;
    for (const Part& part : all) {
      if (part.storey != index_) continue;
      panel_.fill(part.ground.whole(),
                  drawn == 0 ? kLargestPart : kOtherParts[(drawn - 1) % kOtherParts.size()]);
      ++drawn;
    }
    panel_.outline(storey_.ground, kText, 1.2);
  }

  // Flights that rise from here are darker than those that arrive.
  void draw_stairs(const std::vector<std::size_t>& hosts) {
    for (const Stair& stair : plan_.stairs) {
      if (stair.upper.storey == index_) panel_.mark(stair.footprint(), kFlight, 0.3);
    }
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      if (i != index_ && hosts[i] == index_) panel_.mark(plan_.storeys[i].ground, kFlight, 0.4);
    }
    for (const Stair& stair : plan_.stairs) {
      if (hosts[stair.lower.storey] == index_) panel_.mark(stair.footprint(), kFlight, 0.6);
    }
    for (const Treads& flight : storey_.treads) panel_.fill(flight.footprint(), kFlight, 0.3);
    for (const Staircase& stair : plan_.staircases) {
      if (std::ranges::count(stair.storeys, index_) == 0) continue;
      panel_.mark(stair.area, kFlight, 0.15);
      panel_.outline({{{stair.foot.a, stair.foot.b}}}, kFlight, 6);
      label_above(stair.area, stair.name + "?", kFlight);
    }
  }

  void draw_doors_and_lifts() {
    for (const Door& door : plan_.doors) {
      if (door.storey == index_) panel_.outline({{{door.line.a, door.line.b}}}, kDoor, 3);
    }
    for (const Lift& lift : plan_.lifts) {
      if (std::ranges::count(lift.storeys, index_) == 0) continue;
      panel_.mark(lift.landing, kLift, 0.4);
      label_above(lift.landing, engine::excerpt(lift.name, 16), kLift);
    }
  }

  void draw_zones(const std::vector<Zone>& suggestions, const std::vector<std::size_t>& hosts) {
    const TiledArea ground(storey_.ground);
    for (const Zone& zone : plan_.zones) {
      if (hosts[zone.storey] != index_) continue;
      const Colour colour = colour_of(zone.use);
      if (zone.use == Use::kRoom) {
        panel_.outline(zone.area, colour, 1);
      } else {
        panel_.mark(zone.storey == index_ ? ground.within(zone.area) : zone.area, colour,
                    zone.use == Use::kExit ? 0.8 : 0.25);
      }
      for (const Point point : zone.positions) panel_.fill(disc(point, kBodyRadius), colour);
      if (zone.use == Use::kExit) label_above(zone.area, engine::excerpt(zone.name, 16), colour);
    }
    for (const Zone& zone : suggestions) {
      if (zone.storey != index_ || zone.use != Use::kExit) continue;
      panel_.mark(zone.area, colour_of(zone.use), 0.1);
      label_above(zone.area, engine::excerpt(zone.name, 16) + "?", colour_of(zone.use));
    }
  }

  // A part's number gives way to a room's name.
  void draw_names(const Parts& parts) {
    for (const Zone& zone : plan_.zones) {
      if (zone.storey != index_ || zone.use != Use::kRoom) continue;
      const std::size_t prefix =
          zone.name.starts_with(storey_.name + '-') ? storey_.name.size() + 1 : 0;
      panel_.label_within(zone.area, zone.name.substr(prefix), colour_of(zone.use));
    }
    for (std::size_t i = 0; parts.listed().size() > 1 && i < parts.listed().size(); ++i) {
      if (parts[i].storey != index_ || std::sqrt(parts[i].size) * panel_.zoom() < 16) continue;
      panel_.label(parts[i].inside, std::to_string(i + 1), kText);
    }
  }

 private:
  void label_above(const Area& area, const std::string& words, Colour colour) {
    if (area.empty()) return;
    const Box box = bounds(area);
    panel_.label({middle(box).x, box.high.y}, words, colour, 20);
  }

  Panel& panel_;
  const Plan& plan_;
  std::size_t index_;
  const Storey& storey_;
};

void draw_legend(Canvas& canvas, Point at) {
  const std::array<std::pair<const char*, Colour>, 10> entries{
      {{"largest part", kLargestPart},
       {"others", kOtherParts[0]},
       {"wall", kWall},
       {"exit", colour_of(Use::kExit)},
       {"people", colour_of(Use::kCrowd)},
       {"waypoint", colour_of(Use::kWaypoint)},
       {"room", colour_of(Use::kRoom)},
       {"door", kDoor},
       {"stair", kFlight},
       {"lift", kLift}}};
  for (const auto& [words, colour] : entries) {
    canvas.fill(rectangle({at - Point{0, 8}, at + Point{16, 8}}), colour);
    canvas.text(at + Point{22, 0}, words, kText);
    at.x += canvas.text_width(words) + 44;
  }
}

}  // namespace

std::string draw_preview(const Plan& plan, const Parts& parts,
                         const std::vector<Zone>& suggestions) {
  Box shown;
  for (const Storey& storey : plan.storeys) {
    for_each_edge(storey.ground, [&](const Segment& edge) { shown.add(edge.a); });
  }
  shown = shown.grown(std::max(1.0, 0.03 * extent(shown)));
  std::vector<std::size_t> floors;
  for (std::size_t i = 0; i < plan.storeys.size() && floors.size() < kMostPreviewedStoreys; ++i) {
    if (!plan.storeys[i].is_landing && !plan.storeys[i].ground.empty()) floors.push_back(i);
  }
  const std::vector<std::size_t> hosts = hosts_of(plan);
  const std::size_t panels = floors.size();
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(panels))));
  const std::size_t rows = (panels + columns - 1) / columns;
  const double zoom = (panels <= 2 ? 1200 : 900) / extent(shown);
  Point cell = (shown.high - shown.low) * zoom + kTopLeftMargin + kBottomRightMargin;
  cell.x = std::max(cell.x, 650.0);
  const auto corner_of = [&](std::size_t column, std::size_t row) {
    return Point{cell.x * static_cast<double>(column), cell.y * static_cast<double>(row)};
  };
  const Point size = corner_of(columns, rows);
  Canvas canvas(static_cast<int>(std::max(size.x, kLeastWidth)),
                static_cast<int>(size.y + kLegendHeight));
  for (std::size_t index = 0; index < panels; ++index) {
    Panel panel(canvas, shown, corner_of(index % columns, index / columns) + kTopLeftMargin, zoom);
    StoreyPainter painter(panel, plan, floors[index]);
    painter.draw_ground(parts);
    painter.draw_stairs(hosts);
    painter.draw_zones(suggestions, hosts);
    painter.draw_doors_and_lifts();
    painter.draw_names(parts);
  }
  draw_legend(canvas, {kTopLeftMargin.x, size.y + kLegendHeight / 3});
  return canvas.png();
}

}  // namespace footfall::importer
