// Sums up tenability, and writes its tables.

#include "engine/output/report/tenability.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/rounding.hpp"
#include "engine/geometry/area.hpp"

namespace footfall::report {
namespace {

// Doses end with the run, but people wait there for longer.
Markup air_in_refuge(const engine::Waypoint& refuge, const AirSurvey& air) {
  double time = HUGE_VAL;
  bool is_known = false;
  for (const AirSpot& spot : air.ground) {
    if (spot.at.floor != refuge.floor || !contains(refuge.area, spot.at.point)) continue;
    time = std::min(time, spot.available.time.value_or(HUGE_VAL));
    is_known = is_known || spot.available.is_covered;
  }
  if (std::isfinite(time)) return badge(Tone::kBad, fmt::format("untenable at {:.0f} s", time));
  return is_known ? fmt::format("tenable for at least {:.0f} s", air.until) : "not assessed";
}

}  // namespace

std::optional<TenabilityReport> tenability_of(const engine::Outcome& outcome) {
  if (!outcome.tenability) return std::nullopt;
  const auto limit = [](const engine::LimitOutcome& it) {
    return it.is_assessed ? std::optional(LimitReport{it.people, engine::rounded(it.worst)})
                          : std::nullopt;
  };
  const engine::TenabilityOutcome& it = *outcome.tenability;
  return TenabilityReport{it.people, it.overcome, limit(it.visibility), limit(it.temperature),
                          limit(it.fed)};
}

std::int64_t sheltered_in(const engine::Outcome& outcome) {
  return std::ranges::count(outcome.people, engine::Status::kSheltered,
                            &engine::PersonOutcome::status);
}

double end_of_fires(const engine::Scene& scene) {
  double end = HUGE_VAL;
  for (const engine::Fire& fire : scene.fires) end = std::min(end, fire.end - fire.start);
  return std::max(end, 0.0);
}

std::string unassessed_sentence(const engine::Scene& scene) {
  if (scene.fires.empty()) return {};
  std::set<int> floors;
  for (const engine::Crowd& crowd : scene.crowds) floors.insert(crowd.floor);
  for (const engine::Fire& fire : scene.fires) {
    for (const engine::FireLayer& layer : fire.layers) floors.erase(layer.floor);
  }
  if (floors.empty()) return {};
  return fmt::format(
      "The fire's data leave out \"{}\"{}, where people start. The air there was taken as clear.",
      shortened(scene.floors[*floors.begin()].name),
      floors.size() > 1 ? " and " + counted(std::ssize(floors) - 1, "other floor", "other floors")
                        : "");
}

void take_worse(TenabilityReport& worst, const TenabilityReport& other) {
  const auto take = [](auto& limit, const auto& more, bool is_less_worse) {
    if (!limit) limit = more;
    if (!limit || !more) return;
    limit->people = std::max(limit->people, more->people);
    if ((more->worst < limit->worst) == is_less_worse) limit->worst = more->worst;
  };
  worst.people = std::max(worst.people, other.people);
  worst.overcome = std::max(worst.overcome, other.overcome);
  take(worst.visibility, other.visibility, true);
  take(worst.temperature, other.temperature, false);
  take(worst.fed, other.fed, false);
}

std::string harm_phrase(const TenabilityReport& report) {
  std::string overcome = counted(report.overcome, "was overcome", "were overcome");
  if (report.people == 0) return overcome;
  return fmt::format("{} passed a tenability limit{}", people_phrase(report.people),
                     report.overcome > 0 ? ", and " + overcome : "");
}

std::string all_clear_sentence(const TenabilityReport& report) {
  std::vector<std::string_view> lacking;
  if (!report.visibility) lacking.emplace_back("visibility");
  if (!report.temperature) lacking.emplace_back("heat");
  if (!report.fed) lacking.emplace_back("gases");
  return lacking.empty() ? "Nobody passed a tenability limit."
                         : fmt::format("Nobody passed a tenability limit; there are no data on {}.",
                                       fmt::join(lacking, " or "));
}

void add_limits_table(Page& page, const engine::Tenability& limits, const TenabilityReport& report,
                      std::string_view people_heading) {
  Table table{{{"Quantity"},
               {"Limit", true},
               {"Worst that anyone met", true},
               {std::string(people_heading), true}}};
  const auto count = [](std::int64_t people) {
    return people > 0 ? badge(Tone::kBad, with_commas(people)) : Markup("0");
  };
  const auto add = [&](const char* name, const std::string& limit,
                       const std::optional<LimitReport>& it, int decimals, const char* unit) {
    table.rows.push_back({name, limit + unit,
                          it ? fixed(it->worst, decimals) + unit : "no data: not assessed",
                          it ? count(it->people) : "–"});
  };
  add("Visibility", fmt::format("at least {:g}", limits.visibility), report.visibility, 1, " m");
  add("Temperature", fmt::format("at most {:g}", limits.temperature), report.temperature, 0, " °C");
  add("Dose of toxic gases (FED)", fmt::format("at most {:g}", limits.fed), report.fed, 3, "");
  if (report.fed || report.temperature) {
    table.rows.push_back({"Overcome by gases or heat", "", "", count(report.overcome)});
  }
  page.table(table);
}

void add_refuges_table(Page& page, const engine::Scene& scene, const engine::Outcome& outcome,
                       const std::optional<AirSurvey>& air) {
  constexpr std::size_t kMostRefuges = 40;
  std::vector<engine::RefugeUse> uses = outcome.refuges;
  std::ranges::stable_sort(uses, std::greater(), [](const engine::RefugeUse& it) {
    return std::pair(it.turned_away, it.people);
  });
  uses.resize(std::min(uses.size(), kMostRefuges));
  Table table{{{"Refuge"},
               {"Floor"},
               {"Capacity", true},
               {"People sheltered", true},
               {"Found it full", true}}};
  if (air) table.columns.push_back({"Its air"});
  for (const engine::RefugeUse& use : uses) {
    const engine::Waypoint& refuge = scene.waypoints[use.waypoint];
    table.rows.push_back(
        {shortened(refuge.name), shortened(scene.floors[refuge.floor].name),
         with_commas(refuge.refuge_capacity), with_commas(use.people),
         use.turned_away > 0 ? badge(Tone::kBad, with_commas(use.turned_away)) : Markup("0")});
    if (air) table.rows.back().push_back(air_in_refuge(refuge, *air));
  }
  page.table(table);
  page.small_print(
      "People in a refuge count as out, and the verdict covers their stay until the run ends. They "
      "have "
      "still to be brought out of the building.");
  note_worst_shown(page, uses.size(), outcome.refuges.size(), "refuges");
}

}  // namespace footfall::report
