// Sums up a run's outcome, and writes summary.json.

#include "engine/output/results/summary.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "engine/base/output_file.hpp"
#include "engine/base/rounding.hpp"
#include "engine/base/words.hpp"
#include "engine/output/results/tables.hpp"
#include "footfall/version.hpp"

namespace footfall::engine {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kSummaryFormat = 1;

template <typename Item, typename Values>
Json by_name(const std::vector<Item>& items, const Values& values) {
  // Names are unique, so appending skips the linear search that insertion would make.
  Json::object_t object;
  for (std::size_t i = 0; i < values.size(); ++i) object.emplace_back(items[i].name, values[i]);
  return object;
}

Json list_of(std::span<const std::string> texts) {
  return Json::array_t(texts.begin(), texts.end());
}

Json exit_counts(const Scene& scene, const Outcome& outcome) {
  std::vector<std::int64_t> counts(scene.exits.size());
  for (const PersonOutcome& person : outcome.people) {
    if (person.status == Status::kArrived && person.exit >= 0) ++counts[person.exit];
  }
  return by_name(scene.exits, counts);
}

Json reason_counts(const Outcome& outcome, std::span<const RemainingGroup> groups) {
  std::map<std::string, std::int64_t> counts;
  for (const RemainingGroup& group : groups) {
    counts[std::string(status_name(outcome.people[group.first_person].status))] += group.count;
  }
  return counts;
}

Json largest_groups(const Scene& scene, const Outcome& outcome,
                    std::span<const RemainingGroup> groups) {
  Json list = Json::array();
  for (const RemainingGroup& group : groups.first(std::min(groups.size(), kMostRemainingGroups))) {
    const PersonOutcome& person = outcome.people[group.first_person];
    list.push_back({{"count", group.count},
                    {"reason", status_name(person.status)},
                    {"floor", scene.floors[person.floor].name},
                    {"x", rounded(person.position.x)},
                    {"y", rounded(person.position.y)},
                    {"id", group.first_person + 1}});
  }
  return list;
}

Json openings_used(const Scene& scene, const Outcome& outcome) {
  Json list = Json::array();
  for (const OpeningUse& use : outcome.openings) {
    const Opening& opening = use.opening;
    list.push_back({{"kind", kind_name(opening.kind)},
                    {"name", opening.name.empty() ? Json() : Json(opening.name)},
                    {"floor", scene.floors[opening.floor].name},
                    {"x", rounded(middle_of(opening.line).x)},
                    {"y", rounded(middle_of(opening.line).y)},
                    {"width", rounded(opening.width)},
                    {"capacity", rounded(opening.capacity)},
                    {"passed", use.passed},
                    {"longest_queue", use.longest_queue},
                    {"longest_wait", rounded(use.longest_wait)}});
  }
  return list;
}

Json room_clearances(std::span<const RoomReport> rooms) {
  Json::object_t object;
  for (const RoomReport& room : rooms) {
    object.emplace_back(
        room.name,
        Json{{"floor", room.floor},
             {"area", room.area},
             {"people", room.people},
             {"clearance_time", room.clearance_time ? Json(*room.clearance_time) : Json()}});
  }
  return object;
}

// Null where everyone is exact.
Json level_of_detail(const Scene& scene, const Outcome& outcome) {
  if (scene.focus.empty()) return {};
  Json names = Json::array();
  for (const Zone& zone : scene.focus) names.push_back(zone.name);
  std::int64_t people = 0;
  double time = 0;
  for (const PersonOutcome& person : outcome.people) {
    people += person.approximated_time > 0 ? 1 : 0;
    time += person.approximated_time;
  }
  const double whole = static_cast<double>(outcome.agent_steps) * scene.settings.dt;
  return {{"focus", names},
          {"approximated_people", people},
          {"approximated_share", whole > 0 ? rounded(time / whole) : 0}};
}

// A short run steps for less than a millisecond, and a dose may be as small.
double to_millionths(double value) { return std::round(value * 1e6) / 1e6; }

// Null with no fire and no hazard, as each limit is that they say nothing of.
Json tenability_of(const Scene& scene, const Outcome& outcome) {
  if (!outcome.tenability) return {};
  const auto judged = [](const LimitOutcome& it, double limit) {
    return it.is_assessed
               ? Json{{"limit", limit}, {"people", it.people}, {"worst", to_millionths(it.worst)}}
               : Json();
  };
  const TenabilityOutcome& all = *outcome.tenability;
  Json::object_t fires;
  for (const Fire& fire : scene.fires) fires.emplace_back(fire.name, list_of(fire.notes));
  return {{"people", all.people},
          {"overcome", all.overcome},
          {"visibility", judged(all.visibility, scene.tenability.visibility)},
          {"temperature", judged(all.temperature, scene.tenability.temperature)},
          {"fed", judged(all.fed, scene.tenability.fed)},
          {"fires", fires}};
}

Json refuge_counts(const Scene& scene, const Outcome& outcome) {
  Json::object_t object;
  for (const RefugeUse& use : outcome.refuges)
    object.emplace_back(scene.waypoints[use.waypoint].name, use.people);
  return object;
}

std::string tenability_warning(const Scene& scene, const TenabilityOutcome& all) {
  std::vector<std::string> parts;
  if (all.visibility.people > 0) {
    parts.push_back(fmt::format("{} could see less than {:g} m", all.visibility.people,
                                scene.tenability.visibility));
  }
  if (all.temperature.people > 0) {
    parts.push_back(fmt::format("{} met air above {:g} C", all.temperature.people,
                                scene.tenability.temperature));
  }
  if (all.fed.people > 0) {
    parts.push_back(
        fmt::format("{} took a dose of gases above {:g}", all.fed.people, scene.tenability.fed));
  }
  if (all.overcome > 0)
    parts.push_back(
        fmt::format("{} {} overcome", all.overcome, all.overcome == 1 ? "was" : "were"));
  return fmt::format("{}: the air was untenable for {} {}: {}.", scene.file, all.people,
                     all.people == 1 ? "person" : "people", fmt::join(parts, ", "));
}

std::string squeeze_warning(const Scene& scene, const Outcome& outcome) {
  std::vector<std::string> places;
  places.reserve(outcome.squeeze_places.size());
  for (const auto& [floor, point] : outcome.squeeze_places) {
    places.push_back(fmt::format("({:.1f}, {:.1f}) on {}", point.x, point.y,
                                 in_quotes(scene.floors[floor].name)));
  }
  return fmt::format(
      "{}: bodies passed through each other {} to end a deadlock, near {}. Real people would have "
      "to back out, which takes longer. Widen the way there, or make it one-way.",
      scene.file, outcome.squeezes == 1 ? "once" : fmt::format("{} times", outcome.squeezes),
      fmt::join(places, ", "));
}

}  // namespace

