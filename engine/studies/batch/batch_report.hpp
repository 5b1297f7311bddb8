#pragma once

#include <filesystem>
#include <functional>

#include "engine/studies/batch/batch_tables.hpp"

namespace footfall::engine::study {

// report.html, and its plots' numbers. For a complete batch it makes the governing run again, on
// the calling thread's TBB arena, unless `is_cancelled` comes to say otherwise.
void write_batch_report(const std::filesystem::path& folder, const BatchResults& results,
                        Workshop& workshop, const std::function<bool()>& is_cancelled);

}  // namespace footfall::engine::study
