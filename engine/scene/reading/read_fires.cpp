// Reads [[fire]] and [tenability].
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {

void read_fires(const Field& root, SceneDraft& draft) {
  if (const auto table = root.find("tenability")) {
    table->allow_only({"visibility", "temperature", "fed", "visibility_factor"});
    Tenability& limits = draft.scene().tenability;
    limits.visibility = table->number_or("visibility", limits.visibility, 0, 30, "m");
    limits.temperature = table->number_or("temperature", limits.temperature, 0, 2000, "C");
    limits.fed = table->number_or("fed", limits.fed, 0, 100, "");
    limits.visibility_factor =
        table->number_or("visibility_factor", limits.visibility_factor, 1, 20, "");
  }
  root.forbid("fire", "cannot be read yet");
}

}  // namespace footfall::engine