RunReport summarise(const Scene& scene, const Outcome& outcome) {
  RunReport report;
  report.name = scene.name;
  report.people = std::ssize(outcome.people);
  report.simulated_time = rounded(static_cast<double>(outcome.steps) * scene.settings.dt);
  report.state_hash = outcome.state_hash;
  double last_arrival = 0;
  for (const PersonOutcome& person : outcome.people) {
    if (person.status == Status::kNotAppeared) ++report.not_appeared;
    if (!is_safe(person.status)) continue;
    ++report.arrived;
    last_arrival = std::max(last_arrival, person.exit_time);
  }
  if (report.arrived == report.people) report.evacuation_time = rounded(last_arrival);
  return report;
}

std::vector<std::string> outcome_warnings(const Scene& scene, const Outcome& outcome) {
  std::vector<std::string> warnings;
  if (outcome.tenability && outcome.tenability->people > 0) {
    warnings.push_back(tenability_warning(scene, *outcome.tenability));
  }
  const double duration = static_cast<double>(outcome.steps) * scene.settings.dt;
  for (const Fire& fire : scene.fires) {
    if (fire.start + duration <= fire.end + 1) continue;
    warnings.push_back(
        fmt::format("{}: the fire ends at {:.6g} s of a run of {:.6g} s, and its last frame stands "
                    "for the rest. "
                    "Run FDS for longer.",
                    fire.place, fire.end - fire.start, duration));
  }
  for (const RefugeUse& use : outcome.refuges) {
    if (use.turned_away == 0) continue;
    warnings.push_back(
        fmt::format("{}: it was full when {} more came. Enlarge it, or raise its `capacity`.",
                    scene.waypoints[use.waypoint].place, use.turned_away));
  }
  if (outcome.squeezes > 0) warnings.push_back(squeeze_warning(scene, outcome));
  if (outcome.fallbacks.no_path > 0) {
    warnings.push_back(fmt::format(
        "{}: their `planner` found no path for {} people, who went by the flow field for part of "
        "the way. One on cells may miss a narrow door; choose one on a mesh, such as auto.",
        scene.file, outcome.fallbacks.no_path));
  }
  return warnings;
}

