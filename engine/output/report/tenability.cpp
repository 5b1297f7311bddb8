// Sums up tenability, and writes its tables.

#include "engine/output/report/tenability.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/rounding.hpp"

namespace footfall::report {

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
  const std::string overcome = counted(report.overcome, "was overcome", "were overcome");
  if (report.people == 0) return overcome;
  return fmt::format("{} passed a tenability limit{}", people_phrase(report.people),
                     report.overcome > 0 ? ", and " + overcome : "");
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

void add_refuges_table(Page& page, const engine::Scene& scene, const engine::Outcome& outcome) {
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
  for (const engine::RefugeUse& use : uses) {
    const engine::Waypoint& refuge = scene.waypoints[use.waypoint];
    table.rows.push_back(
        {shortened(refuge.name), shortened(scene.floors[refuge.floor].name),
         with_commas(refuge.refuge_capacity), with_commas(use.people),
         use.turned_away > 0 ? badge(Tone::kBad, with_commas(use.turned_away)) : Markup("0")});
  }
  page.table(table);
  note_worst_shown(page, uses.size(), outcome.refuges.size(), "refuges");
}

}  // namespace footfall::report
