// Reads back people's positions, and counts those in each measuring area.

#include "engine/output/report/observer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/geometry/area.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::report {
namespace {

constexpr int kFinderSide = 32;

}  // namespace

std::pair<int, int> AreaRecord::Finder::cell_of(engine::Point point) const {
  const auto along = [](double at, double low, double high) {
    return std::min(static_cast<int>((at - low) / (high - low) * kFinderSide), kFinderSide - 1);
  };
  return {along(point.x, box.low.x, box.high.x), along(point.y, box.low.y, box.high.y)};
}

AreaRecord::AreaRecord(const engine::Scene& scene) : finders_(scene.floors.size()) {
  for (const engine::Zone& zone : scene.measuring_areas) {
    const engine::Box box = bounds(zone.area);
    finders_[zone.floor].box.add(box.low);
    finders_[zone.floor].box.add(box.high);
  }
  for (const engine::Zone& zone : scene.measuring_areas) {
    Finder& finder = finders_[zone.floor];
    finder.cells.resize(std::size_t{kFinderSide} * kFinderSide);
    const engine::Box box = bounds(zone.area);
    const auto [left, bottom] = finder.cell_of(box.low);
    const auto [right, top] = finder.cell_of(box.high);
    for (int y = bottom; y <= top; ++y) {
      for (int x = left; x <= right; ++x) {
        finder.cells[y * kFinderSide + x].push_back(static_cast<int>(outlines_.size()));
      }
    }
    outlines_.emplace_back(zone.area);
  }
}

void AreaRecord::add(const Readback& readback, std::size_t people) {
  if (!has_areas()) return;
  const std::size_t first = readings_.size();
  const auto samples = static_cast<std::uint32_t>(first / outlines_.size());
  readings_.resize(first + outlines_.size());
  sightings_.resize(people);
  readback.for_each([&](int slot, int surface, engine::Point position) {
    const Sighting now{readback.x[slot], readback.y[slot], samples + 1};
    Sighting& last = sightings_[readback.ids[slot]];
    const Finder& finder = finders_[surface];
    if (overlap(finder.box, {position, position})) {
      const auto [x, y] = finder.cell_of(position);
      for (const int area : finder.cells[y * kFinderSide + x]) {
        if (!outlines_[area].encloses(position)) continue;
        Reading& reading = readings_[first + area];
        ++reading.people;
        if (samples == 0 || last.samples != samples) continue;
        ++reading.followed;
        reading.microns +=
            std::llround(1e6 * engine::length(engine::Point{now.x - last.x, now.y - last.y}));
      }
    }
    last = now;
  });
}

void AreaRecord::archive(const engine::Archive& archive) {
  archive.list("report.readings", readings_);
  archive.list("report.sightings", sightings_);
}

Observer::Observer(const engine::Scene& scene)
    : stride_(std::max<std::int64_t>(1, static_cast<std::int64_t>(1 / scene.settings.dt + 1e-6))),
      interval_(static_cast<double>(stride_) * scene.settings.dt),
      densities_(scene),
      areas_(scene) {}

// A sample stands for the interval that follows it, so the end has none.
bool Observer::is_due(const engine::Scenario& scenario) const {
  return scenario.simulation().steps() >= next_step_ && !scenario.finished();
}

void Observer::observe(const engine::Scenario& scenario) {
  densities_.follow(scenario.scene());
  if (!is_due(scenario)) return;
  next_step_ += stride_;

  const engine::State& state = scenario.simulation().state();
  const kernels::People people = state.slots.people();
  const auto keys = state.slots.view(state.slots.keys());
  const auto tags = state.slots.view(people.tag);
  const auto x = state.slots.view(people.x);
  const auto y = state.slots.view(people.y);
  const auto ids = areas_.has_areas() ? std::optional(state.slots.view(people.id)) : std::nullopt;
  const Readback readback{state.model().navigation.plan.grid.origins,
                          state.slots.count,
                          absent_key(state.model().sorting),
                          keys.data(),
                          tags.data(),
                          x.data(),
                          y.data(),
                          ids ? ids->data() : nullptr};
  densities_.add(readback);
  areas_.add(readback, state.total);
}

void Observer::archive(const engine::Archive& archive) {
  archive.value("report.next_step", next_step_);
  archive.require("report.next_step", next_step_ >= 0 && next_step_ <= UINT32_MAX);
  densities_.archive(archive);
  areas_.archive(archive);
}

}  // namespace footfall::report
