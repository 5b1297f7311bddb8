#include <fmt/core.h>

#include "engine/api/start.hpp"
#include "engine/api/threads.hpp"
#include "engine/paths/letters.hpp"
#include "engine/paths/path_finder.hpp"
#include "engine/scene/words.hpp"
#include "footfall/path.hpp"

namespace footfall {

struct Planner::Parts {
  template <typename Ground>
  Parts(Ground ground, const PlannerOptions& options)
      : threads(options.threads), finder(threads.run([&] {
          return engine::paths::finder_for(std::move(ground), options,
                                           engine::backend_for_paths(options.backend));
        })) {}

  engine::Threads threads;
  std::unique_ptr<engine::paths::PathFinder> finder;
};

Planner::Planner(const std::filesystem::path& file, const PlannerOptions& options)
    : parts_(std::make_unique<Parts>(file, options)) {}

Planner::Planner(int width, int height, std::string_view letters, const PlannerOptions& options)
    : parts_(std::make_unique<Parts>(engine::paths::map_of_letters(width, height, letters),
                                     options)) {}

Planner::~Planner() = default;
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;

Path Planner::find(const PathQuery& query, const PathAgent& agent) {
  return std::move(find_all({&query, 1}, agent).front());
}

std::vector<Path> Planner::find_all(std::span<const PathQuery> queries, const PathAgent& agent) {
  return parts_->threads.run([&] { return parts_->finder->find(queries, agent, nullptr); });
}

void Planner::change_cells(std::span<const CellChange> changes) {
  const engine::paths::CellMap* map = parts_->finder->map();
  std::vector<engine::paths::CellEdit> edits;
  edits.reserve(changes.size());
  for (const auto& [x, y, letter] : changes) {
    const std::optional<unsigned> terrain = engine::paths::terrain_of_letter(letter);
    if (!terrain) {
      throw InputError(fmt::format("cell ({}, {}) cannot become {}. Give one of . G S T W @ O.", x,
                                   y, engine::in_quotes({&letter, 1})));
    }
    if (map != nullptr && !map->holds({x, y})) {
      throw InputError(
          fmt::format("cell ({}, {}) is off the map. Give one from (0, 0) to ({}, {}).", x, y,
                      map->width() - 1, map->height() - 1));
    }
    edits.push_back({{x, y}, *terrain});
  }
  parts_->threads.run([&] { parts_->finder->edit(edits); });
}

}  // namespace footfall
