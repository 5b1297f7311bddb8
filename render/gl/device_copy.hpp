// The copy from CUDA memory to an OpenGL buffer.
#pragma once

#include <cstddef>

namespace footfall::render::gl {

// Copies CUDA memory into an OpenGL buffer of at least that size, without passing the host.
// Returns false where that cannot be done, as when another GPU drives the display.
bool copy_from_device(unsigned int buffer, const void* source, std::size_t bytes);

}  // namespace footfall::render::gl
