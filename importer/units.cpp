#include "importer/units.hpp"

#include <array>

#include "engine/scene/limits.hpp"
#include "importer/swings.hpp"

namespace footfall::importer {
namespace {

struct DrawingUnit {
  int code;  // of $INSUNITS
  std::string_view name;
  double metres;
  std::string_view word{};  // for --scale; a unit with none is never guessed
  double rarity = 0;        // in the points of `likeness`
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
  double least;
  double most;
};

constexpr Sizes kUsualDoorways{0.69, 2.1};
constexpr Sizes kPossibleDoorways{0.4, 6.9};
constexpr Sizes kUsualWalls{0.07, 0.6};
constexpr Sizes kUsualPlans{6, 1000};
constexpr Sizes kPossiblePlans{3, 2000};
constexpr double kLargestPlanInInches = 250;  // beyond it, millimetres are as likely
constexpr double kTrustInDeclared = 2;        // in the points of `likeness`

// The share that has such a size. Few measures count for less than many.
double share_within(Sizes sizes, const std::vector<double>& measures, double scale) {
  const auto count = std::ranges::count_if(measures, [&](double measure) {
    return measure * scale >= sizes.least && measure * scale < sizes.most;
  });
  return static_cast<double>(count) / (static_cast<double>(measures.size()) + 2);
}

// Points for how like a building's the doors and walls are. They are weighed as logarithms of odds.
double likeness(const Telltales& telltales, double scale) {
  return 6 * share_within({kNarrowestLeaf, kWidestLeaf}, telltales.swings, scale) +
         2 * share_within(kUsualDoorways, telltales.doorways, scale) +
         2 * share_within(kPossibleDoorways, telltales.doorways, scale) +
         2 * share_within(kUsualWalls, telltales.walls, scale);
}

double points_as_guess(const DrawingUnit& unit, double span, const Telltales& telltales) {
  const double across = span * unit.metres;
  const double misfit = std::max({kUsualPlans.least / across, across / kUsualPlans.most, 1.0});
  return likeness(telltales, unit.metres) - std::log(misfit) - unit.rarity;
}

double points_as_declared(const DrawingUnit& unit, double span, const Telltales& telltales) {
  const double across = span * unit.metres;
  // CAD programs start a drawing in millimetres or inches, whatever the user then thinks in.
  const bool is_tiny =
      across < kPossiblePlans.least && span >= kPossiblePlans.least && span < kPossiblePlans.most;
  const bool is_vast = unit.word == "in" && across > kLargestPlanInInches &&
                       !telltales.doorways.empty() &&
                       share_within(kPossibleDoorways, telltales.doorways, unit.metres) == 0;
  const bool is_absurd = is_tiny || is_vast || across > engine::kWidestScene;
  // A site of some kilometres is rare, but is not overruled for that alone.
  const double misfit =
      std::max({kUsualPlans.least / across, std::sqrt(across / kUsualPlans.most), 1.0});
  return likeness(telltales, unit.metres) - std::log(misfit) + (is_absurd ? 0 : kTrustInDeclared);
}

// As "110 m across, with doors of about 0.9 m".
std::string describe(const DrawingUnit& unit, double span, const Telltales& telltales) {
  std::string text = fmt::format("{:.5g} m across", span * unit.metres);
  std::vector<double> doors = telltales.swings.empty() ? telltales.doorways : telltales.swings;
  if (doors.empty()) return text;
  std::ranges::sort(doors);
  return fmt::format("{}, with doors of about {:.3g} m", text,
                     doors[doors.size() / 2] * unit.metres);
}

}  // namespace

double choose_scale(int declared_code, double span, const Telltales& telltales, Notes& notes) {
  const auto* const declared = std::ranges::find(kDrawingUnits, declared_code, &DrawingUnit::code);
  const bool is_declared = declared != kDrawingUnits.end();
  const auto points = [&](const DrawingUnit& unit) {
    // Feet are too near to metres to overrule them: a wide opening would pass for a door.
    const bool is_barred = unit.word.empty() || (is_declared && unit.word == "ft");
    return is_barred ? -std::numeric_limits<double>::infinity()
                     : points_as_guess(unit, span, telltales);
  };
  const DrawingUnit& guess = *std::ranges::max_element(kDrawingUnits, {}, points);
  const std::string as_guessed = describe(guess, span, telltales);
  if (!is_declared) {
    const DrawingUnit& next =
        *std::ranges::max_element(kDrawingUnits, {}, [&](const DrawingUnit& it) {
          return &it == &guess ? -std::numeric_limits<double>::infinity() : points(it);
        });
    const bool is_close = points(guess) - points(next) < kTrustInDeclared / 2;
    notes.warn(
        "The drawing names no units. In {} it is {}; if that is wrong, give --scale.{}", guess.name,
        as_guessed,
        is_close ? fmt::format(" In {} it would be {}.", next.name, describe(next, span, telltales))
                 : "");
    return guess.metres;
  }
  const std::string as_declared = describe(*declared, span, telltales);
  const double lead = points_as_declared(*declared, span, telltales) - points(guess);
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
    notes.tell("The drawing's units are {}, so it is {:.1f} m across.", declared->name, across);
  }
  return declared->metres;
}

}  // namespace footfall::importer
