// Allocates flow-field tiles and solves them in rounds, outwards from the seeds.
#include "engine/navigation/fields/refiner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/memory.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine {

using kernels::kDirections;
using kernels::kFar;

Refiner::Refiner(const SharedNavigation& navigation, kernels::Backend& backend)
    : navigation_(navigation),
      backend_(&backend),
      table_(navigation.host_fields().size() * navigation.ground.tile_count, kNone) {}

kernels::Fields Refiner::fields() const {
  return {navigation_.fields, navigation_.host->plan.destinations, navigation_.uses_exit,
          device_table_.data(), flows_.data()};
}

int Refiner::slot_of(int field, int tile) const {
  return tile == kNone ? kNone : table_[std::int64_t{field} * navigation_.ground.tile_count + tile];
}

std::int32_t& Refiner::entry(int field, int tile) {
  return table_[std::int64_t{field} * navigation_.ground.tile_count + tile];
}

kernels::TileJob Refiner::job_for(const SharedNavigation& navigation, int field, int tile) {
  const Plan& plan = navigation.host->plan;
  const IndexRange seeds = navigation.seeds_in(field, tile);
  const IndexRange links = plan.links_in(navigation.host_fields()[field].body, tile);
  const int is_linked_to = plan.links_of(tile).sources.empty() ? 0 : 1;
  return {field, tile, seeds.first, seeds.end, links.first, links.end, is_linked_to};
}

// Tests the refined tiles that touch this one, or that a Link joins to it in either direction.
template <typename Test>
bool Refiner::any_beside(int slot, Test test) const {
  const kernels::TileJob& job = slots_[slot].job;
  const auto passes = [&](int other) { return other != kNone && test(slots_[other]); };
  for (int direction = 0; direction < kDirections; ++direction) {
    if (passes(neighbour(slot, direction))) return true;
  }
  if (job.first_link == job.end_link && job.is_linked_to == 0) return false;
  const TileLinks& links = navigation_.host->plan.links_of(job.tile);
  const auto tile_passes = [&](int tile) { return passes(slot_of(job.field, tile)); };
  return std::ranges::any_of(links.targets, tile_passes) ||
         std::ranges::any_of(links.sources, tile_passes);
}

void Refiner::make_blank(int slot) {
  slots_[slot].is_blank = true;
  blank_.push_back(slot);
}

void Refiner::follow(const SharedNavigation& later) {
  const std::vector<kernels::Field>& before = navigation_.host->bodies.fields;
  const std::vector<kernels::Field>& after = later.host->bodies.fields;
  std::vector<std::vector<int>> refined(after.size());
  for (int slot = 0; slot < std::ssize(slots_); ++slot) {
    kernels::TileJob& job = slots_[slot].job;
    if (job.field == kNone) continue;
    if (job.field < std::ssize(after) && after[job.field].body == before[job.field].body) {
      refined[job.field].push_back(job.tile);
      job = job_for(later, job.field, job.tile);
    } else {
      job.field = kNone;
      free_slots_.push_back(slot);
    }
  }
  FlowReader flows(*this);
  for (int field = 0; field < std::ssize(after); ++field) {
    for (const int tile :
         stale_tiles(*navigation_.host, *later.host, field, refined[field], flows)) {
      make_blank(slot_of(field, tile));
    }
  }

  navigation_ = later;
  table_.assign(after.size() * later.ground.tile_count, kNone);
  for (int slot = 0; slot < std::ssize(slots_); ++slot) {
    const kernels::TileJob& job = slots_[slot].job;
    if (job.field != kNone) entry(job.field, job.tile) = slot;
  }
  device_table_.assign(table_);
}

int Refiner::neighbour(int slot, int direction) const {
  const kernels::TileJob& job = slots_[slot].job;
  return slot_of(job.field, navigation_.host->plan.grid.beside(job.tile, kernels::step_x(direction),
                                                               kernels::step_y(direction)));
}

void Refiner::want(int field, int tile, std::int32_t time) {
  std::int32_t& slot = entry(field, tile);
  if (slot == kNone) {
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<int>(slots_.size()));
      slots_.emplace_back();
    }
    slot = free_slots_.back();
    free_slots_.pop_back();
    slots_[slot] = {.job = job_for(navigation_, field, tile)};
    make_blank(slot);
    table_changed_ = true;
  }
  slots_[slot].wanted = time;
}

void Refiner::want_all_ways() {
  const std::vector<WayField>& fields = navigation_.host->network.way_fields;
  for (int field = 0; field < std::ssize(fields); ++field) {
    for (const int tile : fields[field].tiles) want(field, tile, 0);
  }
}

