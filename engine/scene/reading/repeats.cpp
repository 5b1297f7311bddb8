// Expands `storeys` into floors that are `like` the first, and `copy` into entries on them.
#include "engine/scene/reading/repeats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/memory.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kTallestStorey = 1000;  // m
constexpr std::size_t kMostNumberDigits = 9;

const Words& copied_lists() {
  static const Words lists{"room",     "door",   "crowd",  "source",  "exit",   "terrain",
                           "waypoint", "refuge", "hazard", "measure", "region", "focus"};
  return lists;
}

// The digits that a name ends in, if they are few enough to count with.
std::string_view final_number(std::string_view name) {
  const std::string_view digits = name.substr(name.find_last_not_of("0123456789") + 1);
  return digits.size() <= kMostNumberDigits ? digits : std::string_view();
}

// "level 09" and 1 give "level 10".
std::string counted_on(std::string_view name, int steps) {
  const std::string digits(final_number(name));
  return fmt::format("{}{:0{}}", name.substr(0, name.size() - digits.size()),
                     std::stoi(digits) + steps, digits.size());
}

// On floor "level 3", "kitchen" and "level 2.kitchen" become "level 3.kitchen", and "2.01" "3.01".
std::string name_of_copy(std::string_view name, std::string_view from, std::string_view to) {
  for (const auto& [old_start, new_start] :
       {std::pair(from, to), std::pair(final_number(from), final_number(to))}) {
    if (!old_start.empty() && !new_start.empty() && name.starts_with(old_start) &&
        name.substr(old_start.size()).starts_with('.')) {
      return fmt::format("{}{}", new_start, name.substr(old_start.size()));
    }
  }
  return fmt::format("{}.{}", to, name);
}

// A new value of an entry, which messages place where the entry is.
Value& put_member(Value& entry, std::string_view key, Value::Type type, std::string text) {
  std::erase_if(entry.children, [&](const Value& it) { return it.key == key; });
  Value& value = entry.children.emplace_back();
  value.type = type;
  value.key = key;
  value.text = std::move(text);
  value.line = value.last_line = entry.line;
  return value;
}

void put_text(Value& entry, std::string_view key, std::string text) {
  put_member(entry, key, Value::Type::kText, std::move(text));
}

Value copy_on_floor(Value entry, std::string_view list, const std::string& from,
                    const std::string& to) {
  const std::string name = entry.find("name")->text;
  // Or each copy would be a kind of its own, which no crowd lists.
  if (list == "terrain" && entry.find("kind") == nullptr) put_text(entry, "kind", name);
  if (const Value* group = entry.find("group")) {
    put_text(entry, "group", name_of_copy(group->text, from, to));
  }
  // The gap comes with the ground.
  std::erase_if(entry.children, [](const Value& it) { return it.key == "cut"; });
  put_text(entry, "name", name_of_copy(name, from, to));
  put_text(entry, "floor", to);
  return entry;
}

double bytes_of_value(const Value& value) {
  auto bytes = static_cast<double>(sizeof(Value) + value.text.size());
  for (const Value& child : value.children) bytes += bytes_of_value(child);
  return bytes;
}

class FloorExpander {
 public:
  FloorExpander(Value& document, const std::string& file) : document_(document), file_(file) {}

  void expand() {
    // The entries point into a copy, as the document changes under them.
    Value floors_only;
    floors_only.children.push_back(*document_.find("floor"));
    for (const Field& entry : floor_entries(Field(floors_only, {}, file_))) expand(entry);
    Value& list = *list_named("floor");
    list.children = std::move(floors_);
  }

 private:
  void expand(const Field& entry) {
    const auto like = entry.find("like");
    const auto storeys = entry.find("storeys");
    std::set<std::string_view> lists;
    if (const auto copy = entry.find("copy")) {
      if (!like && !storeys) {
        copy->fail(R"(has no floor to copy from or to; add "like" or "storeys", or remove it)");
      }
      for (const Field& item : copy->items())
        lists.insert(copied_lists()[item.choice(copied_lists())]);
    }
    if (like) {
      copy_entries(entry, lists, names_[earlier_floor(*like, {names_.begin(), names_.end()})],
                   {entry.name()});
    }
    Value own = entry.value();
    std::erase_if(own.children,
                  [](const Value& it) { return std::ranges::count(kRepeatKeys, it.key) > 0; });
    add_floor(std::move(own));
    if (storeys) {
      copy_entries(entry, lists, entry.name(), add_storeys(entry, *storeys));
    } else {
      entry.forbid("storey_height", "goes with \"storeys\"; add that, or remove this");
    }
  }

