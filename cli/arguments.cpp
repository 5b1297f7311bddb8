// Defines the options of each `footfall` command, and parses them.

#include "arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "footfall/version.hpp"
#include "options.hpp"

namespace footfall::cli {
namespace {

constexpr const char* kExitStatuses =
    "Exit status: 0 done, 2 bad input or usage, 3 people still inside or a case failed,\n"
    "130 interrupted, 1 other.";

void add_scene_file(CLI::App& command, std::filesystem::path& scene) {
  add_scene(command, "SCENE", scene, "A TOML file, or the name of an example, such as hall")
      ->type_name("FILE");
}

template <typename Target>
void add_word(CLI::App& command, const std::string& flag, Target& target,
              const std::string& choices, const std::string& help) {
  command
      .add_option_function<std::string>(
          flag, [&target](const std::string& word) { target = word; }, help)
      ->type_name(choices);
}

CLI::App* add_run(CLI::App& app, RunCommand& run) {
  CLI::App* command = app.add_subcommand("run", "Simulate a scene and write its results");
  add_path(*command, "--out", run.options.out, "The folder for the results")->type_name("DIR");
  add_scene_file(*command, run.scene);
  add_scene_options(*command, run.options.scene);
  add_scenario(*command, run.options.scene);
  add_backend(*command, run.options.backend);
  command->add_flag("--trajectories", run.options.trajectories, "Also record everyone's path");
  add_number<double>(*command, "--fps", run.options.fps, "a number, such as 10 or 2.5",
                     "Trajectory frames per simulated second; 10 by default")
      ->type_name("F");
  add_number<double>(*command, "--checkpoint-every", run.options.checkpoint_every,
                     "seconds of wall time, such as 600",
                     "Save the run in DIR this often, in wall time, and on Ctrl-C")
      ->type_name("SECONDS");
  command->add_flag("--resume", run.options.resume, "Go on from the checkpoint in DIR");
  command->add_flag("--quiet", run.quiet, "Print only warnings and errors");
  return command;
}

// Commas within brackets or quotes do not split, so that a value may be a list or WKT.
Sweep parse_sweep(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) refuse_value("--sweep", text, "KEY=A,B,C");
  Sweep sweep{text.substr(0, equals), {""}};
  int depth = 0;
  bool is_quoted = false;
  for (const char letter : text.substr(equals + 1)) {
    is_quoted = is_quoted != (letter == '"');
    if (!is_quoted && std::string_view("([{").find(letter) != std::string_view::npos) ++depth;
    if (!is_quoted && std::string_view(")]}").find(letter) != std::string_view::npos) --depth;
    if (letter == ',' && depth <= 0 && !is_quoted) {
      sweep.values.emplace_back();
    } else {
      sweep.values.back() += letter;
    }
  }
  const auto trim = [](std::string& word) { word = CLI::detail::trim_copy(word); };
  trim(sweep.key);
  std::ranges::for_each(sweep.values, trim);
  return sweep;
}

void parse_shard(std::string_view text, BatchOptions& options) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || !read_number(text.substr(0, slash), options.shard) ||
      !read_number(text.substr(slash + 1), options.shards)) {
    refuse_value("--shard", text, "I/N, such as 3/10");
  }
}

CLI::App* add_batch(CLI::App& app, BatchCommand& batch) {
  CLI::App* command =
      app.add_subcommand("batch", "Run many seeds and variants, and give their statistics");
  BatchOptions& options = batch.options;
  add_scene_file(*command, batch.scene);
  add_path(*command, "--out", options.out,
           "The folder for the results; its runs are not made again")
      ->type_name("DIR");
  add_number<std::int64_t>(*command, "--runs", options.runs, "a whole number, such as 500",
                           "The seeds of each case")
      ->type_name("N")
      ->required();
  const auto store_sweeps = [&options](const std::vector<std::string>& texts) {
    std::ranges::transform(texts, std::back_inserter(options.sweeps), parse_sweep);
  };
  command
      ->add_option_function<std::vector<std::string>>("--sweep", store_sweeps,
                                                      "A case for each value; may be repeated")
      ->allow_extra_args(false)
      ->type_name("KEY=A,B,C");
  add_number<double>(*command, "--converge", options.converge, "a share, such as 0.02",
                     "End a case once its 95th percentile's interval is within this share of it")
      ->type_name("SHARE");
  command
      ->add_option_function<std::string>(
          "--shard", [&options](const std::string& text) { parse_shard(text, options); },
          "Make only one of N parts of the runs")
      ->type_name("I/N");
  const auto store_folders = [&options](const std::vector<std::string>& names) {
    options.merge.assign(names.begin(), names.end());
  };
  command
      ->add_option_function<std::vector<std::string>>(
          "--merge", store_folders, "Take the runs from these shards' folders, and make none")
      ->type_name("DIR");
  add_scene_options(*command, options.scene);
  add_repeatable(*command, "--scenario", options.scenarios,
                 "Run only this [[scenario]]; may be repeated. All by default")
      ->type_name("NAME");
  add_backend(*command, options.backend);
  command->add_flag("--quiet", batch.quiet, "Print only warnings and errors");
  return command;
}

CLI::App* add_check(CLI::App& app, CheckCommand& check) {
  CLI::App* command = app.add_subcommand("check", "Validate a scene without running it");
  add_scene_file(*command, check.scene);
  add_scene_options(*command, check.options);
  add_scenario(*command, check.options, "Check only this [[scenario]]; all by default");
  command->add_flag("--quiet", check.quiet, "Print only warnings and errors");
  return command;
}

