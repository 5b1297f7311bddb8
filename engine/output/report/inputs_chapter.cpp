// The report's chapter on inputs: all that it takes to repeat the run.

#include <fmt/core.h>

#include "engine/output/report/page.hpp"
#include "engine/output/report/run_report.hpp"
#include "footfall/version.hpp"

namespace footfall::report {
namespace {

// Both count bytes after escaping.
constexpr std::size_t kMostTextBytes = 400'000;
constexpr std::size_t kMostListBytes = 60'000;
constexpr std::size_t kLongestLine = 4000;

void add_list(Page& page, std::string_view heading, std::string_view anchor,
              std::span<const std::string> items, std::string_view file) {
  page.section(heading, anchor);
  if (items.empty()) page.paragraph("None.");
  Table table{{{""}}};
  for (std::size_t i = 0, bytes = 0; i < items.size() && bytes < kMostListBytes; ++i) {
    table.rows.push_back({code(shortened(items[i], kLongestLine))});
    bytes += table.rows.back()[0].source().size();
  }
  page.table(table);
  note_omissions(page, table.rows.size(), items.size(), "entries", file);
}

void add_parameters(Page& page, const engine::Settings& settings) {
  page.section(fmt::format("The {} profile", profile_name(settings.profile)), "inputs-profile");
  page.paragraph(
      settings.profile == engine::Profile::kDesign
          ? "It is cautious, as codes of practice assume. These are the values at the start."
          : "It follows laboratory crowds, which are quicker than codes of practice assume. "
            "These are the values at the start.");
  const engine::Parameters usual = profile_parameters(settings.profile);
  Table table{{{"Parameter"}, {"Value", true}, {"Unit"}, {"Meaning"}}};
  for (const engine::ParameterInfo& info : engine::parameter_table()) {
    if (!applies_to(info, settings.model)) continue;
    const float value = settings.parameters.*info.member;
    Markup meaning = info.meaning;
    if (value != usual.*info.member) {
      meaning =
          badge(Tone::kBad, fmt::format("changed from {}", usual.*info.member)) + " " + meaning;
    }
    table.rows.push_back({info.name, fmt::format("{}", value), info.unit, meaning});
  }
  page.table(table);
}

}  // namespace

void add_scene_text(Page& page, std::string_view text) {
  page.section("The scene", "inputs-scene");
  const bool cuts_lines =
      Markup(text.substr(0, kMostTextBytes + 1)).source().size() > kMostTextBytes;
  std::string shown;
  bool is_whole = true;
  for (std::size_t at = 0, bytes = 0; at < text.size();) {
    if (cuts_lines && bytes > kMostTextBytes) {
      is_whole = false;
      break;
    }
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    const std::string kept = cuts_lines ? shortened(line, kLongestLine) : std::string(line);
    is_whole = is_whole && kept == line;
    shown += kept + '\n';
    bytes += Markup(kept).source().size() + 1;
    at += line.size() + 1;
  }
  if (!is_whole) {
    page.notice(Tone::kPlain, fmt::format("The scene's text of {} bytes is too long for this page, "
                                          "and is cut. Hand in its file too.",
                                          with_commas(std::ssize(text))));
  }
  page.small_print(
      "As written, before any scenario or override. Files that it names, such as plans and "
      "positions, are not "
      "copied here.");
  page.listing(shown);
}

void add_inputs_chapter(Page& page, const engine::Scene& scene, const Inputs& inputs) {
  const engine::Settings& settings = scene.settings;
  page.chapter("Inputs", "inputs");
  page.table(
      {{{""}, {""}},
       {{"Program", fmt::format("Footfall {}", build_version())},
        {"Scene file", code(scene.file)},
        {"Seed", std::to_string(settings.seed)},
        {"Model", model_name(settings.model)},
        {"Profile", profile_name(settings.profile)},
        {"Routing", routing_name(settings.routing)},
        {"Time step", fmt::format("{} s", settings.dt)},
        {"Time limit", fmt::format("{} s", settings.max_time)},
        {"Level of detail", scene.focus.empty() ? Markup("Off: everyone is simulated in full")
                                                : badge(Tone::kBad, "On")}}});
  add_list(page, "Overrides", "inputs-overrides", inputs.overrides, "summary.json");
  add_list(page, "Warnings", "inputs-warnings", inputs.warnings, "summary.json");
  std::vector<std::string> events;
  events.reserve(scene.events.size());
  for (const engine::Event& event : scene.events) {
    events.push_back(fmt::format("{:.6g} s: {}", event.step * settings.dt, event.summary));
  }
  if (!events.empty()) add_list(page, "Events", "inputs-events", events, scene.file);
  add_parameters(page, settings);
}

}  // namespace footfall::report
