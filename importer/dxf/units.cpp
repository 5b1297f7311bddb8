// Chooses a drawing's units from the sizes of its doors, walls and extent.
#include <array>

#include "engine/geometry/edge_index.hpp"
#include "engine/scene/limits.hpp"
#include "importer/dxf/model.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t kMostSampledEdges = 2000;

// The length of the longest other edge that meets this one at a point.
double jamb_at(const engine::EdgeIndex& index, Point point, std::size_t own, double slack) {
  double longest = 0;
  index.for_each_near(Box{point, point}.grown(slack), [&](std::size_t other) {
    const Segment& edge = index.edges()[other];
    if (other != own && distance(edge, point) < slack) longest = std::max(longest, length(edge));
  });
  return longest;
}

// A doorway lies between two walls in line. Unlike the gap where another wall joins, it is wider
// than its jambs are deep.
void measure_gap_beyond(const engine::EdgeIndex& index, std::size_t own, double span,
                        ScaleClues& clues) {
  // Each gap is seen from both sides, and counts from one.
  Segment wall = index.edges()[own];
  if (!precedes(wall.a, wall.b)) std::swap(wall.a, wall.b);
  const double slack = 1e-5 * span;
  const Point ahead = unit_along(wall);
  double gap = span;
  std::optional<std::size_t> facing;
  const auto is_on_ray = [&](const Box& box) {
    const Point to_middle = middle(box) - wall.b;
    const double reach = length(box.high - box.low) / 2 + slack;
    return std::abs(cross(ahead, to_middle)) < reach && dot(ahead, to_middle) > -reach &&
           dot(ahead, to_middle) < gap + reach;
  };
  index.for_each_where(is_on_ray, [&](std::size_t other) {
    const Point a = index.edges()[other].a - wall.b;
    const Point b = index.edges()[other].b - wall.b;
    const bool is_in_line = std::max(std::abs(cross(ahead, a)), std::abs(cross(ahead, b))) < slack;
    if (!is_in_line || std::max(dot(ahead, a), dot(ahead, b)) < slack) return;
    if (const double start = std::min(dot(ahead, a), dot(ahead, b)); start < gap) {
      gap = start;
      facing = other;
    }
  });
  if (!facing || gap < 10 * slack) return;
  const double jamb = std::max(jamb_at(index, wall.b, own, slack),
                               jamb_at(index, wall.b + ahead * gap, *facing, slack));
  const bool is_column = jamb > 0.5 * std::max(length(wall), length(index.edges()[*facing]));
  const Segment across{wall.b + ahead * slack, wall.b + ahead * (gap - slack)};
  if (jamb >= gap || is_column || index.crosses(across)) return;
  clues.doorways.push_back(gap);
  if (jamb > 0) clues.walls.push_back(jamb);
}

struct DrawingUnit {
  int code;  // of $INSUNITS
  std::string_view name;
  double metres;
  std::string_view word{};  // for --scale; a unit with none is never guessed
  double penalty = 0;       // in the units of `plausibility`
};

constexpr std::array<DrawingUnit, 12> kDrawingUnits{{{6, "metres", 1, "m", 0},
                                                     {4, "millimetres", 0.001, "mm", 0.1},
                                                     {5, "centimetres", 0.01, "cm", 0.2},
                                                     {1, "inches", 0.0254, "in", 0.8},
                                                     {2, "feet", 0.3048, "ft", 1.4},
                                                     {3, "miles", 1609.344},
                                                     {7, "kilometres", 1000},
                                                     {10, "yards", 0.9144},
                                                     {14, "decimetres", 0.1},
                                                     {15, "decametres", 10},
                                                     {16, "hectometres", 100},
                                                     {21, "US survey feet", 1200.0 / 3937}}};

struct Sizes {
  double least;  // m
  double most;   // m
};

constexpr Sizes kUsualDoorways{0.69, 2.1};
constexpr Sizes kPossibleDoorways{0.4, 6.9};
constexpr Sizes kUsualWalls{0.07, 0.6};
constexpr Sizes kUsualPlans{6, 1000};
constexpr Sizes kPossiblePlans{3, 2000};
constexpr double kLargestPlanInInches = 250;  // beyond it, millimetres are as likely
constexpr double kTrustInDeclared = 2;        // in the units of `plausibility`

// The share of the measures in this range, damped so that a few count for less than many.
double share_of_sizes(Sizes sizes, const std::vector<double>& measures, double scale) {
  const auto count = std::ranges::count_if(measures, [&](double measure) {
    return measure * scale >= sizes.least && measure * scale < sizes.most;
  });
  return static_cast<double>(count) / (static_cast<double>(measures.size()) + 2);
}

// How usual the doors and walls would be at this scale, as a logarithm of odds.
double plausibility(const ScaleClues& clues, double scale) {
  return 6 * share_of_sizes({kNarrowestLeaf, kWidestLeaf}, clues.swings, scale) +
         2 * share_of_sizes(kUsualDoorways, clues.doorways, scale) +
         2 * share_of_sizes(kPossibleDoorways, clues.doorways, scale) +
         2 * share_of_sizes(kUsualWalls, clues.walls, scale);
}

double score_as_guess(const DrawingUnit& unit, double span, const ScaleClues& clues) {
  const double across = span * unit.metres;
  const double misfit = std::max({kUsualPlans.least / across, across / kUsualPlans.most, 1.0});
  return plausibility(clues, unit.metres) - std::log(misfit) - unit.penalty;
}

