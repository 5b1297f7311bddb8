// Allocates flow-field tiles and has them solved.
#include "engine/navigation/fields/refiner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/base/memory.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine {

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
  const IndexRange seeds = navigation.seeds_in(field, tile);
  const IndexRange links =
      navigation.host->plan.links_in(navigation.host_fields()[field].body, tile);
  return {field, tile, seeds.first, seeds.end, links.first, links.end, 0, 0, 0, 0};
}

void Refiner::free_slot(int slot) {
  jobs_[slot] = {kNone, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  free_slots_.push_back(slot);
}

void Refiner::follow(const SharedNavigation& later) {
  const std::vector<kernels::Field>& before = navigation_.host_fields();
  const std::vector<kernels::Field>& after = later.host_fields();
  for (int slot = 0; slot < std::ssize(jobs_); ++slot) {
    kernels::TileJob& job = jobs_[slot];
    if (job.field == kNone) continue;
    if (job.field < std::ssize(after) && after[job.field].body == before[job.field].body &&
        after[job.field].heeds_smoke == before[job.field].heeds_smoke) {
      const std::int32_t is_blank = job.is_blank;
      job = job_for(later, job.field, job.tile);
      job.is_blank = is_blank;
    } else {
      free_slot(slot);
    }
  }
  const std::vector<std::vector<int>> changed = changed_tiles(navigation_, later, jobs_);
  FlowReader flows(*this);
  for (const kernels::TileJob& job : jobs_) {
    if (job.field != kNone && !changed[job.field].empty()) flows.fetch(job.field, job.tile);
  }
  for (int field = 0; field < std::ssize(after); ++field) {
    if (changed[field].empty()) continue;
    for (const int tile : stale_tiles(navigation_, later, field, changed[field], flows)) {
      jobs_[slot_of(field, tile)].is_blank = 1;
      has_blanks_ = true;
    }
  }

  navigation_ = later;
  table_.assign(after.size() * later.ground.tile_count, kNone);
  for (int slot = 0; slot < std::ssize(jobs_); ++slot) {
    if (jobs_[slot].field != kNone) entry(jobs_[slot].field, jobs_[slot].tile) = slot;
  }
  device_table_.assign(table_);
}

void Refiner::want(int field, int tile, std::int32_t time) {
  std::int32_t& slot = entry(field, tile);
  if (slot == kNone) {
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<int>(jobs_.size()));
      jobs_.emplace_back();
      wanted_.emplace_back();
    }
    slot = free_slots_.back();
    free_slots_.pop_back();
    jobs_[slot] = job_for(navigation_, field, tile);
    jobs_[slot].is_blank = 1;
    has_blanks_ = table_changed_ = true;
  }
  wanted_[slot] = time;
}

void Refiner::want_all_ways() {
  const std::vector<WayField>& fields = navigation_.host->network.way_fields;
  for (int field = 0; field < std::ssize(fields); ++field) {
    for (const int tile : fields[field].tiles) want(field, tile, 0);
  }
}

// The network's own refiner wanted them in the same order, so the slots agree.
void Refiner::copy_all_ways() {
  want_all_ways();
  make_room();
  for (kernels::TileJob& job : jobs_) job.is_blank = 0;
  has_blanks_ = false;
  filled_slots_ = jobs_.size();
  backend_->copy(flows_.data(), navigation_.way_fields.flows,
                 filled_slots_ * kTileNodes * sizeof(kernels::Flow));
}

void Refiner::forget(std::int32_t time, const Changes& changes) {
  std::vector<bool> is_stale;
  for (const kernels::Field& field : navigation_.host_fields()) {
    const auto covers = [&](int tile) {
      return slot_of(static_cast<int>(is_stale.size()), tile) != kNone;
    };
    is_stale.push_back(changes.is_everywhere ||
                       (field.heeds_smoke && !(field.has_choice && changes.have_ways) &&
                        std::ranges::any_of(changes.smoky_tiles, covers)));
  }
  for (int slot = 0; slot < std::ssize(jobs_); ++slot) {
    kernels::TileJob& job = jobs_[slot];
    if (job.field == kNone || !is_stale[job.field]) continue;
    if (wanted_[slot] >= time) {
      job.is_blank = 1;
      has_blanks_ = true;
    } else {
      entry(job.field, job.tile) = kNone;
      free_slot(slot);
      table_changed_ = true;
    }
  }
}

// Also gives each job its stretch of the list.
std::vector<std::int32_t> Refiner::list_linked_slots() {
  const Plan& plan = navigation_.host->plan;
  std::vector<std::int32_t> linked;
  for (kernels::TileJob& job : jobs_) {
    if (job.field == kNone || plan.links.empty()) continue;
    const auto append = [&](const std::vector<std::int32_t>& tiles) {
      for (const int tile : tiles) {
        if (const int slot = slot_of(job.field, tile); slot != kNone) linked.push_back(slot);
      }
      return static_cast<std::int32_t>(linked.size());
    };
    const TileLinks& links = plan.links_of(job.tile);
    job.first_source = static_cast<std::int32_t>(linked.size());
    job.first_target = append(links.sources);
    job.end_target = append(links.targets);
  }
  return linked;
}

void Refiner::make_room() {
  const std::size_t needed = jobs_.size() * kTileNodes;
  if (needed <= flows_.capacity()) return;
  const std::size_t most = table_.size() * kTileNodes;
  backend_->require_memory(needed * sizeof(kernels::Flow), most * sizeof(kernels::Flow));
  if (backend_->reads_host_memory()) {
    require_memory(static_cast<double>(needed * sizeof(kernels::Flow)),
                   fmt::format("routing, with {} flow-field tiles,", jobs_.size()),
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
  if (!std::exchange(has_blanks_, false)) return;
  make_room();
  const std::size_t slots = filled_slots_ = jobs_.size();
  device_linked_.assign(list_linked_slots());
  device_jobs_.assign(jobs_);
  std::int32_t blanks = 0;
  for (kernels::TileJob& job : jobs_) blanks += std::exchange(job.is_blank, 0);
  solved_tiles_ += blanks;
  queue_counts_.assign_zeros(1);
  queue_lists_.assign_zeros(5 * slots);
  const auto list = [&](std::size_t number) { return queue_lists_.data() + number * slots; };

  work.ground = navigation_.ground;
  work.fields = fields();
  work.seeds = navigation_.seeds;
  work.count = static_cast<std::int32_t>(slots);
  work.jobs = device_jobs_.data();
  work.linked = device_linked_.data();
  work.queue = {queue_counts_.data(), list(0), list(1), list(2), list(3), list(4)};
  backend_->run(kernels::ClearTiles{work});
  backend_->run(kernels::RelaxTiles{work, blanks});
  backend_->run(kernels::DirectTiles{work});
}

}  // namespace footfall::engine
