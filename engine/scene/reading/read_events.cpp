// Reads events: when they happen and what they change.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {
namespace {

constexpr std::string_view kRoutingKey = "simulation.routing";
constexpr std::string_view kModelKey = "simulation.model";

class EventReader {
 public:
  EventReader(Field entry, Event& event, SceneDraft& draft)
      : entry_(std::move(entry)), event_(event), draft_(draft) {}

  void read() {
    if (!entry_.find("block") && !entry_.find("unblock")) {
      entry_.forbid("floor",
                    R"(here it is only for "block" and "unblock"; an exit or a crowd has its own)");
    }
    for (const std::string_view key : {"set", "unblock", "exit", "open", "crowd"}) {
      if (is_announced()) break;
      entry_.forbid(
          key, R"(only "close" and "block" can be unannounced; give this an event of its own)");
    }
    if (const auto table = entry_.find("set")) read_tuning(*table);
    if (const auto area = entry_.find("unblock")) read_unblock(*area);
    if (const auto area = entry_.find("block")) read_block(*area);
    read_added("exit", read_exits, &Scene::exits);
    if (const auto names = entry_.find("close")) read_switch(*names, false);
    if (const auto names = entry_.find("open")) read_switch(*names, true);
    read_added("crowd", read_crowds, &Scene::crowds);
    if (event_.changes.empty()) {
      entry_.fail(fmt::format("the event does nothing; add {}", either(event_actions())));
    }
    if (!is_announced()) event_.summary += ", unannounced";
  }

 private:
  [[nodiscard]] bool is_announced() const { return entry_.flag_or("announced", true); }

  void add(Change change, std::string_view summary) {
    draft_.apply(change);
    event_.changes.push_back(std::move(change));
    event_.summary += fmt::format("{}{}", event_.summary.empty() ? "" : "; ", summary);
  }

  using KeyedFields = std::vector<std::pair<std::string, Field>>;

  // "model.time_gap" may be one quoted key, or a table within a table.
  static void list_settings(const Field& table, const std::string& path, KeyedFields& settings) {
    if (!table.is_table() || table.value().children.empty()) {
      table.fail(R"(expected settings; write them like { "model.time_gap" = 1.2 })");
    }
    for (const Field& field : table.members()) {
      const std::string key = path + field.value().key;
      if (field.is_table()) {
        list_settings(field, key + ".", settings);
      } else {
        settings.emplace_back(key, field);
      }
    }
  }

  static const ParameterInfo& find_parameter(const Field& field, const std::string& key) {
    std::vector<std::string> keys{std::string(kRoutingKey), std::string(kModelKey)};
    for (const ParameterInfo& info : parameter_table()) {
      keys.push_back(fmt::format("model.{}", info.name));
      if (keys.back() == key) return info;
    }
    const Words known(keys.begin(), keys.end());
    auto nearest = nearest_word(key, known);
    if (!nearest) nearest = nearest_word("model." + key, known);
    if (!nearest) nearest = nearest_word("simulation." + key, known);
    field.fail(fmt::format("an event can set only the keys of [model], \"{}\" and \"{}\"; {}",
                           kModelKey, kRoutingKey,
                           nearest ? fmt::format("did you mean \"{}\"?", *nearest)
                                   : "write one like \"model.time_gap\""));
  }

  void read_tuning(const Field& table) {
    KeyedFields settings;
    list_settings(table, {}, settings);
    // An override has the last word, whichever way the file spells the key.
    std::stable_partition(settings.begin(), settings.end(),
                          [](auto& it) { return it.second.value().set_by.empty(); });
    Tuning tuning;
    std::vector<std::string> summaries;
    for (const auto& [key, field] : settings) {
      if (key == kRoutingKey) {
        tuning.routing = read_routing(field);
      } else if (key == kModelKey) {
        tuning.model = read_model(field);
      } else if (!key.starts_with("model.") ||
                 !warn_if_retired(field, key.substr(key.find('.') + 1), draft_.scene().warnings)) {
        const ParameterInfo& info = find_parameter(field, key);
        tuning.values.emplace_back(info.member, read_parameter(field, info));
      }
      summaries.push_back(
          fmt::format("{} = {}", key.substr(key.find('.') + 1), field.value().text));
    }
    add(std::move(tuning), fmt::format("{}", fmt::join(summaries, ", ")));
  }

