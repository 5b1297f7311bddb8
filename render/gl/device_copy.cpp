// CUDA and OpenGL interop, or a stub in a build without CUDA.
#include "render/gl/device_copy.hpp"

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

bool copy_from_device(unsigned int buffer, const void* source, std::size_t bytes) {
  // The default stream would wait for the simulation's kernels.
  cudaStream_t stream = nullptr;
  if (cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess) return false;
  cudaGraphicsResource_t resource = nullptr;
  bool is_copied = cudaGraphicsGLRegisterBuffer(
                       &resource, buffer, cudaGraphicsRegisterFlagsWriteDiscard) == cudaSuccess;
  if (is_copied) {
    is_copied = copy_to_resource(resource, source, bytes, stream);
    is_copied = cudaGraphicsUnregisterResource(resource) == cudaSuccess && is_copied;
  }
  return cudaStreamDestroy(stream) == cudaSuccess && is_copied;
}

#else

bool copy_from_device(unsigned int /*buffer*/, const void* /*source*/, std::size_t /*bytes*/) {
  return false;
}

#endif

}  // namespace footfall::render::gl
