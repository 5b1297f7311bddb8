// The arrays that the stages of a step work on, with a slot for each person who is there or soon
// due.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "kernels/buffer.hpp"

namespace footfall::engine {

// Each step sorts them by position. A copy is a snapshot.
class Slots {
 public:
  explicit Slots(kernels::Backend& backend);

  [[nodiscard]] kernels::People people() const;
  // Gathering leaves the old copy of the people free, so most of these lie there.
  [[nodiscard]] kernels::Intents intents() const;

  // The sort's input, and its outputs; see kernels::SortPeople.
  [[nodiscard]] std::uint32_t* keys() const { return keys_.data(); }
  [[nodiscard]] std::uint32_t* sorted_keys() const { return sorted_keys_.data(); }
  [[nodiscard]] std::uint32_t* order() const { return order_.data(); }
  [[nodiscard]] std::int32_t* row_start() const { return row_start_.data(); }

  void fit_to(const kernels::SortingGrid& grid) { row_start_.assign_zeros(grid.absent_row + 3); }

  // Sorts all slots, and keeps the first `inside` if that drops enough of those who have left.
  void sort(const kernels::SortingGrid& grid, std::int32_t inside);

  // Makes slots of zeros after the others.
  void add_empty(std::size_t added);
  // The same with people in them. `person_at` gives the columns and the sort key of each, in turn.
  using Entry = std::pair<kernels::PersonRow, std::uint32_t>;
  void add(std::size_t added, const std::function<Entry(std::size_t)>& person_at);
  [[nodiscard]] std::vector<Entry> read_all() const;

  // Gives back the memory that only steps need.
  void retire();

  template <typename T>
  [[nodiscard]] std::vector<T> read(const T* array) const {
    return kernels::download(*backend_, array, count);
  }

  // Valid until the slots next change.
  template <typename T>
  [[nodiscard]] kernels::HostView<T> view(const T* array) const {
    return {*backend_, array, static_cast<std::size_t>(count)};
  }

  template <typename T>
  void write(T* array, const std::vector<T>& values) {
    if (!values.empty()) backend_->upload(array, values.data(), values.size() * sizeof(T));
  }

  std::int32_t count = 0;  // those beyond hold only people who have left

 private:
  using Column = kernels::Buffer<std::uint32_t>;

  // Leaves the new slots' people and keys for the caller to write.
  void extend(std::size_t added);

  kernels::Backend* backend_;
  std::vector<Column> people_;
  std::vector<Column> spare_;
  std::vector<Column> own_intents_;
  Column keys_;
  Column sorted_keys_;
  Column order_;
  kernels::Buffer<std::int32_t> row_start_;
};

}  // namespace footfall::engine
