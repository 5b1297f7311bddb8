// The fixture for the importer's tests, which go through the command.
#pragma once

#include <fmt/core.h>

#include "engine/geometry/area.hpp"
#include "engine/scene/scene.hpp"
#include "tests/cli/program.hpp"

namespace footfall::test {

class ImportTest : public ProgramTest {
 protected:
  // `footfall import FILE --out new.toml`, and then the options.
  Ended try_import(const std::string& file, const Arguments& options = {});

  // Throws unless it works. The scene is as the engine reads it.
  engine::Scene import(const std::string& file, const Arguments& options = {});
  engine::Scene import_text(const std::string& file, std::string_view contents,
                            const Arguments& options = {});

  // Status 2, with these words in the message, and nothing written.
  testing::AssertionResult refuses(const std::string& file, std::string_view words,
                                   const Arguments& options = {});
  testing::AssertionResult refuses_text(const std::string& file, std::string_view contents,
                                        std::string_view words, const Arguments& options = {});

  // Whether the last import printed this, on either stream.
  [[nodiscard]] testing::AssertionResult said(std::string_view words) const;

  // Runs the scene, with the exits and the crowd that its comments suggest.
  testing::AssertionResult empties();

  // The scene that `empties` ran.
  [[nodiscard]] engine::Scene confirmed() const;

  std::filesystem::path made = folder.path() / "new.toml";
  Ended last;
};

inline double ground_of(const engine::Scene& scene, std::size_t floor = 0) {
  return square_metres(scene.floors.at(floor).walkable);
}

inline bool is_ground(const engine::Scene& scene, engine::Point point) {
  return contains(scene.floors.at(0).walkable, point);
}

}  // namespace footfall::test
