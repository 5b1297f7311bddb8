// Builds scenes for tests of placement, and checks where people stand.
#include "tests/scene/population/fixtures.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/step_checker.hpp"

namespace footfall::test {

using namespace engine;

namespace {

Crowd& add_crowd(Scene& scene) {
  Crowd& crowd = scene.crowds.emplace_back();
  crowd.name = "c" + std::to_string(scene.crowds.size());
  crowd.place = "test.toml:7: crowd." + crowd.name;
  crowd.radius.first = 0.2;
  crowd.speed = {Distribution::Kind::kNormal, 1.34, 0.26, 0.5, 2.2};
  return crowd;
}

testing::AssertionResult stands_on_its_ground(const Scene& scene, const Crowd& crowd,
                                              std::span<const Person> members) {
  Shape allowed(scene.floors[crowd.floor].walkable);
  for (const Terrain& terrain : scene.terrains) {
    if (((crowd.forbidden_terrains >> terrain.kind) & 1U) != 0) {
      allowed = allowed.minus(Shape(terrain.area));
    }
  }
  const StepChecker checker(allowed);
  const Shape area(std::get<Scatter>(crowd.start).area);
  for (const Person& person : members) {
    if (!area.covers(person.start) || !allowed.covers(person.start) ||
        checker.distance_to_wall(person.start) < person.radius) {
      return testing::AssertionFailure() << "member " << &person - members.data() << " of "
                                         << crowd.name << " is off their ground";
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult nobody_overlaps(const Scene& scene, std::span<const Person> everyone) {
  std::vector<Person> people(everyone.begin(), everyone.end());
  std::erase_if(people, [](const Person& person) { return person.appear_time > 0; });
  std::ranges::sort(people, {}, [](const Person& person) { return person.start.x; });
  for (auto a = people.begin(); a != people.end(); ++a) {
    for (auto b = a + 1; b != people.end() && b->start.x - a->start.x < 2 * kLargestRadius; ++b) {
      const double overlap = double{a->radius} + b->radius - length(a->start - b->start);
      const Crowd& first = scene.crowds[a->crowd];
      const Crowd& second = scene.crowds[b->crowd];
      if (overlap > 0 && first.floor == second.floor &&
          (std::holds_alternative<Scatter>(first.start) ||
           std::holds_alternative<Scatter>(second.start))) {
        return testing::AssertionFailure() << "two people overlap by " << overlap << " m";
      }
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace

Area box_area(double west, double south, double east, double north) {
  return {Polygon{Ring{{west, south}, {east, south}, {east, north}, {west, north}}}};
}

Area turned_and_moved(Area area, double angle) {
  const Point along{std::cos(angle), std::sin(angle)};
  for (Polygon& polygon : area) {
    for (Ring& ring : polygon) {
      for (Point& point : ring) {
        point = Point{395000, 5268000} + along * point.x + Point{-along.y, along.x} * point.y;
      }
    }
  }
  return area;
}

Scene scene_on(const Area& floor) {
  Scene scene;
  scene.floors.push_back({"ground", "test.toml:3: floor.ground", 0, floor});
  return scene;
}

Crowd& add_scattered(Scene& scene, const Area& area, std::int64_t count) {
  Crowd& crowd = add_crowd(scene);
  crowd.start = Scatter{area, count};
  return crowd;
}

Crowd& add_given(Scene& scene, std::vector<GivenPosition> rows) {
  Crowd& crowd = add_crowd(scene);
  crowd.start = GivenPositions{"starts.csv", std::move(rows)};
  return crowd;
}

testing::AssertionResult is_well_placed(const Scene& scene, std::span<const Person> people) {
  for (int index = 0; index < std::ssize(scene.crowds); ++index) {
    const Crowd& crowd = scene.crowds[index];
    const auto* scatter = std::get_if<Scatter>(&crowd.start);
    if (scatter == nullptr) continue;
    const std::span members(std::ranges::lower_bound(people, index, {}, &Person::crowd),
                            std::ranges::upper_bound(people, index, {}, &Person::crowd));
    if (std::ssize(members) != scatter->count) {
      return testing::AssertionFailure() << crowd.name << " has " << members.size() << " people";
    }
    auto result = stands_on_its_ground(scene, crowd, members);
    if (!result) return result;
  }
  return nobody_overlaps(scene, people);
}

double departure_from_uniform(std::vector<double> sample) {
  std::ranges::sort(sample);
  const auto size = static_cast<double>(sample.size());
  double largest = 0;
  for (int i = 0; i < std::ssize(sample); ++i) {
    largest = std::max({largest, sample[i] - i / size, (i + 1) / size - sample[i]});
  }
  return largest * std::sqrt(size);
}

}  // namespace footfall::test