  void read_block(const Field& wkt) {
    const int floor = draft_.floor_of(entry_);
    Area area = draft_.read_area(wkt);
    const double covered = square_metres(draft_.clip_to_floor(area, floor));
    if (covered == 0) {
      draft_.warn(wkt, fmt::format("has no effect, as it lies off {}; check its coordinates",
                                   draft_.describe_floor(floor)));
    }
    add(Reshaping{floor, std::move(area), true, is_announced()},
        fmt::format("block {:.1f} m2", covered));
    if (draft_.floor(floor).walkable.empty()) wkt.fail("covers the whole floor; make it smaller");
  }

  void read_unblock(const Field& wkt) {
    const int floor = draft_.floor_of(entry_);
    const Box extent = extent_of(draft_.floor(floor));
    const Area drawn = draft_.read_area(wkt);
    Area area = clip(drawn, extent);
    if (area.empty()) {
      draft_.warn(wkt, fmt::format("has no effect, as ground can be added only from ({:.9g}, "
                                   "{:.9g}) to ({:.9g}, {:.9g}); check its coordinates",
                                   extent.low.x, extent.low.y, extent.high.x, extent.high.y));
    }
    const double gained = square_metres(area) - square_metres(draft_.clip_to_floor(area, floor));
    add(Reshaping{floor, std::move(area), false},
        fmt::format("unblock {:.1f} m2", std::max(gained, 0.0)));
  }

  void read_switch(const Field& listed, bool opens) {
    const std::vector<NamedOpening> openings = list_openings(draft_.scene());
    const std::vector<Staircase>& staircases = draft_.scene().staircases;
    Words names = names_of(openings);
    for (const Staircase& staircase : staircases) names.emplace_back(staircase.name);
    Switch change{{}, opens, {}, is_announced()};
    Words summaries;
    for (const Field& name : listed.items()) {
      const int index = resolve_name(name, names, "door, exit, stair or lift");
      if (std::ranges::count(names, names[index]) > 1) {
        name.fail("several doors, exits, stairs or lifts have this name; rename all but one");
      }
      summaries.push_back(names[index]);
      if (index < std::ssize(openings)) {
        change.openings.push_back(openings[index].opening);
        continue;
      }
      const int staircase = change.whole_staircases.emplace_back(index - std::ssize(openings));
      for (const int flight : staircases[staircase].flights) {
        change.openings.push_back({Switchable::Kind::kFlight, flight});
      }
    }
    if (summaries.empty()) listed.fail("names nothing; list a door or an exit, or remove the key");
    add(std::move(change), fmt::format("{} {}", listed.value().key, fmt::join(summaries, ", ")));
  }

  // The scene's own readers append to its lists, and what they append becomes a change.
  template <typename Item>
  void read_added(std::string_view key, void (*read_list)(const Field&, SceneDraft&),
                  std::vector<Item> Scene::*list) {
    const auto given = entry_.find(key);
    if (!given) return;
    for (const Field& item : given->items()) {
      if (item.is_table()) continue;
      item.fail(fmt::format(
          R"(expected the keys of a new {}; write them like {{ name = "new", area = "..." }})",
          key));
    }
    entry_.forbid("every",
                  fmt::format("an event that adds a new {} cannot repeat; for a stream of people, "
                              "use a [[source]]",
                              key));
    for (const Field& item : given->items()) {
      item.forbid("open", "here, write close = \"NAME\" instead");
      item.forbid("assisted_by",
                  "those who are fetched must be there from the start; use a [[crowd]]");
    }
    std::vector<Item>& items = draft_.scene().*list;
    const auto known = static_cast<std::ptrdiff_t>(items.size());
    read_list(entry_, draft_);
    if constexpr (std::is_same_v<Item, Crowd>) add_group_ways(std::span(items).subspan(known));
    std::vector<Item> added(std::make_move_iterator(items.begin() + known),
                            std::make_move_iterator(items.end()));
    items.erase(items.begin() + known, items.end());
    for (Item& item : added) {
      if (std::ranges::count(items, item.name, &Item::name) > 0) {
        throw InputError(fmt::format("{}: a duplicate of another {}'s name; rename one of the two",
                                     item.place, key));
      }
      const std::string summary = fmt::format("add {} {}", key, in_quotes(item.name));
      add(std::move(item), summary);
    }
  }

