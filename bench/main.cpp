// Times the open square at one size on one back end, or a whole scene.

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <fstream>
#include <new>
#include <span>
#include <stdexcept>
#include <string_view>

#include "bench/measure.hpp"
#include "bench/report.hpp"
#include "bench/whole_scene.hpp"
#include "footfall/error.hpp"
#include "kernels/backends.hpp"

namespace footfall::bench {
namespace {

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kCannotStart = 2, kDoesNotFit = 3 };

constexpr const char* kUsage = R"(Usage: footfall-bench [options]
  --backend cpu|cuda           default cpu
  --people N                   default 100000
  --routing shortest|quickest  default shortest
  --seconds S                  repeat the run for this long, and give the median; default 1
  --csv FILE                   also write the figures there
  --device                     only name the device
Usage: footfall-bench --scene FILE [--threads N] [--set KEY=VALUE]...
  Steps the scene to its end on the CPU, and prints the time of each stage as JSON.
Exit status: 0 done, 2 bad usage or no such device, 3 the crowd does not fit, 1 other.
)";

struct Options {
  Request request;
  std::string csv;
  std::string scene;
  SceneOptions of_scene;
  bool only_device = false;
  bool only_help = false;
};

[[noreturn]] void refuse(std::string_view flag, std::string_view text, std::string_view remedy) {
  throw std::invalid_argument(fmt::format("{} is \"{}\". Give {}.", flag, text, remedy));
}

std::string either(std::string_view flag, std::string_view text, const char* one,
                   const char* other) {
  if (text != one && text != other) refuse(flag, text, fmt::format("{} or {}", one, other));
  return std::string(text);
}

int whole_number(std::string_view flag, std::string_view text, int least, int most) {
  int number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number < least || number > most) {
    refuse(flag, text, fmt::format("a whole number from {} to {}", least, most));
  }
  return number;
}

Options parse_options(std::span<char*> words) {
  Options options;
  for (std::size_t next = 0; next < words.size();) {
    const std::string_view flag = words[next++];
    const auto value = [&]() -> std::string_view {
      if (next == words.size()) throw std::invalid_argument(fmt::format("{} needs a value.", flag));
      return words[next++];
    };
    if (flag == "--backend") {
      options.request.backend = either(flag, value(), "cpu", "cuda");
    } else if (flag == "--people") {
      options.request.people = whole_number(flag, value(), 2, 2'000'000'000);
    } else if (flag == "--routing") {
      options.request.routing = either(flag, value(), "shortest", "quickest");
    } else if (flag == "--seconds") {
      options.request.seconds = whole_number(flag, value(), 0, 3600);
    } else if (flag == "--csv") {
      options.csv = value();
    } else if (flag == "--scene") {
      options.scene = value();
    } else if (flag == "--threads") {
      options.of_scene.threads = whole_number(flag, value(), 1, 256);
    } else if (flag == "--set") {
      options.of_scene.overrides.emplace_back(value());
    } else if (flag == "--device") {
      options.only_device = true;
    } else if (flag == "--help") {
      options.only_help = true;
    } else {
      throw std::invalid_argument(fmt::format("there is no option {}. See --help.", flag));
    }
  }
  if (options.scene.empty() && (options.of_scene.threads || !options.of_scene.overrides.empty())) {
    throw std::invalid_argument("--threads and --set need --scene.");
  }
  return options;
}

ExitStatus stop_with(ExitStatus status, const char* reason) {
  fmt::print(stderr, "{}: {}\n", status == kDoesNotFit ? "skipped" : "error", reason);
  return status;
}

ExitStatus measure_and_report(const Options& options) try {
  const Figures figures = measure(options.request);
  fmt::print("{}", as_text(options.request, figures));
  if (options.csv.empty()) return kDone;
  std::ofstream file(options.csv);
  if (file << as_csv(options.request, figures) << std::flush) return kDone;
  throw std::runtime_error(fmt::format("could not write \"{}\"", options.csv));
} catch (const InputError& error) {
  return stop_with(kDoesNotFit, error.what());
} catch (const kernels::MemoryShortage& error) {
  return stop_with(kDoesNotFit, error.what());
} catch (const std::bad_alloc&) {
  return stop_with(kDoesNotFit, "the host ran out of memory");
} catch (const std::exception& error) {
  return stop_with(kFailed, error.what());
}

ExitStatus run_program(std::span<char*> words) try {
  const Options options = parse_options(words);
  if (options.only_help) {
    fmt::print("{}", kUsage);
    return kDone;
  }
  if (!options.scene.empty()) {
    fmt::print("{}", time_whole_scene(options.scene, options.of_scene));
    return kDone;
  }
  const std::string device = describe_device(options.request.backend);
  if (!options.only_device) return measure_and_report(options);
  fmt::print("{}\n", device);
  return kDone;
} catch (const std::exception& error) {
  return stop_with(kCannotStart, error.what());
}

}  // namespace
}  // namespace footfall::bench

int main(int argc, char** argv) { return footfall::bench::run_program({argv + 1, argv + argc}); }
