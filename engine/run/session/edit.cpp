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
  return toml_text(to_wkt(outline.empty() ? Area() : Area{{outline}}));
}

class KeyWriter {
 public:
  explicit KeyWriter(const Scene& scene) : scene_(scene) {}

  std::string operator()(const DrawObstacle& edit) const {
    return fmt::format("{}block = {}\n", floor_key(edit.floor, "\n"), area_text(edit.outline));
  }

  std::string operator()(const EraseObstacle& edit) const {
    return fmt::format("{}unblock = {}\n", floor_key(edit.floor, "\n"), area_text(edit.outline));
  }

  std::string operator()(const AddExit& edit) const {
    return fmt::format("exit = {{ name = \"{}\", {}area = {} }}\n",
                       unused_name("exit", list_openings(scene_), scene_.exits.size()),
                       floor_key(edit.floor, ", "), area_text(edit.outline));
  }

  std::string operator()(const AddCrowd& edit) const {
    std::vector<std::string> names;
    names.reserve(edit.exits.size());
    for (const int exit : edit.exits) names.push_back(toml_text(scene_.exits.at(exit).name));
    return fmt::format("crowd = {{ name = \"{}\", {}count = {}, {}area = {} }}\n",
                       unused_name("crowd", scene_.crowds, scene_.crowds.size()),
                       floor_key(edit.floor, ", "), edit.count,
                       names.empty() ? "" : fmt::format("exits = [{}], ", fmt::join(names, ", ")),
                       area_text(edit.outline));
  }

  std::string operator()(const SwitchOpening& edit) const {
    for (const auto& [opening, name] : list_openings(scene_)) {
      if (opening.kind != edit.opening.kind || opening.index != edit.opening.index) continue;
      if (is_open(scene_, opening) == edit.is_open) break;
      return fmt::format("{} = {}\n", edit.is_open ? "open" : "close", toml_text(name));
    }
    return {};
  }

  std::string operator()(const TuneParameters& edit) const {
    std::vector<std::string> values;
    for (const ParameterInfo& info : parameter_table()) {
      const float value = edit.parameters.*info.member;
      if (value == scene_.settings.parameters.*info.member) continue;
      values.push_back(fmt::format("\"model.{}\" = {}", info.name, value));
    }
    return values.empty() ? "" : fmt::format("set = {{ {} }}\n", fmt::join(values, ", "));
  }

  std::string operator()(const ChooseRouting& edit) const {
    if (edit.routing == scene_.settings.routing) return {};
    return fmt::format("set = {{ \"simulation.routing\" = \"{}\" }}\n", routing_name(edit.routing));
  }

  std::string operator()(const ChooseModel& edit) const {
    if (edit.model == scene_.settings.model) return {};
    return fmt::format("set = {{ \"simulation.model\" = \"{}\" }}\n", model_name(edit.model));
  }

 private:
  [[nodiscard]] std::string floor_key(int floor, std::string_view end) const {
    if (scene_.floors.size() == 1) return {};
    return fmt::format("floor = {}{}", toml_text(scene_.floors.at(floor).name), end);
  }

  const Scene& scene_;
};

}  // namespace

std::string event_keys(const Edit& edit, const Scene& scene) {
  return std::visit(KeyWriter(scene), edit);
}

}  // namespace footfall::engine
