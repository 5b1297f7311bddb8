// Prepares a frame's people for drawing, and counts them by storey.
#include "render/playback/bodies.hpp"

#include <fmt/core.h>

#include <numeric>

#include "render/drawing/text.hpp"

namespace footfall::render {
namespace {

template <typename Item>
Legend list_categories(const char* title, const std::vector<Item>& items, int floor,
                       bool lists_other_floors) {
  Legend legend{title};
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].floor == floor) legend.keys.push_back({palette::category(i), items[i].name});
  }
  for (std::size_t i = 0; i < items.size() && lists_other_floors; ++i) {
    if (items[i].floor != floor) legend.keys.push_back({palette::category(i), items[i].name});
  }
  if (items.size() > palette::kCategories.size()) legend.note = "Colours repeat";
  return legend;
}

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

// Five minutes at the usual limit of visibility come to nearly this (s/m).
constexpr float kHighExposure = 100;

Legend dose_legend(const engine::AirView& air) {
  // It turns orange at the limit, and is at its end where people are overcome.
  const float high = air.can_overcome() ? 1 : kHighExposure;
  const float limit =
      high * (air.has_gases ? std::clamp(static_cast<float>(air.limits.fed), 0.1F, 0.9F) : 0.3F);
  Legend legend{"Exposure to smoke, s/m",
                {{{0, rgb(0x9fd0f0)},
                  {limit / 3, rgb(0xfee090)},
                  {limit, rgb(0xfc8d3f)},
                  {high, rgb(0xe8265e)}}}};
  if (!air.can_overcome()) return legend;
  legend.title = !air.has_temperature ? "Dose of gases"
                 : air.has_gases      ? "Dose of gases or heat"
                                      : "Dose of heat";
  legend.note =
      air.has_gases ? fmt::format("The limit is {:g}; 1 overcomes", air.limits.fed) : "1 overcomes";
  return legend;
}

}  // namespace

bool can_colour(Colouring colouring, const engine::Frame& frame, bool is_live) {
  return colouring == Colouring::kDose ? frame.air.exists()
                                       : is_live || colouring != Colouring::kExit;
}

bool colours_by_extra(Colouring colouring) {
  return colouring == Colouring::kDensity || colouring == Colouring::kExit ||
         colouring == Colouring::kDose;
}

float dose_of(const engine::Fate& fate, const engine::AirView& air) {
  return air.can_overcome() ? std::max(fate.dose.fed, fate.dose.heat) : fate.exposure;
}

ColourScale scale_of(Colouring colouring, const engine::Frame& frame) {
  constexpr Colour kPlain = rgb(0xdfe6ef);
  if (colouring == Colouring::kSpeed) return red_to_blue(0, 1.5F);
  if (colouring == Colouring::kDensity) return plasma(0, 5);
  if (colouring == Colouring::kDose) return dose_legend(frame.air).scale;
  if (colouring == Colouring::kPlain) return {{{0, kPlain}, {1, kPlain}}};
  return {};
}

Legend legend_of(Colouring colouring, const engine::Frame& frame, int floor, bool is_stacked) {
  const engine::Scene& scene = *frame.scene;
  // Where floors are joined, anyone may be on this one and make for any exit.
  const bool lists_all = is_stacked || scene.floors.back().flight || !scene.lifts.empty();
  if (colouring == Colouring::kSpeed) return {"Speed, m/s", scale_of(colouring, frame)};
  if (colouring == Colouring::kDensity)
    return {"Density, people per m²", scale_of(colouring, frame)};
  if (colouring == Colouring::kDose) return dose_legend(frame.air);
  if (colouring == Colouring::kCrowd)
    return list_categories("Crowd", scene.crowds, floor, lists_all);
  if (colouring == Colouring::kExit)
    return list_categories("Target exit", scene.exits, floor, lists_all);
  return {};
}

Point3 Bodies::position_of(std::size_t instance, float lag) const {
  const InstanceExtra extra = extras.empty() ? InstanceExtra() : extras[instance];
  const Height height = heights.empty() ? Height() : heights[instance];
  const engine::Instance& shown = instances()[instance];
  return {frame->origins[shown.floor] +
              Point{shown.x + lag * extra.back_x, shown.y + lag * extra.back_y},
          height.now + lag * height.back};
}

std::vector<InstanceExtra> offsets_to_previous(const engine::Frame& now,
                                               const engine::Frame& before) {
  std::vector<const engine::Instance*> earlier(before.people);
  for (const engine::Instance& instance : before.instances) {
    if (instance.radius > 0 && instance.person < earlier.size())
      earlier[instance.person] = &instance;
  }
  std::vector<InstanceExtra> extras(now.instances.size());
  for (std::size_t i = 0; i < extras.size(); ++i) {
    const engine::Instance& instance = now.instances[i];
    const engine::Instance* was =
        instance.person < earlier.size() ? earlier[instance.person] : nullptr;
    if (was == nullptr || !is_one_walk(*now.scene, was->floor, instance.floor)) continue;
    const Point shift = before.origins[was->floor] - now.origins[instance.floor];
    extras[i] = {was->x - instance.x + static_cast<float>(shift.x),
                 was->y - instance.y + static_cast<float>(shift.y)};
  }
  return extras;
}

void gather(Bodies& bodies, const Building& building) {
  const engine::Frame& frame = *bodies.frame;
  const Storey& storey = building.storey_of(bodies.floor);
  bodies.gathered.clear();
  bodies.heights.clear();
  if (!bodies.is_stacked && storey.surfaces.size() == 1) return;

  std::vector<bool> is_in_view(frame.origins.size(), bodies.is_stacked);
  for (const int surface : storey.surfaces) is_in_view[surface] = true;
  bodies.gathered = frame.instances;
  if (bodies.is_stacked) bodies.heights.resize(frame.instances.size());
  for (std::size_t i = 0; i < frame.instances.size(); ++i) {
    engine::Instance& instance = bodies.gathered[i];
    if (instance.radius == 0 || !is_in_view[instance.floor]) continue;
    const Point place = frame.origins[instance.floor] + Point{instance.x, instance.y};
    if (bodies.is_stacked) {
      const Relief& relief = building.reliefs[instance.floor];
      const double now = relief.at(place);
      const double before = relief.at(bodies.position_of(i, 1).place);
      bodies.heights[i] = {static_cast<float>(now), static_cast<float>(before - now)};
    }
    const Point offset = place - frame.origins[bodies.floor];
    instance.x = static_cast<float>(offset.x);
    instance.y = static_cast<float>(offset.y);
    instance.floor = static_cast<std::uint16_t>(bodies.floor);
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
  for (const engine::Instance& instance : frame.instances) {
    if (instance.radius > 0) ++counts[building.storey_indices[instance.floor]];
  }
  for (std::size_t floor = 0; floor < frame.out_of_focus.size(); ++floor) {
    counts[building.storey_indices[floor]] += frame.out_of_focus[floor];
  }
  return counts;
}

}  // namespace footfall::render
