#include "render/playback/bodies.hpp"

#include <fmt/core.h>

#include <numeric>

#include "render/drawing/text.hpp"

namespace footfall::render {
namespace {

// Otherwise they went by lift, or crossed a whole surface between two frames.
bool is_one_walk(const engine::Scene& scene, int from, int to) {
  const auto ends_on = [&](int surface, int floor) {
    const std::optional<engine::Flight>& flight = scene.floors[surface].flight;
    return flight && (flight->lower.floor == floor || flight->upper.floor == floor);
  };
  return from == to || ends_on(from, to) || ends_on(to, from);
}

bool has_sources(const engine::Scene& scene) {
  return std::ranges::any_of(scene.crowds, [](const engine::Crowd& crowd) {
    return std::holds_alternative<engine::Emission>(crowd.start);
  });
}

}  // namespace

Spot Bodies::spot_of(std::size_t figure, float lag) const {
  const Trait trait = traits.empty() ? Trait() : traits[figure];
  const Height height = heights.empty() ? Height() : heights[figure];
  const engine::Figure& shown = figures()[figure];
  return {frame->origins[shown.floor] +
              Point{shown.x + lag * trait.back_x, shown.y + lag * trait.back_y},
          height.now + lag * height.back};
}

std::vector<Trait> ways_back(const engine::Frame& now, const engine::Frame& before) {
  std::vector<const engine::Figure*> earlier(before.people);
  for (const engine::Figure& figure : before.figures) {
    if (figure.radius > 0 && figure.person < earlier.size()) earlier[figure.person] = &figure;
  }
  std::vector<Trait> traits(now.figures.size());
  for (std::size_t i = 0; i < traits.size(); ++i) {
    const engine::Figure& figure = now.figures[i];
    const engine::Figure* was = figure.person < earlier.size() ? earlier[figure.person] : nullptr;
    if (was == nullptr || !is_one_walk(*now.scene, was->floor, figure.floor)) continue;
    const Point shift = before.origins[was->floor] - now.origins[figure.floor];
    traits[i] = {was->x - figure.x + static_cast<float>(shift.x),
                 was->y - figure.y + static_cast<float>(shift.y)};
  }
  return traits;
}

void gather(Bodies& bodies, const Building& building) {
  const engine::Frame& frame = *bodies.frame;
  const Storey& storey = building.storey_of(bodies.floor);
  bodies.gathered.clear();
  bodies.heights.clear();
  if (!bodies.is_stacked && storey.surfaces.size() == 1) return;

  std::vector<bool> is_in_view(frame.origins.size(), bodies.is_stacked);
  for (const int surface : storey.surfaces) is_in_view[surface] = true;
  bodies.gathered = frame.figures;
  if (bodies.is_stacked) bodies.heights.resize(frame.figures.size());
  for (std::size_t i = 0; i < frame.figures.size(); ++i) {
    engine::Figure& figure = bodies.gathered[i];
    if (figure.radius == 0 || !is_in_view[figure.floor]) continue;
    const Point place = frame.origins[figure.floor] + Point{figure.x, figure.y};
    if (bodies.is_stacked) {
      const Relief& relief = building.reliefs[figure.floor];
      const double now = relief.at(place);
      const double before = relief.at(bodies.spot_of(i, 1).place);
      bodies.heights[i] = {static_cast<float>(now), static_cast<float>(before - now)};
    }
    const Point offset = place - frame.origins[bodies.floor];
    figure.x = static_cast<float>(offset.x);
    figure.y = static_cast<float>(offset.y);
    figure.floor = static_cast<std::uint16_t>(bodies.floor);
  }
}

bool needs_head_count(const engine::Scene& scene) {
  return scene.floors.size() > 1 || has_sources(scene);
}

std::string describe_head_count(const engine::Frame& frame, std::span<const std::int64_t> counts) {
  if (!has_sources(*frame.scene)) {
    return fmt::format("{} of {} inside", grouped(frame.people - frame.arrived),
                       grouped(frame.people));
  }
  const std::int64_t inside = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
  return fmt::format("{} inside, {} out", grouped(inside), grouped(frame.arrived));
}

std::string describe_focus(const engine::Frame& frame) {
  const std::int64_t count =
      std::accumulate(frame.out_of_focus.begin(), frame.out_of_focus.end(), std::int64_t{0});
  return count == 0 ? "" : fmt::format("  ·  {} out of focus", grouped(count));
}

std::vector<std::int64_t> count_heads(const engine::Frame& frame, const Building& building) {
  if (!needs_head_count(*frame.scene)) return {frame.people - frame.arrived};
  std::vector<std::int64_t> counts(building.storeys.size());
  for (const engine::Figure& figure : frame.figures) {
    if (figure.radius > 0) ++counts[building.homes[figure.floor]];
  }
  for (std::size_t floor = 0; floor < frame.out_of_focus.size(); ++floor) {
    counts[building.homes[floor]] += frame.out_of_focus[floor];
  }
  return counts;
}

}  // namespace footfall::render
