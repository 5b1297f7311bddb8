#include "footfall/scene.hpp"

#include "engine/run/session/scene_file.hpp"
#include "engine/scene/reading/read_scene.hpp"

namespace footfall {

std::string read_scene_text(const std::filesystem::path& file) {
  return engine::text_or_file({}, file);
}

void save_scene(const std::filesystem::path& file, const std::filesystem::path& target,
                const SceneOptions& options) {
  engine::SceneFile(file, options).save(target, {});
}

}  // namespace footfall
