#include "engine/planners/mesh/portal_levels.hpp"

#include <tbb/parallel_for.h>

#include "engine/planners/mesh/best_first.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/partition.hpp"

namespace footfall::engine::mesh {
namespace {

constexpr int kTrianglesPerPart = 48;
constexpr int kPartsPerPart = 6;
constexpr float kNoWay = std::numeric_limits<float>::infinity();

// Cuts each part into pieces of about that size, and numbers those.
std::vector<std::int32_t> cut_parts(const Mesh& mesh, std::span<const std::int32_t> part_of,
                                    int size) {
  std::vector<Lists::Entry> entries(part_of.size());
  for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    entries[triangle] = {part_of[triangle], triangle};
  }
  const int parts = part_of.empty() ? 0 : std::ranges::max(part_of) + 1;
  const Lists members(parts, entries);
  std::vector<std::int32_t> ranks(part_of.size());
  std::vector<std::int32_t> piece_of(part_of.size());
  int pieces = 0;
  for (int part = 0; part < parts; ++part) {
    const auto own = members[part];
    const auto count = static_cast<int>(own.size());
    for (int rank = 0; rank < count; ++rank) ranks[own[rank]] = rank;
    entries.clear();
    for (const int triangle : own) {
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const int twin = mesh.twin(edge);
        if (twin == kNone || part_of[triangle_of(twin)] != part) continue;
        entries.emplace_back(ranks[triangle], ranks[triangle_of(twin)]);
      }
    }
    const int wanted = std::max(1, (count + size / 2) / size);
    const std::vector<std::int32_t> found = partition(Lists(count, entries), wanted);
    for (int rank = 0; rank < count; ++rank) piece_of[own[rank]] = pieces + found[rank];
    pieces += wanted;
  }
  return piece_of;
}

}  // namespace

Nesting::Nesting(const Mesh& mesh) {
  int size = kTrianglesPerPart;
  while (size * kPartsPerPart * 4 < mesh.triangle_count()) size *= kPartsPerPart;
  std::vector<std::int32_t> part_of(mesh.triangle_count());
  for (; size >= kTrianglesPerPart; size /= kPartsPerPart) {
    part_of = cut_parts(mesh, part_of, size);
    parts.insert(parts.begin(), part_of);
  }
}

PortalLevels::PortalLevels(const Mesh& mesh, const Nesting& nesting, double radius)
    : mesh_(mesh), radius_(radius), levels_(nesting.parts.size()) {
  std::vector<std::int32_t> portal_at(mesh.edge_count(), kNone);
  for (int level = 0; level < count(); ++level) {
    list_portals(level, nesting.parts[level], portal_at);
    count_places(level, nesting);
    PortalLevel& own = levels_[level];
    std::size_t ways = 0;
    std::size_t crossings = 0;
    for (PortalLevel::Part& part : own.parts) {
      const auto portals = static_cast<std::size_t>(part.portal_count);
      part.first_way = std::exchange(ways, ways + portals * part.place_count);
      part.first_crossing = std::exchange(crossings, crossings + portals * portals);
    }
    own.costs.assign(ways, kNoWay);
    own.onwards.assign(ways, kNone);
    own.crossings.assign(crossings, kNoWay);
    tbb::parallel_for(std::size_t{0}, own.parts.size(), [&](std::size_t part) {
      level == 0 ? fill_from_triangles(own.parts[part], nesting.parts[0])
                 : fill_from_portals(level, own.parts[part]);
    });
  }
}

// `portal_at` holds the finer level's numbers, and gets this one's.
void PortalLevels::list_portals(int level, std::span<const std::int32_t> part_of,
                                std::vector<std::int32_t>& portal_at) {
  PortalLevel& own = levels_[level];
  own.parts.resize(part_of.empty() ? 0 : std::ranges::max(part_of) + 1);
  for (int edge = 0; edge < mesh_.edge_count(); ++edge) {
    const int twin = mesh_.beyond(edge, radius_);
    const int part = part_of[triangle_of(edge)];
    if (twin == kNone || part_of[triangle_of(twin)] == part) continue;
    own.portals.push_back({edge, part, kNone, portal_at[edge], kNone, mesh_.middle(edge)});
  }
  std::ranges::sort(own.portals, {}, [](const Portal& it) { return std::pair(it.part, it.edge); });
  for (int number = 0; number < std::ssize(own.portals); ++number) {
    const Portal& portal = own.portals[number];
    if (own.parts[portal.part].portal_count++ == 0) own.parts[portal.part].first_portal = number;
    if (level > 0) levels_[level - 1].portals[portal.lower].upper = number;
    portal_at[portal.edge] = number;
  }
  for (Portal& portal : own.portals) portal.twin = portal_at[mesh_.twin(portal.edge)];
}

void PortalLevels::count_places(int level, const Nesting& nesting) {
  const std::vector<std::int32_t>& part_of = nesting.parts[level];
  std::vector<PortalLevel::Part>& parts = levels_[level].parts;
  if (level == 0) {
    places_.reserve(part_of.size());
    for (const int part : part_of) places_.push_back(parts[part].place_count++);
    return;
  }
  const std::vector<Portal>& lower = levels_[level - 1].portals;
  for (int place = 0; place < std::ssize(lower); ++place) {
    PortalLevel::Part& part = parts[part_of[triangle_of(lower[place].edge)]];
    if (part.place_count++ == 0) part.first_place = place;
  }
}

