// Finds the narrowest places between walls, and merges those of one doorway.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <tuple>

#include "engine/navigation/openings/features.hpp"

namespace footfall::engine {
namespace {

// Widths that differ by less are equal (m).
constexpr double kSameWidth = 0.002;
// Two necks are one where the walls between them are no longer than this (m), or than their width.
constexpr double kDeepestDoorway = 1.2;
// The walls this near to a corner are looked at first, as they hide most of the rest (m).
constexpr double kFirstLook = 2;

// The least that `dot(point - from, direction)` is within the box.
double least_along(const Box& box, Point from, Point direction) {
  return dot(
      Point{direction.x > 0 ? box.low.x : box.high.x, direction.y > 0 ? box.low.y : box.high.y} -
          from,
      direction);
}

// The edges that may be across a neck from the corner. A wall at `offset` from it lies within the
// circle of any neck that reaches beyond the perpendicular there, so the search stays small.
std::vector<int> facing_edges(const Outline& outline, const Corner& corner) {
  std::vector<int> edges;
  std::vector<Point> offsets;
  const auto is_hidden = [&](const Box& box) {
    return std::ranges::any_of(offsets, [&](Point offset) {
      return least_along(box, corner.at, offset) > length(offset) * (length(offset) + kSameWidth);
    });
  };
  const auto is_behind = [&](const Box& box, Point wall) {
    return least_along(box, corner.at, wall) > 1e-3 * kWidestNeck * length(wall);
  };
  for (const double reach : {kFirstLook, kWidestNeck}) {
    const Box around = Box{corner.at, corner.at}.grown(reach);
    const auto may_face = [&](const Box& box) {
      return overlap(box, around) && !is_behind(box, corner.before - corner.at) &&
             !is_behind(box, corner.after - corner.at) && !is_hidden(box);
    };
    outline.index().for_each_where(may_face, [&](std::size_t edge) {
      const Point point = nearest_point(outline.index().edges()[edge], corner.at);
      const Point offset = point - corner.at;
      if (length(offset) < kSameWidth || length(offset) > reach || !corner.faces(offset) ||
          is_hidden({point, point}) || std::ranges::count(edges, edge) > 0) {
        return;
      }
      edges.push_back(static_cast<int>(edge));
      offsets.push_back(offset);
    });
  }
  std::ranges::sort(edges);
  return edges;
}

// A third wall on the circle counts too, or the diagonals of a crossing would be necks.
bool has_clear_circle(const Outline& outline, const Segment& line) {
  const Point centre = middle_of(line);
  const double radius = 0.5 * length(line);
  bool is_clear = true;
  const auto is_in_reach = [&](const Box& box) {
    const Point nearest{std::clamp(centre.x, box.low.x, box.high.x),
                        std::clamp(centre.y, box.low.y, box.high.y)};
    return is_clear && length(nearest - centre) < radius + kSameWidth;
  };
  outline.index().for_each_where(is_in_reach, [&](std::size_t edge) {
    const Point point = nearest_point(outline.index().edges()[edge], centre);
    const bool is_by_end = std::min(length(point - line.a), length(point - line.b)) < 0.5 * radius;
    is_clear = is_clear && length(point - centre) >= radius + (is_by_end ? -1 : 1) * kSameWidth;
  });
  return is_clear;
}

std::vector<Neck> necks_from(const Outline& outline, const Corner& corner, int edge) {
  std::vector<Neck> necks;
  for (const int other : facing_edges(outline, corner)) {
    const auto gap = gap_to(outline.corners()[other], corner.at, kWidestNeck);
    if (gap && !outline.is_at_flight(gap->b) && has_clear_circle(outline, *gap)) {
      // In a turned plan, rounding puts the far end just beside a corner.
      necks.push_back(
          {{gap->a, edge}, outline.place_at(gap->b).value_or(Outline::Place{gap->b, other})});
    }
  }
  return necks;
}

// If nobody can enter between the two necks, returns the other's ends in the order of this one's.
std::optional<Segment> following(const Outline& outline, const Neck& neck, const Neck& other,
                                 double body_width) {
  const double depth = std::max(kDeepestDoorway, length(neck.line()));
  const auto is_shut = [&](const Outline::Place& from, const Outline::Place& to) {
    return length(to.point - from.point) <= body_width || outline.distance_along(from, to) <= depth;
  };
  const bool is_turned = dot(unit_along(neck.line()), unit_along(other.line())) < 0;
  const Outline::Place& first = is_turned ? other.across : other.corner;
  const Outline::Place& second = is_turned ? other.corner : other.across;
  if (!is_shut(neck.corner, first) || !is_shut(neck.across, second)) return std::nullopt;
  return Segment{first.point, second.point};
}

}  // namespace

std::vector<Neck> find_necks(const Outline& outline) {
  std::vector<std::pair<Corner, int>> starts;
  for (int edge = 0; edge < std::ssize(outline.corners()); ++edge) {
    if (outline.corners()[edge].juts_out()) starts.emplace_back(outline.corners()[edge], edge);
  }
  for (const Segment& flight : outline.flight_edges()) {
    for (const Point post : {flight.a, flight.b}) {
      const auto place = outline.place_at(post);
      if (!place || place->point == outline.corners()[place->edge].at) continue;
      const Corner& wall = outline.corners()[place->edge];
      starts.emplace_back(Corner{wall.at, place->point, wall.after}, place->edge);
    }
  }
  std::vector<std::vector<Neck>> found(starts.size());
  tbb::parallel_for(std::size_t{0}, starts.size(), [&](std::size_t index) {
    found[index] = necks_from(outline, starts[index].first, starts[index].second);
  });
  std::vector<Neck> necks;
  for (const std::vector<Neck>& some : found) necks.insert(necks.end(), some.begin(), some.end());
  return necks;
}

std::vector<Segment> merge_necks(const Outline& outline, std::span<const Neck> necks,
                                 double body_width) {
  std::vector<Neck> sorted;
  std::ranges::copy_if(necks, std::back_inserter(sorted), [&](const Neck& neck) {
    return length(neck.line()) > body_width + kWidthRounding;
  });
  std::ranges::stable_sort(sorted, {}, [](const Neck& neck) { return length(neck.line()); });
  std::vector<Segment> lines(sorted.size());
  std::ranges::transform(sorted, lines.begin(), &Neck::line);
  const EdgeIndex index(lines);

  std::vector<bool> is_merged(lines.size());
  std::vector<Segment> merged;
  for (std::size_t kept = 0; kept < lines.size(); ++kept) {
    if (is_merged[kept]) continue;
    const Segment& line = lines[kept];
    const double width = length(line);
    // The far face of its doorway. The number settles a tie, as the visits come in any order.
    std::tuple<double, std::size_t> furthest{0, 0};
    Segment twin = line;
    const auto merge = [&](std::size_t other) {
      if (other <= kept || is_merged[other]) return;
      const auto ends = following(outline, sorted[kept], sorted[other], body_width);
      if (!ends) return;
      is_merged[other] = true;
      const std::tuple rank(length(middle_of(*ends) - middle_of(line)), other);
      const Segment between{(line.a + ends->a) * 0.5, (line.b + ends->b) * 0.5};
      if (std::abs(length(between) - width) < kSameWidth && length(*ends) < width + kSameWidth &&
          rank > furthest) {
        furthest = rank;
        twin = between;
      }
    };
    index.for_each_near(Box{line.a, line.a}.grown(std::max(kDeepestDoorway, width)), merge);
    // Where the passage widens between the two, a line in the middle would not span it.
    const auto spans = [&](Point end) { return outline.place_at(end).has_value(); };
    merged.push_back(spans(twin.a) && spans(twin.b) ? twin : line);
  }
  return merged;
}

}  // namespace footfall::engine
