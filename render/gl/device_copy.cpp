// CUDA and OpenGL interop, or a stub in a build without CUDA.
#include "render/gl/device_copy.hpp"

#include "render/gl/objects.hpp"

#ifdef FOOTFALL_CUDA_INTEROP
#include <cuda_runtime_api.h>
// This one must come second.
#include <cuda_gl_interop.h>
#endif

namespace footfall::render::gl {

#ifdef FOOTFALL_CUDA_INTEROP

namespace {

bool copy_to_resource(cudaGraphicsResource_t resource, const void* source, std::size_t bytes,
                      cudaStream_t stream) {
  if (cudaGraphicsMapResources(1, &resource, stream) != cudaSuccess) return false;
  void* target = nullptr;
  std::size_t room = 0;
  const bool is_copied =
      cudaGraphicsResourceGetMappedPointer(&target, &room, resource) == cudaSuccess &&
      room >= bytes &&
      cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, stream) == cudaSuccess;
  const bool is_unmapped = cudaGraphicsUnmapResources(1, &resource, stream) == cudaSuccess;
  return cudaStreamSynchronize(stream) == cudaSuccess && is_copied && is_unmapped;
}

}  // namespace

DeviceCopier::~DeviceCopier() {
  let_go();
  if (stream_ != nullptr) static_cast<void>(cudaStreamDestroy(stream_));
}

void DeviceCopier::let_go() {
  if (resource_ != nullptr) static_cast<void>(cudaGraphicsUnregisterResource(resource_));
  resource_ = nullptr;
  room_ = 0;
}

bool DeviceCopier::copy(const void* source, std::size_t bytes) {
  // The default stream would wait for the simulation's kernels.
  if (stream_ == nullptr &&
      cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking) != cudaSuccess) {
    return false;
  }
  if (bytes > room_) {
    let_go();
    const std::size_t room = bytes + bytes / 4;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(room), nullptr, GL_STREAM_DRAW);
    if (cudaGraphicsGLRegisterBuffer(&resource_, buffer_, cudaGraphicsRegisterFlagsWriteDiscard) !=
        cudaSuccess) {
      resource_ = nullptr;
      return false;
    }
    room_ = room;
  }
  return copy_to_resource(resource_, source, bytes, stream_);
}

#else

DeviceCopier::~DeviceCopier() { let_go(); }

void DeviceCopier::let_go() { room_ = 0; }

bool DeviceCopier::copy(const void* /*source*/, std::size_t bytes) { return bytes <= room_; }

#endif

}  // namespace footfall::render::gl