CLI::App* add_verify(CLI::App& app, VerifyCommand& verify) {
  CLI::App* command =
      app.add_subcommand("verify", "Run the standards' tests and the experiments, as a report");
  VerifyOptions& options = verify.options;
  add_path(*command, "--out", options.out, "The folder for the report")->type_name("DIR");
  command->add_flag("--quick", options.quick, "Run a subset, with fewer seeds");
  add_repeatable(*command, "--only", options.only,
                 "Run the cases whose ids begin so, as in rimea-04 or imo; may be repeated")
      ->type_name("ID");
  add_word(*command, "--profile", options.profile, "design|measured",
           "Run only this profile's cases");
  add_repeatable(*command, "--set", options.overrides,
                 "Change every scene, as in model.time_gap=0.9; may be repeated")
      ->type_name("KEY=VALUE");
  add_backend(*command, options.backend);
  add_threads(*command, options.threads);
  command->add_flag("--quiet", verify.quiet, "Print only warnings and errors");
  return command;
}

CLI::App* add_path_queries(CLI::App& app, PathCommand& path) {
  CLI::App* command = app.add_subcommand("path", "Find paths between pairs of points");
  PathFileOptions& options = path.options;
  PlannerOptions& planner = options.planner;
  add_scene(*command, "MAP", path.map, "A Moving AI .map, a .wkt plan or a scene")
      ->type_name("FILE");
  add_path(*command, "--queries", options.queries,
           "A Moving AI .scen, or a CSV file of sx,sy,gx,gy")
      ->type_name("FILE");
  add_path(*command, "--out", options.out, "The CSV file for the answers")->type_name("FILE");
  add_word(*command, "--planner", planner.planner, "NAME",
           "auto (the default); on cells bfs, dijkstra, greedy, astar, jps, hpa or haa; on a mesh "
           "navmesh, tra, hna, regions, waypoints, visibility or corridor");
  command->add_flag("--smooth", planner.smooth, "Pull each path taut, at any angle");
  command->add_flag("--paths", options.paths, "Add a column with each path as WKT");
  command->add_flag("--estimates", options.estimates,
                    "For regions: add each length as its statistics foretell it");
  add_word(*command, "--statistics", options.statistics, "FILE",
           "For regions: a CSV file for the statistics of the scene's regions");
  add_number<int>(*command, "--size", options.agent.size, "a whole number of cells, such as 2",
                  "The agent is a square of so many cells")
      ->type_name("N");
  add_number<double>(*command, "--radius", options.agent.radius, "a number, such as 0.2",
                     "The agent is a disc")
      ->type_name("R");
  add_repeatable(*command, "--terrain", options.agent.terrains,
                 "What the agent may enter, as in ground,trees")
      ->delimiter(',')
      ->type_name("KINDS");
  add_word(*command, "--grid", planner.grid, "square|hex|triangle", "The cells laid over a plan");
  add_number<double>(*command, "--cell", planner.cell, "a number, such as 0.1",
                     "The distance between their centres")
      ->type_name("D");
  add_word(*command, "--floor", planner.floor, "NAME",
           "The floor of a scene; the first by default");
  add_number<int>(*command, "--cluster", planner.cluster, "a whole number of cells, such as 16",
                  "The side of a cluster of hpa or haa")
      ->type_name("N");
  add_number<int>(*command, "--levels", planner.levels, "a whole number, such as 2",
                  "The levels of hpa or haa")
      ->type_name("N");
  add_word(*command, "--quality", planner.quality, "high|low",
           "For haa; low makes a smaller graph");
  add_word(*command, "--waypoints", planner.waypoints, "mesh|grid|FILE",
           "The nodes of waypoints: from the mesh, on a grid, or in a CSV file of x,y");
  add_backend(*command, planner.backend, "Where to refine and smooth; auto takes the CPU");
  add_threads(*command, planner.threads);
  command->add_flag("--quiet", path.quiet, "Print only warnings and errors");
  return command;
}

}  // namespace

Command parse_arguments(int count, const char* const* arguments) {
  if (count > 1 &&
      (std::string_view(arguments[1]) == "view" || std::string_view(arguments[1]) == "render")) {
    return ViewerCommand{{arguments + 1, arguments + count}};
  }
  if (count > 1 && std::string_view(arguments[1]) == "import") {
    return ImportCommand{{arguments + 1, arguments + count}};
  }

  CLI::App app("Footfall simulates crowds walking to their exits.", "footfall");
  app.footer(kExitStatuses);
  app.set_version_flag("--version", fmt::format("footfall {}", version()), "Print the version");
  app.require_subcommand(0, 1);
  RunCommand run;
  BatchCommand batch;
  CheckCommand check;
  VerifyCommand verify;
  PathCommand path;
  const CLI::App* run_command = add_run(app, run);
  const CLI::App* batch_command = add_batch(app, batch);
  const CLI::App* check_command = add_check(app, check);
  app.add_subcommand("view", kViewSummary);
  app.add_subcommand("render", kRenderSummary);
  app.add_subcommand("import", kImportSummary);
  const CLI::App* path_command = add_path_queries(app, path);
  const CLI::App* verify_command = add_verify(app, verify);
  const CLI::App* doctor_command =
      app.add_subcommand("doctor", "List the back ends, and compare a GPU with the CPU");

  if (std::optional<std::string> text = parse(app, count, arguments)) return PrintCommand{*text};
  batch.arguments.assign(arguments + 1, arguments + count);
  if (batch_command->parsed()) return batch;
  if (check_command->parsed()) return check;
  if (path_command->parsed()) return path;
  if (verify_command->parsed()) return verify;
  if (doctor_command->parsed()) return DoctorCommand{};
  if (!run_command->parsed()) refuse(app, "a command is required, such as run or check");
  run.fps_given = run_command->count("--fps") > 0;
  return run;
}

}  // namespace footfall::cli