  void add_floor(Value floor) {
    names_.push_back(floor.find("name")->text);
    floors_.push_back(std::move(floor));
  }

  // Returns the names of those after the first.
  std::vector<std::string> add_storeys(const Field& entry, const Field& storeys) {
    static_cast<void>(storeys.number(1, kMostFloors, ""));
    const auto count = static_cast<int>(storeys.whole_number());
    if (floors_.size() + count - 1 > kMostFloors) {
      storeys.fail(
          fmt::format("takes the scene past the limit of {} floors; split it", kMostFloors));
    }
    if (final_number(entry.name()).empty()) {
      storeys.fail(
          fmt::format("the storeys are named by counting on, so end the floor's name in a number, "
                      "as in \"{} 1\"",
                      entry.name()));
    }
    const Field height = entry.require("storey_height", "3.6");
    if (height.number(-kTallestStorey, kTallestStorey, "m") == 0) {
      height.fail("cannot be 0; give the height from floor to floor, negative for basements");
    }
    const auto elevation = entry.find("elevation");
    std::vector<std::string> names;
    for (int storey = 1; storey < count; ++storey) {
      Value floor;
      floor.line = floor.last_line = entry.value().line;
      put_text(floor, "name", names.emplace_back(counted_on(entry.name(), storey)));
      put_text(floor, "like", entry.name());
      // To the micrometre, so that three of 3.6 m make the 10.8 m that one would write.
      const double above = (elevation ? elevation->number() : 0) + storey * height.number();
      const double rounded = std::round(above * 1e6) / 1e6;
      put_member(floor, "elevation", Value::Type::kReal, fmt::format("{}", rounded)).number =
          rounded;
      add_floor(std::move(floor));
    }
    return names;
  }

  void copy_entries(const Field& floor, const std::set<std::string_view>& lists,
                    const std::string& from, const std::vector<std::string>& onto) {
    for (const std::string_view name : lists) {
      Value* list = list_named(name);
      if (list == nullptr) continue;
      const std::vector<Value> originals = entries_on(*list, from);
      double bytes = 0;
      for (const Value& original : originals) bytes += bytes_of_value(original);
      require_memory(bytes * static_cast<double>(onto.size()),
                     fmt::format("{}: its copies of each {}", floor.place(), name),
                     "give it fewer storeys");
      for (const std::string& to : onto) {
        for (const Value& original : originals) {
          list->children.push_back(copy_on_floor(original, name, from, to));
        }
      }
    }
  }

  // Faulty entries are left for their own readers to refuse.
  [[nodiscard]] std::vector<Value> entries_on(const Value& list, const std::string& floor) const {
    const Words names(names_.begin(), names_.end());
    const std::string wanted = lower_case(floor);
    std::vector<Value> entries;
    for (const Value& entry : list.children) {
      const Value* given = entry.find("floor");
      const std::string& own = given != nullptr ? given->text : names_.front();
      if (entry.find("name") == nullptr || lower_case(own) != wanted) continue;
      if (const auto index = find_name(own, names); index && names[*index] == floor) {
        entries.push_back(entry);
      }
    }
    return entries;
  }

  // Null if the document has none. A lone entry is made a list of one.
  Value* list_named(std::string_view key) {
    const auto list = std::ranges::find(document_.children, key, &Value::key);
    if (list == document_.children.end()) return nullptr;
    if (list->type == Value::Type::kTable) {
      Value entry = *list;
      entry.key.clear();
      list->type = Value::Type::kList;
      list->children = {std::move(entry)};
    }
    return &*list;
  }

  Value& document_;
  const std::string& file_;
  std::vector<Value> floors_;
  std::vector<std::string> names_;  // of those floors
};

}  // namespace

bool repeats_floors(const Value& document) {
  const auto repeats = [](const Value& floor) {
    return std::ranges::any_of(kRepeatKeys,
                               [&](std::string_view key) { return floor.find(key) != nullptr; });
  };
  const Value* list = document.find("floor");
  if (list == nullptr) return false;
  return list->type == Value::Type::kList ? std::ranges::any_of(list->children, repeats)
                                          : repeats(*list);
}

void expand_floors(Value& document, const std::string& file) {
  if (repeats_floors(document)) FloorExpander(document, file).expand();
}

}  // namespace footfall::engine