void write_summary(const std::filesystem::path& path, const Scene& scene, const Outcome& outcome,
                   const RunReport& report, const RunNotes& notes) {
  const Settings& settings = scene.settings;
  const std::vector<RemainingGroup> groups = group_remaining(outcome.people);
  Json json;
  json["format"] = kSummaryFormat;
  json["version"] = version();
  json["made_by"] = build_version();
  json["name"] = report.name;
  json["overrides"] = list_of(notes.overrides);
  json["seed"] = settings.seed;
  json["backend"] = report.backend;
  json["backend_reason"] = report.backend_reason.empty() ? Json() : Json(report.backend_reason);
  json["threads"] = report.threads;
  json["model"] = model_name(settings.model);
  json["profile"] = profile_name(settings.profile);
  json["routing"] = routing_name(settings.routing);
  json["dt"] = settings.dt;
  json["level_of_detail"] = level_of_detail(scene, outcome);
  json["people"] = report.people;
  json["arrived"] = report.arrived;
  json["remaining"] = report.people - report.arrived;
  json["evacuation_time"] = report.evacuation_time ? Json(*report.evacuation_time) : Json();
  json["simulated_time"] = report.simulated_time;
  json["interrupted"] = report.cancelled;
  json["standstill"] = report.standstill;
  json["steps"] = outcome.steps;
  json["agent_steps"] = outcome.agent_steps;
  json["refined_tiles"] = outcome.refined_tiles;
  json["timing"]["setup_s"] = to_millionths(report.setup_seconds);
  json["timing"]["step_s"] = to_millionths(report.step_seconds);
  json["timing"]["host_s"] = to_millionths(report.host_seconds);
  json["device_waits"] = report.device_waits;
  json["state_hash"] = report.state_hash;
  json["exits"] = exit_counts(scene, outcome);
  json["goals_reached"] = std::ranges::count_if(outcome.people, [](const PersonOutcome& it) {
    return it.status == Status::kArrived && it.exit < 0;
  });
  json["refuges"] = refuge_counts(scene, outcome);
  json["tenability"] = tenability_of(scene, outcome);
  json["doors"] = by_name(scene.doors, outcome.door_passes);
  json["rooms"] = room_clearances(report.rooms);
  json["openings"] = openings_used(scene, outcome);
  json["squeezes"] = outcome.squeezes;
  json["planner_fallbacks"] = {{"no_path", outcome.fallbacks.no_path},
                               {"queue", outcome.fallbacks.queue}};
  json["remaining_by_reason"] = reason_counts(outcome, groups);
  json["remaining_groups"] = largest_groups(scene, outcome, groups);
  json["trajectories"] = by_name(scene.floors, notes.trajectory_files);
  json["warnings"] = list_of(notes.warnings);

  // Warnings quote file names, which need not be UTF-8.
  write_whole(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace footfall::engine
