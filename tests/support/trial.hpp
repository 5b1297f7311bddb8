#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/simulation/simulation.hpp"

namespace footfall::test {

// A compiled scene, to be run on the CPU with any seed.
class Trial {
 public:
  // Called at the start and after every step.
  using Watch = std::function<void(std::span<const engine::Pose>)>;

  explicit Trial(const std::string& text, const std::vector<std::string>& overrides = {});

  [[nodiscard]] std::vector<engine::Person> populate(std::uint64_t seed = 1) const;
  [[nodiscard]] engine::Outcome run(std::span<const engine::Person> people,
                                    const Watch& watch = {}) const;
  [[nodiscard]] engine::Outcome run(std::uint64_t seed = 1, const Watch& watch = {}) const {
    return run(populate(seed), watch);
  }

  // The positions of one person, step by step, and the outcome.
  struct Walk {
    engine::Polyline path;
    engine::Outcome outcome;
  };
  [[nodiscard]] Walk follow(std::span<const engine::Person> people, std::uint32_t person = 0) const;

  engine::Scene scene;
  std::shared_ptr<const engine::Model> model;
};

inline engine::Person walker(engine::Point start, int crowd = 0, float radius = 0.2F) {
  return {start, crowd, radius, 1.34F, 0, 0};
}

int count_arrived(const engine::Outcome& outcome);
int count_through(const engine::Outcome& outcome, int exit);

// Writes scene text, turning every shape about the origin and then moving it.
class Sketch {
 public:
  explicit Sketch(double degrees = 0, engine::Point shift = {})
      : degrees_(degrees), shift_(shift) {}

  [[nodiscard]] engine::Point place(engine::Point point) const;
  [[nodiscard]] std::string box(const engine::Box& box) const;  // quoted WKT

  Sketch& floor(const engine::Box& outline, const std::vector<engine::Box>& obstacles = {});
  Sketch& exit(const engine::Box& area);                            // named exit0, exit1 and so on
  Sketch& crowd(const engine::Box& area, const std::string& keys);  // named crowd0 and so on
  Sketch& add(const std::string& lines);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  double degrees_;
  engine::Point shift_;
  std::string text_ = "format = 1\n";
  int exits_ = 0;
  int crowds_ = 0;
};

}  // namespace footfall::test
