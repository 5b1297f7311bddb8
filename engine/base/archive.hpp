// Saves values to a checkpoint, or loads them, by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace footfall::kernels {
class Backend;
template <typename T>
class Buffer;
}  // namespace footfall::kernels

namespace footfall::engine {

class SectionReader;
class SectionWriter;

// Saves things to a checkpoint or loads them from it, so that one function serves both ways. Saving
// changes nothing. Loading throws InputError, before it allocates, where a size is not as stated.
// Names and the elements' layouts are part of the file's format.
class Archive {
 public:
  explicit Archive(SectionWriter& writer) : writer_(&writer) {}
  explicit Archive(SectionReader& reader) : reader_(&reader) {}

  [[nodiscard]] bool is_loading() const { return reader_ != nullptr; }

  // The file's format number, which in loading may be an earlier one.
  [[nodiscard]] std::uint32_t format() const;

  // Whether the file that is being loaded has such a section.
  [[nodiscard]] bool has(std::string_view name) const;

  // An archive whose section names start with this name and a dot.
  [[nodiscard]] Archive part(std::string_view name) const;

  // Refuses what has been loaded under the name unless it is sound.
  void require(std::string_view name, bool is_sound) const;

  template <typename T>
  void value(std::string_view name, T& value) const {
    begin(name, sizeof(T), 1);
    transfer(std::span(&value, 1));
  }
  void flag(std::string_view name, bool& flag) const;

  // Saves the number or, in loading, refuses a file that holds another.
  void same(std::string_view name, std::uint64_t expected) const;

  // The elements that the file has in a section or, in saving, those `at_present`.
  [[nodiscard]] std::size_t length(std::string_view name, std::size_t element_size,
                                   std::size_t at_present) const {
    return is_loading() ? stored_count(name, element_size, SIZE_MAX) : at_present;
  }

  template <typename T>
  void array(std::string_view name, std::vector<T>& values, std::size_t count) const {
    begin(name, sizeof(T), is_loading() ? count : values.size());
    if (is_loading()) values.resize(count);
    transfer(std::span(values));
  }

  // Of any length up to `most`, and up to what the file holds.
  template <typename T>
  void list(std::string_view name, std::vector<T>& values, std::size_t most = SIZE_MAX) const {
    array(name, values, is_loading() ? stored_count(name, sizeof(T), most) : values.size());
  }

  // One member of each item. `member` gives a reference to it.
  template <typename Item, typename Member>
  void column(std::string_view name, std::vector<Item>& items, Member member) const {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Member, Item&>>> values;
    if (!is_loading()) {
      values.reserve(items.size());
      for (Item& item : items) values.push_back(std::invoke(member, item));
    }
    array(name, values, items.size());
    for (std::size_t index = 0; is_loading() && index < items.size(); ++index) {
      std::invoke(member, items[index]) = values[index];
    }
  }

  // The first elements of an array in a back end's memory.
  template <typename T>
  void buffer(std::string_view name, kernels::Backend& backend, kernels::Buffer<T>& buffer,
              std::size_t count) const {
    begin(name, sizeof(T), count);
    buffer.reserve(count);
    transfer_through(backend, buffer.data(), count * sizeof(T));
  }
  // The same, where there is room already.
  void memory(std::string_view name, kernels::Backend& backend, void* elements,
              std::size_t element_size, std::size_t count) const;

 private:
  template <typename T>
  void transfer(std::span<T> values) const {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);
    transfer_bytes(std::as_writable_bytes(values));
  }

  [[nodiscard]] std::size_t stored_count(std::string_view name, std::size_t element_size,
                                         std::size_t most) const;
  void begin(std::string_view name, std::size_t element_size, std::size_t count) const;
  void transfer_bytes(std::span<std::byte> bytes) const;
  void transfer_through(kernels::Backend& backend, void* memory, std::size_t size) const;

  SectionWriter* writer_ = nullptr;
  SectionReader* reader_ = nullptr;
  std::string prefix_;
};

// Whether a loaded number is a valid index into `count` items.
inline bool is_index(std::int64_t number, std::size_t count) {
  return number >= 0 && static_cast<std::size_t>(number) < count;
}

}  // namespace footfall::engine
