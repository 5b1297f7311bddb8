// What a checkpoint holds of the smoke that people know of, and of the teams.

#include <algorithm>

#include "engine/base/archive.hpp"
#include "engine/simulation/crowd_state.hpp"
#include "engine/simulation/senses.hpp"
#include "engine/simulation/teams.hpp"

namespace footfall::engine {

void Senses::archive(const Archive& archive, const CrowdState& state) {
  [[maybe_unused]] const auto& [air, memory, at_rest, counted, device_at_rest] = *this;
  archive.value("at_rest", at_rest_);
  archive.require("at_rest", is_index(at_rest_, state.total + 1));
  if (air_) memory_.archive(archive.part("smoke"), state.model().navigation.bodies.classes.size());
}

// Slots are in the order in which events have let smoke reach their tiles.
void SmokeMemory::archive(const Archive& archive, std::size_t classes) {
  [[maybe_unused]] const auto& [backend, slots, tiles, costs, changed, surveyed, device_slots,
                                device_tiles, sightings, known, device_costs] = *this;
  archive.list("tiles", tiles_, slots_.size());
  archive.require("tiles",
                  std::ranges::all_of(tiles_, [&](int it) { return is_index(it, slots_.size()); }));
  archive.list("costs", costs_, slots_.size());
  archive.require("costs", costs_.empty() || costs_.size() == slots_.size());
  const std::size_t words = tiles_.size() * kernels::kSightingsPerTile;
  archive.buffer("sightings", *backend_, sightings_, words);
  archive.buffer("known", *backend_, known_, tiles_.size() * kTileNodes);
  archive.buffer("slot_costs", *backend_, device_costs_, tiles_.size());
  if (!archive.is_loading()) return;
  archive.require("sightings", std::ranges::all_of(sightings_.read(words), [&](std::uint32_t it) {
                    return it == 0 || is_index((it >> 8) & 0xFF, classes);
                  }));
  std::ranges::fill(slots_, kNone);
  for (int slot = 0; slot < std::ssize(tiles_); ++slot) slots_[tiles_[slot]] = slot;
  device_slots_.assign(slots_);
  device_tiles_.assign(tiles_);
}

void Teams::archive(const Archive& archive, const CrowdState& state) {
  [[maybe_unused]] const auto& [helpers, clients, failures, has_new_model] = *this;
  const Model& model = state.model();
  archive.list("clients", clients_, state.total);
  archive.require("clients", std::ranges::all_of(clients_, [&](const Client& it) {
                    return is_index(it.id, state.total) &&
                           model.crowds[state.records.crowds[it.id]].assistance;
                  }));
  archive.list("helpers", helpers_, state.total);
  archive.require("helpers", std::ranges::all_of(helpers_, [&](const Helper& it) {
                    const bool is_idle = it.task == Task::kFree || it.task == Task::kOffDuty;
                    return is_index(it.id, state.total) &&
                           !model.itineraries.fetching[state.records.crowds[it.id]].empty() &&
                           (is_idle ? it.client == kNone : is_index(it.client, clients_.size()));
                  }));
  archive.list("failures", failures_);
  archive.flag("has_new_model", has_new_model_);
}

}  // namespace footfall::engine
