// Finds the shift between two floors: like corners vote for shifts, and the walls judge them.
#include "importer/stack/register.hpp"

#include <array>
#include <map>

#include "engine/geometry/edge_index.hpp"

namespace footfall::importer {
namespace {

constexpr double kRaggedWall = 0.06;   // m; the steps of a picture's pixels
constexpr double kShortestFace = 0.5;  // m
constexpr double kWallSlack = 0.2;     // m, beyond which two faces are not of one wall
constexpr double kCloseFit = 0.04;     // m
constexpr double kSameWay = 0.985;     // the cosine of 10 degrees
constexpr double kMostSamples = 1500;
constexpr std::size_t kMostCorners = 200;
constexpr std::size_t kMostShiftsTried = 16;

// The faces of a floor's walls, each with the ground to its left.
struct WallFaces {
  struct Corner {
    Point at;
    Point coming;
    Point going;
    double weight = 0;
  };

  explicit WallFaces(const Area& ground) : box(bounds(ground)) {
    for (const Polygon& polygon : ground) {
      for (const Ring& ring : polygon)
        add_ring(segments_of({simplified(closed_line(ring), kRaggedWall)}));
    }
    std::ranges::stable_sort(corners, {}, [](const Corner& corner) { return -corner.weight; });
    corners.resize(std::min(corners.size(), kMostCorners));
  }

  void add_ring(const std::vector<Segment>& edges) {
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Segment& edge = edges[i];
      if (length(edge) < kShortestFace) continue;
      faces.push_back(edge);
      total += length(edge);
      const Segment& next = edges[(i + 1) % edges.size()];
      corners.push_back(
          {edge.b, unit_along(edge), unit_along(next), std::sqrt(length(edge) * length(next))});
    }
  }

  Box box;
  std::vector<Segment> faces;
  std::vector<Corner> corners;
  double total = 0;  // m
};

struct WallFit {
  Point shift;
  double match = 0;
  double closeness = 0;  // like `match`, but a few walls that are exact outweigh more that are near
  double firmness = 0;   // the share that matches across the direction in which least does
  Point correction{};    // by least squares
};

class WallMatcher {
 public:
  WallMatcher(const WallFaces& lower, const WallFaces& upper)
      : lower_(lower), upper_(upper), index_(lower.faces) {
    const double spacing = upper.total / kMostSamples;
    double next = spacing / 2;
    for (const Segment& face : upper.faces) {
      while (next < length(face)) {
        samples_.push_back({face.a + unit_along(face) * next, unit_along(face)});
        next += spacing;
      }
      next -= length(face);
    }
  }

  [[nodiscard]] WallFit fit_at(Point shift, double slack = kWallSlack) const {
    WallFit fit{shift};
    Point xs;  // the rows of the normal equations
    Point ys;
    Point pull;
    for (const Sample& sample : samples_) {
      const std::optional<Point> gap = gap_at(sample.at + shift, sample.along, slack);
      if (!gap) continue;
      const Point normal = left_of(sample.along);
      fit.match += 1 - dot(*gap, *gap) / (slack * slack);
      fit.closeness += 1 / (1 + dot(*gap, *gap) / (kCloseFit * kCloseFit));
      xs = xs + normal * normal.x;
      ys = ys + normal * normal.y;
      pull = pull + normal * dot(normal, *gap);
    }
    const double weight = upper_.total / kMostSamples / std::min(upper_.total, lower_.total);
    fit.match = std::min(fit.match * weight, 1.0);
    fit.closeness *= weight;
    fit.firmness = weight * (xs.x + ys.y - std::hypot(xs.x - ys.y, 2 * xs.y)) / 2;
    // The ones keep it still in a direction in which no wall holds it.
    xs.x += 1;
    ys.y += 1;
    fit.correction = Point{cross(pull, ys), cross(xs, pull)} * (1 / cross(xs, ys));
    return fit;
  }

  [[nodiscard]] WallFit best_fit() const {
    WallFit best;
    for (const Point likely : likely_shifts()) {
      // A wide reach finds a rough guess its walls, but draws an exact one to the partitions
      // nearby.
      for (const int steps : {1, 4}) {
        Point shift = likely;
        for (int step = steps; step-- > 0;)
          shift = shift + fit_at(shift, kCloseFit * (1 << step)).correction;
        if (const WallFit fit = fit_at(rounded(shift, 100)); fit.closeness > best.closeness)
          best = fit;
      }
    }
    return best;
  }

 private:
  struct Sample {
    Point at;
    Point along;
  };

