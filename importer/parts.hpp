// The connected parts of a plan's floor, the zones that they lack, and their preview.
#pragma once

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// Ground on one storey, within which a body can walk anywhere.
struct Part {
  std::size_t storey = 0;
  Area ground;
  Area core;        // where a body's centre can be
  double size = 0;  // m2
  Point inside;
  bool has_way_out = false;  // to an exit of its own, or by stairs

  [[nodiscard]] bool meets(const Zone& zone) const;
};

// Rounds the plan's coordinates, and widens or drops the zones that a scene could not use.
void snap_and_fit_zones(Plan& plan, Notes& notes);

// The largest first.
std::vector<Part> find_parts(const Plan& plan, Notes& notes);

// A line for each of the larger ones.
std::vector<std::string> list_parts(const Plan& plan, const std::vector<Part>& parts);

// The exits and the crowd that a plan lacks for a run, placed so that they work as they are.
std::vector<Zone> suggest_zones(const Plan& plan, const std::vector<Part>& parts);

inline constexpr std::size_t kMostPreviewedStoreys = 16;

// A PNG with a panel for each storey: its parts, numbered, and its zones, on axes in metres.
std::string draw_preview(const Plan& plan, const std::vector<Part>& parts,
                         const std::vector<Zone>& suggestions);

}  // namespace footfall::importer