void Refiner::forget(std::int32_t time) {
  blank_.clear();
  for (int index = 0; index < std::ssize(slots_); ++index) {
    Slot& slot = slots_[index];
    if (slot.job.field == kNone) continue;
    if (slot.wanted >= time) {
      make_blank(index);
      continue;
    }
    entry(slot.job.field, slot.job.tile) = kNone;
    slot.job.field = kNone;
    free_slots_.push_back(index);
    table_changed_ = true;
  }
}

void Refiner::enqueue(int slot, float priority) {
  float& known = slots_[slot].priority;
  if (priority >= known) return;
  queue_.erase({known, slot});
  known = priority;
  queue_.emplace(priority, slot);
}

kernels::TileWork Refiner::with_jobs(kernels::TileWork work, const std::vector<int>& slots) {
  jobs_.clear();
  for (const int slot : slots) jobs_.push_back(slots_[slot].job);
  device_jobs_.assign(jobs_);
  work.count = static_cast<std::int32_t>(jobs_.size());
  work.jobs = device_jobs_.data();
  return work;
}

// A blank tile starts from its seeds or from a neighbour that is already solved.
void Refiner::clear_blank_tiles(const kernels::TileWork& work) {
  backend_->run(kernels::ClearTiles{with_jobs(work, blank_)});
  for (const int slot : blank_) {
    if (slots_[slot].job.first_seed != slots_[slot].job.end_seed ||
        any_beside(slot, [](const Slot& other) { return !other.is_blank; })) {
      enqueue(slot, 0);
    }
  }
  for (const int slot : blank_) slots_[slot].is_blank = false;
  blank_.clear();
}

// Like Dijkstra's algorithm over tiles, but a band of the front at a time, to have work in
// parallel.
void Refiner::choose_round() {
  const float band_end = queue_.begin()->first + 0.5F * navigation_.ground.cell * kTileSide;
  round_.clear();
  for (auto place = queue_.begin(); place != queue_.end() && place->first <= band_end;) {
    const int slot = place->second;
    if (any_beside(slot, [](const Slot& other) { return other.is_in_round; })) {
      ++place;
      continue;
    }
    place = queue_.erase(place);
    slots_[slot].priority = kFar;
    slots_[slot].is_in_round = true;
    round_.push_back(slot);
  }
}

void Refiner::relax_round(const kernels::TileWork& work) {
  device_reports_.reserve(round_.size());
  backend_->run(kernels::RelaxTiles{with_jobs(work, round_), device_reports_.data()});
  device_reports_.read(round_.size(), reports_);
  for (std::size_t job = 0; job < round_.size(); ++job) {
    Slot& slot = slots_[round_[job]];
    slot.is_in_round = false;
    if (!slot.has_changed) changed_.push_back(round_[job]);
    slot.has_changed = true;
    for (int direction = 0; direction < kDirections; ++direction) {
      const int next = neighbour(round_[job], direction);
      if (next != kNone) enqueue(next, reports_[job].news[direction]);
    }
    if (slot.job.is_linked_to == 0) continue;
    for (const int tile : navigation_.host->plan.links_of(slot.job.tile).sources) {
      const int source = slot_of(slot.job.field, tile);
      if (source != kNone) enqueue(source, reports_[job].news[kDirections]);
    }
  }
}

void Refiner::make_room() {
  const std::size_t needed = slots_.size() * kTileNodes;
  if (needed <= flows_.capacity()) return;
  const std::size_t most = table_.size() * kTileNodes;
  backend_->require_memory(needed * sizeof(kernels::Flow), most * sizeof(kernels::Flow));
  if (backend_->reads_host_memory()) {
    require_memory(static_cast<double>(needed * sizeof(kernels::Flow)),
                   fmt::format("routing, with {} flow-field tiles,", slots_.size()),
                   "let more crowds share the same exits and radius");
  }
  try {
    // Room to spare, as growing later holds both copies for a moment.
    flows_.reserve(std::min(needed + needed / 2, most), filled_slots_ * kTileNodes);
  } catch (const kernels::MemoryShortage&) {
    flows_.reserve(needed, filled_slots_ * kTileNodes);
  }
}

void Refiner::solve(kernels::TileWork work) {
  if (table_changed_) device_table_.assign(table_);
  table_changed_ = false;
  if (blank_.empty()) return;
  make_room();
  filled_slots_ = slots_.size();

  work.ground = navigation_.ground;
  work.fields = fields();
  work.seeds = navigation_.seeds;
  clear_blank_tiles(work);
  while (!queue_.empty()) {
    choose_round();
    relax_round(work);
  }
  backend_->run(kernels::DirectTiles{with_jobs(work, changed_)});
  for (const int slot : changed_) slots_[slot].has_changed = false;
  changed_.clear();
}

}  // namespace footfall::engine
