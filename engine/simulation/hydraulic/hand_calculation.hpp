// The SFPE hydraulic calculation of a scene, as an engineer would make it to check a run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/navigation/openings/opening.hpp"
#include "engine/scene/person.hpp"

namespace footfall::engine {

struct Model;

// What one opening alone makes of the time. Its four times add up to `total`.
struct HandOpening {
  Opening opening;             // with its clear width and its capacity
  double effective_width = 0;  // m: the clear width less the boundary layers
  std::int64_t people = 0;     // who pass it
  double first_arrival = 0;    // s from the start: alarm, pre-movement and walk of the first there
  double flow_time = 0;        // s: people over capacity
  double idle_time = 0;        // s for which it then waits for those who start late or far away
  double travel_beyond = 0;    // s from it to safety
  double total = 0;            // s
};

// Whoever would be out last if nobody queued. Its two times add up to `total`.
struct HandWalk {
  int crowd = 0;
  double start = 0;        // s: alarm and pre-movement
  double distance = 0;     // m
  double travel_time = 0;  // s
  double total = 0;        // s
};

struct HandCalculation {
  // Why the method does not apply, to follow "No hand calculation, as ". If it is not empty, the
  // rest is.
  std::string why_not;

  double total = 0;  // s: the greatest total of any opening or of the longest walk
  // The greatest total first: every exit that is used and has a limit, and the few other openings
  // that come nearest to governing.
  std::vector<HandOpening> openings;
  HandWalk longest_walk;
  // Into `openings`. None where queues add nothing, so that `longest_walk` gives the total.
  std::optional<std::size_t> governing;
  // Whole sentences for a report: how people were shared among routes, and what was left out.
  std::vector<std::string> notes;
};

// Takes what a run starts from: the scene with its events, the model compiled from it, and the
// people drawn for any one seed. It applies the events at time 0 itself. Later events and smoke
// are left out, each with a note. No step is simulated.
HandCalculation calculate_by_hand(const Scene& scene, const std::shared_ptr<const Model>& model,
                                  std::span<const Person> people);

}  // namespace footfall::engine
