// Copies between host and device through pinned memory.
#include <algorithm>
#include <cstring>
#include <utility>

#include "kernels/cuda/staging.hpp"

namespace footfall::kernels::cuda {
namespace {

constexpr std::size_t kSmallestBlock = std::size_t{1} << 20;
// Past this, copies wait for room.
constexpr std::size_t kMostPinned = 4 * Staging::kLargestCopy;

}  // namespace

Staging::~Staging() {
  static_cast<void>(cudaStreamSynchronize(device_.stream()));
  for (const Block& block : blocks_) static_cast<void>(cudaFreeHost(block.memory));
}

void Staging::upload(void* to, const void* from, std::size_t size) {
  const bool is_direct = size > kLargestCopy;
  device_.copy(to, is_direct ? from : std::memcpy(take(size), from, size), size,
               cudaMemcpyHostToDevice);
  if (is_direct) wait();
}

void Staging::download(std::shared_ptr<void> to, const void* from, std::size_t size) {
  if (size > kLargestCopy) {
    device_.copy(to.get(), from, size, cudaMemcpyDeviceToHost);
    return wait();
  }
  std::byte* const pinned = take(size);
  device_.copy(pinned, from, size, cudaMemcpyDeviceToHost);
  landings_.push_back({std::move(to), pinned, size});
}

std::byte* Staging::take(std::size_t size) {
  const auto has_room = [&](const Block& it) { return it.taken + padded(size) <= it.size; };
  if (pinned_bytes_ >= kMostPinned && std::none_of(blocks_.begin(), blocks_.end(), has_room))
    wait();
  auto block = std::find_if(blocks_.begin(), blocks_.end(), has_room);
  if (block == blocks_.end()) {
    Block added{nullptr, std::max({padded(size), pinned_bytes_, kSmallestBlock}), 0};
    check(cudaMallocHost(&added.memory, added.size), "pin", "host memory");
    pinned_bytes_ += added.size;
    block = blocks_.insert(block, added);
  }
  return static_cast<std::byte*>(block->memory) +
         std::exchange(block->taken, block->taken + padded(size));
}

void Staging::wait() {
  const std::vector<Landing> landings = std::exchange(landings_, {});
  device_.wait();
  for (const Landing& landing : landings)
    std::memcpy(landing.to.get(), landing.pinned, landing.size);
  for (Block& block : blocks_) block.taken = 0;
}

}  // namespace footfall::kernels::cuda
