#pragma once

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// Ground on one storey, within which a body can walk anywhere.
struct Part {
  std::size_t storey = 0;
  Area ground;
  Area core;  // where a body's centre can be
  double size = 0;
  Point inside;
  bool has_way_out = false;  // to an exit of its own, or by stairs

  [[nodiscard]] bool meets(const Zone& zone) const;
};

// Rounds the plan's coordinates, and widens or drops the zones that a scene could not use.
void settle(Plan& plan, Notes& notes);

// The largest first.
std::vector<Part> find_parts(const Plan& plan, Notes& notes);

// A line for each of the larger ones.
std::vector<std::string> list_parts(const Plan& plan, const std::vector<Part>& parts);

}  // namespace footfall::importer
