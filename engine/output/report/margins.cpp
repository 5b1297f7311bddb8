// Writes the table and draws the maps of available against required time.

#include "engine/output/report/margins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/output/report/chart.hpp"

namespace footfall::report {
namespace {

// From the worst to the best, and lighter throughout, for printing in grey.
constexpr std::array kTimeColours{"#3b0f70", "#8c2981", "#de4968", "#fe9f6d", "#fcd89a"};
constexpr std::array kMarginColours{"#8b0000", "#f08a24", "#ffd966", "#a6d9a0"};
constexpr std::array kMarginLimits{0.0, 30.0, 60.0};  // s
constexpr const char* kTenableColour = "#e3f3df";
constexpr const char* kUncoveredColour = "#9db4d0";

// A place that never clears has the worst of all.
double margin_of(const PlaceAir& air, Clearance required) {
  return required ? air.available.time.value_or(HUGE_VAL) - *required : -HUGE_VAL;
}

Markup margin_cell(std::optional<double> margin) {
  if (!margin) return "–";
  if (std::isinf(*margin)) return badge(Tone::kBad, "none");
  const std::string text = fmt::format("{:+.0f}", *margin);
  return *margin < 0 ? badge(Tone::kBad, text) : Markup(text);
}

std::string margin_label(const PlaceName& place, std::span<const Place> all) {
  const auto is_its_room = [&](const Place& it) { return it.name.floor == place.name; };
  const bool has_rooms =
      place.kind == PlaceName::Kind::kFloor && std::ranges::any_of(all, is_its_room);
  return has_rooms ? shortened(place.name) + ", outside its rooms" : place_label(place);
}

void note_other_places(Page& page, const AirSurvey& survey) {
  std::int64_t tenable = 0;
  std::int64_t uncovered = 0;
  for (const PlaceAir& it : survey.places) {
    if (!it.is_listed) continue;
    uncovered += it.is_partly_uncovered || !it.available.is_covered ? 1 : 0;
    tenable += !it.available.time && it.available.is_covered && !it.is_partly_uncovered ? 1 : 0;
  }
  if (tenable > 0) {
    page.paragraph(fmt::format("Of the rooms, floors and stairs, {} tenable for at least {:.0f} s.",
                               counted(tenable, "stays", "stay"), survey.until));
  }
  if (uncovered > 0) {
    page.notice(Tone::kPlain, badge(Tone::kBad, "Not assessed") +
                                  fmt::format(" Of the rooms, floors and stairs, {} wholly or "
                                              "partly outside the fire's data. The air there was "
                                              "taken as clear.",
                                              counted(uncovered, "lies", "lie")));
  }
}

// Each square shows the lowest swatch among its spots.
Markup draw_spots(const FloorPicture& picture, std::string_view title, double size,
                  std::span<const AirSpot> spots, std::vector<Swatch> swatches,
                  const auto& class_of) {
  const int tenable = static_cast<int>(swatches.size()) + 1;
  const engine::Box& box = picture.box();
  Mosaic floor{{std::floor(box.low.x / size) * size, std::floor(box.low.y / size) * size}, size};
  floor.swatches.assign(floor.reach(box.high), Mosaic::kBlank);
  Mosaic flights = floor;
  bool has_uncovered = false;
  for (const AirSpot& spot : spots) {
    const std::optional<std::size_t> square = floor.square_at(spot.at.point);
    if (!square || picture.storeys().storey_of(spot.at.floor) != picture.floor()) continue;
    const int swatch = spot.available.time         ? class_of(spot)
                       : spot.available.is_covered ? tenable
                                                   : tenable - 1;
    has_uncovered = has_uncovered || swatch == tenable - 1;
    int& shown = (spot.at.floor == picture.floor() ? floor : flights).swatches[*square];
    if (shown == Mosaic::kBlank || swatch < shown) shown = swatch;
  }
  swatches.push_back({has_uncovered ? "No fire data" : "", kUncoveredColour});
  swatches.push_back({"Stays tenable", kTenableColour});
  return picture.map(title, floor, flights, swatches);
}

Markup draw_available_time(const FloorPicture& picture, const AirSurvey& survey, double step) {
  constexpr int kLast = kTimeColours.size() - 1;
  std::vector<Swatch> swatches;
  for (int i = 0; i <= kLast; ++i) {
    swatches.push_back(
        {i < kLast ? fmt::format("< {:g}", step * (i + 1)) : fmt::format("≥ {:g}", step * i),
         kTimeColours[i]});
  }
  return draw_spots(picture, "available time (s)", survey.square, survey.ground, swatches,
                    [&](const AirSpot& it) {
                      return std::min(static_cast<int>(it.available.time.value() / step), kLast);
                    });
}

Markup draw_margin(const FloorPicture& picture, const AirSurvey& survey) {
  std::vector<Swatch> swatches{{"Exposed", kMarginColours.front()}};
  for (std::size_t i = 1; i < kMarginLimits.size(); ++i) {
    swatches.push_back({fmt::format("< {:g}", kMarginLimits[i]), kMarginColours[i]});
  }
  swatches.push_back({fmt::format("≥ {:g}", kMarginLimits.back()), kMarginColours.back()});
  // Twice as large, as people are seen only once a second.
  return draw_spots(
      picture, "margin where people were (s)", 2 * survey.square, survey.visits, swatches,
      [](const AirSpot& it) {
        return static_cast<int>(std::ranges::upper_bound(kMarginLimits, it.margin().value()) -
                                kMarginLimits.begin());
      });
}

}  // namespace

void add_margins_table(Page& page, const AirSurvey& survey, std::span<const Place> places,
                       std::span<const Clearance> required, std::size_t most_rows) {
  std::vector<std::size_t> order;
  for (std::size_t place = 0; place < places.size(); ++place) {
    const PlaceAir& air = survey.places[place];
    if (air.available.time && air.is_listed) {
      order.push_back(place);
    }
  }
  std::ranges::stable_sort(
      order, {}, [&](std::size_t it) { return margin_of(survey.places[it], required[it]); });
  Table table{{{"Place that turns untenable"},
               {"First limit passed"},
               {"Available (s)", true},
               {"Required (s)", true},
               {"Margin (s)", true},
               {"Least margin where people were (s)", true}}};
  for (const std::size_t place : std::span(order).first(std::min(order.size(), most_rows))) {
    const PlaceAir& air = survey.places[place];
    const engine::Limit limit = air.available.limit;
    table.rows.push_back({margin_label(places[place].name, places),
                          limit == engine::Limit::kFed ? "toxic gases" : limit_word(limit),
                          fixed(air.available.time.value(), 0),
                          required[place] ? fixed(*required[place], 0) : "never clear",
                          margin_cell(margin_of(air, required[place])),
                          margin_cell(air.least_margin)});
  }
  page.table(table);
  note_worst_shown(page, table.rows.size(), order.size(), "places that turn untenable");
  note_other_places(page, survey);
}

void add_margin_maps(Page& page, const AirSurvey& survey, std::span<const FloorPicture> pictures,
                     std::size_t most_floors) {
  // By picture: its least margin, and then its earliest time.
  std::vector gravity(pictures.size(), std::pair(HUGE_VAL, HUGE_VAL));
  std::vector<double> times;
  const auto gravity_at = [&](const AirSpot& spot) -> auto& {
    return gravity[&picture_of(pictures, spot.at.floor) - pictures.data()];
  };
  for (const AirSpot& it : survey.ground) {
    if (!it.available.time) continue;
    gravity_at(it).second = std::min(gravity_at(it).second, times.emplace_back(*it.available.time));
  }
  double last_visit = 0;
  for (const AirSpot& it : survey.visits) {
    last_visit = std::max(last_visit, it.last_visit);
    gravity_at(it).first = std::min(gravity_at(it).first, it.margin().value_or(HUGE_VAL));
  }
  if (times.empty()) return;
  // Four classes hold about four fifths of the ground that turns untenable, or the run.
  std::ranges::sort(times);
  const double step =
      std::max(scale_for(0, std::min(1.4 * times[times.size() * 4 / 5], last_visit)).step, 5.0);

  std::vector<std::size_t> shown;
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    if (std::isfinite(gravity[index].second)) shown.push_back(index);
  }
  const std::size_t all = shown.size();
  std::ranges::stable_sort(shown, {}, [&](std::size_t it) { return gravity[it]; });
  shown.resize(std::min(all, most_floors));
  std::ranges::sort(shown);
  Markup maps;
  for (const std::size_t index : shown) {
    maps += draw_available_time(pictures[index], survey, step);
    maps += draw_margin(pictures[index], survey);
  }
  page.figures(maps);
  note_worst_shown(page, shown.size(), all, "floors that turn untenable");
}

std::string_view margins_method() {
  return "The available time (ASET) of a room, floor or stair is when the first part of it passes "
         "a tenability limit. A floor's is that of the ground outside its rooms, and the dose is "
         "that of someone who stays on the spot. The required time (RSET) is its clearance time, "
         "and the margin is the difference. A place may have no margin although nobody is exposed, "
         "if people have left the part that turns first. So the last column and the maps also hold "
         "each spot's own available time against the last moment at which anyone stood there.";
}

void write_margin(engine::CsvWriter& csv, const PlaceAir* air, Clearance required) {
  if (air == nullptr || !air->available.time) {
    csv.blank().blank().blank().blank();
    return;
  }
  csv.decimal(*air->available.time).plain(limit_word(air->available.limit));
  csv.decimal_or_blank(margin_of(*air, required)).decimal_or_blank(air->least_margin);
}

}  // namespace footfall::report
