// Puts a scene's people, fires and settings into words.

#include "engine/output/report/assumptions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/output/report/storeys.hpp"
#include "engine/scene/person.hpp"

namespace footfall::report {
namespace {

using engine::Crowd;
using engine::Distribution;
using engine::Scene;

constexpr std::size_t kMostSentences = 12;

std::string as_sentences(std::vector<std::string> items) {
  if (items.size() > kMostSentences) {
    const std::size_t more = items.size() - kMostSentences + 1;
    items.resize(kMostSentences - 1);
    items.push_back(fmt::format("and {} more", more));
  }
  for (std::string& it : items) {
    // A key, as in "simulation.alarm = 30", stays as it is written.
    const bool starts_with_key = it.find('.') < it.find(' ');
    if (!it.empty() && !starts_with_key) {
      it[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(it[0])));
    }
    if (!it.ends_with('.')) it += '.';
  }
  return fmt::format("{}", fmt::join(items, " "));
}

std::string figure(double value) {
  return std::abs(value) >= 100 ? fixed(value, 0) : fmt::format("{:.3g}", value);
}

std::string distribution_words(const Distribution& it, std::string_view unit) {
  using enum Distribution::Kind;
  const double low = it.kind == kLognormal ? std::max(lowest(it), it.offset) : lowest(it);
  if (low == highest(it)) return fmt::format("{} {}", figure(low), unit);
  const std::string range =
      std::isfinite(highest(it)) && highest(it) < engine::kLongestTime
          ? fmt::format("from {} to {} {}", figure(low), figure(highest(it)), unit)
          : fmt::format("from {} {} up", figure(low), unit);
  if (it.kind == kUniform) return "evenly spread " + range;
  if (it.kind == kNormal) {
    return fmt::format("normally distributed with a mean of {} and a deviation of {}, {}",
                       figure(it.first + it.offset), figure(it.second), range);
  }
  return fmt::format("log-normally distributed with a median of {} and a sigma of {}, {}",
                     figure(std::exp(it.first) + it.offset), figure(it.second), range);
}

std::string population_words(std::span<const engine::Gait> gaits) {
  const auto is_alike = [](const engine::Gait& a, const engine::Gait& b) {
    return a.share == b.share && a.level.first == b.level.first &&
           a.level.second == b.level.second && a.down.first == b.down.first;
  };
  for (const engine::PopulationPreset& it : engine::population_presets()) {
    if (std::ranges::equal(gaits, it.gaits, is_alike)) {
      return "those of the standard population " + engine::in_quotes(it.name);
    }
  }
  return "those of a standard population";
}

std::string speed_words(const Crowd& crowd) {
  if (crowd.has_own_speed) return distribution_words(crowd.speed, "m/s");
  double low = HUGE_VAL;
  double high = 0;
  for (const engine::Gait& gait : crowd.gaits) {
    low = std::min(low, lowest(gait.level));
    high = std::max(high, highest(gait.level));
  }
  return fmt::format("{}, from {} to {} m/s", population_words(crowd.gaits), figure(low),
                     figure(high));
}

std::string stair_words(const Crowd& crowd) {
  if (!crowd.access.stairs) return "cannot use stairs";
  const auto one_way = [&](const std::optional<Distribution>& own) {
    if (own) return distribution_words(*own, "m/s");
    return crowd.gaits.empty() ? "about half their speed on the level"
                               : population_words(crowd.gaits);
  };
  const std::string down = one_way(crowd.speed_down);
  const std::string up = one_way(crowd.speed_up);
  return down == up ? down : fmt::format("down, {}; up, {}", down, up);
}

std::string premovement_words(const Crowd& crowd) {
  if (highest(crowd.premovement) == 0) return "none, so they set off at once";
  return distribution_words(crowd.premovement, "s");
}

// One sentence if it holds for everyone, and else one for each group, the largest first.
std::string by_group(const Scene& scene, const auto& words_for) {
  std::map<std::string, std::int64_t> people;
  for (const Crowd& crowd : scene.crowds) {
    if (headcount(crowd) > 0)
      people[words_for(crowd)] += static_cast<std::int64_t>(headcount(crowd));
  }
  std::vector<std::pair<std::string, std::int64_t>> groups(people.begin(), people.end());
  std::ranges::stable_sort(groups, std::greater(), [](const auto& it) { return it.second; });
  std::vector<std::string> sentences;
  sentences.reserve(groups.size());
  for (const auto& [words, count] : groups) {
    sentences.push_back(
        fmt::format("{}: {}", groups.size() == 1 ? "everyone" : people_phrase(count), words));
  }
  return as_sentences(sentences);
}

std::string building_words(const Scene& scene, const Storeys& storeys) {
  double area = 0;
  for (const engine::Floor& floor : scene.floors) area += square_metres(floor.walkable);
  std::vector parts{counted(std::ssize(storeys.floors()), "floor", "floors")};
  const auto add = [&](const auto& items, std::string_view one, std::string_view many) {
    if (!items.empty()) parts.push_back(counted(std::ssize(items), one, many));
  };
  add(scene.rooms, "room", "rooms");
  const auto is_no_stair = [](const engine::Floor& it) {
    return it.flight && it.flight->kind != engine::FlightKind::kStair;
  };
  if (std::ranges::any_of(scene.floors, is_no_stair)) {
    add(storeys.stairs(), "ramp or escalator", "stairs, ramps and escalators");
  } else {
    add(storeys.stairs(), "stair", "stairs");
  }
  add(scene.lifts, "lift", "lifts");
  add(scene.exits, "exit", "exits");
  return fmt::format("{}, with {} m² to walk on.", fmt::join(parts, ", "),
                     with_commas(std::llround(area)));
}

std::string occupant_words(const Scene& scene, const Storeys& storeys) {
  std::map<int, std::int64_t> by_floor;
  std::int64_t all = 0;
  for (const Crowd& crowd : scene.crowds) {
    const auto people = static_cast<std::int64_t>(headcount(crowd));
    if (people > 0) by_floor[storeys.storey_of(crowd.floor)] += people;
    all += people;
  }
  if (by_floor.size() < 2 || by_floor.size() > kMostSentences) return people_phrase(all) + ".";
  std::vector<std::string> parts;
  parts.reserve(by_floor.size());
  for (const auto& [floor, people] : by_floor) {
    parts.push_back(fmt::format("{} on {}", with_commas(people), storeys.level_of(floor)));
  }
  return fmt::format("{}: {}.", people_phrase(all), fmt::join(parts, ", "));
}

std::string rescue_words(const Scene& scene) {
  std::vector<std::string> sentences;
  for (const Crowd& crowd : scene.crowds) {
    if (!crowd.assistance) continue;
    sentences.push_back(fmt::format(
        "{} in {} until team {} comes, with {} for each. Time to prepare: {}",
        counted(static_cast<std::int64_t>(headcount(crowd)), "person waits", "people wait"),
        engine::in_quotes(crowd.name), engine::in_quotes(scene.crowds[crowd.assistance->team].name),
        counted(crowd.assistance->helpers, "helper", "helpers"),
        distribution_words(crowd.assistance->preparation, "s")));
  }
  for (const engine::Lift& lift : scene.lifts) {
    if (!lift.discharge) continue;
    sentences.push_back(fmt::format("lift {} is an evacuation lift for {}",
                                    engine::in_quotes(lift.name), people_phrase(lift.capacity)));
  }
  if (const auto refuges = std::ssize(scene.waypoints) - first_refuge(scene); refuges > 0) {
    sentences.push_back(
        fmt::format("whoever reaches {} counts as out", refuges == 1 ? "the refuge" : "a refuge"));
  }
  return as_sentences(sentences);
}

std::string alarm_words(const Scene& scene) {
  const auto is_usual = [&](const Crowd& it) { return it.alarm == scene.settings.alarm; };
  const std::string alarm =
      std::ranges::all_of(scene.crowds, is_usual)
          ? fmt::format("At {:g} s.", scene.settings.alarm)
          : by_group(scene, [](const Crowd& it) { return fmt::format("at {:g} s", it.alarm); });
  return alarm + " Pre-movement follows it, and all times in this report include both.";
}

std::string route_words(const Scene& scene) {
  const bool has_unfamiliar_exit =
      std::ranges::any_of(scene.exits, [](const engine::Exit& it) { return it.familiarity < 1; });
  return by_group(scene, [&](const Crowd& it) {
    std::string words = scene.settings.routing == engine::Routing::kQuickest
                            ? "the quickest way, allowing for queues, to "
                            : "the shortest way to ";
    const auto is_under_one = [](double share) { return share < 1; };
    if (!it.refuges.empty()) return words + "a refuge";
    if (it.goals) return words + "a goal of their own";
    if (!it.exit_shares.empty()) return words + "an exit that is assigned to them";
    words += it.exit_choice == engine::Routing::kShortest ? "the nearest exit" : "any exit";
    if (!it.takes_any_exit) words += fmt::format(" among {}", it.exits.size());
    const bool knows_all = it.familiarity.empty()
                               ? !has_unfamiliar_exit
                               : std::ranges::none_of(it.familiarity, is_under_one);
    words += knows_all ? ", knowing the building's layout" : " that they know of";
    return words + (it.access.lifts && !scene.lifts.empty() ? ", and they may take lifts" : "");
  });
}

std::string flow_words(const engine::Settings& settings) {
  std::string words =
      settings.profile == engine::Profile::kDesign
          ? "Doors and stairs pass at most what the SFPE hydraulic method gives: on the level, "
            "1.3 people a second for each metre of effective width (profile \"design\")."
          : "Doors and stairs pass what laboratory crowds did, which is up to twice what codes of "
            "practice assume (profile \"measured\").";
  const engine::Parameters usual = profile_parameters(settings.profile);
  for (const engine::ParameterInfo& it : engine::parameter_table()) {
    if (settings.parameters.*it.member == usual.*it.member) continue;
    words += fmt::format(" The parameter {} is changed from {} to {}.", it.name, usual.*it.member,
                         settings.parameters.*it.member);
  }
  return words;
}

std::string fire_words(const Scene& scene) {
  if (!has_smoke(scene)) return "None is modelled, so tenability is not assessed.";
  std::vector<std::string> sentences;
  for (const engine::Fire& fire : scene.fires) {
    sentences.push_back(
        fmt::format("fire {} is taken from an FDS simulation", engine::in_quotes(fire.name)));
    sentences.insert(sentences.end(), fire.notes.begin(), fire.notes.end());
  }
  for (const engine::Hazard& it : scene.hazards) {
    const engine::TimedValue most = std::ranges::max(it.extinction, {}, &engine::TimedValue::value);
    sentences.push_back(fmt::format(
        "smoke {} is prescribed on {}, not computed: its extinction reaches {:g} per m at {:g} s{}",
        engine::in_quotes(it.name), shortened(scene.floors[it.floor].name), most.value, most.time,
        it.spread > 0 ? fmt::format(", and it spreads at {:g} m/s", it.spread) : ""));
    if (it.temperature)
      sentences.back() += fmt::format("; it is at up to {:g} °C", *it.temperature);
    if (!it.gases.empty()) sentences.back() += "; it holds toxic gases";
  }
  return as_sentences(sentences);
}

std::string limit_words(const Scene& scene) {
  const engine::Tenability& it = scene.tenability;
  const std::string visibility =
      fmt::format("Visibility of at least {:g} m, taken as {:g} over the extinction coefficient.",
                  it.visibility, it.visibility_factor);
  const auto has_more = [](const engine::Hazard& hazard) {
    return hazard.temperature || !hazard.gases.empty();
  };
  if (scene.fires.empty() && std::ranges::none_of(scene.hazards, has_more)) {
    return visibility + " Heat and toxic gases are not assessed.";
  }
  return visibility + fmt::format(
                          " At most {:g} °C, and a fractional effective dose (FED) of gases of at "
                          "most {:g}, where the fire has those data.",
                          it.temperature, it.fed);
}

std::string event_words(const Scene& scene) {
  std::vector<std::string> sentences;
  sentences.reserve(scene.events.size());
  for (const engine::Event& event : scene.events) {
    // What starts closed has a row of its own.
    if (event.entry == nullptr) continue;
    sentences.push_back(fmt::format("at {:.6g} s: {}", event.step * scene.settings.dt,
                                    shortened(event.summary, 200)));
  }
  return as_sentences(sentences);
}

std::string closed_words(const Scene& scene) {
  if (scene.events.empty() || scene.events.front().entry != nullptr) return {};
  const std::string& summary = scene.events.front().summary;
  return shortened(summary.substr(summary.find(' ') + 1), 400) + ".";
}

}  // namespace

