#pragma once

#include <cstdint>
#include <string>

#include "kernels/timed_backend.hpp"

namespace footfall::bench {

// The warm-up, the rate and the split each take this many steps: two readbacks and one rerouting.
inline constexpr int kStepsPerPass = 20;

struct Request {
  std::string backend = "cpu";
  std::int64_t people = 100'000;
  std::string routing = "shortest";
  double seconds = 1;  // the run is repeated until it has taken this long
};

// A stretch of wall time, and the stages that ran in it.
struct Split {
  double seconds = 0;
  kernels::StageTimes stages{};

  [[nodiscard]] double host_seconds() const;
};

struct Figures {
  int runs = 0;                // the times are those of the run with the median rate
  double compile_seconds = 0;  // the map and its abstract graph
  double place_seconds = 0;
  Split start;  // filling the back end's memory, and solving the first flow fields
  double person_steps_per_second = 0;
  double step_seconds = 0;  // of one step, with no stage timed
  Split pass;
  double frame_seconds = 0;  // to pack everyone for the viewer, in the back end's memory
  double readout_seconds = 0;

  // In the back end's memory.
  double people_bytes = 0;  // per person, as is the next
  double map_and_field_bytes = 0;
  double peak_host_bytes = 0;

  std::int64_t refined_tiles = 0;
  double mean_advance = 0;  // m/s
  std::string state_hash;

  [[nodiscard]] double setup_seconds() const {
    return compile_seconds + place_seconds + start.seconds;
  }
};

// Throws InputError or kernels::MemoryShortage where the crowd does not fit.
Figures measure(const Request& request);

}  // namespace footfall::bench
