// Each planner beside A*, on one thread.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "bench/paths/common.hpp"
#include "footfall/path.hpp"

namespace footfall::bench {
namespace {

struct Timing {
  double micros = 0;
  double build_ms = 0;
  double repair_ms = 0;
  std::vector<Path> paths;
};

// Timed round the whole batch, which is more than the paths' own times add up to.
Timing time_planner(const engine::MapLetters& map, std::span<const PathQuery> queries,
                    const char* name, bool smooth) {
  PlannerOptions options;
  options.planner = name;
  options.smooth = smooth;
  options.threads = 1;
  Planner planner(map.width, map.height, map.letters, options);
  Timing timing;
  timing.build_ms = milliseconds_for([&] { planner.find_all({}); });
  std::array<double, 3> runs{};
  for (double& run : runs)
    run = milliseconds_for([&] { timing.paths = planner.find_all(queries); });
  std::sort(runs.begin(), runs.end());
  timing.micros = 1000 * runs[1] / static_cast<double>(queries.size());

  constexpr std::size_t kRepairs = 50;
  for (const PathQuery& query : queries.last(kRepairs)) {
    const CellChange change{static_cast<int>(query.goal.x), static_cast<int>(query.goal.y), '@'};
    timing.repair_ms += milliseconds_for([&] {
                          planner.change_cells({&change, 1});
                          planner.find_all({});
                        }) /
                        kRepairs;
  }
  return timing;
}

}  // namespace

void compare_planners() {
  constexpr std::array kNames{"astar", "jps", "hpa", "haa"};
  std::array<double, kNames.size()> products{};
  products.fill(1);
  fmt::print(
      "| Map | Planner | Query, us | Smoothed, us | Smoothed length over astar's, mean % | Worst % "
      "| Build, ms | Repair, ms |\n");
  for (const std::string file : kLargeMaps) {
    const engine::MapLetters map = read_letters(maps_folder() / (file + ".map"));
    const std::vector<PathQuery> queries = sampled_queries(maps_folder() / (file + ".map.scen"));
    std::vector<Path> shortest;
    for (std::size_t planner = 0; planner < kNames.size(); ++planner) {
      const Timing plain = time_planner(map, queries, kNames[planner], false);
      const Timing smooth = time_planner(map, queries, kNames[planner], true);
      if (planner == 0) shortest = smooth.paths;
      double mean = 0;
      double worst = 0;
      for (std::size_t row = 0; row < queries.size(); ++row) {
        if (shortest[row].length == 0) continue;
        const double excess = 100 * (smooth.paths[row].length / shortest[row].length - 1);
        mean += excess / kSampledRows;
        worst = std::max(worst, excess);
      }
      products[planner] *= plain.micros;
      fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.2f} | {:.1f} | {:.1f} | {:.2f} |\n",
                 file.substr(file.find('/') + 1), kNames[planner], plain.micros, smooth.micros,
                 mean, worst, plain.build_ms, plain.repair_ms);
    }
  }
  for (std::size_t planner = 1; planner < kNames.size(); ++planner) {
    fmt::print("{} is {:.0f} times as fast as astar, by the geometric mean\n", kNames[planner],
               std::pow(products[0] / products[planner], 1.0 / kLargeMaps.size()));
  }
}

}  // namespace footfall::bench
