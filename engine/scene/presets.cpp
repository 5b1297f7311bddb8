// The figures of the IMO and RiMEA populations and pre-movement times.
#include <algorithm>
#include <array>

#include "engine/scene/person.hpp"

namespace footfall::engine {
namespace {

using Kind = Distribution::Kind;

Distribution between(double low, double high) { return {Kind::kUniform, low, high, low, high}; }

Gait rimea_gait(Distribution level, double down, double up) {
  return {1, level, constant_distribution(down), constant_distribution(up)};
}

// Inside stairs.
const std::array<PopulationPreset, 4>& rimea_groups() {
  static const std::array<PopulationPreset, 4> groups{{
      {"rimea-under-30", {rimea_gait(between(0.58, 1.61), 0.76, 0.55)}, true},
      {"rimea-30-to-50", {rimea_gait(between(1.41, 1.54), 0.65, 0.50)}, true},
      {"rimea-over-50", {rimea_gait(between(0.68, 1.41), 0.55, 0.42)}, true},
      {"rimea-reduced-mobility", {rimea_gait(between(0.46, 0.76), 0.42, 0.32)}, true},
  }};
  return groups;
}

// Weidmann's speeds by age, in bands of five years from 10 to 85.
PopulationPreset rimea_standard() {
  constexpr std::array kMeans{1.19, 1.61, 1.54, 1.48, 1.41, 1.27, 1.07, 0.68};  // at 10, 20 and on
  constexpr std::array kDeviations{0.23, 0.31, 0.30, 0.29, 0.27, 0.24, 0.21, 0.13};
  // A normal curve round 50 with a deviation of 20, at the middle of each band.
  constexpr std::array kShares{0.172, 0.267, 0.389, 0.531, 0.682, 0.823, 0.932, 0.992,
                               0.992, 0.932, 0.823, 0.682, 0.531, 0.389, 0.267};
  PopulationPreset preset{"rimea", {}, true};
  for (std::size_t band = 0; band < kShares.size(); ++band) {
    const double age = 12.5 + 5 * static_cast<double>(band);
    const std::size_t decade = std::min(band / 2, kMeans.size() - 2);
    const double part = std::min(age / 10 - 1 - static_cast<double>(decade), 1.0);
    const auto at_age = [&](const auto& values) {
      return values[decade] + part * (values[decade + 1] - values[decade]);
    };
    const double mean = at_age(kMeans);
    const double deviation = at_age(kDeviations);
    Gait gait = rimea_groups()[(age > 30 ? 1 : 0) + (age > 50 ? 1 : 0)].gaits[0];
    gait.share = kShares[band];
    gait.level = {Kind::kNormal, mean, deviation, mean - 3 * deviation, mean + 3 * deviation};
    preset.gaits.push_back(gait);
  }
  return preset;
}

std::vector<PopulationPreset> make_populations() {
  const auto imo = [](const std::string& name, double share, const std::array<double, 6>& ends) {
    return PopulationPreset{
        "imo-" + name,
        {{share, between(ends[0], ends[1]), between(ends[2], ends[3]), between(ends[4], ends[5])}}};
  };
  std::vector<PopulationPreset> presets{
      imo("women-under-30", 7, {0.93, 1.55, 0.56, 0.94, 0.47, 0.79}),
      imo("women-30-to-50", 7, {0.71, 1.19, 0.49, 0.81, 0.44, 0.74}),
      imo("women-over-50", 16, {0.56, 0.94, 0.45, 0.75, 0.37, 0.61}),
      imo("women-impaired-1", 10, {0.43, 0.71, 0.34, 0.56, 0.28, 0.46}),
      imo("women-impaired-2", 10, {0.37, 0.61, 0.29, 0.49, 0.23, 0.39}),
      imo("men-under-30", 7, {1.11, 1.85, 0.76, 1.26, 0.50, 0.84}),
      imo("men-30-to-50", 7, {0.97, 1.62, 0.64, 1.07, 0.47, 0.79}),
      imo("men-over-50", 16, {0.84, 1.40, 0.50, 0.84, 0.38, 0.64}),
      imo("men-impaired-1", 10, {0.64, 1.06, 0.38, 0.64, 0.29, 0.49}),
      imo("men-impaired-2", 10, {0.55, 0.91, 0.33, 0.55, 0.25, 0.41}),
  };
  PopulationPreset passengers{"imo-passengers", {}};
  for (const PopulationPreset& group : presets) passengers.gaits.push_back(group.gaits[0]);
  const PopulationPreset crew{"imo-crew", {presets[0].gaits[0], presets[5].gaits[0]}};
  presets.insert(presets.end(), {passengers, crew, rimea_standard()});
  presets.insert(presets.end(), rimea_groups().begin(), rimea_groups().end());
  presets.push_back({"wheelchair", rimea_groups()[3].gaits, true, 0.38, false});
  return presets;
}

}  // namespace

std::span<const PopulationPreset> population_presets() {
  static const std::vector<PopulationPreset> presets = make_populations();
  return presets;
}

std::span<const ResponsePreset> response_presets() {
  static const std::array<ResponsePreset, 2> presets{{
      {"imo-day", {Kind::kLognormal, 3.44, 0.94, 0, 300}},
      {"imo-night", {Kind::kLognormal, 3.95, 0.84, 0, 300, 400}},
  }};
  return presets;
}

}  // namespace footfall::engine
