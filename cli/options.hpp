// Command-line options and parsing helpers that the programs share.

#pragma once

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/scene/examples.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "footfall/run.hpp"

// It is all inline, since each source that includes CLI11 is slow to compile.
namespace footfall::cli {

inline constexpr const char* kViewSummary = "Watch, tune and edit a scene, or replay a run";
inline constexpr const char* kRenderSummary = "Draw a scene or a run as PNG files, with no display";
inline constexpr const char* kImportSummary = "Turn a drawing into an editable scene";

// CLI11's own conversion would read 010 as eight, and wrap a negative seed round.
template <typename Number>
bool read_number(std::string_view text, Number& number) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end;
}

[[noreturn]] inline void refuse_value(std::string_view flag, std::string_view text,
                                      std::string_view remedy) {
  throw InputError(fmt::format("{} is \"{}\". Give {}.", flag, text, remedy));
}

template <typename Number, typename Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target,
                        const std::string& remedy, const std::string& help) {
  const auto store = [flag, remedy, &target](const std::string& text) {
    Number number{};
    if (!read_number(text, number)) refuse_value(flag, text, remedy);
    target = number;
  };
  return command.add_option_function<std::string>(flag, store, help);
}

inline CLI::Option* add_path(CLI::App& command, const std::string& name,
                             std::filesystem::path& path, const std::string& help) {
  const auto store = [&path](const std::string& text) { path = text; };
  return command.add_option_function<std::string>(name, store, help)->required();
}

// With `may_be_run`, the folder of a run comes before an example of the same name.
inline CLI::Option* add_scene(CLI::App& command, const std::string& name,
                              std::filesystem::path& path, const std::string& help,
                              bool may_be_run = false) {
  const auto store = [&path, may_be_run](const std::string& text) {
    path = engine::file_or_example(text, may_be_run);
  };
  return command.add_option_function<std::string>(name, store, help)->required();
}

inline Backend parse_backend(const std::string& name) {
  if (name == "auto") return Backend::kAuto;
  if (name == "cpu") return Backend::kCpu;
  if (name == "cuda") return Backend::kCuda;
  refuse_value("--backend", name, "auto, cpu or cuda");
}

inline void add_backend(
    CLI::App& command, Backend& backend,
    const std::string& help =
        "Where to step; auto, the default, takes a GPU that agrees with the CPU") {
  command
      .add_option_function<std::string>(
          "--backend", [&backend](const std::string& name) { backend = parse_backend(name); }, help)
      ->type_name("auto|cpu|cuda");
}

inline CLI::Option* add_repeatable(CLI::App& command, const std::string& flag,
                                   std::vector<std::string>& values, const std::string& help) {
  return command.add_option(flag, values, help)->allow_extra_args(false);
}

inline void add_threads(CLI::App& command, std::optional<int>& threads) {
  add_number<int>(command, "--threads", threads, "a whole number of threads, such as 4",
                  "Threads to use; one per core by default")
      ->type_name("N");
}

inline void add_scene_options(CLI::App& command, SceneOptions& options) {
  add_repeatable(command, "--set", options.overrides,
                 "Change one value, as in crowd.visitors.count=500; may be repeated")
      ->type_name("KEY=VALUE");
  add_number<std::uint64_t>(command, "--seed", options.seed,
                            "a whole number from 0 to 18446744073709551615",
                            "Replace the scene's seed")
      ->type_name("N");
  add_threads(command, options.threads);
}

// As an override, which is how the viewer keeps it from one load to the next.
inline void add_scenario(CLI::App& command, SceneOptions& options,
                         const std::string& help = "Apply this [[scenario]] of the scene") {
  const auto store = [&options](const std::string& name) {
    options.overrides.push_back(engine::scenario_override(name));
  };
  command.add_option_function<std::string>("--scenario", store, help)->type_name("NAME");
}

[[noreturn]] inline void refuse(const CLI::App& app, std::string_view problem) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + " ";
  throw InputError(fmt::format("{}. See \"footfall {}--help\".", problem, command));
}

// Returns the help or the version, if that is what was asked for. Throws InputError.
inline std::optional<std::string> parse(CLI::App& app, int count, const char* const* arguments) {
  try {
    app.parse(count, arguments);
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion& request) {
    return fmt::format("{}\n", request.what());
  } catch (const CLI::ExtrasError&) {
    refuse(app, fmt::format("unexpected argument \"{}\"", app.remaining(true).front()));
  } catch (const CLI::ParseError& error) {
    refuse(app, error.what());
  }
  return std::nullopt;
}

}  // namespace footfall::cli
