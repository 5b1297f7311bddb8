// Union-find over the numbers from zero.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace footfall::engine {

// Sets of numbers, each named by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void join(std::int32_t a, std::int32_t b) {
    a = root_of(a);
    b = root_of(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  std::int32_t root_of(std::int32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  // For each number, the least member of its set.
  [[nodiscard]] std::vector<std::int32_t> names() && {
    for (std::int32_t& parent : parents_) parent = parents_[parent];
    return std::move(parents_);
  }

 private:
  std::vector<std::int32_t> parents_;
};

}  // namespace footfall::engine
