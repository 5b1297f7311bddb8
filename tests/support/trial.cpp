#include "tests/support/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/scene/reading/read_scene.hpp"

namespace footfall::test {

using engine::Box;
using engine::Outcome;
using engine::Person;
using engine::Point;

Trial::Trial(const std::string& text, const std::vector<std::string>& overrides)
    : scene(engine::parse_scene(text, "trial.toml", overrides)), model(engine::compile(scene)) {}

std::vector<Person> Trial::populate(std::uint64_t seed) const {
  return engine::populate(scene, *model, seed).people;
}

Outcome Trial::run(std::span<const Person> people, const Watch& watch) const {
  engine::Simulation simulation(model, people, kernels::make_cpu_backend());
  while (true) {
    if (watch) watch(simulation.poses());
    if (simulation.finished()) return simulation.outcome();
    simulation.step();
  }
}

Trial::Walk Trial::follow(std::span<const Person> people, std::uint32_t person) const {
  Walk walk;
  walk.outcome = run(people, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) {
      if (pose.person == person) walk.path.push_back(pose.position);
    }
  });
  return walk;
}

int count_arrived(const Outcome& outcome) {
  return static_cast<int>(
      std::ranges::count(outcome.people, engine::Status::kArrived, &engine::PersonOutcome::status));
}

int count_through(const Outcome& outcome, int exit) {
  return static_cast<int>(std::ranges::count(outcome.people, exit, &engine::PersonOutcome::exit));
}

Point Sketch::place(Point point) const {
  const double cosine = std::cos(degrees_ * std::numbers::pi / 180);
  const double sine = std::sin(degrees_ * std::numbers::pi / 180);
  return shift_ + Point{cosine * point.x - sine * point.y, sine * point.x + cosine * point.y};
}

std::string Sketch::box(const Box& box) const {
  std::vector<std::string> corners;
  for (const Point corner :
       {box.low, Point{box.high.x, box.low.y}, box.high, Point{box.low.x, box.high.y}, box.low}) {
    corners.push_back(fmt::format("{} {}", place(corner).x, place(corner).y));
  }
  return fmt::format("\"POLYGON (({}))\"", fmt::join(corners, ", "));
}

Sketch& Sketch::floor(const Box& outline, const std::vector<Box>& obstacles) {
  text_ += fmt::format("[[floor]]\nname = \"ground\"\nwalkable = {}\nobstacles = [", box(outline));
  for (const Box& obstacle : obstacles) text_ += box(obstacle) + ",";
  return add("]");
}

Sketch& Sketch::exit(const Box& area) {
  return add(fmt::format("[[exit]]\nname = \"exit{}\"\narea = {}", exits_++, box(area)));
}

Sketch& Sketch::crowd(const Box& area, const std::string& keys) {
  return add(
      fmt::format("[[crowd]]\nname = \"crowd{}\"\narea = {}\n{}", crowds_++, box(area), keys));
}

Sketch& Sketch::add(const std::string& lines) {
  text_ += lines + "\n";
  return *this;
}

}  // namespace footfall::test
