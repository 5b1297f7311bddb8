// Keeps the last visit to each square.

#include "engine/output/report/presence_record.hpp"

#include <algorithm>
#include <cmath>

#include "engine/geometry/area.hpp"

namespace footfall::report {

double air_square_of(const engine::Scene& scene) {
  constexpr double kMostSquares = 100'000;
  double area = 0;
  for (const engine::Floor& floor : scene.floors) {
    const engine::Box box = bounds(floor.walkable);
    if (!floor.flight) area += (box.high.x - box.low.x) * (box.high.y - box.low.y);
  }
  return std::max(std::ceil(2 * std::sqrt(area / kMostSquares)) / 2, 0.5);
}

PresenceRecord::PresenceRecord(const engine::Scene& scene)
    : square_(air_square_of(scene)), surfaces_(scene.floors.size()) {}

void PresenceRecord::note(const Visit& visit) {
  // No floor is so wide that two of its squares agree in these bits.
  const auto index = [&](double metres) {
    return static_cast<std::uint64_t>(std::llround(std::floor(metres / square_))) & 0xFFFFFU;
  };
  const std::uint64_t key = static_cast<std::uint64_t>(visit.surface) << 40U |
                            index(visit.point.y) << 20U | index(visit.point.x);
  const auto [entry, is_new] = visit_of_square_.try_emplace(key, visits_.size());
  (is_new ? visits_.emplace_back() : visits_[entry->second]) = visit;
}

void PresenceRecord::add(std::span<const engine::Pose> poses, double time) {
  for (const engine::Pose& it : poses) note({it.position, it.floor, static_cast<float>(time)});
}

void PresenceRecord::archive(const engine::Archive& archive) {
  constexpr std::string_view kSection = "report.visits";
  if (archive.is_loading() && !archive.has(kSection)) return;
  std::vector<Visit> visits = visits_;
  archive.list(kSection, visits);
  if (!archive.is_loading()) return;
  archive.require(kSection, std::ranges::all_of(visits, [&](const Visit& it) {
                    return engine::is_index(it.surface, surfaces_) && it.time >= 0 &&
                           std::isfinite(it.time) && length(it.point) < 1e9;
                  }));
  for (const Visit& visit : visits) note(visit);
}

}  // namespace footfall::report
