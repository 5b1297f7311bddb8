// The commands of `footfall`, as parsed from its command line.

#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "footfall/batch.hpp"
#include "footfall/path.hpp"
#include "footfall/run.hpp"
#include "footfall/verify.hpp"

namespace footfall::cli {

struct RunCommand {
  std::filesystem::path scene;
  RunOptions options;
  bool quiet = false;
  bool fps_given = false;
};

struct BatchCommand {
  std::filesystem::path scene;
  BatchOptions options;
  bool quiet = false;
  std::vector<std::string> arguments;  // for the program that takes over under MPI
};

struct CheckCommand {
  std::filesystem::path scene;
  SceneOptions options;
  bool quiet = false;
};

struct VerifyCommand {
  VerifyOptions options;
  bool quiet = false;
};

struct PathCommand {
  std::filesystem::path map;
  PathFileOptions options;
  bool quiet = false;
};

struct DoctorCommand {};

// `view` or `render`, which the viewer's own program parses and carries out.
struct ViewerCommand {
  std::vector<std::string> arguments;
};

// `import`, which the importer's own program parses and carries out.
struct ImportCommand {
  std::vector<std::string> arguments;
};

// The help or the version.
struct PrintCommand {
  std::string text;
};

using Command = std::variant<RunCommand, BatchCommand, CheckCommand, VerifyCommand, PathCommand,
                             DoctorCommand, ViewerCommand, ImportCommand, PrintCommand>;

// Throws InputError.
Command parse_arguments(int count, const char* const* arguments);

}  // namespace footfall::cli
