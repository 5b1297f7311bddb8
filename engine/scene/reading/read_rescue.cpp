// Reads refuges, and who is fetched by whom.
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {

void read_refuges(const Field& root, SceneDraft& /*draft*/) {
  root.forbid("refuge", "cannot be read yet");
}

void read_teams(const Field& /*root*/, SceneDraft& /*draft*/) {}

}  // namespace footfall::engine
