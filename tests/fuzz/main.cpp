// libFuzzer's entry points. Usage: footfall-fuzz --reader=NAME [options of libFuzzer] [FOLDER]...

#include <tbb/global_control.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "footfall/error.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const footfall::test::FuzzTarget* chosen_target = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  // Coverage must be the same each time for the same input.
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  std::string choices;
  for (const footfall::test::FuzzTarget& target : footfall::test::kFuzzTargets) {
    const std::string option = "--reader=" + std::string(target.name);
    choices += " " + option;
    if (*count > 1 && (*arguments)[1] == option) chosen_target = &target;
  }
  if (chosen_target != nullptr) return 0;
  std::fprintf(stderr, "error: start with one of%s\n", choices.c_str());
  std::exit(2);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    chosen_target->read({reinterpret_cast<const char*>(bytes), size});
  } catch (const footfall::InputError&) {
    // A refusal is a sound answer.
  }
  return 0;
}
