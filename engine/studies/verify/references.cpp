// The reference formulas and data that cases are judged against.

#include "engine/studies/verify/references.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/studies/verify/statistics.hpp"

namespace footfall::engine::verification {
namespace {

std::vector<Point> paired(const Values& xs, const Values& ys) {
  std::vector<Point> points(xs.size());
  for (std::size_t i = 0; i < xs.size(); ++i) points[i] = {xs[i], ys.at(i)};
  return points;
}

std::vector<Point> by_line_density(const Values& speeds) {
  return paired({0.5, 0.7, 0.9, 1.1, 1.3, 1.5, 1.9, 2.3}, speeds);
}

}  // namespace

double weidmann_speed(double density) {
  return std::max(0.0, 1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4))));
}

double design_flow(double width) { return std::max(1.3 * (width - 0.3), 0.8 * width); }

double design_stair_flow(double width, double k) { return k * (width - 0.3) / 1.064; }

double rimea_share_slower(double speed) {
  const Values ages{10, 20, 30, 40, 50, 60, 70, 80};
  const auto means = paired(ages, {1.19, 1.61, 1.54, 1.48, 1.41, 1.27, 1.07, 0.68});
  const auto deviations = paired(ages, {0.23, 0.31, 0.30, 0.29, 0.27, 0.24, 0.21, 0.13});
  double slower = 0;
  double all = 0;
  for (int year = 10; year < 85; ++year) {
    const double age = year + 0.5;
    const double weight = std::exp(-std::pow((age - 50) / 20, 2) / 2);
    const double score = (speed - interpolate(means, age)) / interpolate(deviations, age);
    slower += weight * std::erfc(-score / std::numbers::sqrt2) / 2;
    all += weight;
  }
  return slower / all;
}

Band single_file_band() {
  return {by_line_density({0.71, 0.60, 0.45, 0.32, 0.19, 0.11, 0.05, 0.03}),
          by_line_density({1.39, 1.31, 1.10, 0.84, 0.61, 0.49, 0.31, 0.24})};
}

std::vector<Point> single_file_median() {
  return by_line_density({1.09, 0.97, 0.75, 0.52, 0.39, 0.27, 0.16, 0.11});
}

Band stair_band(bool is_up) {
  const auto curve = [](const Values& speeds) { return paired({0.6, 0.9, 1.2, 1.5}, speeds); };
  if (is_up) return {curve({0.40, 0.41, 0.42, 0.43}), curve({1.02, 0.89, 0.80, 0.74})};
  return {curve({0.52, 0.51, 0.48, 0.48}), curve({1.12, 0.93, 0.80, 0.73})};
}

std::vector<Dataset> measured_opening_flows() {
  const Values wide{2.4, 3, 3.6, 4.4, 5};
  return {{"Kretz 2006", paired({0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2},
                                {0.89, 1.02, 1.12, 1.24, 1.42, 1.58, 1.85, 2.14})},
          {"Seyfried 2009", paired({0.8, 0.9, 1, 1.1, 1.2}, {1.29, 1.67, 1.90, 2.12, 2.36})},
          {"Hermes, steady", paired(wide, {6.07, 7.17, 8.96, 10.87, 13.82})},
          {"Hermes, whole run", paired(wide, {5.80, 6.70, 8.44, 9.53, 11.58})}};
}

std::vector<Dataset> measured_speeds() {
  return {{"Corridor series ug-180",
           paired({0.34, 0.73, 1.27, 1.71, 2.26, 2.70, 3.27, 3.71, 4.13, 4.54},
                  {1.11, 0.94, 0.70, 0.56, 0.42, 0.35, 0.23, 0.17, 0.06, 0.04})},
          {"Corner series eo-240",
           paired({0.34, 0.68, 1.27, 1.69, 2.13}, {1.45, 1.27, 1.03, 0.87, 0.73})}};
}

std::vector<Point> measured_single_file_speeds() {
  return paired({0.36, 0.64, 0.84, 1.15, 1.38, 1.59, 1.87, 2.13, 2.36, 2.55},
                {1.19, 1.02, 0.91, 0.56, 0.32, 0.22, 0.20, 0.09, 0.09, 0.07});
}

}  // namespace footfall::engine::verification
