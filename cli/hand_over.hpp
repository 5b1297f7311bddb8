// The viewer, the importer and MPI have programs of their own, so that `footfall` starts where
// there is no OpenGL, X11, GDAL or MPI.

#pragma once

#include <string>
#include <vector>

namespace footfall::cli {

enum class Part { kViewer, kImporter, kMpi };

// Becomes the part's program. Where that cannot start, throws InputError with what to install.
[[noreturn]] void hand_over(Part part, std::vector<std::string> words);

}  // namespace footfall::cli
