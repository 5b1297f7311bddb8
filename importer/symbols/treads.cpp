// Finds flights of stairs among a plan's lines.
#include "engine/geometry/edge_index.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

constexpr double kShortestGoing = 0.16;   // m; one may be a pixel short of the others
constexpr double kLeastMeanGoing = 0.19;  // m
constexpr double kUsualGoing = 0.28;      // m
constexpr double kLongestGoing = 0.38;    // m
constexpr double kShortestTread = 0.6;    // m
constexpr double kLongestTread = 6;       // m
constexpr double kRaggedEnd = 0.15;       // m, by which one tread may be longer than the next

class TreadFinder {
 public:
  explicit TreadFinder(std::vector<Segment> lines)
      : index_(std::move(lines)), is_taken_(index_.edges().size()) {}

  std::optional<Treads> flight_through(std::size_t seed, int least) {
    const Segment line = index_.edges()[seed];
    if (is_taken_[seed] || length(line) < kShortestTread || length(line) > kLongestTread)
      return std::nullopt;
    const Walk ahead = walk_from(line);
    const Walk back = walk_from(reversed(line));
    if (1 + ahead.whole + back.whole < least) return std::nullopt;
    const Treads flight{reversed(back.last), ahead.last, 1 + ahead.steps + back.steps};
    if (flight.run() < kLeastMeanGoing * (flight.count - 1)) return std::nullopt;
    const Area covered = offset(flight.footprint(), kRaggedEnd / 2);
    index_.for_each_near(bounds(covered), [&](std::size_t number) {
      if (contains(covered, middle_of(index_.edges()[number]))) is_taken_[number] = true;
    });
    return flight;
  }

 private:
  struct Walk {
    Segment last;
    int steps = 0;
    int whole = 0;  // an arrow or a break line cuts the other treads in pieces
  };
  struct Piece {
    double ahead = 0;
    double length = 0;
  };

  // The lines that lie beside this one, about a step to its left.
  [[nodiscard]] std::vector<Piece> pieces_after(const Segment& tread) const {
    const Point along = unit_along(tread);
    const Point step = left_of(along) * kLongestGoing;
    std::vector<Piece> pieces;
    index_.for_each_near(bounds_of(Polyline{tread.a, tread.b, tread.a + step, tread.b + step}),
                         [&](std::size_t number) {
                           const Segment& other = index_.edges()[number];
                           // The outer edge of a picture's last tread takes in the stringers.
                           const auto is_beside = [&](Point end) {
                             return std::abs(dot(end - middle_of(tread), along)) <
                                    length(tread) / 2 + 2 * kRaggedEnd;
                           };
                           const double ahead = cross(along, middle_of(other) - tread.a);
                           const bool is_parallel = std::abs(cross(along, other.b - other.a)) <
                                                    0.06 + 0.02 * length(other);
                           if (!is_taken_[number] && is_parallel && is_beside(other.a) &&
                               is_beside(other.b) && ahead >= kShortestGoing &&
                               ahead <= kLongestGoing) {
                             pieces.push_back({ahead, length(other)});
                           }
                         });
    return pieces;
  }

  [[nodiscard]] Walk walk_from(const Segment& first) const {
    Walk walk{first};
    Walk sure = walk;  // as far as the last tread of which much shows
    while (walk.steps - sure.steps < 3) {
      const std::vector<Piece> pieces = pieces_after(walk.last);
      if (pieces.empty()) break;
      const double going =
          walk.steps == 0 ? kUsualGoing : length(walk.last.a - first.a) / walk.steps;
      const Piece next = std::ranges::max(pieces, {}, [&](const Piece& piece) {
        return piece.length / length(first) - 4 * std::abs(piece.ahead - going);
      });
      if (walk.steps > 0 && std::abs(next.ahead - going) > 0.09) break;
      const Point step = left_of(first) * next.ahead;
      walk.last = {walk.last.a + step, walk.last.b + step};
      ++walk.steps;
      walk.whole += next.length > 0.8 * length(first) ? 1 : 0;
      double covered = 0;
      for (const Piece& piece : pieces)
        covered += std::abs(piece.ahead - next.ahead) < 0.04 ? piece.length : 0;
      if (covered > 0.4 * length(first)) sure = walk;
    }
    return sure;
  }

  engine::EdgeIndex index_;
  std::vector<bool> is_taken_;
};

}  // namespace

std::vector<Treads> find_treads(std::vector<Segment> lines, int least) {
  std::erase_if(lines, [](const Segment& line) { return length(line) < kShortestGoing; });
  // A whole tread must be met before the pieces of a broken one.
  std::ranges::stable_sort(lines, {}, [](const Segment& line) { return -length(line); });
  const std::size_t count = lines.size();
  TreadFinder finder(std::move(lines));
  std::vector<Treads> flights;
  for (std::size_t seed = 0; seed < count; ++seed) {
    if (const std::optional<Treads> flight = finder.flight_through(seed, least))
      flights.push_back(*flight);
  }
  return flights;
}

}  // namespace footfall::importer