  Field entry_;
  Event& event_;
  SceneDraft& draft_;
};

Field as_field(const Value& entry, const std::string& file) {
  const Field unnamed(entry, "event", file);
  if (!unnamed.is_table()) {
    unnamed.fail("expected an entry; write its keys on the lines below [[event]]");
  }
  const auto name = unnamed.find("name");
  return name ? Field(entry, "event." + as_key_part(valid_name(*name)), file) : unnamed;
}

// The times at which an entry happens.
std::vector<double> read_times(const Field& entry, std::size_t earlier, SceneDraft& draft) {
  const Settings& settings = draft.scene().settings;
  const Field at = entry.require("at", "60");
  const double first = at.number(0, kLongestTime, "s");
  if (step_at(first, settings.dt) > step_at(settings.max_time, settings.dt)) {
    draft.warn(at, "comes after the run's end; make it earlier, or raise simulation.max_time");
  }
  const auto every = entry.find("every");
  const auto until = entry.find("until");
  if (!every) {
    if (until) until->fail("ends a repetition; add \"every\", or remove it");
    return {first};
  }
  const double period = every->number(settings.dt, kLongestTime, "s");
  const double last = std::min(until ? until->number(first, kLongestTime, "s") : kLongestTime,
                               std::max(settings.max_time, first));
  const double count = std::floor((last - first) / period + 1e-9) + 1;
  if (count + static_cast<double>(earlier) > kMostEvents) {
    every->fail(
        fmt::format("takes the scene past the limit of {} events; repeat it less often, or "
                    "end it with \"until\"",
                    kMostEvents));
  }
  std::vector<double> times(static_cast<std::size_t>(count));
  for (std::size_t turn = 0; turn < times.size(); ++turn) {
    times[turn] = first + static_cast<double>(turn) * period;
  }
  return times;
}

}  // namespace

const Words& event_actions() {
  static const Words words{"set", "unblock", "block", "exit", "close", "open", "crowd"};
  return words;
}

std::vector<Event> schedule_events(std::span<const std::shared_ptr<const Value>> entries,
                                   SceneDraft& draft) {
  Words keys{"name", "at", "every", "until", "floor", "announced"};
  keys.insert(keys.end(), event_actions().begin(), event_actions().end());
  std::vector<Event> events;
  std::set<std::string_view> names;
  for (const auto& value : entries) {
    const Field entry = as_field(*value, draft.scene().file);
    entry.allow_only(keys);
    if (const auto name = entry.find("name"); name && !names.insert(name->text()).second) {
      name->fail("a duplicate of another event's name; rename one of the two");
    }
    for (const double time : read_times(entry, events.size(), draft)) {
      events.push_back({step_at(time, draft.scene().settings.dt), entry.place(), {}, {}, value});
    }
  }
  return events;
}

void read_changes(std::vector<Event>& events, SceneDraft& draft) {
  std::ranges::stable_sort(events, {}, &Event::step);
  const std::string file = draft.scene().file;
  for (Event& event : events) {
    if (!event.entry) {
      for (const Change& change : event.changes) draft.apply(change);
      continue;
    }
    event.changes.clear();
    event.summary.clear();
    EventReader(as_field(*event.entry, file), event, draft).read();
  }
}

}  // namespace footfall::engine
