// The min-heap and the index ranges that navigation's searches and tables share.
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <vector>

namespace footfall::engine {

// Entries that tie on their cost are ordered by their other members, so searches are repeatable.
template <typename Entry>
class MinHeap : public std::priority_queue<Entry, std::vector<Entry>, std::greater<>> {
 public:
  using std::priority_queue<Entry, std::vector<Entry>, std::greater<>>::priority_queue;

  Entry take() {
    const Entry least = this->top();
    this->pop();
    return least;
  }
  // Keeps the memory.
  void clear() { this->c.clear(); }
};

struct IndexRange {
  std::int32_t first = 0;
  std::int32_t end = 0;

  template <typename Item>
  [[nodiscard]] std::span<const Item> of(const std::vector<Item>& items) const {
    return std::span(items).subspan(first, end - first);
  }
};

// Appends the item and extends its key's range. The items of one key must be added in a row.
template <typename Ranges, typename Item>
void append_to_range(Ranges& ranges, const typename Ranges::key_type& key, std::vector<Item>& items,
                     const Item& item) {
  const auto index = static_cast<std::int32_t>(items.size());
  ranges.try_emplace(key, IndexRange{index, index}).first->second.end = index + 1;
  items.push_back(item);
}

// Empty for a key that has no items.
template <typename Ranges>
IndexRange find_range(const Ranges& ranges, const typename Ranges::key_type& key) {
  const auto found = ranges.find(key);
  return found == ranges.end() ? IndexRange{} : found->second;
}

}  // namespace footfall::engine
