// What `footfall import` becomes.

#include "cli/options.hpp"
#include "cli/program.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/results/replacement.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/text_file.hpp"

int main(int argc, char** argv) {
  namespace cli = footfall::cli;
  namespace engine = footfall::engine;
  return cli::run_program([&] {
    std::filesystem::path plan;
    std::filesystem::path out;
    CLI::App app("", "footfall");
    app.require_subcommand(1);
    CLI::App* command = app.add_subcommand("import", cli::kImportSummary);
    cli::add_path(*command, "PLAN", plan, "The walkable area, as WKT")->type_name("FILE");
    cli::add_path(*command, "--out", out, "The scene to write")->type_name("SCENE.toml");
    if (const auto help = cli::parse(app, argc, argv)) {
      fmt::print("{}", *help);
      return cli::ExitStatus::kDone;
    }
    if (exists(out)) throw footfall::InputError(out.string() + " exists. Choose another name.");
    const engine::Area ground =
        engine::read_area(engine::read_text_file(plan, engine::kLargestSceneText));
    engine::Replacement scene(out);
    scene.write(fmt::format("format = 1\n\n[[floor]]\nname = \"ground\"\nwalkable = \"{}\"\n",
                            engine::to_wkt(ground)));
    scene.publish();
    return cli::ExitStatus::kDone;
  });
}
