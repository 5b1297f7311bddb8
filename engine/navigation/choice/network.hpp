// The network of openings that may hold a queue, and of the ways between them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/navigation/choice/coarse_graph.hpp"
#include "kernels/ways.hpp"

namespace footfall::engine {

struct Navigation;
struct Premises;

// The flow field of the ways that one body class takes to one opening or destination.
struct WayField {
  std::unordered_map<std::int32_t, IndexRange> seeds;  // by tile, into Network::seeds
  std::vector<std::int32_t> tiles;                     // that it covers
  NodeRef beyond{kNone, 0};                            // where it comes out, if anywhere
  NodeRef before{kNone, 0};  // the seed that is linked to that, at an opening
  bool is_barred = false;    // a door has since cut that link
  Pass pass;
  Pass bank;  // the whole bank, if `pass` is one of its gates
  int destination = kNone;
};

// Which ways follow which. A way is one leg of a trip, up to the next opening or destination.
struct WayGraph {
  struct Successor {
    std::int32_t way;
    float walk;  // m, with any ride before it
  };

  std::vector<kernels::Way> ways;  // with their `rest`
  std::vector<Successor> successors;
  std::vector<std::int32_t> first_successor;  // by way, and one more
  std::vector<std::int32_t> order;            // of the ways that lead to a goal, nearest first
};

// The openings that may hold a queue in a scene, and the ways between them. None of it depends on
// the seed. It is empty where nobody has anything to choose.
struct Network {
  std::vector<kernels::Way> ways;          // their `rest` is the graph's to fill in
  std::vector<std::int32_t> first_option;  // [field][tile], into `options`
  std::vector<std::int32_t> options;
  int servers = 0;
  std::size_t tiles = 0;

  std::vector<kernels::Field> fields;
  std::vector<WayField> way_fields;
  std::vector<kernels::Seed> seeds;
  // The fields as they are without smoke or directional costs.
  std::vector<std::int32_t> slots;
  std::span<const kernels::Flow> flows;
  std::shared_ptr<const void> flow_memory;
  WayGraph graph;

  std::shared_ptr<const Premises> premises;  // what it was made for; null with no leaves to switch
  // Doors have been switched since `flows` and `graph` were made, so a run needs its own.
  bool has_stale_flows = false;
  // The last of those switches concerned so few people that everyone's choices need not settle
  // anew.
  bool keeps_choices = false;

  [[nodiscard]] const WayField& field_of(int way) const { return way_fields[ways[way].field]; }
  [[nodiscard]] std::span<const std::int32_t> options_in(int owner, int tile) const {
    const std::int32_t* range = &first_option[owner * tiles + tile];
    return std::span(options).subspan(range[0], range[1] - range[0]);
  }
};

// Also marks the plan's openings and links that are in it, and the fields that have a choice.
void add_network(const Scene& scene, const Itineraries& itineraries, Navigation& navigation);

// Gives a navigation from `switch_doors` the earlier one's network, with its ways fitted to the
// doors. If the doors change the routes of more than a few people, it makes a new one.
void carry_network(const Scene& scene, const Itineraries& itineraries, const Navigation& earlier,
                   Navigation& navigation);

// A network that was made for so many people serves this many more, whom it did not foresee.
std::int64_t most_unforeseen(std::int64_t people);

// Gives a tile of a field on the host, or null.
using FlowSource = std::function<const kernels::Flow*(int field, int tile)>;

// The flows of the ways, without smoke or directional costs.
FlowSource clear_flows(const Navigation& navigation);

WayGraph measure_ways(const Navigation& navigation, const FlowSource& flows);

}  // namespace footfall::engine
