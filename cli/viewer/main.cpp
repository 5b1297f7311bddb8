// footfall-view, to which `footfall view` and `footfall render` hand over.

#include <fmt/core.h>

#include <array>

#include "cli/options.hpp"
#include "cli/program.hpp"
#include "cli/progress_bar.hpp"
#include "render/commands.hpp"

namespace footfall::cli {
namespace {

constexpr const char* kPathHelp =
    "A scene, an example such as hall, or the folder of a run made with --trajectories";

template <typename Number, std::size_t Count, typename Target>
CLI::Option* add_numbers(CLI::App& command, const std::string& flag, char separator, Target& target,
                         const std::string& remedy, const std::string& help) {
  const auto store = [flag, separator, remedy, &target](const std::string& text) {
    std::array<Number, Count> numbers{};
    std::size_t start = 0;
    for (std::size_t i = 0; i < Count; ++i) {
      const std::size_t end = i + 1 < Count ? text.find(separator, start) : text.size();
      if (end == std::string::npos ||
          !read_number(CLI::detail::trim_copy(text.substr(start, end - start)), numbers[i])) {
        refuse_value(flag, text, remedy);
      }
      start = end + 1;
    }
    target = numbers;
  };
  return command.add_option_function<std::string>(flag, store, help);
}

CLI::App* add_view(CLI::App& app, render::ViewOptions& options) {
  CLI::App* command = app.add_subcommand("view", kViewSummary);
  add_scene(*command, "SCENE", options.path, kPathHelp, true)
      ->required(false)
      ->type_name("FILE|DIR");
  add_scene_options(*command, options.scene);
  add_scenario(*command, options.scene);
  add_backend(*command, options.backend);
  return command;
}

CLI::App* add_render(CLI::App& app, render::RenderOptions& options, bool& quiet) {
  CLI::App* command = app.add_subcommand("render", kRenderSummary);
  add_scene(*command, "SCENE", options.path, kPathHelp, true)->type_name("FILE|DIR");
  add_path(*command, "--out", options.out, "The picture")->type_name("FILE.png");
  const std::string time = "a time in seconds, such as 30";
  add_number<double>(*command, "--at", options.at, time, "The simulated second; 0 by default")
      ->type_name("T");
  add_number<double>(*command, "--until", options.until, time,
                     "Write FILE-00000.png and so on, from --at up to this second")
      ->type_name("T");
  add_number<double>(*command, "--fps", options.fps, "a number, such as 10 or 2.5",
                     "Pictures per simulated second; 10 by default")
      ->type_name("F")
      ->needs("--until");
  add_numbers<int, 2>(*command, "--size", 'x', options.size, "a width and height, as in 1920x1080",
                      "In pixels; 1600x1000 by default")
      ->type_name("WxH");
  command->add_option("--colour", options.colouring, render::colouring_names())->type_name("BY");
  command->add_option("--overlay", options.overlays, render::overlay_names() + "; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command->add_option("--floor", options.floor, "The first by default")->type_name("NAME");
  add_numbers<double, 4>(*command, "--region", ',', options.region,
                         "two opposite corners, as in 0,0,40,25",
                         "The part of the plan to show; all of it by default")
      ->type_name("X0,Y0,X1,Y1");
  command->add_flag("--stacked", options.is_stacked, "Show all floors in 3D");
  add_scene_options(*command, options.scene);
  add_scenario(*command, options.scene);
  add_backend(*command, options.backend);
  command->add_flag("--quiet", quiet, "Print only warnings and errors");
  return command;
}

std::vector<std::filesystem::path> render_with_progress(render::RenderOptions options, bool quiet) {
  ProgressBar bar(!quiet);
  options.scene.on_warning = print_warning;
  options.cancelled = interrupted;
  options.on_progress = [&bar](const Progress& progress) {
    defer_interrupt();  // so that no file is left half written
    bar.update(progress);
  };
  return render::render_pictures(options);
}

ExitStatus run_render(const render::RenderOptions& options, bool quiet) {
  const std::vector<std::filesystem::path> files = render_with_progress(options, quiet);
  if (!quiet && files.size() == 1) fmt::print("Wrote {}\n", files[0].string());
  if (!quiet && files.size() > 1) {
    fmt::print("Wrote {} pictures, {} to {}\n", files.size(), files.front().string(),
               files.back().filename().string());
  }
  return interrupted() ? ExitStatus::kInterrupted : ExitStatus::kDone;
}

ExitStatus run_viewer(int count, const char* const* arguments) {
  CLI::App app("The viewer of Footfall.", "footfall");
  app.require_subcommand(1);
  render::ViewOptions view;
  render::RenderOptions pictures;
  bool quiet = false;
  const CLI::App* view_command = add_view(app, view);
  add_render(app, pictures, quiet);
  if (const std::optional<std::string> text = parse(app, count, arguments)) {
    fmt::print("{}", *text);
    return ExitStatus::kDone;
  }
  if (!view_command->parsed()) return run_render(pictures, quiet);
  view.on_error = print_error;
  return render::view(view) ? ExitStatus::kDone : ExitStatus::kBadInput;
}

}  // namespace
}  // namespace footfall::cli

int main(int argc, char** argv) {
  return footfall::cli::run_program([&] { return footfall::cli::run_viewer(argc, argv); });
}
