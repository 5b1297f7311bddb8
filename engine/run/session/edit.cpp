// Writes an edit as the keys of an [[event]].

#include "engine/run/session/edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/geometry/wkt.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/reading/document_text.hpp"

namespace footfall::engine {
namespace {

template <typename Item>
std::string unused_name(std::string_view kind, const std::vector<Item>& items, std::size_t known) {
  for (std::size_t number = known + 1;; ++number) {
    std::string name = fmt::format("{} {}", kind, number);
    if (std::ranges::count(items, name, &Item::name) == 0) return name;
  }
}

std::string area_text(const Ring& outline) {
  return to_wkt(outline.empty() ? Area() : Area{{outline}});
}

std::string table_line(std::string_view key, const TomlTable& table) {
  return table.empty() ? "" : TomlTable().plain(key, table.as_inline()).as_lines();
}

class KeyWriter {
 public:
  explicit KeyWriter(const Scene& scene) : scene_(scene) {}

  std::string operator()(const DrawObstacle& edit) const {
    return with_floor({}, edit.floor).text("block", area_text(edit.outline)).as_lines();
  }

  std::string operator()(const EraseObstacle& edit) const {
    return with_floor({}, edit.floor).text("unblock", area_text(edit.outline)).as_lines();
  }

  std::string operator()(const AddExit& edit) const {
    const std::string name = unused_name("exit", list_openings(scene_), scene_.exits.size());
    TomlTable keys = with_floor(TomlTable().text("name", name), edit.floor);
    return table_line("exit", keys.text("area", area_text(edit.outline)));
  }

  std::string operator()(const AddCrowd& edit) const {
    const std::string name = unused_name("crowd", scene_.crowds, scene_.crowds.size());
    TomlTable keys = with_floor(TomlTable().text("name", name), edit.floor);
    keys.plain("count", fmt::to_string(edit.count));
    std::vector<std::string> exits;
    exits.reserve(edit.exits.size());
    for (const int exit : edit.exits) exits.push_back(scene_.exits.at(exit).name);
    if (!exits.empty()) keys.texts("exits", exits);
    return table_line("crowd", keys.text("area", area_text(edit.outline)));
  }

  std::string operator()(const SwitchOpening& edit) const {
    for (const auto& [opening, name] : list_openings(scene_)) {
      if (opening.kind != edit.opening.kind || opening.index != edit.opening.index) continue;
      if (is_open(scene_, opening) == edit.is_open) break;
      return TomlTable().text(edit.is_open ? "open" : "close", name).as_lines();
    }
    return {};
  }

  std::string operator()(const TuneParameters& edit) const {
    TomlTable values;
    for (const ParameterInfo& info : parameter_table()) {
      const float value = edit.parameters.*info.member;
      if (value == scene_.settings.parameters.*info.member) continue;
      values.plain(fmt::format("model.{}", info.name), fmt::format("{}", value));
    }
    return table_line("set", values);
  }

  std::string operator()(const ChooseRouting& edit) const {
    if (edit.routing == scene_.settings.routing) return {};
    return table_line("set", TomlTable().text("simulation.routing", routing_name(edit.routing)));
  }

  std::string operator()(const ChooseModel& edit) const {
    if (edit.model == scene_.settings.model) return {};
    return table_line("set", TomlTable().text("simulation.model", model_name(edit.model)));
  }

 private:
  [[nodiscard]] TomlTable with_floor(TomlTable keys, int floor) const {
    if (scene_.floors.size() > 1) keys.text("floor", scene_.floors.at(floor).name);
    return keys;
  }

  const Scene& scene_;
};

}  // namespace

std::string event_keys(const Edit& edit, const Scene& scene) {
  return std::visit(KeyWriter(scene), edit);
}

}  // namespace footfall::engine
