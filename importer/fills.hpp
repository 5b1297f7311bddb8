#pragma once

#include "importer/ink.hpp"

namespace footfall::importer {

// Whitens what is darker than `threshold` but is only a tint: the colour of a room within darker
// walls, or the highlight behind a word. Returns how many there were.
std::size_t whiten_fills(Picture& picture, int threshold);

}  // namespace footfall::importer
