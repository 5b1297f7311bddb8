// The steps of add_network in order: demand, assignment, choice sets and the ends of ways.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "engine/navigation/choice/network.hpp"
#include "kernels/fields.hpp"

namespace footfall::engine {

// One door of an exit, or a destination that has none.
struct Ending {
  int destination = 0;
  int pass = kNone;                        // through the door
  std::vector<std::pair<int, int>> seeds;  // a tile, and an index into Navigation::seeds
  std::map<int, float> zones;              // with the cost from each, m
};

// The trips on one field that a scene's crowds will make, whatever the seed.
struct Demand {
  const CoarseGraph* graph = nullptr;
  bool heeds_crowding = false;
  std::map<int, float> origins;  // people, by zone
  std::vector<Ending> endings;
  std::map<NodeRef, float> cut_off;  // people who have no way, by a node of their region
};

// By field. `graphs` is by body class.
std::vector<Demand> list_demands(const Scene& scene, const Itineraries& itineraries,
                                 const Navigation& navigation,
                                 const std::vector<CoarseGraph>& graphs);

// The result of a static traffic assignment, as road planners make one. It only says which of a
// plan's many openings can hold a queue, and so which ways are worth a field.
struct Assignment {
  struct Routes {
    std::vector<float> free_costs;    // by zone, m; kFar beyond those that matter
    std::vector<float> loaded_costs;  // the same with the queues
    std::vector<bool> is_taken;       // by pass, in any iteration
  };

  std::vector<bool> is_in_network;  // by server
  std::vector<float> queues;        // by server: the time that it needs for its people, s
  std::vector<Routes> routes;       // by field
  // The people whose routes pass openings that a leaf can take away, by field, a zone that they
  // start from, and those openings.
  std::map<std::tuple<int, int, std::vector<int>>, float> door_trips;

  // In metres of walking.
  [[nodiscard]] float penalty(const CoarseGraph& graph, int pass) const;

  // The slowest of the passes that is in the network, or kNone.
  [[nodiscard]] int governing(const CoarseGraph& graph, const PassList& passes) const;
};

// It has no routes where nothing would hold a queue, unless it `needs_no_queue`. With `covers_all`,
// costs are found for every zone.
Assignment assign_traffic(const Plan& plan, std::span<const Demand> demands, bool covers_all,
                          bool needs_no_queue);

// A way that some people of one field may take, and the tiles from which they may.
struct Candidate {
  int pass = kNone;          // the pass at its end
  int ending = kNone;        // into Demand::endings, for the last way of a trip
  std::map<int, int> tiles;  // with its best rank among the ways from any zone of each
  bool has_rival = false;    // another way is better from some zone
};

// From each zone, the `most` best ways with nobody about, and as many with the assigned queues.
// Unless `keeps_all`, those that are far worse than the best even then are left out.
std::vector<Candidate> list_candidates(const Demand& demand, const Assignment& assignment,
                                       int field, int most, bool keeps_all);

// Where the field of a way starts, and where its people come out.
struct WayEnd {
  std::map<NodeRef, kernels::Flow> seeds;
  NodeRef before{kNone, 0};
  NodeRef beyond{kNone, 0};
  float off_middle = kernels::kFar;  // m, of that node from the middle of the opening
};

// Adds a row to Plan::body_tiles in which the network's openings are shut to the body class, and
// marks the links that pass them. Returns the ends by pass.
std::map<int, WayEnd> shut_network_openings(Plan& plan, const CoarseGraph& graph,
                                            const Assignment& assignment, int body, float radius);

// Marks the links of lifts as in the network.
void mark_rides(Plan& plan);

// Gives a tile in such a row the nodes of the body class less the `crossings`, or marks those that
// are through a passage.
void shut_links(Plan& plan, int body, int row, int tile, std::span<const FootLink> crossings);

// Some of the people whom the assignment knew of.
struct AssignedTrip {
  int field = 0;
  int surface = 0;
  kernels::Vec2 start{};
  float people = 0;
  std::vector<int> openings;  // on their route, of those that a leaf can take away
};

// What a network was made for, which tells whether it still serves once doors have been switched.
struct Premises {
  std::int64_t people = 0;
  std::vector<AssignedTrip> trips;
  std::vector<AssignedTrip> cut_off;
  std::map<int, bool> shut_doors;   // with whether there were ways on both sides
  std::vector<bool> is_in_network;  // by server
  // As the network first had them.
  std::vector<WayField> way_fields;
  std::vector<kernels::Seed> seeds;
};

// With no ways yet. Null for a plan with no leaves.
std::shared_ptr<Premises> note_premises(const Scene& scene, const Navigation& navigation,
                                        std::span<const Demand> demands,
                                        const Assignment& assignment);

}  // namespace footfall::engine