std::vector<Assumption> assumptions_of(const Scene& scene) {
  const Storeys storeys(scene);
  std::vector<Assumption> all{
      {"Building", building_words(scene, storeys)},
      {"Occupants", occupant_words(scene, storeys)},
      {"Walking speed", by_group(scene, speed_words)},
      {"On stairs", storeys.stairs().empty() ? "" : by_group(scene, stair_words)},
      {"Alarm", alarm_words(scene)},
      {"Pre-movement", by_group(scene, premovement_words)},
      {"Route choice", route_words(scene)},
      {"Assisted escape", rescue_words(scene)},
      {"Flows", flow_words(scene.settings)},
      {"Model",
       fmt::format("Footfall's \"{}\" model, in steps of {:g} s, for at most {:g} s.",
                   model_name(scene.settings.model), scene.settings.dt, scene.settings.max_time)},
      {"Closed at the start", closed_words(scene)},
      {"Events", event_words(scene)},
      {"Fire and smoke", fire_words(scene)},
      {"Tenability limits", has_smoke(scene) ? limit_words(scene) : ""}};
  std::erase_if(all, [](const Assumption& it) { return it.text.empty(); });
  return all;
}

std::vector<std::vector<Markup>> project_rows(const engine::Project& project, bool shows_gaps) {
  std::vector<std::vector<Markup>> rows;
  const auto add = [&](const char* label, const std::string& value, bool is_expected) {
    if (value.empty() && !(shows_gaps && is_expected)) return;
    rows.push_back({label, value.empty() ? "Not given" : shortened(value, 4000)});
  };
  add("Project", project.title, true);
  add("Description", project.description, false);
  add("Author", project.author, true);
  add("Checked by", project.checked_by, false);
  add("Revision", project.revision, true);
  add("Date", project.date, false);
  return rows;
}

std::string changes_of(const engine::DesignScenario& scenario) {
  return as_sentences(scenario.changes);
}

}  // namespace footfall::report
