// Splits the floor into connected parts, and follows the stairs from them to the exits.
#include "importer/parts.hpp"

#include "importer/large_overlays.hpp"

namespace footfall::importer {
namespace {

constexpr double kSmallestPart = 2;  // m2; a smaller nook counts with the ground that it adjoins

void add_part(std::size_t storey, const Area& ground, const Area& core, bool is_listed,
              std::vector<Part>& parts) {
  parts.push_back({storey, TiledArea(ground), TiledArea(core), square_metres(ground),
                   interior_point(core), is_listed});
}

// One polygon is several parts where it narrows to less than a body.
void split_for_bodies(const Area& ground, std::size_t storey, std::vector<Part>& parts) {
  const Area cores = largest_first(swell(ground, -kBodyRadius + 1e-4));
  if (cores.empty()) return;
  std::vector<Area> others;
  for (const Polygon& core : std::span(cores).subspan(1)) {
    Area own = swell(Area{core}, kBodyRadius - 1e-3);
    const bool is_listed = square_metres(own) >= kSmallestPart;
    add_part(storey, own, {core}, is_listed, parts);
    if (is_listed) others.push_back(std::move(own));
  }
  // The largest part is what is left, less the slivers in the corners of the others.
  Area rest = cut_out(ground, combine(others));
  const Point inside = interior_point(Area{cores.front()});
  std::erase_if(rest, [&](const Polygon& polygon) { return !contains(Area{polygon}, inside); });
  add_part(storey, rest, {cores.front()}, true, parts);
}

std::vector<Part> split_storeys(const Plan& plan) {
  std::vector<Part> parts;
  const std::vector<Area> grounds = plan.level_grounds();
  for (std::size_t storey = 0; storey < grounds.size(); ++storey) {
    for (const Polygon& polygon : grounds[storey]) {
      // A body on a landing may overhang the flights, so even a sliver joins them.
      if (plan.storeys[storey].is_landing) {
        add_part(storey, {polygon}, {polygon}, false, parts);
      } else {
        split_for_bodies({polygon}, storey, parts);
      }
    }
  }
  std::ranges::stable_sort(parts, {},
                           [](const Part& part) { return std::pair(!part.is_listed, -part.size); });
  return parts;
}

}  // namespace

Parts::Parts(const Plan& plan)
    : parts_(split_storeys(plan)),
      listed_(static_cast<std::size_t>(std::ranges::count(parts_, true, &Part::is_listed))),
      approaches_(parts_.size()) {
  if (listed_ == 0) {
    reject("it shows no floor with room for a person. Check --scale, and which layers are used.");
  }
  std::vector<std::vector<std::size_t>> numbers(plan.storeys.size());
  for (std::size_t i = 0; i < parts_.size(); ++i) numbers[parts_[i].storey].push_back(i);
  for (const std::vector<std::size_t>& own : numbers) {
    std::vector<Box> boxes;
    boxes.reserve(own.size());
    for (const std::size_t number : own) boxes.push_back(bounds(parts_[number].ground.whole()));
    storeys_.push_back({own, BoxIndex(boxes)});
  }
  for (const Stair& stair : plan.stairs) link(stair, WayOut::kAsWritten);
  for (const Staircase& stair : plan.staircases) {
    for (std::size_t i = 1; i < stair.storeys.size(); ++i) {
      link({{}, {stair.storeys[i - 1], stair.foot}, {stair.storeys[i], stair.head}},
           WayOut::kOnceConfirmed);
    }
  }
  for (const Zone& zone : plan.zones) {
    if (zone.use == Use::kExit) add_exit(zone, WayOut::kAsWritten);
  }
}

std::vector<std::size_t> Parts::near(std::size_t storey, const Box& box) const {
  std::vector<std::size_t> found = storeys_[storey].boxes.meeting(box);
  for (std::size_t& number : found) number = storeys_[storey].numbers[number];
  return found;
}

std::vector<std::size_t> Parts::at(std::size_t storey, const Area& area) const {
  std::vector<std::size_t> found = near(storey, bounds(area));
  std::erase_if(found, [&](std::size_t number) {
    const Part& part = parts_[number];
    const Area shared = part.ground.within(area);
    // Not only in a nook that is too tight to enter.
    return square_metres(shared) <= (part.is_listed ? 1e-3 : 0) ||
           part.core.within(grow(shared, kBodyRadius)).empty();
  });
  return found;
}

std::vector<std::size_t> Parts::at(const Zone& zone) const {
  if (zone.positions.empty()) return at(zone.storey, zone.area);
  const Point first = zone.positions.front();
  std::vector<std::size_t> found = near(zone.storey, {first, first});
  std::erase_if(found, [&](std::size_t number) { return !parts_[number].ground.holds(first); });
  return found;
}

void Parts::link(const Stair& stair, WayOut way_out) {
  const auto before = [&](const Stair::End& end) {
    return at(end.storey, strip(end.edge, 0, 0.05));
  };
  const std::vector<std::size_t> heads = before(stair.upper);
  for (const std::size_t foot : before(stair.lower)) {
    for (const std::size_t head : heads) {
      if (stair.direction != "up") approaches_[foot].push_back({head, way_out});
      if (stair.direction != "down") approaches_[head].push_back({foot, way_out});
    }
  }
}

void Parts::add_exit(const Zone& exit, WayOut way_out) {
  std::vector<Approach> pending;
  for (const std::size_t number : at(exit)) pending.push_back({number, way_out});
  while (!pending.empty()) {
    const Approach here = pending.back();
    pending.pop_back();
    if (parts_[here.from].way_out >= here.way_out) continue;
    parts_[here.from].way_out = here.way_out;
    for (const Approach& approach : approaches_[here.from]) {
      pending.push_back({approach.from, std::min(approach.way_out, here.way_out)});
    }
  }
}

}  // namespace footfall::importer
