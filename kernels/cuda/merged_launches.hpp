// Turns what several runs have asked of a GPU into launches that serve them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "kernels/cuda/key_sorter.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/cuda/staging.hpp"

namespace footfall::kernels::cuda {

// What one run has asked for since its last wait, in order.
class CommandList final : public Launcher {
 public:
  void launch(const Kernel& kernel, int blocks, const void* arguments) override;
  void sort(const SortPeople& stage);
  void upload(void* to, const void* from, std::size_t size);
  void download(std::shared_ptr<void> to, const void* from, std::size_t size);
  void clear();

 private:
  friend class MergedLaunches;

  struct Command {
    const Kernel* kernel;  // null for a sort
    int blocks;
    std::size_t offset;  // of its arguments
  };
  // A Transfer that has one end on the host. Its place on the device is known only when merged.
  struct HostEnd {
    std::size_t command;
    std::size_t offset;  // among the uploaded or the downloaded bytes
    std::size_t size;
    std::shared_ptr<void> landing;  // null for an upload
  };

  void add(const Kernel* kernel, int blocks, const void* arguments, std::size_t size);

  std::vector<Command> commands_;
  std::vector<std::byte> arguments_;
  std::vector<HostEnd> host_ends_;
  std::vector<std::byte> uploaded_;
  std::size_t downloaded_bytes_ = 0;
  std::size_t most_sorted_ = 0;
};

// Each list is carried out in its own order. Commands of the same kernel that are next in several
// lists go as one launch. All arguments and uploads reach the device in one copy, and all
// downloads return in another.
class MergedLaunches {
 public:
  MergedLaunches(Device& device, Staging& staging)
      : device_(device),
        staging_(staging),
        sorter_(device),
        inbox_(device),
        outbox_(device),
        sorted_(device) {}

  // Returns once all is done.
  void carry_out(std::span<CommandList* const> lists);

 private:
  struct Head {
    const CommandList* list;
    std::size_t next;
  };

  void lay_out(std::span<CommandList* const> lists);
  void merge(std::vector<Head> heads);
  void add_launch(std::span<const Head> heads);
  void add_sorts(std::span<const Head> heads);
  void append(const void* bytes, std::size_t size);

  Device& device_;
  Staging& staging_;
  KeySorter sorter_;
  Scratch inbox_;
  Scratch outbox_;
  Scratch sorted_;

  // Of the present call.
  std::byte* device_inbox_ = nullptr;
  std::byte* device_outbox_ = nullptr;
  std::uint32_t* keys_ = nullptr;
  std::uint32_t* order_ = nullptr;
  std::vector<std::byte> sent_;
  std::vector<std::byte> returned_;
  std::vector<std::function<void()>> launches_;
};

}  // namespace footfall::kernels::cuda
