// Runs `footfall import` and reads back the scene that it wrote.
#include "tests/importer/fixture.hpp"

#include <sstream>

#include "engine/scene/reading/read_scene.hpp"

namespace footfall::test {

Ended ImportTest::try_import(const std::string& file, const Arguments& options) {
  Arguments arguments{"import", file, "--out", "new.toml"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return last = footfall(arguments);
}

engine::Scene ImportTest::import(const std::string& file, const Arguments& options) {
  if (try_import(file, options).status != 0) throw std::runtime_error(last.errors);
  return engine::read_scene(made);
}

engine::Scene ImportTest::import_text(const std::string& file, std::string_view contents,
                                      const Arguments& options) {
  folder.write(file, contents);
  return import(file, options);
}

testing::AssertionResult ImportTest::refuses(const std::string& file, std::string_view words,
                                             const Arguments& options) {
  std::filesystem::remove(made);
  if (try_import(file, options).status != 2 || exists(made)) {
    return testing::AssertionFailure() << "status " << last.status << ": " << last.errors;
  }
  return said(words);
}

testing::AssertionResult ImportTest::refuses_text(const std::string& file,
                                                  std::string_view contents, std::string_view words,
                                                  const Arguments& options) {
  folder.write(file, contents);
  return refuses(file, words, options);
}

testing::AssertionResult ImportTest::said(std::string_view words) const {
  const std::string all = last.output + last.errors;
  return testing::AssertionResult(all.find(words) != std::string::npos) << all;
}

testing::AssertionResult ImportTest::empties() {
  std::istringstream lines(read_file(made));
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    text += line.substr(line.starts_with('#') && !line.starts_with("# ") ? 1 : 0) + '\n';
  }
  folder.write("edited.toml", text);
  const Ended run =
      footfall({"run", "edited.toml", "--out", "out", "--backend", "cpu", "--threads", "1"});
  const bool had_people = run.output.find(": 0 people") == std::string::npos;
  return testing::AssertionResult(run.status == 0 && had_people) << run.output << run.errors;
}

engine::Scene ImportTest::confirmed() const {
  return engine::read_scene(folder.path() / "edited.toml");
}

}  // namespace footfall::test
