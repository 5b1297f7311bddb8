// Writes a plan as the text of a scene and of its files.
#include "importer/scene_text.hpp"

#include <set>

#include "engine/base/words.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/reading/document_text.hpp"
#include "importer/drawing.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {
namespace {

using engine::TomlTable;

std::string as_comment(std::string_view sentence) {
  constexpr std::size_t kColumns = 100;
  const std::string plain = engine::excerpt(sentence, sentence.size());
  std::string text = "#";
  std::size_t line_start = 0;
  for (const std::string_view word : split(plain, " ")) {
    if (text.size() - line_start + word.size() >= kColumns) {
      line_start = text.size() + 1;
      text += "\n#  ";
    }
    text += fmt::format(" {}", word);
  }
  return text + '\n';
}

// A polygon to a line, the largest first, so that one is easy to delete.
std::string ground_text(Area ground) {
  if (ground.size() == 1) return to_wkt(ground) + '\n';
  std::vector<std::string> lines;
  for (const Polygon& polygon : largest_first(std::move(ground)))
    lines.push_back(to_wkt(Area{polygon}));
  return fmt::format("GEOMETRYCOLLECTION (\n{}\n)\n", joined(lines, ",\n"));
}

// Letters, digits and dashes only, so that no name in a plan can steer a path.
std::string file_stem_for(std::string_view name) {
  std::string stem;
  for (const char letter : engine::excerpt(name)) {
    const auto code = static_cast<unsigned char>(letter);
    if (code >= 0x80 || std::isalnum(code) != 0 || letter == '-') {
      stem += letter;
    } else if (!stem.empty() && !stem.ends_with('_')) {
      stem += '_';
    }
  }
  if (stem.ends_with('_')) stem.pop_back();
  return stem.empty() ? "unnamed" : stem;
}

class SceneWriter {
 public:
  SceneWriter(const Plan& plan, const std::filesystem::path& scene) : plan_(plan), scene_(scene) {}

  std::string storey_text(const Storey& storey) {
    TomlTable keys;
    keys.text("name", storey.name);
    if (storey.is_landing) {
      keys.text("walkable", to_wkt(storey.ground));
    } else {
      keys.text("file", add_file(storey.name, ".wkt", ground_text(storey.ground)));
    }
    if (plan_.storeys.size() > 1) keys.plain("elevation", fmt::format("{}", storey.elevation));
    return keys.as_entry("floor");
  }

  [[nodiscard]] std::string stair_text(const Stair& stair) const {
    const auto end_text = [&](const Stair::End& end) {
      const std::string edge = to_wkt(Polyline{end.edge.a, end.edge.b});
      return TomlTable()
          .text("floor", plan_.storeys[end.storey].name)
          .text("edge", edge)
          .as_inline();
    };
    TomlTable keys;
    keys.text("name", stair.name);
    keys.plain("lower", end_text(stair.lower)).plain("upper", end_text(stair.upper));
    if (!stair.direction.empty()) keys.text("direction", stair.direction);
    if (stair.is_curved) keys.plain("curved", "true");
    return keys.as_entry(stair.kind);
  }

  [[nodiscard]] std::string lift_text(const Lift& lift) const {
    TomlTable keys;
    keys.text("name", lift.name)
        .texts("floors", names_of(lift.storeys))
        .text("area", to_wkt(lift.landing));
    if (lift.capacity > 0) keys.plain("capacity", std::to_string(lift.capacity));
    return keys.as_entry("lift");
  }

  [[nodiscard]] std::string door_text(const Door& door) const {
    TomlTable keys;
    keys.text("name", door.name);
    if (plan_.storeys.size() > 1) keys.text("floor", plan_.storeys[door.storey].name);
    return keys.text("line", to_wkt(Polyline{door.line.a, door.line.b})).as_entry("door");
  }

  std::string zone_text(const Zone& zone, std::string_view margin) {
    TomlTable keys;
    keys.text("name", zone.name);
    if (plan_.storeys.size() > 1) keys.text("floor", plan_.storeys[zone.storey].name);
    for (const std::string& line : zone.keys) keys.line(line);
    if (!zone.via.empty()) keys.texts("via", zone.via);
    if (!zone.exits.empty()) keys.texts("exits", zone.exits);
    if (!zone.area.empty()) keys.text("area", to_wkt(zone.area));
    if (!zone.positions.empty()) {
      std::string table = "x,y\n";
      for (const Point point : zone.positions)
        table += fmt::format("{:.4f},{:.4f}\n", point.x, point.y);
      keys.text("positions", add_file(zone.name, ".csv", table));
    }
    return keys.as_entry(word_for(zone.use), margin);
  }

