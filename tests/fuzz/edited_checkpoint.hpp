#pragma once

#include <string_view>

namespace footfall::test {

// Edits a real checkpoint, mends its checksum, loads it and reads the results so far. Random bytes
// would never get past the checksum, nor find their way among a hundred sections.
//
// The first byte chooses the run. Each further eight are an edit: its kind, the section, a place of
// two bytes, and a value of four.
void load_edited_checkpoint(std::string_view edits);

}  // namespace footfall::test
