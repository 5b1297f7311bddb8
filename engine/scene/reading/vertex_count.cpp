#include "engine/scene/reading/vertex_count.hpp"

#include <fmt/format.h>

#include "engine/base/memory.hpp"
#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/map_file.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {
namespace {

constexpr double kBytesPerVertex = 250;  // at the peak, while GEOS checks and merges them

std::int64_t vertices_in_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".wkt" && extension != ".txt" && extension != ".map") return 0;
  try {
    const std::string text = read_text_file(path, kLargestSceneText);
    return extension == ".map" ? measure_outline(parse_map(text, path.string()), 1).vertices
                               : wkt_vertices(text);
  } catch (const InputError&) {
    return 0;  // the floor's reader will say what is wrong
  }
}

std::int64_t vertices_in_text(const Value& value) {
  const bool is_shape = value.key != "name" && value.text.find('(') != std::string::npos;
  std::int64_t vertices = is_shape ? wkt_vertices(value.text) : 0;
  for (const Value& child : value.children) vertices += vertices_in_text(child);
  return vertices;
}

}  // namespace

void require_room_for_vertices(const Field& root, const std::filesystem::path& file) {
  SceneDraft tally(file);
  std::int64_t total = 0;
  for (const Field& list : root.members()) {
    for (const Field& entry : list.items()) {
      std::int64_t vertices = vertices_in_text(entry.value());
      if (const auto plan = entry.find("file"); plan && list.value().key == "floor") {
        vertices += vertices_in_file(locate_file(file.parent_path(), plan->value().text));
      }
      tally.count_vertices(entry, vertices);
      total += vertices;
    }
  }
  require_memory(static_cast<double>(total) * kBytesPerVertex,
                 fmt::format("{}: its {} polygon vertices", file.string(), total),
                 "simplify the geometry");
}

}  // namespace footfall::engine
