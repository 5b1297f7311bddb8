#include "importer/import.hpp"

#include "engine/base/words.hpp"
#include "footfall/run.hpp"
#include "importer/preview.hpp"
#include "importer/publishing.hpp"
#include "importer/readers.hpp"
#include "importer/suggestions.hpp"

namespace footfall::importer {
namespace {

std::string headline(const Plan& plan, const std::vector<Part>& parts, const Request& request) {
  double size = 0;
  std::size_t floors = 0;
  for (const Storey& storey : plan.storeys) {
    size += square_metres(storey.ground);
    floors += storey.ground.empty() ? 0 : 1;
  }
  std::vector<std::string> contents{several(plan.count(Use::kExit), "exit"),
                                    several(plan.count(Use::kCrowd), "crowd")};
  for (const Use use : {Use::kSource, Use::kWaypoint}) {
    if (plan.count(use) > 0) contents.push_back(several(plan.count(use), word_for(use)));
  }
  if (!plan.stairs.empty()) contents.push_back(several(plan.stairs.size(), "flight"));
  if (!plan.lifts.empty()) contents.push_back(several(plan.lifts.size(), "lift"));
  return fmt::format("Imported {}{}: {:.1f} m2 walkable in {} on {}; {}",
                     engine::excerpt(request.plan.filename().string(), 200),
                     request.scale ? fmt::format(" at {} m a unit", *request.scale) : "", size,
                     several(parts.size(), "part"), several(floors, "floor"), joined(contents));
}

// The engine has the last word on whether the scene runs.
std::string verdict(const Request& request, const std::vector<Zone>& suggestions, Notes& notes) {
  if (!suggestions.empty()) {
    const bool lacks_exit = suggestions.front().use == Use::kExit;
    const bool lacks_crowd = suggestions.back().use == Use::kCrowd;
    return fmt::format("To run it, add {}{}{}: the comments at the end of the scene show how",
                       lacks_exit ? "an exit" : "", lacks_exit && lacks_crowd ? " and " : "",
                       lacks_crowd ? "a crowd" : "");
  }
  try {
    SceneOptions options;
    options.on_warning = [&](std::string_view warning) { notes.warn("{}", warning); };
    const CheckReport report = check_scene(request.out, options);
    if (!report.is_ready) return "It needs mending, as the warnings say";
    return fmt::format("It is ready to run, with {} {}", report.people,
                       report.people == 1 ? "person" : "people");
  } catch (const InputError& error) {
    notes.warn("The scene does not run yet: {}", error.what());
    return "It needs editing before it runs";
  }
}

}  // namespace

std::vector<std::string> import_plan(const Request& request, Notes& notes) {
  if (engine::lower_case(request.out.extension().string()) != ".toml") {
    throw InputError(fmt::format("--out is {}. Give a name that ends in .toml.",
                                 engine::in_quotes(request.out.string())));
  }
  Plan plan;
  std::vector<Part> parts;
  try {
    plan = read_plan(request, notes);
    settle(plan, notes);
    parts = find_parts(plan, notes);
  } catch (const PlanError& error) {
    throw InputError(
        fmt::format("{}: {}", engine::excerpt(request.plan.string(), 1000), error.what()));
  }
  for (const Storey& storey : plan.storeys) {
    if (storey.ground.empty()) notes.warn("Skipped {}, which has no ground.", storey.name);
  }
  if (plan.storeys.size() > kMostPreviewedStoreys) {
    notes.tell("The preview shows the first {} floors.", kMostPreviewedStoreys);
  }
  const std::vector<Zone> suggestions = suggest_zones(plan, parts);

  std::vector<std::string> summary{headline(plan, parts, request)};
  if (parts.size() > 1) {
    for (const std::string& line : list_parts(plan, parts)) summary.push_back("  " + line);
  }
  for (const std::string& remark : notes.remarks()) summary.push_back("note: " + remark);
  std::vector<std::string> preamble = summary;
  for (const std::string& warning : notes.warnings()) preamble.push_back("warning: " + warning);

  const NewFile preview{std::filesystem::path(request.out).replace_extension(".preview.png"),
                        draw_preview(plan, parts, suggestions)};
  publish_files(scene_files(plan, suggestions, preamble, request.out), preview, request);
  summary.push_back(fmt::format("Wrote {}. Compare {} with the plan", request.out.string(),
                                preview.path.string()));
  summary.push_back(verdict(request, suggestions, notes));
  return summary;
}

}  // namespace footfall::importer
