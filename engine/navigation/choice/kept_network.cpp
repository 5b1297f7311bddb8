// Carries a network past the switching of doors, as long as that changes few people's routes.
#include <algorithm>
#include <set>

#include "engine/navigation/choice/network_steps.hpp"
#include "engine/navigation/navigation.hpp"
#include "engine/navigation/plan/build_steps.hpp"

namespace footfall::engine {
namespace {

// So few people form no queue, wherever they go.
constexpr std::int64_t kFewPeopleAstray = 10;
constexpr std::int64_t kPeoplePerUnforeseen = 20;

// Whether some people can get to their goal from both sides of a leaf.
bool has_ways_on_both_sides(const Navigation& navigation, const Leaf& leaf) {
  const kernels::Ground ground = navigation.plan.host_ground();
  for (int field = 0; field < std::ssize(navigation.routes); ++field) {
    const int body = navigation.bodies.fields[field].body;
    const auto has_way = [&](bool on_left) {
      return std::ranges::any_of(
          nodes_beside(navigation.plan, leaf.surface, leaf.line, body, on_left), [&](NodeRef at) {
            return navigation.routes[field].can_leave[region_among_all(ground, body, at)];
          });
    };
    if (has_way(true) && has_way(false)) return true;
  }
  return false;
}

// The assignment knows nothing of a door that was shut. If that opens a second way, anyone may take
// it, and so too if several such open at once.
bool opens_unknown_way(const Premises& premises, const Navigation& earlier, const Plan& plan) {
  int opened = 0;
  for (const auto& [door, parted_ways] : premises.shut_doors) {
    if (plan.is_shut[door] || !earlier.plan.is_shut[door]) continue;
    if (++opened > 1 || parted_ways ||
        has_ways_on_both_sides(earlier, plan.fabric->leaves.at(door))) {
      return true;
    }
  }
  return false;
}

// Those who are cut off only leave the queues, as those do who set off late. Those who must go
// round, or who have gained a way out, join queues that the network does not foresee.
bool leads_many_astray(const Premises& premises, const Navigation& navigation) {
  const Plan& plan = navigation.plan;
  const kernels::Ground ground = plan.host_ground();
  const auto has_way = [&](const AssignedTrip& trip) {
    const int region = footing_at(ground, ground.surfaces[trip.surface],
                                  navigation.bodies.fields[trip.field].body, trip.start)
                           .region;
    return region == kNone || navigation.routes[trip.field].can_leave[region];
  };
  float astray = 0;
  std::map<int, float> turned_away;  // by opening
  for (const AssignedTrip& trip : premises.trips) {
    const auto shut =
        std::ranges::find_if(trip.openings, [&](int it) { return !plan.openings[it].is_there; });
    if (shut == trip.openings.end() || !has_way(trip)) continue;
    astray += trip.people;
    if ((turned_away[*shut] += trip.people) > kFewPeopleAstray) return true;
  }
  for (const AssignedTrip& trip : premises.cut_off) astray += has_way(trip) ? trip.people : 0;
  return astray > static_cast<float>(most_unforeseen(premises.people));
}

// The people whose routes lead through the doors that have just been switched, either way.
float people_concerned(const Premises& premises, const Plan& earlier, const Plan& plan) {
  const auto is_switched = [&](int opening) {
    return plan.openings[opening].is_there != earlier.openings[opening].is_there;
  };
  float people = 0;
  for (const AssignedTrip& trip : premises.trips) {
    if (std::ranges::any_of(trip.openings, is_switched)) people += trip.people;
  }
  return people;
}

// Gives the ways that end in a tile the seeds from which their opening can still be crossed.
void reseed_ways(Network& network, int body, int tile, std::span<const FootLink> crossings) {
  const Premises& premises = *network.premises;
  for (std::size_t field = 0; field < network.fields.size(); ++field) {
    WayField& way = network.way_fields[field];
    const auto live = way.seeds.find(tile);
    if (network.fields[field].body != body || way.destination != kNone ||
        way.pass.opening == kNone || live == way.seeds.end()) {
      continue;
    }
    const auto is_crossed = [&](auto is_by) {
      return std::ranges::any_of(crossings, [&](const FootLink& link) {
        const auto is_own = [&](int pass) { return opening_of(pass) == way.pass.opening; };
        return is_by(link) && (way.pass.gates > 0 || std::ranges::any_of(link.passes, is_own));
      });
    };
    IndexRange& range = live->second;
    range.end = range.first;
    for (const kernels::Seed& seed : premises.way_fields[field].seeds.at(tile).of(premises.seeds)) {
      if (is_crossed([&](const FootLink& it) { return it.node == seed.node; })) {
        network.seeds[range.end++] = seed;
      }
    }
    if (way.before.tile != tile) continue;
    way.is_barred = !is_crossed(
        [&](const FootLink& it) { return it.node == way.before.node && it.to == way.beyond; });
  }
}

// Links are made afresh, so those that are as they were get their marks back. Returns the tiles of
// the others.
std::set<int> restore_link_marks(Plan& plan, const Plan& earlier, int body) {
  std::set<int> changed;
  for (const auto& [key, range] : plan.link_ranges) {
    if (key.first != body) continue;
    if (has_same_links(plan, earlier, body, key.second)) {
      std::ranges::copy(earlier.links_in(body, key.second).of(earlier.links),
                        plan.links.begin() + range.first);
    } else {
      changed.insert(key.second);
    }
  }
  return changed;
}

void refit_ways(const Plan& earlier, Navigation& navigation) {
  Plan& plan = navigation.plan;
  Network& network = navigation.network;
  const auto classes = static_cast<int>(navigation.bodies.classes.size());
  const auto is_member = [&](int pass) {
    return pass != kNone && network.premises->is_in_network[opening_of(pass)];
  };
  mark_rides(plan);
  std::vector<FootLink> crossings;
  for (int body = 0; body < classes; ++body) {
    std::set<int> tiles = restore_link_marks(plan, earlier, body);
    tiles.insert(plan.switched_tiles.begin(), plan.switched_tiles.end());
    for (const int tile : tiles) {
      list_foot_links(plan, body, tile, crossings);
      std::erase_if(crossings,
                    [&](const FootLink& it) { return std::ranges::none_of(it.passes, is_member); });
      shut_links(plan, body, classes + body, tile, crossings);
      reseed_ways(network, body, tile, crossings);
    }
  }
  network.has_stale_flows = true;
  network.keeps_choices = people_concerned(*network.premises, earlier, plan) <=
                          static_cast<float>(most_unforeseen(network.premises->people));
}

void remove_network_marks(Navigation& navigation) {
  Plan& plan = navigation.plan;
  plan.body_tiles.resize(navigation.bodies.classes.size() * plan.grid.tiles.size());
  plan.nodes.resize(plan.fabric->node_count);
  for (kernels::OpeningEdge& edge : plan.opening_edges) edge.is_in_network = false;
  for (kernels::Link& link : plan.links) link.is_in_network = false;
  for (kernels::Field& field : navigation.bodies.fields) field.has_choice = false;
}

}  // namespace

std::int64_t most_unforeseen(std::int64_t people) {
  return std::max(kFewPeopleAstray, people / kPeoplePerUnforeseen);
}

std::shared_ptr<Premises> note_premises(const Scene& scene, const Navigation& navigation,
                                        std::span<const Demand> demands,
                                        const Assignment& assignment) {
  const Plan& plan = navigation.plan;
  if (!plan.fabric) return nullptr;
  auto premises = std::make_shared<Premises>();
  premises->people = headcount_of(scene);
  premises->is_in_network = assignment.is_in_network;
  for (const auto& [door, leaf] : plan.fabric->leaves) {
    if (plan.is_shut[door]) premises->shut_doors[door] = has_ways_on_both_sides(navigation, leaf);
  }
  for (const auto& [key, people] : assignment.door_trips) {
    const auto& [field, zone, openings] = key;
    const CoarseGraph& graph = *demands[field].graph;
    premises->trips.push_back(
        {field, graph.surface_of(zone), graph.middle_of(zone), people, openings});
  }
  for (int field = 0; field < std::ssize(demands); ++field) {
    for (const auto& [at, people] : demands[field].cut_off) {
      premises->cut_off.push_back({field, plan.surface_of(at), plan.point_of(at), people, {}});
    }
  }
  return premises;
}

void carry_network(const Scene& scene, const Itineraries& itineraries, const Navigation& earlier,
                   Navigation& navigation) {
  const Premises* premises = earlier.network.premises.get();
  if (premises == nullptr || navigation.plan.banks != earlier.plan.banks ||
      opens_unknown_way(*premises, earlier, navigation.plan) ||
      leads_many_astray(*premises, navigation)) {
    remove_network_marks(navigation);
    return add_network(scene, itineraries, navigation);
  }
  navigation.network = earlier.network;
  if (!navigation.network.ways.empty()) refit_ways(earlier.plan, navigation);
}

}  // namespace footfall::engine
