// Body classes, and the flow fields that each crowd follows in turn.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/scene.hpp"
#include "kernels/fields.hpp"
#include "kernels/fixtures.hpp"

namespace footfall::engine {

// People who are routed alike: of one size, and kept off the same ground.
struct Body {
  float radius = 0;    // m
  int capability = 0;  // into Bodies::capabilities

  friend bool operator==(const Body&, const Body&) = default;
};

struct Capability {
  std::uint64_t forbidden_terrains = 0;  // a bit for each terrain
  Access access;
  std::uint32_t closures = 0;  // those that they know of, as in kernels::Situation::facts

  friend bool operator==(const Capability&, const Capability&) = default;
};

// The fields that some of a crowd follow in turn: one to each waypoint, and the last to the exits.
struct Itinerary {
  int exit_rank = 0;  // among the crowd's exit shares
  int body = 0;
  float radius = 0;   // of that class, m
  int first_leg = 0;  // into Itineraries::legs
  int end_leg = 0;
  bool has_laps = false;
};

// Added to the exit rank of someone whose route must suit every member of their group.
inline constexpr int kWithGroup = 1 << 15;

// The fields that each crowd follows.
struct Itineraries {
  // [facts][leg]. An Itinerary's are for those who know nothing, and come first.
  std::vector<kernels::Leg> legs;
  int leg_count = 0;
  std::uint32_t facts_in_use = 0;
  std::vector<std::vector<Itinerary>> alone;  // for each crowd, by exit rank and radius
  // For each crowd, by exit rank; none unless it is in a group with other crowds.
  std::vector<std::vector<Itinerary>> with_group;

  // For each crowd, by radius; none unless it is a team. They have goals of their own.
  std::vector<std::vector<Itinerary>> fetching;

  // That of the smallest class that holds a body of this radius.
  [[nodiscard]] const Itinerary& of(int crowd, float radius, int exit_rank = 0) const;
  [[nodiscard]] int first_field(const Itinerary& itinerary) const {
    return legs[itinerary.first_leg].field;
  }
  // The field of a leg for those who know these facts.
  [[nodiscard]] int field_of(int leg, std::uint32_t facts) const {
    return legs[(facts & facts_in_use) * leg_count + leg].field;
  }
  // Each pair of fields of which the second may follow the first.
  [[nodiscard]] std::vector<std::pair<int, int>> successions(const Itinerary& itinerary,
                                                             std::uint32_t facts = 0) const;
};

// The first of these itineraries, which go by radius, whose class holds such a body.
const Itinerary& fitting(std::span<const Itinerary> itineraries, float radius);

// The body classes and flow fields that a scene's crowds need.
struct Bodies {
  std::vector<Body> classes;
  std::vector<Capability> capabilities;
  std::vector<std::vector<int>> goals;  // exits, refuges, one waypoint, or none for own goals
  std::vector<kernels::Field> fields;
  int closure_facts = 1;  // beyond so many, closures share their bits

  [[nodiscard]] std::uint32_t fact_of(const Closure& closure) const {
    return kernels::kFirstClosure << (closure.fact % closure_facts);
  }
  // A bit for each class that knows of it, or none if it is null.
  [[nodiscard]] std::uint64_t aware_of(const Closure* closure) const;

  [[nodiscard]] const Access& access_of(int body) const {
    return capabilities[classes[body].capability].access;
  }

  // The greatest diameter (m).
  [[nodiscard]] double widest() const {
    double width = 0;
    for (const Body& body : classes) width = std::max(width, 2.0 * body.radius);
    return width;
  }

  [[nodiscard]] bool has_classes_of(const Bodies& other) const {
    return classes == other.classes && capabilities == other.capabilities;
  }
};

inline std::int64_t headcount_of(const Scene& scene) {
  std::int64_t people = 0;
  for (const Crowd& crowd : scene.crowds) people += static_cast<std::int64_t>(headcount(crowd));
  return people;
}

// Throws InputError where a scene needs too many classes or fields.
std::pair<Bodies, Itineraries> classify_bodies(const Scene& scene);

}  // namespace footfall::engine
