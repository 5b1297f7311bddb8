#include "engine/planning/bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "footfall/error.hpp"
#include "kernels/people.hpp"

namespace footfall::engine {
namespace {

constexpr double kClassStep = 0.05;
constexpr std::size_t kMostClasses = 64;       // the bits of Barrier::bodies
constexpr std::size_t kMostCapabilities = 16;  // the bits of an abstract edge's capabilities

template <typename T>
int index_adding(std::vector<T>& known, const T& value) {
  const auto found = std::ranges::find(known, value);
  if (found != known.end()) return static_cast<int>(found - known.begin());
  known.push_back(value);
  return static_cast<int>(known.size()) - 1;
}

std::vector<float> class_radii(const Distribution& radius) {
  const double largest = std::clamp(highest(radius), kSmallestRadius, kLargestRadius);
  const double smallest = std::clamp(lowest(radius), kSmallestRadius, largest);
  std::vector<float> radii;
  for (int step = static_cast<int>(smallest / kClassStep + 1e-6) + 1;
       step * kClassStep < largest - 1e-6; ++step) {
    radii.push_back(static_cast<float>(step * kClassStep));
  }
  radii.push_back(static_cast<float>(largest));
  return radii;
}

void require_at_most(std::size_t count, std::size_t limit, const Crowd& crowd,
                     std::string_view what, std::string_view key) {
  if (count <= limit) return;
  throw InputError(
      fmt::format("{}: the scene passes the limit of {} {}. Give more crowds the same `{}`.",
                  crowd.place, limit, what, key));
}

}  // namespace

double lowest(const Distribution& distribution) {
  using enum Distribution::Kind;
  const bool bounded = distribution.kind == kConstant || distribution.kind == kUniform;
  return distribution.offset +
         (bounded ? std::max(distribution.first, distribution.min) : distribution.min);
}

double highest(const Distribution& distribution) {
  using enum Distribution::Kind;
  double top = distribution.max;
  if (distribution.kind == kConstant) top = distribution.first;
  if (distribution.kind == kUniform) top = std::min(top, distribution.second);
  return distribution.offset + top;
}

int Bodies::field_for(int crowd, float radius) const {
  for (const int field : crowd_fields[crowd]) {
    if (radius <= classes[fields[field].body].radius) return field;
  }
  return crowd_fields[crowd].back();
}

Bodies classify_bodies(const Scene& scene) {
  Bodies bodies;
  std::map<std::pair<int, int>, int> known_fields;
  for (const Crowd& crowd : scene.crowds) {
    const int capability = index_adding(bodies.forbidden_terrains, crowd.forbidden_terrains);
    const int goal = index_adding(bodies.goals, crowd.exits);
    std::vector<int>& own = bodies.crowd_fields.emplace_back();
    for (const float radius : class_radii(crowd.radius)) {
      const int body = index_adding(bodies.classes, Body{radius, capability});
      const auto [entry, is_new] =
          known_fields.emplace(std::pair(body, goal), static_cast<int>(bodies.fields.size()));
      if (is_new) bodies.fields.push_back({body, goal, 0});
      own.push_back(entry->second);
    }
    require_at_most(bodies.forbidden_terrains.size(), kMostCapabilities, crowd,
                    "different sets of terrains", "terrains");
    require_at_most(bodies.classes.size(), kMostClasses, crowd, "body classes", "radius");
    require_at_most(bodies.fields.size(), kernels::kMostFields, crowd, "flow fields", "exits");
  }
  return bodies;
}

}  // namespace footfall::engine