double score_as_declared(const DrawingUnit& unit, double span, const ScaleClues& clues) {
  const double across = span * unit.metres;
  // CAD programs start a drawing in millimetres or inches, whatever the user then thinks in.
  const bool is_tiny =
      across < kPossiblePlans.least && span >= kPossiblePlans.least && span < kPossiblePlans.most;
  const bool is_vast = unit.word == "in" && across > kLargestPlanInInches &&
                       !clues.doorways.empty() &&
                       share_of_sizes(kPossibleDoorways, clues.doorways, unit.metres) == 0;
  const bool is_absurd = is_tiny || is_vast || across > engine::kWidestScene;
  // A site of some kilometres is rare, but is not overruled for that alone.
  const double misfit =
      std::max({kUsualPlans.least / across, std::sqrt(across / kUsualPlans.most), 1.0});
  return plausibility(clues, unit.metres) - std::log(misfit) + (is_absurd ? 0 : kTrustInDeclared);
}

// As "110 m across, with doors of about 0.9 m".
std::string describe(const DrawingUnit& unit, double span, const ScaleClues& clues) {
  std::string text = fmt::format("{:.5g} m across", span * unit.metres);
  std::vector<double> doors = clues.swings.empty() ? clues.doorways : clues.swings;
  if (doors.empty()) return text;
  std::ranges::sort(doors);
  return fmt::format("{}, with doors of about {:.3g} m", text,
                     doors[doors.size() / 2] * unit.metres);
}

}  // namespace

void measure_doorways(const Drawing& drawing, const Roles& roles, ScaleClues& clues) {
  std::vector<Segment> edges;
  for (const Shape& shape : drawing) {
    const Role role = roles.at(shape.layer);
    if (role == Role::kExits && shape.points.empty()) {
      clues.doorways.push_back(extent(shape.bounds()));
    }
    if (role != Role::kWalls && role != Role::kWalkable) continue;
    append(edges, shape.edges());
  }
  // A wall is often drawn twice, as a hatch and as its outline.
  const auto key = [](const Segment& edge) {
    const auto [low, high] = std::minmax(edge.a, edge.b, engine::precedes);
    return std::tuple(low.x, low.y, high.x, high.y);
  };
  std::ranges::sort(edges, {}, key);
  const auto is_same = [&](const Segment& a, const Segment& b) { return key(a) == key(b); };
  edges.erase(std::unique(edges.begin(), edges.end(), is_same), edges.end());
  Box box;
  for (const Segment& edge : edges) {
    box.add(edge.a);
    box.add(edge.b);
  }
  if (edges.empty()) return;
  const engine::EdgeIndex index(std::move(edges));
  const std::size_t count = index.edges().size();
  for (std::size_t i = 0; i < count; i += count / kMostSampledEdges + 1) {
    measure_gap_beyond(index, i, extent(box), clues);
  }
}

double choose_scale(int declared_code, double span, const ScaleClues& clues, Notes& notes) {
  const auto* const declared = std::ranges::find(kDrawingUnits, declared_code, &DrawingUnit::code);
  const bool is_declared = declared != kDrawingUnits.end();
  const auto score = [&](const DrawingUnit& unit) {
    // Feet are too near to metres to overrule them: a wide opening would pass for a door.
    const bool is_barred = unit.word.empty() || (is_declared && unit.word == "ft");
    return is_barred ? -std::numeric_limits<double>::infinity() : score_as_guess(unit, span, clues);
  };
  const DrawingUnit& guess = *std::ranges::max_element(kDrawingUnits, {}, score);
  const std::string as_guessed = describe(guess, span, clues);
  if (!is_declared) {
    const DrawingUnit& next =
        *std::ranges::max_element(kDrawingUnits, {}, [&](const DrawingUnit& it) {
          return &it == &guess ? -std::numeric_limits<double>::infinity() : score(it);
        });
    const bool is_close = score(guess) - score(next) < kTrustInDeclared / 2;
    notes.warn("The drawing names no units. In {} it is {}; if that is wrong, give --scale.{}",
               guess.name, as_guessed,
               is_close
                   ? fmt::format(" In {} it would be {}.", next.name, describe(next, span, clues))
                   : "");
    return guess.metres;
  }
  const std::string as_declared = describe(*declared, span, clues);
  const double lead = score_as_declared(*declared, span, clues) - score(guess);
  if (&guess != declared && lead < 0) {
    notes.warn(
        "The drawing's units are {}, which would make it {}. It was taken in {} instead, so it is "
        "{}; if that is wrong, give --scale.",
        declared->name, as_declared, guess.name, as_guessed);
    return guess.metres;
  }
  const double across = span * declared->metres;
  const bool is_doubtful =
      across < kUsualPlans.least ||
      across > (declared->word == "in" ? kLargestPlanInInches : kPossiblePlans.most) ||
      (&guess != declared && lead < kTrustInDeclared / 2);
  if (is_doubtful) {
    notes.warn("The drawing's units are {}, which makes it {}. If that is wrong, give --scale{}.",
               declared->name, as_declared,
               &guess == declared ? "" : fmt::format(" {}", guess.word));
  } else {
    notes.note("The drawing's units are {}, so it is {:.1f} m across.", declared->name, across);
  }
  return declared->metres;
}

}  // namespace footfall::importer
