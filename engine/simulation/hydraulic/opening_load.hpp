// The people who come to one opening, and when it has passed them at its capacity.
#pragma once

#include <span>
#include <vector>

#include "engine/simulation/hydraulic/walk_tree.hpp"

namespace footfall::engine {

// Someone of the hand calculation. In a large crowd each stands for several.
struct Evacuee {
  Person person;
  double people = 1;
  double start = 0;  // s: when they set off
  int field = 0;
  std::vector<HandRoute> routes;  // that have been found, from the shortest on
  std::size_t taken = 0;
};

// All times are in seconds from the start. People come as if no other opening held them up.
class OpeningLoad {
 public:
  struct Comer {
    double time = 0;
    double people = 0;
    double travel_beyond = 0;  // s
  };

  // `interval` is one over the capacity.
  OpeningLoad(std::vector<Comer> comers, double interval);

  [[nodiscard]] double people() const { return still_to_come_.front(); }
  [[nodiscard]] double flow_time() const { return people() * interval_; }
  // Zero, as are the next three, if nobody comes.
  [[nodiscard]] double first_arrival() const { return comers_.empty() ? 0 : comers_.front().time; }
  [[nodiscard]] double clear_time() const { return comers_.empty() ? 0 : busy_until_.back(); }
  // The mean of those in its last queue.
  [[nodiscard]] double travel_beyond() const { return travel_beyond_; }
  [[nodiscard]] double total() const { return clear_time() + travel_beyond_; }

  // The end of the queue that someone who comes then is part of, with so many more people in it.
  [[nodiscard]] double queue_end(double time, double more_people) const;

 private:
  std::vector<Comer> comers_;          // by time
  std::vector<double> still_to_come_;  // people, from each of those on, and then zero
  std::vector<double> busy_until_;     // at least, given those who have come by each
  double interval_;
  double travel_beyond_ = 0;
};

// By opening, as are the `intervals`.
std::vector<OpeningLoad> load_openings(std::span<const Evacuee> evacuees,
                                       std::span<const double> intervals);

}  // namespace footfall::engine
