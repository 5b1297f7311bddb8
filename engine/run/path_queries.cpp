// Answers path queries in batches, and writes them as CSV.

#include "engine/run/path_queries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <map>

#include "engine/base/output_file.hpp"
#include "engine/base/text_file.hpp"
#include "engine/planners/path_finder.hpp"
#include "engine/planners/planner_options.hpp"
#include "engine/planners/query_file.hpp"
#include "engine/run/driver.hpp"
#include "engine/scene/limits.hpp"

namespace footfall::engine::paths {
namespace {

// Batches grow until one takes this long, so that they are efficient and a cancellation is prompt.
constexpr std::chrono::milliseconds kBatchTime{250};
constexpr std::size_t kFirstBatch = 64;
constexpr std::size_t kLargestBatch = 1 << 14;

void require_usable_output(std::span<const std::filesystem::path> inputs,
                           const PathFileOptions& options, const std::filesystem::path& out,
                           std::string_view what) {
  const auto refuse = [&](std::string_view reason) {
    throw InputError(fmt::format("cannot put the {} in \"{}\": {}. Choose another file.", what,
                                 out.string(), reason));
  };
  std::error_code error;
  if (!out.has_filename() || is_directory(out, error)) refuse("it names no file");
  require_no_input(out, inputs);
  if (&out != &options.out && weakly_canonical(absolute(out, error), error) ==
                                  weakly_canonical(absolute(options.out, error), error)) {
    refuse("the paths go there");
  }
  if (!out.has_parent_path()) return;
  create_directories(out.parent_path(), error);
  if (error) refuse(error.message());
}

void append_wkt(const Path& path, bool lists_cells, std::string& text) {
  const auto out = std::back_inserter(text);
  PathPoint at = path.points.front();
  fmt::format_to(out, "\"LINESTRING ({:.13g} {:.13g}", at.x, at.y);
  const auto append = [&] { fmt::format_to(out, ", {:.13g} {:.13g}", at.x, at.y); };
  const auto step = [](double from, double to) { return std::clamp(to, from - 1, from + 1); };
  if (path.points.size() == 1) append();
  for (const PathPoint& corner : path.points) {
    while (at.x != corner.x || at.y != corner.y) {
      at = lists_cells ? PathPoint{step(at.x, corner.x), step(at.y, corner.y)} : corner;
      append();
    }
  }
  text += ")\"";
}

class QueryRun {
 public:
  QueryRun(const std::filesystem::path& map, const PathFileOptions& options)
      : options_(options),
        finder_(finder_for(map, options.planner, backend_for_paths(options.planner.backend))),
        file_(parse_queries(read_text_file(options.queries, kLargestPositionsText),
                            options.queries.string())) {
    const PathAgent agent =
        file_.rows.empty() ? options.agent : agent_of(kind_of(file_.rows.front()));
    if (options.estimates) require_regions(*finder_);
    if (!options.statistics.empty()) statistics_ = region_statistics(*finder_, agent);
    finder_->find({}, agent, nullptr);
    warn_of_rows_off_the_map();
    std::vector inputs = finder_->inputs;
    inputs.insert(inputs.end(), {map, options.queries, options.planner.waypoints.value_or("")});
    require_usable_output(inputs, options, options.out, "paths");
    if (statistics_) require_usable_output(inputs, options, options.statistics, "statistics");
  }

  PathFileReport write() {
    const auto on_mesh = mesh_method_of(options_.planner, finder_->map() != nullptr);
    const Method on_cells = settings_from(options_.planner).method;
    report_ = {std::string(on_mesh ? kMeshMethodNames[static_cast<int>(*on_mesh)]
                                   : kMethodNames[static_cast<int>(on_cells)]),
               std::ssize(file_.rows)};
    if (options_.on_progress) options_.on_progress(0, report_.queries);
    std::optional<Replacement> out;
    std::optional<Replacement> statistics;
    try {
      out.emplace(options_.out);
      if (statistics_) statistics.emplace(options_.statistics);
    } catch (const std::runtime_error& error) {
      throw InputError(error.what());
    }
    out->write(fmt::format("query,found,length,expanded,micros{}{}\n",
                           options_.estimates ? ",estimate,deviation" : "",
                           options_.paths ? ",wkt" : ""));
    std::span<const QueryRow> rest = file_.rows;
    for (std::size_t batch = kFirstBatch;
         !rest.empty() && !(options_.cancelled && options_.cancelled());) {
      const auto began = std::chrono::steady_clock::now();
      const std::size_t count = std::min(batch, rest.size());
      out->write(rows_for(rest.first(count)));
      rest = rest.subspan(count);
      if (options_.on_progress) options_.on_progress(report_.answered, report_.queries);
      batch = std::chrono::steady_clock::now() - began < kBatchTime
                  ? std::min(2 * batch, kLargestBatch)
                  : std::max(batch / 2, kFirstBatch);
    }
    out->publish();
    if (statistics_) {
      statistics->write(*statistics_);
      statistics->publish();
    }
    report_.mean_micros /= static_cast<double>(std::max<std::int64_t>(report_.answered, 1));
    return report_;
  }

