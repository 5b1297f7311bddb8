// Moves an archive's sections between the file and host or device memory.
#include "engine/base/archive.hpp"

#include <algorithm>

#include "engine/base/section_file.hpp"
#include "kernels/backend.hpp"

namespace footfall::engine {
namespace {

// So that the host never holds a second copy of a large run.
constexpr std::size_t kTransferredAtOnce = 1 << 20;

}  // namespace

std::uint32_t Archive::format() const {
  return is_loading() ? reader_->format() : kCheckpointFormat;
}

Archive Archive::part(std::string_view name) const {
  Archive inner = *this;
  inner.prefix_.append(name).push_back('.');
  return inner;
}

void Archive::require(std::string_view name, bool is_sound) const {
  if (is_loading() && !is_sound) reader_->refuse_section(prefix_ + std::string(name));
}

void Archive::flag(std::string_view name, bool& flag) const {
  std::uint8_t byte = flag ? 1 : 0;
  value(name, byte);
  flag = byte != 0;
}

void Archive::same(std::string_view name, std::uint64_t expected) const {
  std::uint64_t stored = expected;
  value(name, stored);
  require(name, stored == expected);
}

bool Archive::has(std::string_view name) const { return reader_->has(prefix_ + std::string(name)); }

void Archive::memory(std::string_view name, kernels::Backend& backend, void* elements,
                     std::size_t element_size, std::size_t count) const {
  begin(name, element_size, count);
  transfer_through(backend, elements, element_size * count);
}

std::size_t Archive::stored_count(std::string_view name, std::size_t element_size,
                                  std::size_t most) const {
  const std::size_t count = reader_->seek(prefix_ + std::string(name), element_size);
  require(name, count <= most);
  return count;
}

void Archive::begin(std::string_view name, std::size_t element_size, std::size_t count) const {
  if (is_loading()) {
    require(name, stored_count(name, element_size, count) == count);
  } else {
    writer_->begin(prefix_ + std::string(name), element_size, count);
  }
}

void Archive::transfer_bytes(std::span<std::byte> bytes) const {
  is_loading() ? reader_->read(bytes) : writer_->write(bytes);
}

void Archive::transfer_through(kernels::Backend& backend, void* memory, std::size_t size) const {
  std::vector<std::byte> piece;
  for (std::size_t done = 0; done < size; done += piece.size()) {
    piece.resize(std::min(size - done, kTransferredAtOnce));
    std::byte* place = static_cast<std::byte*>(memory) + done;
    if (!is_loading()) backend.download(piece.data(), place, piece.size());
    transfer_bytes(piece);
    if (is_loading()) backend.upload(place, piece.data(), piece.size());
  }
}

}  // namespace footfall::engine
