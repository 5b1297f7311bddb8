// Runs mesher.py, so that IfcOpenShell is neither linked nor able to bring the importer down.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace footfall::importer::ifc {

// Calls `take` with each line that it writes. Throws InputError if it cannot start, or dies.
void run_mesher(const std::filesystem::path& model,
                const std::function<void(std::string_view)>& take);

[[noreturn]] void ask_for_ifcopenshell();

}  // namespace footfall::importer::ifc
