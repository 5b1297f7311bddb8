#include "bench/open_square.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <string>

#include "engine/scene/population/random.hpp"
#include "engine/scene/reading/read_scene.hpp"

namespace footfall::bench {
namespace {

constexpr double kDensity = 2;
constexpr double kMargin = 20;
constexpr double kExitDepth = 1;
constexpr float kRadius = 0.2F;
constexpr float kSpeed = 1.34F;
constexpr int kWestbound = 0;
constexpr int kEastbound = 1;

constexpr const char* kSceneText = R"(format = 1
name = "Open square"
simulation = {{ routing = "{routing}" }}
floor = [{{ name = "ground", walkable = "{floor}" }}]
exit = [{{ name = "west", area = "{west}" }}, {{ name = "east", area = "{east}" }}]
crowd = [
  {{ name = "westbound", count = {half}, radius = {radius}, speed = {speed}, exits = ["west"] }},
  {{ name = "eastbound", count = {rest}, radius = {radius}, speed = {speed}, exits = ["east"] }},
]
)";

double spacing() { return 1 / std::sqrt(kDensity); }

std::int64_t columns_for(std::int64_t people) {
  return static_cast<std::int64_t>(std::ceil(std::sqrt(static_cast<double>(people))));
}

std::string strip(double west, double east, double north) {
  return fmt::format("POLYGON (({0} 0, {1} 0, {1} {2}, {0} {2}, {0} 0))", west, east, north);
}

}  // namespace

engine::Scene open_square(std::int64_t people, std::string_view routing) {
  const double side = static_cast<double>(columns_for(people)) * spacing() + 2 * kMargin;
  const std::string text =
      fmt::format(kSceneText, fmt::arg("routing", routing), fmt::arg("floor", strip(0, side, side)),
                  fmt::arg("west", strip(0, kExitDepth, side)),
                  fmt::arg("east", strip(side - kExitDepth, side, side)),
                  fmt::arg("half", people / 2), fmt::arg("rest", people - people / 2),
                  fmt::arg("radius", kRadius), fmt::arg("speed", kSpeed));
  return engine::parse_scene(text, "open square");
}

std::vector<engine::Person> place_on_lattice(std::int64_t people) {
  const std::int64_t columns = columns_for(people);
  const double jitter = spacing() / 2 - kRadius;  // the most at which no bodies overlap
  std::vector<engine::Person> placed(people);
  tbb::parallel_for(std::int64_t{0}, people, [&](std::int64_t id) {
    engine::Random random(1, 0, id, engine::Purpose::kSite);
    const auto coordinate = [&](std::int64_t line) {
      return kMargin + (static_cast<double>(line) + 0.5) * spacing() +
             jitter * (2 * random.uniform() - 1);
    };
    placed[id] = {.start = {coordinate(id % columns), coordinate(id / columns)},
                  .crowd = random.uniform() < 0.5 ? kWestbound : kEastbound,
                  .radius = kRadius,
                  .speed = kSpeed};
  });
  return placed;
}

double mean_advance(const std::vector<engine::Person>& people, const engine::Outcome& outcome) {
  double sum = 0;
  for (std::size_t id = 0; id < people.size(); ++id) {
    const double eastwards = outcome.people[id].position.x - people[id].start.x;
    sum += people[id].crowd == kEastbound ? eastwards : -eastwards;
  }
  return sum / static_cast<double>(people.size());
}

}  // namespace footfall::bench
