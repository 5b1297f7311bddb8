// The planners on a mesh beside Detour and A* over all triangles, on one thread.

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "bench/paths/common.hpp"
#include "bench/paths/detour.hpp"
#include "engine/api/threads.hpp"
#include "engine/mesh/funnel.hpp"
#include "engine/mesh/shortest.hpp"
#include "engine/paths/letters.hpp"
#include "engine/paths/mesh_finder.hpp"
#include "kernels/backends.hpp"

namespace footfall::bench {
namespace {

namespace mesh = engine::mesh;
namespace paths = engine::paths;

// Each query is a call of its own, which returns the whole path.
class Contest {
 public:
  Contest(const std::string& file, double radius)
      : name_(std::filesystem::path(file).filename()),
        agent_{{}, radius, {}},
        queries_(sampled_queries(maps_folder() / (file + ".map.scen"))),
        letters_(read_letters(maps_folder() / (file + ".map"))),
        map_(paths::map_of_letters(letters_.width, letters_.height, letters_.letters)) {
    for (const Path& path : finder("visibility")->find(queries_, agent_, nullptr)) {
      shortest_.push_back(path.length);
    }
  }

  void run_detour() {
    std::unique_ptr<DetourPeer> peer;
    const engine::Grid cells = map_.cells_of(paths::terrains_named({}));
    const double build = milliseconds_for([&] { peer = std::make_unique<DetourPeer>(cells); });
    report("Detour", build, peer->bytes(),
           [&](const PathQuery& query) { return peer->find(query); });
  }

  void run_triangles() {
    const auto own = finder("navmesh");
    const double build = milliseconds_for([&] { own->body_for(agent_); });
    const paths::MeshFinder::Body& body = own->body_for(agent_);
    mesh::Way way;
    report("A* on triangles", build, body.mesh.bytes(), [&](const PathQuery& query) {
      mesh::Trip trip{{query.start.x, query.start.y}, {query.goal.x, query.goal.y}};
      trip.start_triangle = body.mesh.locate(trip.start, body.radius);
      trip.goal_triangle = body.mesh.locate(trip.goal, body.radius);
      const bool is_found = std::min(trip.start_triangle, trip.goal_triangle) != mesh::kNone &&
                            body.islands[trip.start_triangle] == body.islands[trip.goal_triangle] &&
                            mesh::find_by_middles(body.mesh, body.radius, trip, way);
      if (!is_found) return 0.0;
      return mesh::length_of(
          mesh::pull_taut(body.mesh, trip.start, way.channel, trip.goal, body.radius));
    });
  }

  void run_planner(std::string_view name) {
    const auto own = finder(name);
    const double build = milliseconds_for([&] { own->find({}, agent_, nullptr); });
    const paths::MeshFinder::Body& body = own->body_for(agent_);
    report(name, build, body.mesh.bytes() + body.planner->bytes(), [&](const PathQuery& query) {
      return own->find({&query, 1}, agent_, nullptr).front().length;
    });
  }

 private:
  [[nodiscard]] std::unique_ptr<paths::MeshFinder> finder(std::string_view name) const {
    PlannerOptions options;
    options.planner = name;
    return std::make_unique<paths::MeshFinder>(map_, options, kernels::make_cpu_backend());
  }

  void report(std::string_view planner, double build_ms, std::size_t bytes,
              const std::function<double(const PathQuery&)>& find) const {
    std::vector<double> lengths(queries_.size());
    std::vector<double> passes;
    for (double spent = 0; passes.size() < 9 && spent < 1000; spent += passes.back()) {
      passes.push_back(
          milliseconds_for([&] { std::ranges::transform(queries_, lengths.begin(), find); }));
    }
    const double first = passes.front();
    std::ranges::sort(passes);
    double sum = 0;
    double worst = 0;
    int found = 0;
    int missed = 0;
    for (std::size_t row = 0; row < lengths.size(); ++row) {
      if (shortest_[row] == 0) continue;
      ++(lengths[row] == 0 ? missed : found);
      const double excess = lengths[row] == 0 ? 0 : 100 * (lengths[row] / shortest_[row] - 1);
      sum += excess;
      worst = std::max(worst, excess);
    }
    const double to_micros = 1000.0 / static_cast<double>(queries_.size());
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.2f} | {:.1f} | {} | {:.1f} | {:.0f} |\n", name_,
               planner, passes[passes.size() / 2] * to_micros, first * to_micros,
               sum / std::max(found, 1), worst, missed, static_cast<double>(bytes) / 1e6, build_ms);
    std::fflush(stdout);
  }

  std::string name_;
  PathAgent agent_;
  std::vector<PathQuery> queries_;
  engine::MapLetters letters_;
  paths::CellMap map_;
  std::vector<double> shortest_;
};

}  // namespace

void compare_mesh_planners(std::span<const std::string_view> words) {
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
    planners = {"triangles"};
    planners.insert(planners.end(), paths::kMeshMethodNames.begin(), paths::kMeshMethodNames.end());
    if (radius == 0) planners.emplace_back("detour");
  }
  fmt::print(
      "| Map | Planner | Query, us | In the first pass | Over shortest, mean % | Worst % | Missed "
      "| Memory, MB | Build, ms |\n");
  for (const std::string& file : maps) {
    Contest contest(file, radius);
    engine::Threads(1).run([&] {
      for (const std::string_view name : planners) {
        if (name == "detour") {
          contest.run_detour();
        } else {
          name == "triangles" ? contest.run_triangles() : contest.run_planner(name);
        }
      }
    });
  }
}

}  // namespace footfall::bench
