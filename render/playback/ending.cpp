// Untenable air comes before the time, as it matters more.
#include "render/playback/ending.hpp"

#include <fmt/core.h>

#include "render/drawing/text.hpp"

namespace footfall::render {
namespace {

std::string people_in_words(std::int64_t count) {
  return fmt::format("{} {}", grouped(count), count == 1 ? "person" : "people");
}

std::vector<std::string> limits_passed(const engine::TenabilityOutcome& met,
                                       const engine::Tenability& limits) {
  std::vector<std::string> lines;
  if (met.visibility.people > 0) {
    lines.push_back(fmt::format("{} could see less than {:g} m, and at worst {:.1f} m",
                                grouped(met.visibility.people), limits.visibility,
                                met.visibility.worst));
  }
  if (met.temperature.people > 0) {
    lines.push_back(fmt::format("{} met air above {:g} °C, and at worst {:.0f} °C",
                                grouped(met.temperature.people), limits.temperature,
                                met.temperature.worst));
  }
  if (met.fed.people > 0) {
    lines.push_back(fmt::format("{} took a dose of gases above {:g}, and at worst {:.2f}",
                                grouped(met.fed.people), limits.fed, met.fed.worst));
  }
  if (met.overcome > 0) {
    lines.push_back(
        fmt::format("{} {} overcome", grouped(met.overcome), met.overcome == 1 ? "was" : "were"));
  }
  return lines;
}

}  // namespace

Ending ending_of(const Visuals& visuals) {
  const engine::Frame& frame = *visuals.bodies->frame;
  const engine::Fates none;
  const engine::Fates& fates = visuals.fates ? *visuals.fates : none;
  const std::int64_t inside = frame.people - frame.arrived - fates.sheltered;
  const std::string time = clock_time(frame.time);
  Ending ending{"Everyone is out by " + time, palette::kOpenExit, {}};
  if (inside > 0) {
    ending.headline =
        fmt::format("{} at {}, with {} still inside",
                    inside > fates.overcome && frame.time >= frame.scene->settings.max_time - 1e-3
                        ? "Time is up"
                        : "The run ends",
                    time, grouped(inside));
    ending.colour = palette::kCaution;
  } else if (fates.sheltered > 0) {
    ending.headline = "Everyone is out or in a refuge by " + time;
  }
  if (fates.tenability && fates.tenability->people > 0) {
    ending.details = limits_passed(*fates.tenability, frame.air.limits);
    ending.details.push_back(ending.headline);
    ending.headline = "The air was untenable for " + people_in_words(fates.tenability->people);
    ending.colour = palette::kClosedExit;
  }
  if (fates.sheltered > 0)
    ending.details.push_back("In refuges: " + people_in_words(fates.sheltered));
  return ending;
}

std::string describe_fates(const Visuals& visuals) {
  std::string text;
  if (!visuals.fates) return text;
  const engine::Fates& fates = *visuals.fates;
  if (fates.sheltered > 0) text += fmt::format("  ·  {} in refuges", grouped(fates.sheltered));
  if (fates.overcome > 0) text += fmt::format("  ·  {} overcome", grouped(fates.overcome));
  return text;
}

}  // namespace footfall::render
