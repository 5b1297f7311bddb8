// The words in which runs and batches name their scenario and their tenability.

#pragma once

#include <fmt/core.h>

#include <string>

#include "footfall/run.hpp"
#include "program.hpp"

namespace footfall::cli {

inline std::string with_scenario(const std::string& name, const std::string& scenario) {
  return scenario.empty() ? name : fmt::format("{}, scenario \"{}\"", name, scenario);
}

inline std::string describe_tenability(const TenabilityReport& report) {
  std::string text = (report.people > 0 ? counted(report.people, "person", "people") : "nobody") +
                     " passed a limit";
  if (report.overcome > 0) text += fmt::format(", {} OVERCOME", report.overcome);
  if (report.visibility)
    text += fmt::format(", least visibility {:.1f} m", report.visibility->worst);
  if (report.temperature) {
    text += fmt::format(", highest temperature {:.0f} C", report.temperature->worst);
  }
  if (report.fed) text += fmt::format(", highest FED {:.3f}", report.fed->worst);
  return text;
}

}  // namespace footfall::cli
