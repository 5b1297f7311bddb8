#include "engine/run/session/opening_loads.hpp"

#include <algorithm>

#include "engine/run/session/field_walker.hpp"
#include "kernels/stages/openings.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kMostTraced = 2000;

// Once each.
std::vector<int> openings_on(std::span<const FieldWalker::Station> way,
                             const Navigation& navigation, const kernels::Field& field) {
  const kernels::Ground ground = navigation.plan.host_ground();
  const kernels::Fields fields{nullptr, navigation.plan.destinations, navigation.uses_exit.data(),
                               nullptr, nullptr};
  std::vector<int> passed;
  int door = kNone;
  float least = kernels::kApproach;
  for (std::size_t station = 0; station < way.size(); ++station) {
    const auto& [surface, from] = way[station];
    const kernels::Vec2 to = way[std::min(station + 1, way.size() - 1)].point;
    const kernels::Bin& bin = bin_at(ground, ground.surfaces[surface], from);
    for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
      const kernels::OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
      if (!is_for(line, fields, field)) continue;
      if (line.exit == kNone) {
        if (passes_line(line.edge, from, to)) passed.push_back(line.opening);
      } else if (const float distance = kernels::length(offset_from(line.edge, from));
                 station + 1 == way.size() && distance < least) {
        least = distance;
        door = line.opening;
      }
    }
  }
  if (door != kNone) passed.push_back(door);
  std::ranges::sort(passed);
  passed.erase(std::unique(passed.begin(), passed.end()), passed.end());
  return passed;
}

}  // namespace

std::vector<double> opening_loads(const std::shared_ptr<const Model>& model,
                                  std::span<const Person> people) {
  const Navigation& navigation = model->navigation;
  const Bodies& bodies = navigation.bodies;
  std::vector<double> loads(navigation.plan.openings.size());
  const std::size_t traced = std::min(people.size(), kMostTraced);
  std::vector<Person> sample;
  for (std::size_t index = 0; index < traced; ++index) {
    const Person& person = people[index * people.size() / traced];
    if (!model->crowds[person.crowd].goal_floor) sample.push_back(person);
  }
  if (sample.empty() || loads.empty()) return loads;

  const Simulation simulation(model, sample, kernels::make_cpu_backend());
  FieldWalker walker(simulation.state());
  for (const Person& person : sample) {
    const Itinerary& itinerary =
        bodies.itinerary_for(person.crowd, person.radius, person.exit_rank);
    const int floor = model->crowds[person.crowd].floor;
    FieldWalker::Station at{floor, to_vec2(person.start - navigation.plan.grid.origins[floor])};
    for (int leg = itinerary.first_leg; leg < itinerary.end_leg; ++leg) {
      const int field = bodies.legs[leg].field;
      const std::vector<FieldWalker::Station> way = walker.way_from(field, at.surface, at.point);
      if (way.empty()) break;
      for (const int opening : openings_on(way, navigation, bodies.fields[field])) {
        loads[opening] += static_cast<double>(people.size()) / static_cast<double>(traced);
      }
      at = way.back();
    }
  }
  return loads;
}

}  // namespace footfall::engine
