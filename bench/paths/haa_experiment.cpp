// The experiment of Harabor and Botea, "Hierarchical Path Planning for Multi-Size Agents in
// Heterogeneous Environments" (CIG 2008).

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <vector>

#include "bench/paths/common.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/grid/grid_planner.hpp"
#include "kernels/backends.hpp"

namespace footfall::bench {
namespace {

using namespace engine::paths;

constexpr int kQueriesPerSize = 100;
constexpr int kLargestAgent = 2;

struct Setting {
  int cluster;
  bool is_low;
};
constexpr std::array<Setting, 6> kSettings{
    {{10, false}, {10, true}, {15, false}, {15, true}, {20, false}, {20, true}}};

// Per cent of the flat graph's nodes and edges, by the setting and the share of soft obstacles.
const std::map<std::pair<int, int>, const char*> kPublished{
    {{0, 0}, "9.0 / 8.2"}, {{0, 20}, "16.6 / 38.4"}, {{0, 50}, "18.5 / 35.0"},
    {{1, 0}, "5.3 / 2.2"}, {{1, 20}, "10.3 / 11.6"}, {{1, 50}, "15.7 / 23.6"},
    {{4, 0}, "4.0 / 5.0"}, {{4, 20}, "8.1 / 28.8"},  {{4, 50}, "9.2 / 26.0"},
    {{5, 0}, "2.0 / 0.9"}, {{5, 20}, "4.6 / 6.9"},   {{5, 50}, "7.6 / 15.8"}};

using Trips = std::map<CellAgent, std::vector<CellQuery>>;

// Each in per cent, for one map.
struct Score {
  double nodes = 0;
  double edges = 0;
  double cell_nodes = 0;
  double cell_edges = 0;
  double error = 0;
  double smoothed_error = 0;
};
using Scores = std::array<Score, kSettings.size()>;

GraphSize flat_size(const CellMap& map) {
  GraphSize size;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map.terrain_at({x, y}) == kBlocked) continue;
      ++size.nodes;
      for (const Cell next :
           {Cell{x + 1, y}, Cell{x - 1, y + 1}, Cell{x, y + 1}, Cell{x + 1, y + 1}}) {
        size.edges += map.terrain_at(next) != kBlocked ? 1 : 0;
      }
    }
  }
  return size;
}

std::pair<double, double> per_cent(GraphSize part, GraphSize whole) {
  return {100.0 * static_cast<double>(part.nodes) / static_cast<double>(whole.nodes),
          100.0 * static_cast<double>(part.edges) / static_cast<double>(whole.edges)};
}

// Random ends and capabilities, drawn again until there is a path.
Trips draw_trips(const CellMap& map, std::mt19937& random) {
  std::vector<Cell> open;
  for (int cell = 0; cell < map.width() * map.height(); ++cell) {
    const Cell at{cell % map.width(), cell / map.width()};
    if (map.terrain_at(at) != kBlocked) open.push_back(at);
  }
  GridPlanner planner(map, {}, kernels::make_cpu_backend());
  Trips trips;
  for (int size = 1; size <= kLargestAgent; ++size) {
    for (int drawn = 0; drawn < kQueriesPerSize;) {
      const CellAgent agent{size, std::array{kGround, kTrees, kGround | kTrees}[random() % 3]};
      const CellQuery query{open[random() % open.size()], open[random() % open.size()]};
      if (planner.find({&query, 1}, agent).front().corners.size() < 2) continue;
      trips[agent].push_back(query);
      ++drawn;
    }
  }
  return trips;
}

std::vector<double> lengths_by(GridPlanner& planner, const Trips& trips) {
  std::vector<double> lengths;
  for (const auto& [agent, queries] : trips) {
    for (const CellPath& path : planner.find(queries, agent)) {
      if (path.corners.empty()) throw std::logic_error("a planner missed a path");
      double& sum = lengths.emplace_back();
      for (std::size_t end = 1; end < path.corners.size(); ++end) {
        sum += std::hypot(path.corners[end].x - path.corners[end - 1].x,
                          path.corners[end].y - path.corners[end - 1].y);
      }
    }
  }
  return lengths;
}

Scores score_map(engine::MapLetters letters, int soft_share, unsigned seed) {
  std::mt19937 random(seed);
  for (char& letter : letters.letters) {
    if (letter == '.' && static_cast<int>(random() % 100) < soft_share) letter = 'T';
  }
  const CellMap map = map_of_letters(letters.width, letters.height, letters.letters);
  const GraphSize flat = flat_size(map);
  const Trips trips = draw_trips(map, random);
  Scores scores;
  for (const bool smooths : {false, true}) {
    GridSettings settings;
    settings.smooths = smooths;
    settings.largest_size = kLargestAgent;
    settings.method = Method::kAstar;
    GridPlanner astar(map, settings, kernels::make_cpu_backend());
    const std::vector<double> shortest = lengths_by(astar, trips);
    settings.method = Method::kHaa;
    for (std::size_t index = 0; index < kSettings.size(); ++index) {
      settings.cluster = kSettings[index].cluster;
      settings.is_low_quality = kSettings[index].is_low;
      GridPlanner haa(map, settings, kernels::make_cpu_backend());
      const std::vector<double> lengths = lengths_by(haa, trips);
      Score& score = scores[index];
      for (std::size_t trip = 0; trip < lengths.size(); ++trip) {
        (smooths ? score.smoothed_error : score.error) +=
            100 * (lengths[trip] / shortest[trip] - 1) / static_cast<double>(lengths.size());
      }
      const Hierarchy& graph = *haa.hierarchy_for({1, kGround | kTrees});
      std::tie(score.nodes, score.edges) = per_cent(graph.size(), flat);
      std::tie(score.cell_nodes, score.cell_edges) = per_cent(graph.size_by_cells(), flat);
    }
  }
  return scores;
}

}  // namespace

void repeat_haa_experiment() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(maps_folder() / "bg_original")) {
    if (entry.path().extension() == ".map") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  const auto count = static_cast<double>(files.size());
  fmt::print("Means over {} maps, in per cent\n", count);
  fmt::print(
      "| Soft | Cluster, quality | Nodes / edges | By cells | The paper's | Error | Smoothed |\n");
  for (int soft_share = 0; soft_share <= 50; soft_share += 10) {
    std::vector<Scores> by_map(files.size());
    tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t map) {
      by_map[map] = score_map(read_letters(files[map]), soft_share, 100 * map + soft_share);
    });
    for (int index = 0; index < std::ssize(kSettings); ++index) {
      const auto mean = [&](double Score::*member) {
        double sum = 0;
        for (const Scores& scores : by_map) sum += scores[index].*member;
        return sum / count;
      };
      const auto published = kPublished.find({index, soft_share});
      fmt::print("| {} | {}, {} | {:.1f} / {:.1f} | {:.1f} / {:.1f} | {} | {:.1f} | {:.1f} |\n",
                 soft_share, kSettings[index].cluster, kSettings[index].is_low ? "low" : "high",
                 mean(&Score::nodes), mean(&Score::edges), mean(&Score::cell_nodes),
                 mean(&Score::cell_edges), published != kPublished.end() ? published->second : "",
                 mean(&Score::error), mean(&Score::smoothed_error));
    }
  }
}

}  // namespace footfall::bench