void PortalLevels::fill_from_triangles(const PortalLevel::Part& part,
                                       std::span<const std::int32_t> part_of) {
  PortalLevel& own = levels_[0];
  thread_local BestFirst search;
  Channel channel;
  for (std::size_t column = 0; column < static_cast<std::size_t>(part.portal_count); ++column) {
    const int number = part.first_portal + static_cast<int>(column);
    const Portal& target = own.portals[number];
    search.start(part.place_count);
    search.offer(places_[triangle_of(target.edge)], 0, target.edge);
    for (int place = search.take(); place != kNone; place = search.take()) {
      const int exit = search.from(place);
      const Point middle = mesh_.middle(exit);
      own.onwards[part.first_way + column * part.place_count + place] = exit;
      own.costs[part.first_way + static_cast<std::size_t>(place) * part.portal_count + column] =
          static_cast<float>(search.cost(place) + length(mesh_.centre(triangle_of(exit)) - middle));
      for (const int edge : {next(exit), previous(exit)}) {
        const int twin = mesh_.beyond(edge, radius_);
        if (twin == kNone || part_of[triangle_of(twin)] != target.part) continue;
        search.offer(places_[triangle_of(twin)],
                     search.cost(place) + length(mesh_.middle(edge) - middle), twin);
      }
    }
    // Crossings count for their taut length, since a line through the middles zigzags.
    for (int row = 0; row < part.portal_count; ++row) {
      const Portal& source = own.portals[part.first_portal + row];
      if (search.cost(places_[triangle_of(source.edge)]) == kEndless) continue;
      channel.clear();
      lead_from_triangle(triangle_of(source.edge), number, channel);
      own.crossings[part.first_crossing + static_cast<std::size_t>(row) * part.portal_count +
                    column] =
          static_cast<float>(rough_length(mesh_, source.middle, channel, target.middle, radius_));
    }
  }
}

void PortalLevels::fill_from_portals(int level, const PortalLevel::Part& part) {
  PortalLevel& own = levels_[level];
  const PortalLevel& lower = levels_[level - 1];
  thread_local BestFirst search;
  for (std::size_t column = 0; column < static_cast<std::size_t>(part.portal_count); ++column) {
    search.start(part.place_count);
    search.offer(own.portals[part.first_portal + column].lower - part.first_place, 0, kNone);
    for (int row = search.take(); row != kNone; row = search.take()) {
      const int place = part.first_place + row;
      const double cost = search.cost(row);
      const Portal& at = lower.portals[place];
      own.onwards[part.first_way + column * part.place_count + row] = search.from(row);
      own.costs[part.first_way + static_cast<std::size_t>(row) * part.portal_count + column] =
          static_cast<float>(cost);
      if (at.upper == kNone) {
        search.offer(at.twin - part.first_place, cost, place);
      } else {
        const auto source = static_cast<std::size_t>(at.upper - part.first_portal);
        own.crossings[part.first_crossing + source * part.portal_count + column] =
            static_cast<float>(cost);
      }
      // One crossing of a part is never longer than two.
      if (search.from(row) != kNone && search.from(row) != at.twin) continue;
      const PortalLevel::Part& inner = lower.parts[at.part];
      const float* crossings = lower.crossings_from(inner, place);
      for (int other = 0; other < inner.portal_count; ++other) {
        search.offer(inner.first_portal + other - part.first_place, cost + crossings[other], place);
      }
    }
  }
}

void PortalLevels::lead_from_triangle(int triangle, int portal, Channel& channel) const {
  const PortalLevel& own = levels_[0];
  const Portal& target = own.portals[portal];
  const PortalLevel::Part& part = own.parts[target.part];
  for (int edge = own.onward(part, places_[triangle], portal); edge != target.edge;
       edge = own.onward(part, places_[triangle_of(mesh_.twin(edge))], portal)) {
    cross_edge(mesh_, edge, channel);
  }
}

void PortalLevels::lead_from_place(int level, int place, int portal, Channel& channel) const {
  const PortalLevel& own = levels_[level];
  const PortalLevel::Part& part = own.parts[own.portals[portal].part];
  for (int onward = own.onward(part, place, portal); onward != kNone;
       onward = own.onward(part, place, portal)) {
    const Portal& at = levels_[level - 1].portals[place];
    if (onward == at.twin) {
      cross_edge(mesh_, at.edge, channel);
    } else {
      lead_across(level - 1, place, onward, channel);
    }
    place = onward;
  }
}

void PortalLevels::lead_across(int level, int from, int portal, Channel& channel) const {
  const Portal& source = levels_[level].portals[from];
  level == 0 ? lead_from_triangle(triangle_of(source.edge), portal, channel)
             : lead_from_place(level, source.lower, portal, channel);
}

}  // namespace footfall::engine::mesh
