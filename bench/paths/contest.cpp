// Every planner beside Detour and A* over all triangles, on one thread.

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <functional>

#include "bench/paths/common.hpp"
#include "bench/paths/detour.hpp"
#include "engine/base/threads.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/mesh_finder.hpp"
#include "kernels/backends.hpp"

namespace footfall::bench {
namespace {

namespace mesh = engine::mesh;
namespace paths = engine::paths;

struct Showing {
  double build_ms = 0;
  double megabytes = 0;
  double micros = 0;
  double first_micros = 0;  // with cold caches
  double mean_excess = 0;   // per cent over the shortest
  double worst_excess = 0;
  int missed = 0;
};

double heap_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

// Each query is a call of its own, which returns the whole path.
class Contest {
 public:
  Contest(const std::string& file, double radius)
      : agent_{{}, radius, {}},
        queries_(sampled_queries(maps_folder() / (file + ".map.scen"))),
        letters_(read_letters(maps_folder() / (file + ".map"))),
        map_(paths::map_of_letters(letters_.width, letters_.height, letters_.letters)) {
    for (const Path& path : finder("navmesh")->find(queries_, agent_, nullptr)) {
      shortest_.push_back(path.length);
    }
  }

  Showing run(std::string_view name) {
    if (name == "detour") return run_detour();
    if (name == "triangles") return run_triangles();
    const auto own = finder(name);
    return measure([&] { own->find({}, agent_, nullptr); },
                   [&](const PathQuery& query) {
                     return own->find({&query, 1}, agent_, nullptr).front().length;
                   });
  }

 private:
  Showing run_detour() {
    std::unique_ptr<DetourPeer> peer;
    const engine::Grid cells = map_.cells_of(paths::terrains_named({}));
    Showing showing = measure([&] { peer = std::make_unique<DetourPeer>(cells); },
                              [&](const PathQuery& query) { return peer->find(query); });
    // The heap also holds the room for its searches, which is not counted for ours.
    showing.megabytes = static_cast<double>(peer->bytes()) / 1e6;
    return showing;
  }

  Showing run_triangles() {
    paths::MeshFinder own(map_, options_for("navmesh"), kernels::make_cpu_backend());
    const paths::MeshFinder::Body* body = nullptr;
    mesh::Way way;
    const auto find = [&](const PathQuery& query) {
      mesh::Trip trip{{query.start.x, query.start.y}, {query.goal.x, query.goal.y}};
      trip.start_triangle = body->mesh.locate(trip.start, body->radius);
      trip.goal_triangle = body->mesh.locate(trip.goal, body->radius);
      const bool is_found =
          std::min(trip.start_triangle, trip.goal_triangle) != mesh::kNone &&
          body->islands[trip.start_triangle] == body->islands[trip.goal_triangle] &&
          mesh::find_by_middles(body->mesh, body->radius, trip, way);
      if (!is_found) return 0.0;
      return mesh::length_of(
          mesh::pull_taut(body->mesh, trip.start, way.channel, trip.goal, body->radius));
    };
    return measure([&] { body = &own.body_for(agent_); }, find);
  }

  static PlannerOptions options_for(std::string_view name) {
    PlannerOptions options;
    options.planner = name;
    options.smooth = true;
    return options;
  }

  [[nodiscard]] std::unique_ptr<paths::PathFinder> finder(std::string_view name) const {
    return paths::finder_for(map_, options_for(name), kernels::make_cpu_backend());
  }

  Showing measure(const std::function<void()>& build,
                  const std::function<double(const PathQuery&)>& find) const {
    Showing showing;
    const double heap = heap_megabytes();
    showing.build_ms = milliseconds_for(build);
    showing.megabytes = heap_megabytes() - heap;

    std::vector<double> lengths(queries_.size());
    std::vector<double> passes;
    for (double spent = 0; passes.size() < 9 && spent < 1000; spent += passes.back()) {
      passes.push_back(
          milliseconds_for([&] { std::ranges::transform(queries_, lengths.begin(), find); }));
    }
    const double to_micros = 1000.0 / static_cast<double>(queries_.size());
    showing.first_micros = passes.front() * to_micros;
    std::ranges::sort(passes);
    showing.micros = passes[passes.size() / 2] * to_micros;

    int found = 0;
    for (std::size_t row = 0; row < lengths.size(); ++row) {
      if (shortest_[row] == 0) continue;
      ++(lengths[row] == 0 ? showing.missed : found);
      const double excess = lengths[row] == 0 ? 0 : 100 * (lengths[row] / shortest_[row] - 1);
      showing.mean_excess += excess;
      showing.worst_excess = std::max(showing.worst_excess, excess);
    }
    showing.mean_excess /= std::max(found, 1);
    return showing;
  }

  PathAgent agent_;
  std::vector<PathQuery> queries_;
  engine::MapLetters letters_;
  paths::CellMap map_;
  std::vector<double> shortest_;
};

// The time on each map, and of the rest the largest.
void print_summary(std::string_view planner, std::span<const Showing> showings) {
  fmt::print("| `{}` |", planner);
  for (const Showing& showing : showings) {
    fmt::print(" {:.{}f} |", showing.micros, showing.micros < 20 ? 1 : 0);
  }
  const auto most = [&](double Showing::*figure) {
    return std::ranges::max(showings, {}, figure).*figure;
  };
  fmt::print(" {:.2f} | {:.0f} | {:.1f} | {:.0f} |\n", most(&Showing::mean_excess),
             most(&Showing::worst_excess), most(&Showing::megabytes), most(&Showing::build_ms));
}

}  // namespace

void hold_contest(std::span<const std::string_view> words) {
  std::vector<std::string> maps;
  std::vector<std::string_view> planners;
  double radius = 0;
  for (const std::string_view word : words) {
    if (word.starts_with("radius=")) {
      radius = std::stod(std::string(word.substr(7)));
    } else if (word.find('/') != std::string_view::npos) {
      maps.emplace_back(word);
    } else {
      planners.push_back(word);
    }
  }
  if (maps.empty()) maps.assign(kLargeMaps.begin(), kLargeMaps.end());
  if (planners.empty()) {
    planners = paths::planner_names();
    if (radius == 0) planners.emplace_back("detour");
    planners.emplace_back("triangles");
  }
  fmt::print(
      "| Map | Planner | Query, us | In the first pass | Over shortest, mean % | Worst % | Missed "
      "| Memory, MB | Build, ms |\n");
  std::vector<std::vector<Showing>> showings(planners.size());
  for (const std::string& file : maps) {
    Contest contest(file, radius);
    for (std::size_t planner = 0; planner < planners.size(); ++planner) {
      const Showing it = engine::Threads(1).run([&] { return contest.run(planners[planner]); });
      showings[planner].push_back(it);
      fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.2f} | {:.1f} | {} | {:.1f} | {:.0f} |\n", file,
                 planners[planner], it.micros, it.first_micros, it.mean_excess, it.worst_excess,
                 it.missed, it.megabytes, it.build_ms);
      std::fflush(stdout);
    }
  }
  fmt::print("\n| Planner | {} | Mean % | Worst % | Memory, MB | Build, ms |\n",
             fmt::join(maps, " | "));
  for (std::size_t planner = 0; planner < planners.size(); ++planner) {
    print_summary(planners[planner], showings[planner]);
  }
}

}  // namespace footfall::bench