 private:
  using AgentKind = std::pair<int, unsigned>;  // as in a QueryRow

  // In Moving AI's scenarios, whoever starts on water keeps to it.
  [[nodiscard]] AgentKind kind_of(const QueryRow& row) const {
    const CellMap* map = finder_->map();
    if (map == nullptr) return {row.size, 0};
    const auto whole = [](double at) {
      return static_cast<int>(std::clamp<double>(at, -1, kWidestMap));
    };
    const bool swims = file_.is_moving_ai && map->terrain_at({whole(row.query.start.x),
                                                              whole(row.query.start.y)}) == kWater;
    return {row.size, swims ? kWater : row.terrains};
  }

  [[nodiscard]] PathAgent agent_of(AgentKind kind) const {
    PathAgent agent = options_.agent;
    if (!agent.size && !agent.radius && kind.first > 0) agent.size = kind.first;
    for (std::size_t bit = 0; bit < kCellTerrains.size() && options_.agent.terrains.empty();
         ++bit) {
      if (((kind.second >> bit) & 1) != 0) agent.terrains.emplace_back(kCellTerrains[bit]);
    }
    return agent;
  }

  void warn_of_rows_off_the_map() const {
    const CellMap* map = finder_->map();
    if (map == nullptr || !options_.planner.on_warning) return;
    const auto is_off = [&](const QueryRow& row) {
      const auto [start, goal] = row.query;
      return std::min({start.x, start.y, goal.x, goal.y}) < 0 ||
             std::max(start.x, goal.x) >= map->width() ||
             std::max(start.y, goal.y) >= map->height();
    };
    const auto first = std::ranges::find_if(file_.rows, is_off);
    if (first == file_.rows.end()) return;
    options_.planner.on_warning(fmt::format(
        "{}:{}: an end lies off the map of {} by {} cells, as in {} of the {} rows. Check that the "
        "queries are for this map.",
        options_.queries.string(), first->line, map->width(), map->height(),
        std::ranges::count_if(file_.rows, is_off), file_.rows.size()));
  }

  std::vector<Path> answer(std::span<const QueryRow> rows) {
    std::map<AgentKind, std::vector<std::size_t>> by_kind;
    for (std::size_t row = 0; row < rows.size(); ++row) by_kind[kind_of(rows[row])].push_back(row);
    std::vector<Path> paths(rows.size());
    for (const auto& [kind, own] : by_kind) {
      std::vector<PathQuery> queries;
      queries.reserve(own.size());
      for (const std::size_t row : own) queries.push_back(rows[row].query);
      std::vector<Path> found = finder_->find(queries, agent_of(kind), nullptr);
      for (std::size_t index = 0; index < own.size(); ++index)
        paths[own[index]] = std::move(found[index]);
    }
    return paths;
  }

  std::string rows_for(std::span<const QueryRow> rows) {
    const std::vector<Path> paths = answer(rows);
    std::string text;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Path& path = paths[row];
      report_.found += path.found ? 1 : 0;
      report_.mean_micros += path.micros;
      fmt::format_to(std::back_inserter(text), "{},{:d},{},{},{:.2f}", ++report_.answered,
                     path.found, path.found ? fmt::format("{:.6f}", path.length) : "",
                     path.expanded, path.micros);
      if (options_.estimates) {
        const PathEstimate it =
            estimate_path(*finder_, rows[row].query, agent_of(kind_of(rows[row])));
        text += it.found ? fmt::format(",{:.3f},{:.3f}", it.length, it.deviation) : ",,";
      }
      if (options_.paths) text += ',';
      if (options_.paths && path.found) {
        append_wkt(path, finder_->moves_by_cells(agent_of(kind_of(rows[row]))), text);
      }
      text += '\n';
    }
    return text;
  }

  const PathFileOptions& options_;
  std::unique_ptr<PathFinder> finder_;
  QueryFile file_;
  std::optional<std::string> statistics_;
  PathFileReport report_;
};

}  // namespace

PathFileReport answer_query_file(const std::filesystem::path& map, const PathFileOptions& options) {
  return QueryRun(map, options).write();
}

}  // namespace footfall::engine::paths
