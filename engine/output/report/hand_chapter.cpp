// Writes the hand calculation's result and working.

#include "engine/output/report/hand_chapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/base/rounding.hpp"
#include "engine/base/words.hpp"

namespace footfall::report {
namespace {

constexpr std::string_view kNarrowing = "Narrowing";  // a gap, which has no name

// Seconds. Less is the time of a few paces, whatever its share.
constexpr double kLeastLargeDifference = 3;

bool differs_greatly(double simulated, double by_hand) {
  return std::abs(simulated - by_hand) >
         std::max(kLargeDifference * by_hand, kLeastLargeDifference);
}

void point_out_difference(Page& page, const engine::Scene& scene, double simulated,
                          double by_hand) {
  if (!differs_greatly(simulated, by_hand)) return;
  std::string_view causes =
      "The hand calculation leaves out slow walkers who hold others up, crowds that cross, and "
      "uneven use of the ways out.";
  if (simulated < by_hand) {
    causes = scene.settings.profile == engine::Profile::kDesign
                 ? "People in the simulation may have spread over more ways out. Unless that can "
                   "be justified, design with the longer time."
                 : "The profile \"measured\" has higher flows than the SFPE method. Unless they "
                   "can be justified, design with the longer time.";
  } else if (has_smoke(scene)) {
    causes = "The hand calculation leaves out smoke, which slows people and turns them back.";
  }
  page.notice(Tone::kPlain,
              badge(Tone::kBad, "Large difference") +
                  fmt::format(" The simulation takes {:.0f} % {} than the hand calculation. {}",
                              100 * std::abs(simulated - by_hand) / by_hand,
                              simulated > by_hand ? "longer" : "less", causes));
}

}  // namespace

std::string opening_label(const engine::Opening& opening, const Storeys& storeys) {
  using enum engine::Opening::Kind;
  if (opening.kind == kGap) return std::string(kNarrowing);
  const std::string_view kind = kind_name(opening.kind);
  const Stairway* stair = storeys.stair_at(opening.floor, middle_of(opening.line));
  const bool is_flight = opening.kind != kDoor && opening.kind != kExit;
  std::string name = shortened(is_flight && stair != nullptr ? stair->name : opening.name);
  if (engine::lower_case(name).find(kind) != std::string::npos) return name;
  std::string label = name.empty() ? std::string(kind) : fmt::format("{} {}", kind, name);
  label[0] = static_cast<char>(std::toupper(label[0]));
  return label;
}

std::string opening_place(const engine::Opening& opening, const Storeys& storeys) {
  const engine::Point middle = middle_of(opening.line);
  return storeys.level_of(opening.floor) + " " + coordinates(middle);
}

bool is_repeated(const std::string& label, std::set<std::string>& earlier) {
  return label != kNarrowing && !earlier.insert(label).second;
}

std::optional<double> total_of(const engine::HandCalculation& hand) {
  return hand.why_not.empty() ? std::optional(engine::rounded(hand.total)) : std::nullopt;
}

Markup difference_from_hand(std::optional<double> simulated, std::optional<double> by_hand) {
  if (!simulated || !by_hand || *by_hand <= 0) return "–";
  const std::string text = fmt::format("{:+} %", std::llround(100 * (*simulated / *by_hand - 1)));
  return differs_greatly(*simulated, *by_hand) ? badge(Tone::kBad, text + ", large") : text;
}

std::string_view hand_method() {
  return "The hand calculation is the SFPE hydraulic method, on the same plan, people and "
         "openings. Each opening passes people at a capacity that follows from its effective "
         "width, which is the clear width less the boundary layers. Its total is the time until "
         "the first person arrives, the time for all to pass, the time for which it stands idle, "
         "and the walk from it to safety. The result is the greatest total, or the longest walk "
         "with no queue if that takes longer.";
}

void add_hand_working(Page& page, const engine::Scene& scene, const engine::HandCalculation& hand,
                      std::optional<double> simulated, std::size_t most_rows) {
  if (!hand.why_not.empty()) {
    page.paragraph(fmt::format("No hand calculation, as {}{}", hand.why_not,
                               hand.why_not.ends_with('.') ? "" : "."));
    return;
  }
  const Storeys storeys(scene);
  const engine::HandWalk& walk = hand.longest_walk;
  page.paragraph(
      "The SFPE hand calculation gives " + strong(fmt::format("{:.1f} s", hand.total)) +
      (simulated ? fmt::format(", against {:.1f} s simulated. ", *simulated) : ". ") +
      (hand.governing ? "The first opening below governs. " : "No queue governs. ") +
      fmt::format(
          "With no queues, the last person would set off at {:.0f}\u00a0s, walk {:.0f}\u00a0m and "
          "be out at {:.0f} s.",
          walk.start, walk.distance, walk.total));
  if (simulated && hand.total > 0) point_out_difference(page, scene, *simulated, hand.total);
  Table table{{{"Opening"},
               {"Place"},
               {"Effective width (m)", true},
               {"Capacity (1/s)", true},
               {"People", true},
               {"First arrives (s)", true},
               {"All pass (s)", true},
               {"Idle (s)", true},
               {"Walk on (s)", true},
               {"Total (s)", true}}};
  std::set<std::string> labels;
  for (const engine::HandOpening& it : hand.openings) {
    if (table.rows.size() == most_rows) break;
    if (is_repeated(opening_label(it.opening, storeys), labels)) continue;
    table.rows.push_back({opening_label(it.opening, storeys), opening_place(it.opening, storeys),
                          fixed(it.effective_width, 2), fixed(it.opening.capacity, 2),
                          with_commas(it.people), fixed(it.first_arrival), fixed(it.flow_time),
                          fixed(it.idle_time), fixed(it.travel_beyond), strong(fixed(it.total))});
  }
  page.table(table);
}

}  // namespace footfall::report
