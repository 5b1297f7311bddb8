// The copy from CUDA memory to an OpenGL buffer.
#pragma once

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
struct CUstream_st;
struct cudaGraphicsResource;
// NOLINTEND(readability-identifier-naming)

namespace footfall::render::gl {

// Copies CUDA memory into an OpenGL buffer, without passing the host. It keeps its stream, and its
// hold on the buffer, from frame to frame.
class DeviceCopier {
 public:
  // The buffer must outlive it.
  explicit DeviceCopier(unsigned int buffer) : buffer_(buffer) {}
  ~DeviceCopier();
  DeviceCopier(const DeviceCopier&) = delete;
  DeviceCopier& operator=(const DeviceCopier&) = delete;

  // Gives the buffer room. Returns false where the copy cannot be made, as when another GPU drives
  // the display.
  bool copy(const void* source, std::size_t bytes);

  // Call before anything else gives the buffer new storage.
  void let_go();

 private:
  unsigned int buffer_;
  std::size_t room_ = 0;
  CUstream_st* stream_ = nullptr;
  cudaGraphicsResource* resource_ = nullptr;
};

}  // namespace footfall::render::gl
