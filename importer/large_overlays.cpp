// Keeps from GEOS the rings that an overlay would not change, as it tries each hole in each shell.
#include "importer/large_overlays.hpp"

#include <numeric>

#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t kMostUnitedAtOnce = 48;
constexpr std::size_t kMostRemovedAtOnce = 200;
constexpr double kTouch = 1e-6;  // m

std::vector<Segment> edges_within(const Area& area, const Box& box) {
  std::vector<Segment> edges;
  for_each_edge(area, [&](const Segment& edge) {
    if (overlap(bounds_of(edge), box)) edges.push_back(edge);
  });
  return edges;
}

// Tells where a ring lies, if it is well clear of an area's outline.
class RingSorter {
 public:
  enum class Where { kInside, kOutside, kAcross };

  // For rings within `reach`. A point is tested by the edges to the east of it.
  RingSorter(const Area& area, const Box& reach)
      : box_(bounds(area).grown(kTouch)),
        index_(
            edges_within(area, {reach.grown(kTouch).low, {box_.high.x, reach.high.y + kTouch}})) {}

  [[nodiscard]] Where where_is(const Ring& ring) const {
    const Box box = bounds_of(ring).grown(kTouch);
    if (!overlap(box, box_)) return Where::kOutside;
    bool is_across = false;
    index_.for_each_where([&](const Box& bounds) { return !is_across && overlap(bounds, box); },
                          [&](std::size_t number) {
                            is_across =
                                is_across || overlap(bounds_of(index_.edges()[number]), box);
                          });
    return is_across                       ? Where::kAcross
           : index_.encloses(ring.front()) ? Where::kInside
                                           : Where::kOutside;
  }

 private:
  Box box_;
  engine::EdgeIndex index_;
};

// Each goes to the smallest shell round it.
void put_in_holes(std::vector<Ring> holes, Area& area) {
  if (holes.empty()) return;
  std::vector<Box> boxes;
  boxes.reserve(area.size());
  for (const Polygon& polygon : area) boxes.push_back(bounds_of(polygon.front()));
  const BoxIndex index(boxes);
  std::vector<std::optional<engine::EdgeIndex>> shells(area.size());
  for (Ring& hole : holes) {
    const Box box = bounds_of(hole);
    std::vector<std::size_t> around = index.meeting(box);
    std::erase_if(around, [&](std::size_t number) { return !encloses(boxes[number], box); });
    std::ranges::stable_sort(around, {}, [&](std::size_t number) {
      return length(boxes[number].high - boxes[number].low);
    });
    const auto owner = std::ranges::find_if(around, [&](std::size_t number) {
      if (number == around.back()) return true;
      if (!shells[number]) shells[number].emplace(Area{{area[number].front()}});
      return shells[number]->encloses(middle_of(Segment{hole[0], hole[1]}));
    });
    if (owner != around.end()) area[*owner].push_back(std::move(hole));
  }
}

Area join_at_seam(std::array<Area, 2> halves) {
  if (halves[0].empty() || halves[1].empty()) return std::move(halves[halves[0].empty() ? 1 : 0]);
  using Where = RingSorter::Where;
  const std::array facing{RingSorter(halves[1], bounds(halves[0])),
                          RingSorter(halves[0], bounds(halves[1]))};
  Area apart;
  std::array<Area, 2> near;
  std::vector<Ring> holes;
  for (const std::size_t side : {0U, 1U}) {
    for (Polygon& polygon : halves[side]) {
      const Where shell = facing[side].where_is(polygon.front());
      if (shell != Where::kAcross) {
        if (shell == Where::kOutside) apart.push_back(std::move(polygon));
        continue;
      }
      Polygon& kept = near[side].emplace_back();
      for (Ring& ring : polygon) {
        const Where where = kept.empty() ? shell : facing[side].where_is(ring);
        if (where != Where::kInside)
          (where == Where::kAcross ? kept : holes).push_back(std::move(ring));
      }
    }
  }
  Area joined = unite_two(near[0], near[1]);
  put_in_holes(std::move(holes), joined);
  append(apart, std::move(joined));
  return apart;
}

// Holes that touch could cut a polygon in two, which only an overlay would notice.
std::vector<bool> find_touching(const Area& area) {
  std::vector<Segment> edges;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < area.size(); ++i) {
    for (const Ring& ring : area[i]) append(edges, segments_of({closed_line(ring)}));
    owners.resize(edges.size(), i);
  }
  const engine::EdgeIndex index(std::move(edges));
  std::vector<bool> touches(area.size());
  for (std::size_t own = 0; own < owners.size(); ++own) {
    const Point corner = index.edges()[own].a;
    index.for_each_near(box_round(corner, kTouch), [&](std::size_t other) {
      if (owners[other] == owners[own] || distance(index.edges()[other], corner) > kTouch) return;
      touches[owners[own]] = true;
      touches[owners[other]] = true;
    });
  }
  return touches;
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

Area cut_out(const Area& from, const Area& removed) {
  if (from.empty() || removed.size() <= kMostRemovedAtOnce) return subtract(from, removed);
  const RingSorter sorter(from, bounds(removed));
  const std::vector<bool> touches = find_touching(removed);
  Area across;
  Area left;
  std::vector<Ring> holes;
  for (std::size_t i = 0; i < removed.size(); ++i) {
    const RingSorter::Where where = sorter.where_is(removed[i].front());
    if (where == RingSorter::Where::kOutside) continue;
    if (where == RingSorter::Where::kAcross || touches[i]) {
      across.push_back(removed[i]);
      continue;
    }
    holes.push_back(removed[i].front());
    for (const Ring& island : std::span(removed[i]).subspan(1)) left.push_back({island});
  }
  append(left, subtract(from, across));
  put_in_holes(std::move(holes), left);
  return canonical(left);
}

}  // namespace footfall::importer
