// Checks this machine's back ends.

#pragma once

#include <functional>
#include <string_view>

namespace footfall {

/// Lists the back ends and, where there is a GPU, compares it with the CPU bit for bit. Later runs
/// with Backend::kAuto go by the verdict. `on_line`, if given, gets each line of a report, on the
/// calling thread; the wording may change between releases.
/// Returns false if there is a GPU and it differs or fails.
bool diagnose(const std::function<void(std::string_view)>& on_line = {});

}  // namespace footfall
