// Reads a number or a distribution, and narrows it to the legal values.
#include <fmt/format.h>

#include <numbers>

#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

using Kind = Distribution::Kind;

constexpr double kLargestFigure = 1e12;  // keeps sums and differences finite
constexpr double kLeastWindow = 0.01;    // below this, drawing again takes too long
constexpr double kLeastLegalShare = 0.25;
constexpr double kQuietLegalShare = 0.95;
constexpr double kTailDeviations = 3;

double read_figure(const Field& field) { return field.number(-kLargestFigure, kLargestFigure, ""); }

Distribution read_shape(const Field& table) {
  const Field shape = table.require_one_of({"normal", "uniform", "lognormal"});
  Distribution distribution;
  std::string_view form = "[mean, deviation]";
  distribution.kind = Kind::kNormal;
  if (shape.value().key == "uniform") {
    distribution.kind = Kind::kUniform;
    form = "[lowest, highest]";
  } else if (shape.value().key == "lognormal") {
    distribution.kind = Kind::kLognormal;
    form = "[mu, sigma]";
  }
  const std::vector<Field> figures = shape.items();
  if (figures.size() != 2) {
    shape.fail(fmt::format("expected two numbers; write {}, with dots for decimals", form));
  }
  distribution.first = read_figure(figures[0]);
  distribution.second = read_figure(figures[1]);
  if (distribution.kind == Kind::kUniform && distribution.first > distribution.second) {
    shape.fail(fmt::format("the ends are the wrong way round; write {}", form));
  }
  if (distribution.kind != Kind::kUniform && distribution.second < 0) {
    shape.fail(fmt::format("a deviation cannot be negative; write {}", form));
  }
  return distribution;
}

bool has_spread(const Distribution& distribution) {
  return distribution.second != (distribution.kind == Kind::kUniform ? distribution.first : 0);
}

// The draw that lies so many deviations from the middle of a normal or lognormal.
double draw_at(const Distribution& distribution, double deviations) {
  const double normal = distribution.first + deviations * distribution.second;
  return distribution.kind == Kind::kLognormal ? std::exp(normal) : normal;
}

double share_below(const Distribution& distribution, double value) {
  if (distribution.kind == Kind::kUniform) {
    return std::clamp((value - distribution.first) / (distribution.second - distribution.first),
                      0.0, 1.0);
  }
  if (distribution.kind == Kind::kLognormal) {
    if (value <= 0) return 0;
    value = std::log(value);
  }
  return std::erfc((distribution.first - value) / distribution.second / std::numbers::sqrt2) / 2;
}

// The chance that a draw falls between min and max.
double window_share(const Distribution& distribution) {
  if (!has_spread(distribution)) {
    const double only = draw_at(distribution, 0);
    return only >= distribution.min && only <= distribution.max ? 1 : 0;
  }
  return std::max(0.0, share_below(distribution, distribution.max) -
                           share_below(distribution, distribution.min));
}

void narrow(Distribution& distribution, double min, double max) {
  distribution.min = std::max(distribution.min, min);
  distribution.max = std::min(distribution.max, max);
}

void narrow_to_legal(Distribution& distribution, const LegalRange& range) {
  double min = range.min - distribution.offset;
  double max = range.max - distribution.offset;
  // Adding the offset back can round to just outside.
  if (min + distribution.offset < range.min) min = std::nextafter(min, HUGE_VAL);
  if (max + distribution.offset > range.max) max = std::nextafter(max, -HUGE_VAL);
  narrow(distribution, min, max);
}

// Rounded, so that the last bit of the C library's `exp` cannot change a run.
double tail(const Distribution& distribution, double deviations) {
  constexpr double kSteps = 1e9;
  return std::round(draw_at(distribution, deviations) * kSteps) / kSteps;
}

}  // namespace

Distribution read_distribution(const Field& field, const LegalRange& range,
                               std::vector<std::string>& warnings) {
  if (field.value().type == Value::Type::kList) {
    field.fail("expected a number or a distribution; write it like { uniform = [1, 1.5] }");
  }
  if (!field.is_table()) {
    return constant_distribution(field.number(range.min, range.max, range.unit));
  }
  field.allow_only({"normal", "uniform", "lognormal", "min", "max", "offset"});
  Distribution distribution = read_shape(field);
  const auto min = field.find("min");
  const auto max = field.find("max");
  if (min) distribution.min = read_figure(*min);
  if (max) distribution.max = read_figure(*max);
  if (const auto offset = field.find("offset")) distribution.offset = read_figure(*offset);
  if (distribution.min > distribution.max) field.fail("min is above max; swap them");

  const double asked = window_share(distribution);
  if (asked < kLeastWindow) {
    field.fail(
        "almost no draws fall between min and max, which apply before the offset; widen them, or "
        "give a plain number");
  }
  narrow_to_legal(distribution, range);
  const double legal = window_share(distribution);
  const std::string outside =
      fmt::format("{:.0f} % of the draws lie outside the legal {:g} to {:g} {}",
                  100 * (1 - legal / asked), range.min, range.max, range.unit);
  if (legal < kLeastWindow || legal < kLeastLegalShare * asked) {
    field.fail(outside + "; check the figures and their unit");
  }
  if (legal < kQuietLegalShare * asked) {
    warnings.push_back(fmt::format("{}: {} and are drawn again; set min and max to say so",
                                   field.subject(), outside));
  }

  if (!has_spread(distribution)) {
    return constant_distribution(draw_at(distribution, 0) + distribution.offset);
  }
  if (distribution.kind == Kind::kUniform) {
    narrow(distribution, distribution.first, distribution.second);
  } else if (range.cut_tails) {
    if (!min) narrow(distribution, tail(distribution, -kTailDeviations), HUGE_VAL);
    if (!max) narrow(distribution, -HUGE_VAL, tail(distribution, kTailDeviations));
    distribution.max = std::max(distribution.max, distribution.min);
  }
  return distribution;
}

}  // namespace footfall::engine
