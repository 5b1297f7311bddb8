// Read-only views into a run, for the viewer. Points are in the user's coordinates.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/run/session/frame.hpp"
#include "engine/simulation/outcome.hpp"

namespace footfall::engine {

class Simulation;

struct FieldSummary {
  float radius = 0;         // m, of the bodies that it is for
  std::vector<int> crowds;  // those with members who follow it
};

std::vector<FieldSummary> list_fields(const Simulation& simulation);

struct FieldPoint {
  float cost = 0;   // metres of free walking; infinite where no route is refined
  float way_x = 0;  // a unit vector, or zero
  float way_y = 0;
};

// Row by row from the lower left. Each point stands for a square, and `low` is the first's corner.
struct FieldSample {
  Point low;
  double spacing = 0;  // m
  int width = 0;
  int height = 0;
  std::vector<FieldPoint> points;
};

// Every node in the box; or every second, fourth and so on, to keep to about `most_across` a side.
FieldSample sample_field(const Simulation& simulation, int field, int floor, const Box& box,
                         int most_across);

struct LiftReport {
  int stop = 0;            // where it is or is going, among its own
  int load = 0;            // people
  bool is_called = false;  // it is on its way there, or has its doors open
};

std::vector<LiftReport> report_lifts(const Simulation& simulation);

struct OpeningSample {
  Opening opening;
  bool is_busy = false;     // it is passing all that it can
  int bound = 0;            // the people who make for it next, if it is one that they choose
  double longest_wait = 0;  // s, the longest that is forecast there
};

// Those on the surface whose middle lies in the box.
std::vector<OpeningSample> sample_openings(const Simulation& simulation, int surface,
                                           const Box& box);

struct GraphSample {
  std::vector<Box> clusters;
  std::vector<Box> refined_clusters;  // those in which the field is held
  std::vector<Point> transitions;
  std::vector<Segment> edges;   // that the field's bodies may take; none if there are too many
  std::vector<Segment> routes;  // the edge by which each transition is left for an exit
};

GraphSample sample_graph(const Simulation& simulation, int field, int floor, const Box& box);

// One option in a person's route choice. Exactly one of the first four fields says where it leads.
struct WeighedWay {
  std::optional<Opening> opening;
  std::optional<int> lift;
  std::optional<int> exit;
  std::optional<int> waypoint;
  bool is_bank = false;  // whether the opening stands for a whole bank of gates
  bool is_chosen = false;
  int number = 0;
  double time = 0;  // s to their goal this way, with queues as the person weighs them
  double wait = 0;  // s of queueing at its end
  Polyline points;
  std::vector<int> floors;  // for each point
};

struct PersonReport {
  std::uint32_t person = 0;
  int crowd = 0;
  int floor = 0;
  int field = 0;
  Status status = Status::kNotAppeared;
  Point position;
  float radius = 0;                        // m
  float speed = 0;                         // m/s
  float free_speed = 0;                    // m/s
  double start_time = 0;                   // s
  double distance = 0;                     // m walked
  std::optional<double> exit_time;         // s
  std::optional<int> exit;                 // the one they took, or to which the field leads
  std::optional<int> waypoint;             // in place of an exit
  std::optional<Point> goal;               // of their own, while they have a route to it
  Polyline abstract_route;                 // from them, by way of transitions or openings
  Polyline field_way;                      // from them to the exit
  std::vector<int> abstract_route_floors;  // for each point of the two
  std::vector<int> field_way_floors;
  std::vector<WeighedWay> ways;  // the quickest first; none if they have no choice
};

// Nothing if the run has no such person.
std::optional<PersonReport> report_person(const Simulation& simulation, std::uint32_t person);

// For each instance, the exit to which their field now leads; -1 if none, or a waypoint.
std::vector<std::int32_t> target_exits(const Simulation& simulation,
                                       std::span<const Instance> instances);

// How many have left by each exit. It reads every person.
std::vector<std::int64_t> exit_counts(const Simulation& simulation);

}  // namespace footfall::engine
