#include "engine/scene/population/population.hpp"

#include <fmt/format.h>

#include <footfall/error.hpp>

#include "engine/base/memory.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/population/placement.hpp"

namespace footfall::engine {
namespace {

std::vector<std::size_t> number_people(const Scene& scene, std::size_t first_crowd) {
  constexpr std::string_view kRemedy = "Lower its `count` or `density`.";
  std::vector<std::size_t> first_of_crowd(first_crowd + 1, 0);
  const Crowd* largest = nullptr;
  for (const Crowd& crowd : std::span(scene.crowds).subspan(first_crowd)) {
    if (headcount(crowd) > kMostPeople - first_of_crowd.back()) {
      throw InputError(fmt::format("{}: {} people take the scene past the limit of {}. {}",
                                   crowd.place, headcount(crowd), kMostPeople, kRemedy));
    }
    first_of_crowd.push_back(first_of_crowd.back() + headcount(crowd));
    if (largest == nullptr || headcount(crowd) > headcount(*largest)) largest = &crowd;
  }
  if (largest != nullptr) {
    require_memory(static_cast<double>(first_of_crowd.back()) * kBytesPerPerson,
                   fmt::format("{}: a scene of {} people", largest->place, first_of_crowd.back()),
                   kRemedy);
  }
  return first_of_crowd;
}

}  // namespace

Population populate(const Scene& scene, std::uint64_t seed, const CanLeave& can_leave,
                    std::size_t first_crowd) {
  const std::vector<std::size_t> first_of_crowd = number_people(scene, first_crowd);
  Population population;
  population.people.resize(first_of_crowd.back());
  const Placement placement{scene, seed, can_leave, first_of_crowd, population};
  for (int crowd = 0; crowd < std::ssize(scene.crowds); ++crowd) draw_members(placement, crowd);
  for (int floor = 0; floor < std::ssize(scene.floors); ++floor) {
    place_given(placement, floor);
    place_scattered(placement, floor);
  }
  form_groups(placement);
  return population;
}

}  // namespace footfall::engine