  [[nodiscard]] std::optional<Point> gap_at(Point point, Point along, double slack) const {
    std::optional<Point> least;
    index_.for_each_near(box_round(point, slack), [&](std::size_t number) {
      const Segment& face = index_.edges()[number];
      const Point gap = nearest_point(face, point) - point;
      if (length(gap) < (least ? length(*least) : slack) && dot(unit_along(face), along) > kSameWay)
        least = gap;
    });
    return least;
  }

  [[nodiscard]] std::vector<Point> likely_shifts() const {
    struct Votes {
      Point sum;
      double weight = 0;
    };
    std::map<std::pair<double, double>, Votes> by_cell;
    for (const WallFaces::Corner& below : lower_.corners) {
      for (const WallFaces::Corner& above : upper_.corners) {
        if (dot(below.coming, above.coming) < kSameWay || dot(below.going, above.going) < kSameWay)
          continue;
        const Point cell = rounded(below.at - above.at, 1 / (2 * kWallSlack));
        const double weight = std::min(below.weight, above.weight);
        Votes& votes = by_cell[{cell.x, cell.y}];
        votes = {votes.sum + (below.at - above.at) * weight, votes.weight + weight};
      }
    }
    std::multimap<double, Point> ranked;
    for (const auto& [cell, votes] : by_cell)
      ranked.emplace(-votes.weight, votes.sum * (1 / votes.weight));
    // Among thousands of equal rooms, or on a round plan, the corners say little.
    const Point low = lower_.box.low - upper_.box.low;
    const Point high = lower_.box.high - upper_.box.high;
    std::vector<Point> shifts{
        {0, 0}, low, high, {low.x, high.y}, {high.x, low.y}, (low + high) * 0.5};
    for (auto next = ranked.begin(); next != ranked.end() && shifts.size() < kMostShiftsTried + 6;
         ++next) {
      shifts.push_back(next->second);
    }
    return shifts;
  }

  const WallFaces& lower_;
  const WallFaces& upper_;
  engine::EdgeIndex index_;
  std::vector<Sample> samples_;
};

double share_standing_on(const Area& lower, const Area& upper, Point shift) {
  return share_within(convex_hull(translated(upper, shift)),
                      offset(convex_hull(lower), kWallSlack));
}

std::string_view better_attitude(const WallFaces& lower, const Area& upper, double match) {
  struct Attitude {
    Point x;
    Point y;
    std::string_view words;
  };
  constexpr std::array<Attitude, 5> kAttitudes{{{{-1, 0}, {0, -1}, "turned half round"},
                                                {{0, 1}, {-1, 0}, "turned a quarter to the left"},
                                                {{0, -1}, {1, 0}, "turned a quarter to the right"},
                                                {{-1, 0}, {0, 1}, "mirrored left to right"},
                                                {{1, 0}, {0, -1}, "mirrored top to bottom"}}};
  std::string_view better;
  double needed = std::max(0.5, match + std::max(0.04, 0.2 * (1 - match)));
  for (const Attitude& attitude : kAttitudes) {
    Area turned = upper;
    for_each_point(turned,
                   [&](Point& point) { point = attitude.x * point.x + attitude.y * point.y; });
    const WallFaces faces(canonical(turned));
    if (const double other = WallMatcher(lower, faces).best_fit().match; other > needed) {
      needed = other;
      better = attitude.words;
    }
  }
  return better;
}

}  // namespace

Registration register_floors(const Area& lower, const Area& upper, bool shares_origin) {
  const WallFaces below(lower);
  const WallFaces above(upper);
  if (below.faces.empty() || above.faces.empty()) return {{0, 0}, 0, true};
  const WallMatcher matcher(below, above);
  const WallFit drawn = matcher.fit_at({0, 0});
  if (drawn.match > 0.99 && length(drawn.correction) < 0.005) return {{0, 0}, drawn.match};
  const WallFit best = matcher.best_fit();

  // A floor that is set back would match more walls in a corner of the one below, where it is not.
  const bool is_set_back =
      length(best.shift) > 2 * kWallSlack && share_standing_on(lower, upper, {0, 0}) > 0.995 &&
      ((drawn.firmness > 0.05 && best.match < std::max(0.95, drawn.match + 0.4)) ||
       best.match < (shares_origin ? 0.6 : 0.35));
  const bool stays = is_set_back || drawn.closeness > 0.9 * best.closeness || best.match < 0.2;
  const WallFit& chosen = stays ? drawn : best;
  Registration found{chosen.shift, chosen.match};
  if (chosen.match < 0.93)
    found.better = better_attitude(below, upper, std::max(chosen.match, best.match));
  found.is_doubtful = !found.better.empty() || chosen.firmness < 0.03 ||
                      (!is_set_back && chosen.match < 0.3) ||
                      (chosen.match < 0.6 && share_standing_on(lower, upper, chosen.shift) < 0.8);
  return found;
}

}  // namespace footfall::importer
