#include "engine/output/report/area_record.hpp"

#include <algorithm>
#include <cmath>

#include "engine/geometry/area.hpp"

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

void AreaRecord::add(const Glance& glance, std::size_t people) {
  if (!has_areas()) return;
  const std::size_t first = readings_.size();
  const auto samples = static_cast<std::uint32_t>(first / outlines_.size());
  readings_.resize(first + outlines_.size());
  sightings_.resize(people);
  glance.for_each([&](int slot, int surface, engine::Point position) {
    const Sighting now{glance.x[slot], glance.y[slot], samples + 1};
    Sighting& last = sightings_[glance.ids[slot]];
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

}  // namespace footfall::report
