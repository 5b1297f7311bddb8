// The tutorial's import, from the drawing to a run.
#include <numbers>
#include <sstream>

#include "engine/scene/reading/read_scene.hpp"
#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportTutorialTest = ImportTest;

// The lines of a page's code blocks in one language.
std::string code_in(const std::string& page, const std::string& language) {
  std::istringstream lines(page);
  std::string code;
  bool is_inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      is_inside = line == "```" + language;
    } else if (is_inside) {
      code += line + '\n';
    }
  }
  return code;
}

TEST_F(ImportTutorialTest, ItsCommandsLeadFromTheDrawingToAReport) {
  const std::string page = read_file(source_path("docs/tutorial-dxf.md"));
  std::filesystem::create_directory_symlink(source_path("scenes"), folder.path() / "scenes");
  // The launcher is given the program's path, which becomes $0.
  const std::string script = "footfall() { \"$0\" \"$@\"; }\n" + code_in(page, "sh");
  last = Program(folder.path(), {}, {.largest_file = {}, .launcher = {"/bin/bash", "-euc", script}})
             .wait();
  ASSERT_EQ(last.status, 0) << last.errors;

  std::istringstream shown(code_in(page, "text"));
  for (std::string line; std::getline(shown, line);) EXPECT_TRUE(said(line)) << line;
  for (const char* results : {"run", "study"}) {
    EXPECT_TRUE(exists(folder.path() / "results/library" / results / "report.html"));
  }

  using std::numbers::pi;
  const double shell = 24 * 14 + pi * 9 / 2 + 0.3 * (1.8 + 1);
  const double partitions = 0.15 * (7 + 12.4);
  const double furniture = 3 * pi * (0.25 * 0.25 + 0.75 * 0.75) + 5 * 0.6 * 3.6;
  const double angle = 4 * std::atan(0.4);  // of the counter's bulge
  const double counter =
      2.4 * 1.2 + std::pow(1.2 / std::sin(angle / 2), 2) * (angle - std::sin(angle)) / 2;
  EXPECT_NEAR(ground_of(engine::read_scene(folder.path() / "results/library/library.toml")),
              shell - partitions - furniture - counter, 0.35);
}

}  // namespace
}  // namespace footfall::test