  // As comments.
  std::string staircase_text(const Staircase& stair) {
    if (stair.storeys.size() == 1) {
      return '\n' +
             as_comment(fmt::format("The plan does not show where {} leads. If people leave by it, "
                                    "remove the first # of these lines.",
                                    stair.name)) +
             zone_text(stair.as_exit(), "#");
    }
    Area area = stair.area;
    for_each_point(area, [](Point& point) { point = rounded(point, 1000); });
    TomlTable keys;
    keys.text("name", stair.name)
        .texts("floors", names_of(stair.storeys))
        .text("shape", stair.shape)
        .text("area", to_wkt(area));
    keys.text("foot", to_wkt(Polyline{rounded(stair.foot.a, 1000), rounded(stair.foot.b, 1000)}));
    if (stair.landing > 0) keys.plain("landing", fmt::format("{:.2f}", stair.landing));
    return '\n' +
           as_comment(fmt::format("Check the floors of {}, and that one steps onto it at its foot "
                                  "to go up. Then remove the first # of these lines.",
                                  stair.name)) +
           keys.as_entry("staircase", "#");
  }

  std::vector<NewFile> finish(std::string text) {
    files_.push_back({scene_, std::move(text)});
    return std::move(files_);
  }

 private:
  [[nodiscard]] std::vector<std::string> names_of(const std::vector<std::size_t>& storeys) const {
    std::vector<std::string> names;
    names.reserve(storeys.size());
    for (const std::size_t storey : storeys) names.push_back(plan_.storeys[storey].name);
    return names;
  }

  std::string add_file(std::string_view name, std::string_view extension, std::string bytes) {
    const std::string stem = file_stem_for(name);
    std::string ending = fmt::format("{}{}", stem, extension);
    // Some file systems ignore letter case.
    for (std::size_t copy = files_.size() + 1; !endings_.insert(fold_case(ending)).second; ++copy) {
      ending = fmt::format("{}-{}{}", stem, copy, extension);
    }
    files_.push_back(
        {std::filesystem::path(scene_).replace_extension("." + ending), std::move(bytes)});
    return files_.back().path.filename().string();
  }

  const Plan& plan_;
  const std::filesystem::path& scene_;
  std::vector<NewFile> files_;
  std::set<std::string> endings_;
};

}  // namespace

std::vector<NewFile> scene_files(const Plan& plan, const std::vector<Zone>& suggestions,
                                 const std::vector<std::string>& preamble,
                                 const std::filesystem::path& scene) {
  SceneWriter writer(plan, scene);
  std::string text;
  for (const std::string& sentence : preamble) text += as_comment(sentence);
  text += "\nformat = 1\n";
  if (plan.max_time) text += fmt::format("\n[simulation]\nmax_time = {}\n", *plan.max_time);
  for (const Storey& storey : plan.storeys) {
    if (!storey.ground.empty()) text += writer.storey_text(storey);
  }
  for (const Stair& stair : plan.stairs) text += writer.stair_text(stair);
  for (const Lift& lift : plan.lifts) text += writer.lift_text(lift);
  for (const Door& door : plan.doors) text += writer.door_text(door);
  std::vector<Zone> zones = plan.zones;
  std::ranges::stable_sort(zones, {}, &Zone::use);
  for (const Zone& zone : zones) text += writer.zone_text(zone, "");
  for (const Staircase& stair : plan.staircases) text += writer.staircase_text(stair);
  if (!suggestions.empty()) {
    text += '\n' + as_comment(
                       "A run needs what follows, which the plan does not give. These are only "
                       "examples, outlined in the preview: remove each line's first #, and put in "
                       "the real places and numbers.");
  }
  for (const Zone& zone : suggestions) text += writer.zone_text(zone, "#");
  return writer.finish(std::move(text));
}

}  // namespace footfall::importer
