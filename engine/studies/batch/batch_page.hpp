#pragma once

#include <filesystem>

#include "engine/output/report/page.hpp"
#include "engine/studies/batch/batch_tables.hpp"

namespace footfall::engine::study {

// The run at the 95th percentile of the case in which that is longest; but if runs failed, the
// worst that came to its end, of the case with most of them.
struct GoverningRun {
  const Case* one = nullptr;
  const RunRecord* record = nullptr;  // null if no run came to its end
  bool is_worst = false;
};
GoverningRun governing_run(const BatchResults& results);

// The verdict, the statistics, the sweeps and the cases. Each plot's numbers go into the folder.
void add_batch_chapters(report::Page& page, const BatchResults& results,
                        const std::filesystem::path& plots);

// The names of all the files that those chapters may write.
std::vector<std::string> plot_files(const Study& study);

}  // namespace footfall::engine::study
