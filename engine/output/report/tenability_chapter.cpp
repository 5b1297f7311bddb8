// A run's tenability, its available against required times, and its refuges.

#include <fmt/core.h>

#include "engine/output/report/chapters.hpp"
#include "engine/output/report/margins.hpp"
#include "engine/output/report/tenability.hpp"

namespace footfall::report {

std::optional<AirSurvey> survey_air_of(const FinishedRun& run, Page& page) {
  const std::optional<PresenceRecord>& presence = run.observer.presence();
  if (!presence) return std::nullopt;
  try {
    return survey_air(run.scenario, *presence, run.places, duration_of(run));
  } catch (const InputError& error) {
    page.notice(Tone::kBad, fmt::format("There are no available times: {}", error.what()));
    return std::nullopt;
  }
}

void add_tenability_chapter(Page& page, const FinishedRun& run, const std::optional<AirSurvey>& air,
                            std::span<const FloorPicture> pictures) {
  if (const std::optional<TenabilityReport> report = tenability_of(run.outcome)) {
    page.chapter("Tenability", "run-tenability");
    add_limits_table(page, run.scene.tenability, *report, "People who passed it");
  }
  if (air) {
    page.section("Available against required time", "run-margins");
    add_margins_table(page, *air, run.places, run.clearances, kMostTableRows);
    add_margin_maps(page, *air, pictures, kMostTableRows);
    page.small_print(Markup(margins_method()) + " Numbers: " + code(kPlacesCsv) + ".");
  }
  if (run.outcome.refuges.empty()) return;
  page.chapter("Refuges", "run-refuges");
  add_refuges_table(page, run.scene, run.outcome, air);
}

}  // namespace footfall::report
