// Benchmarks of the planners on public maps.

#include <fmt/core.h>

#include <exception>
#include <string_view>
#include <vector>

#include "bench/paths/common.hpp"

int main(int argc, char** argv) try {
  if (argc >= 2 && std::string_view(argv[1]) == "all") {
    footfall::bench::hold_contest(std::vector<std::string_view>(argv + 2, argv + argc));
    return 0;
  }
  const std::string_view choice = argc == 2 ? argv[1] : "";
  if (choice != "speed" && choice != "haa") {
    fmt::print(stderr,
               "Usage: footfall-path-bench speed|haa|all "
               "[PLANNER|FOLDER/MAP|radius=R]...\nFOOTFALL_DATA is the folder that holds "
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
