// Halves a set of shapes again and again, and joins the halves along their seam only.
#include "importer/halving.hpp"

#include <numeric>

#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t kMostUnitedAtOnce = 48;

void put_back_holes(std::vector<Ring> holes, Area& area) {
  std::vector<Box> boxes;
  boxes.reserve(area.size());
  for (const Polygon& polygon : area) boxes.push_back(bounds_of(polygon.front()));
  const BoxIndex index(boxes);
  std::vector<std::optional<engine::EdgeIndex>> outlines(area.size());
  std::vector<std::size_t> owners;
  owners.reserve(holes.size());
  for (const Ring& hole : holes) {
    const Box box = bounds_of(hole);
    std::vector<std::size_t> around = index.meeting(box);
    std::erase_if(around, [&](std::size_t number) { return !encloses(boxes[number], box); });
    const auto holds = [&](std::size_t number) {
      if (!outlines[number]) outlines[number].emplace(Area{area[number]});
      return outlines[number]->encloses(middle_of(Segment{hole[0], hole[1]}));
    };
    const auto owner = around.size() == 1 ? around.begin() : std::ranges::find_if(around, holds);
    owners.push_back(owner == around.end() ? area.size() : *owner);
  }
  for (std::size_t i = 0; i < holes.size(); ++i) {
    if (owners[i] < area.size()) area[owners[i]].push_back(std::move(holes[i]));
  }
}

// Only the rings that reach into the other half's box can change.
Area join_at_seam(std::array<Area, 2> halves) {
  const std::array<Box, 2> facing{bounds(halves[1]).grown(1e-6), bounds(halves[0]).grown(1e-6)};
  Area apart;
  std::array<Area, 2> near;
  std::vector<Ring> holes;
  for (const std::size_t side : {0U, 1U}) {
    const auto is_near = [&](const Ring& ring) { return overlap(bounds_of(ring), facing[side]); };
    for (Polygon& polygon : halves[side]) {
      if (!is_near(polygon.front())) {
        apart.push_back(std::move(polygon));
        continue;
      }
      const auto far = std::stable_partition(polygon.begin() + 1, polygon.end(), is_near);
      std::move(far, polygon.end(), std::back_inserter(holes));
      polygon.erase(far, polygon.end());
      near[side].push_back(std::move(polygon));
    }
  }
  Area joined = unite_two(near[0], near[1]);
  put_back_holes(std::move(holes), joined);
  append(apart, std::move(joined));
  return apart;
}

Area unite_members(std::span<std::size_t> members, const std::vector<Box>& boxes,
                   const std::function<Area(std::span<const std::size_t>)>& unite_few) {
  if (members.size() <= kMostUnitedAtOnce) return unite_few(members);
  Box centres;
  for (const std::size_t member : members) centres.add(middle(boxes[member]));
  const Point spread = centres.high - centres.low;
  const Point axis = spread.x > spread.y ? Point{1, 0} : Point{0, 1};
  // A shape as long as the whole would make a seam of all of its half.
  const auto is_short = [&](std::size_t member) {
    return extent(boxes[member]) <= extent(centres) / 2;
  };
  auto cut = static_cast<std::size_t>(
      std::stable_partition(members.begin(), members.end(), is_short) - members.begin());
  if (cut == members.size() || cut < members.size() / 2) {
    std::ranges::stable_sort(members, {},
                             [&](std::size_t member) { return dot(middle(boxes[member]), axis); });
    cut = members.size() / 2;
  }
  return join_at_seam({unite_members(members.first(cut), boxes, unite_few),
                       unite_members(members.subspan(cut), boxes, unite_few)});
}

}  // namespace

Area unite_by_halves(const std::vector<Box>& boxes,
                     const std::function<Area(std::span<const std::size_t>)>& unite_few) {
  if (boxes.empty()) return {};
  std::vector<std::size_t> members(boxes.size());
  std::iota(members.begin(), members.end(), 0);
  return unite_members(members, boxes, unite_few);
}

}  // namespace footfall::importer
