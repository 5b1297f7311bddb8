// The command line of footfall-import, the program that `footfall import` runs.
#include <array>

#include "cli/options.hpp"
#include "cli/program.hpp"
#include "importer/import.hpp"

namespace footfall::importer {
namespace {

double parse_scale(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> kNamedUnits{
      {{"mm", 0.001}, {"cm", 0.01}, {"m", 1}, {"in", 0.0254}, {"ft", 0.3048}}};
  for (const auto& [name, metres] : kNamedUnits) {
    if (text == name) return metres;
  }
  double scale = 0;
  if (cli::read_number(text, scale) && scale >= 1e-9 && scale <= 1e6) return scale;
  cli::refuse_value("--scale", text,
                    "metres per unit or pixel, such as 0.05, or mm, cm, m, in or ft");
}

struct MeasureRange {
  double least = 0;
  double most = 0;
  std::string_view remedy;
};

CLI::Option* add_measure(CLI::App& command, const std::string& flag, std::optional<double>& target,
                         const MeasureRange& range, const std::string& help) {
  const auto store = [flag, range, &target](const std::string& text) {
    double number = 0;
    const bool is_sound =
        cli::read_number(text, number) && number >= range.least && number <= range.most;
    if (!is_sound) cli::refuse_value(flag, text, range.remedy);
    target = number;
  };
  return command.add_option_function<std::string>(flag, store, help);
}

cli::ExitStatus import_command(int count, const char* const* arguments) {
  Request request;
  bool quiet = false;
  CLI::App app("", "footfall");
  app.require_subcommand(1);
  CLI::App& command = *app.add_subcommand("import", cli::kImportSummary);
  std::vector<std::string> files;
  command
      .add_option(
          "PLAN", files,
          "An .ifc, .dxf, .geojson, .shp, .gpkg, .png, .scenario or .wkt file, or one for each "
          "storey from the lowest")
      ->required()
      ->type_name("FILE");
  cli::add_path(command, "--out", request.out, "The scene; its geometry and a preview go beside it")
      ->type_name("SCENE.toml");
  command
      .add_option_function<std::string>(
          "--scale", [&](const std::string& text) { request.scale = parse_scale(text); },
          "Metres per unit or pixel, or one of mm, cm, m, in and ft; a picture needs it")
      ->type_name("S");
  cli::add_repeatable(command, "--layer", request.layers,
                      "Take a layer as walkable, walls, obstacles, voids, outlines, stairs, rooms, "
                      "exits or crowds, or ignore it, "
                      "as in 'walls=A-WALL*'; may be repeated")
      ->type_name("ROLE=NAME");
  add_measure(command, "--storey-height", request.storey_height,
              {1, 100, "metres from 1 to 100, such as 3.2"},
              "Metres from one file's floor to the next; 3.5 by default")
      ->type_name("H");
  add_measure(command, "--load", request.load,
              {0.25, 1e6, "m2 a person, at least 0.25, such as 10"},
              "Put a person to this many m2 in every room")
      ->type_name("M2");
  command.add_flag("--force", request.force, "Replace a scene even if it has been edited");
  command.add_flag("--quiet", quiet, "Print only warnings and errors");
  if (const std::optional<std::string> help = cli::parse(app, count, arguments)) {
    fmt::print("{}", *help);
    return cli::ExitStatus::kDone;
  }

  request.files.assign(files.begin(), files.end());
  request.plan = request.files.front();
  Notes notes;
  const auto print_warnings = [&notes] {
    std::fflush(stdout);
    for (const std::string& warning : notes.warnings()) cli::print_warning(warning);
  };
  try {
    for (const std::string& line : import_plan(request, notes)) {
      if (!quiet) fmt::print("{}\n", line);
    }
  } catch (const InputError&) {
    print_warnings();  // a doubt about units or layers often explains the error
    throw;
  }
  print_warnings();
  return cli::ExitStatus::kDone;
}

}  // namespace
}  // namespace footfall::importer

int main(int argc, char** argv) {
  return footfall::cli::run_program([&] { return footfall::importer::import_command(argc, argv); });
}
