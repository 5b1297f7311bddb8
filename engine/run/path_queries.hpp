// `footfall path`: answers a file of path queries.

#pragma once

#include "footfall/path.hpp"

namespace footfall::engine::paths {

// As footfall::find_paths, on the calling thread's TBB arena.
PathFileReport answer_query_file(const std::filesystem::path& map, const PathFileOptions& options);

}  // namespace footfall::engine::paths
