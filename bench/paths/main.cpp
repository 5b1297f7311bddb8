// Benchmarks of the grid planners on public maps.

#include <fmt/core.h>

#include <exception>
#include <string_view>

#include "bench/paths/common.hpp"

int main(int argc, char** argv) try {
  const std::string_view choice = argc == 2 ? argv[1] : "";
  if (choice != "speed" && choice != "haa") {
    fmt::print(stderr,
               "Usage: footfall-path-bench speed|haa\nFOOTFALL_DATA is the folder that holds "
               "data/maps.\n");
    return 2;
  }
  choice == "speed" ? footfall::bench::compare_planners()
                    : footfall::bench::repeat_haa_experiment();
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 1;
}
