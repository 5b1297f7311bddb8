// Records the commands of each run of an ensemble, and merges them.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "kernels/cuda/merged_launches.hpp"

namespace footfall::kernels::cuda {
namespace {

constexpr std::size_t kWord = sizeof(std::int64_t);

std::size_t in_whole_words(std::size_t size) { return (size + kWord - 1) / kWord * kWord; }

void append_to(std::vector<std::byte>& all, const void* bytes, std::size_t size) {
  const auto* first = static_cast<const std::byte*>(bytes);
  all.insert(all.end(), first, first + size);
  all.resize(in_whole_words(all.size()));
}

}  // namespace

void CommandList::add(const Kernel* kernel, int blocks, const void* arguments, std::size_t size) {
  commands_.push_back({kernel, blocks, arguments_.size()});
  append_to(arguments_, arguments, size);
}

void CommandList::launch(const Kernel& kernel, int blocks, const void* arguments) {
  add(&kernel, blocks, arguments, kernel.argument_bytes);
}

void CommandList::sort(const SortPeople& stage) {
  add(nullptr, 0, &stage, sizeof stage);
  most_sorted_ = std::max<std::size_t>(most_sorted_, stage.count);
}

void CommandList::upload(void* to, const void* from, std::size_t size) {
  host_ends_.push_back({commands_.size(), uploaded_.size(), size, nullptr});
  append_to(uploaded_, from, size);
  cuda::launch(*this, Transfer{static_cast<std::byte*>(to), nullptr, size});
}

void CommandList::download(std::shared_ptr<void> to, const void* from, std::size_t size) {
  host_ends_.push_back({commands_.size(), downloaded_bytes_, size, std::move(to)});
  downloaded_bytes_ += in_whole_words(size);
  cuda::launch(*this, Transfer{nullptr, static_cast<const std::byte*>(from), size});
}

void CommandList::clear() {
  commands_.clear();
  arguments_.clear();
  host_ends_.clear();
  uploaded_ = {};
  downloaded_bytes_ = most_sorted_ = 0;
}

void MergedLaunches::append(const void* bytes, std::size_t size) { append_to(sent_, bytes, size); }

// Makes room on the device, and gives each transfer its place there.
void MergedLaunches::lay_out(std::span<CommandList* const> lists) {
  // No command becomes more entries than the two round a sort.
  constexpr std::size_t kMostAdded = 2 * sizeof(EnsembleEntry<SortPart>);
  std::size_t sent = 0;
  std::size_t returned = 0;
  std::size_t sorted = 1;
  for (const CommandList* list : lists) {
    sent += list->uploaded_.size() + list->arguments_.size() + list->commands_.size() * kMostAdded;
    returned += list->downloaded_bytes_;
    sorted += list->most_sorted_;
  }
  device_inbox_ = inbox_.reserve(sent);
  device_outbox_ = outbox_.reserve(returned);
  keys_ = reinterpret_cast<std::uint32_t*>(sorted_.reserve(2 * sorted * sizeof(std::uint32_t)));
  order_ = keys_ + sorted;
  returned_.resize(returned);

  sent_.clear();
  returned = 0;
  for (CommandList* list : lists) {
    for (const CommandList::HostEnd& end : list->host_ends_) {
      auto& transfer =
          *reinterpret_cast<Transfer*>(&list->arguments_[list->commands_[end.command].offset]);
      if (end.landing != nullptr) {
        transfer.to = device_outbox_ + returned + end.offset;
      } else {
        transfer.from = device_inbox_ + sent_.size() + end.offset;
      }
    }
    append(list->uploaded_.data(), list->uploaded_.size());
    returned += list->downloaded_bytes_;
  }
}

void MergedLaunches::add_launch(std::span<const Head> heads) {
  if (heads.empty()) return;
  const Kernel* kernel = heads[0].list->commands_[heads[0].next].kernel;
  const std::byte* entries = device_inbox_ + sent_.size();
  int most_blocks = 0;
  for (const auto& [list, next] : heads) {
    const CommandList::Command& command = list->commands_[next];
    const std::int64_t blocks = command.blocks;
    append(&blocks, sizeof blocks);
    append(&list->arguments_[command.offset], kernel->argument_bytes);
    most_blocks = std::max(most_blocks, command.blocks);
  }
  launches_.emplace_back(
      [this, kernel, most_blocks, runs = static_cast<int>(heads.size()), entries] {
        device_.launch_together(*kernel, most_blocks, runs, entries);
      });
}

// As many runs share a sort as their keys have bits to spare for.
void MergedLaunches::add_sorts(std::span<const Head> heads) {
  const auto stage_at = [](const Head& head) -> const SortPeople& {
    return *reinterpret_cast<const SortPeople*>(
        &head.list->arguments_[head.list->commands_[head.next].offset]);
  };
  const auto add_each = [this](const CommandList& parts) {
    std::vector<Head> all;
    all.reserve(parts.commands_.size());
    for (std::size_t next = 0; next < parts.commands_.size(); ++next) all.push_back({&parts, next});
    add_launch(all);
  };
  int bits = 1;
  for (const Head& head : heads) bits = std::max(bits, key_bits(stage_at(head)));
  while (!heads.empty()) {
    const std::size_t runs = std::min(heads.size(), std::size_t{1} << (32 - bits));
    CommandList before;
    CommandList after;
    int count = 0;
    for (std::size_t run = 0; run < runs; ++run) {
      const SortPart part{stage_at(heads[run]), keys_ + count, order_ + count,
                          static_cast<std::uint32_t>(run << bits)};
      launch_list_slots(before, part);
      launch_find_rows(after, part);
      count += part.stage.count;
    }
    add_each(before);
    launches_.emplace_back(
        [this, count, all_bits = bits + static_cast<int>(std::bit_width(runs - 1))] {
          sorter_.sort(keys_, order_, count, all_bits);
        });
    add_each(after);
    heads = heads.subspan(runs);
  }
}

// The list with the most left goes first. Runs that have something extra to do thus catch up, and
// all then take their steps together.
void MergedLaunches::merge(std::vector<Head> heads) {
  const auto left = [](const Head& it) { return it.list->commands_.size() - it.next; };
  const auto kernel_at = [](const Head& it) { return it.list->commands_[it.next].kernel; };
  for (std::vector<Head> alike;; alike.clear()) {
    std::erase_if(heads, [&](const Head& it) { return left(it) == 0; });
    if (heads.empty()) return;
    const Kernel* kernel =
        kernel_at(*std::max_element(heads.begin(), heads.end(), [&](const Head& a, const Head& b) {
          return left(a) < left(b);
        }));
    for (Head& head : heads) {
      if (kernel_at(head) == kernel) alike.push_back({head.list, head.next++});
    }
    kernel != nullptr ? add_launch(alike) : add_sorts(alike);
  }
}

void MergedLaunches::carry_out(std::span<CommandList* const> lists) {
  lay_out(lists);
  launches_.clear();
  std::vector<Head> heads;
  heads.reserve(lists.size());
  for (const CommandList* list : lists) heads.push_back({list, 0});
  merge(std::move(heads));

  if (!sent_.empty()) staging_.upload(device_inbox_, sent_.data(), sent_.size());
  // Transfers leave the gaps between them unwritten.
  if (!returned_.empty()) device_.zero(device_outbox_, returned_.size());
  for (const std::function<void()>& launch : launches_) launch();
  if (!returned_.empty()) {
    staging_.download({std::shared_ptr<void>(), returned_.data()}, device_outbox_,
                      returned_.size());
  }
  device_.free_released();
  staging_.wait();

  const std::byte* returned = returned_.data();
  for (const CommandList* list : lists) {
    for (const CommandList::HostEnd& end : list->host_ends_) {
      if (void* landing = end.landing.get()) std::memcpy(landing, returned + end.offset, end.size);
    }
    returned += list->downloaded_bytes_;
  }
}

}  // namespace footfall::kernels::cuda
