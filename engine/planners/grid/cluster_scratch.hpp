#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/navigation/graph/graph_search.hpp"
#include "engine/planners/grid/bit_grid.hpp"
#include "kernels/paths/window_search.hpp"

namespace footfall::engine::paths {

// One thread's memory for searches of a hierarchy's clusters.
struct ClusterScratch {
  explicit ClusterScratch(int shift) : window_shift(shift), words(kernels::window_scratch(shift)) {}

  // It ends the use of the one before.
  kernels::WindowSearch search_from(const BitGrid& free, kernels::Window window, Cell source) {
    return {free.rows(), window, source, words.data(), window_shift};
  }

  int window_shift;
  std::vector<std::uint32_t> words;
  GraphSearch graph_search;
};

// The costs from one cell to others in its window. It searches only once a straight way fails.
class CostsFrom {
 public:
  CostsFrom(const BitGrid& free, kernels::Window window, Cell source, ClusterScratch& scratch)
      : free_(free), window_(window), source_(source), scratch_(scratch) {}

  // kernels::kUnreached if there is no way.
  std::uint32_t to(Cell cell) {
    if (!search_) {
      if (is_elbow_free(free_.rows(), source_, cell)) return least_cost(source_, cell);
      expanded_ = search_.emplace(scratch_.search_from(free_, window_, source_)).reach_all();
    }
    return search_->cost_at(cell);
  }

  [[nodiscard]] int expanded() const { return expanded_; }

 private:
  const BitGrid& free_;
  kernels::Window window_;
  Cell source_;
  ClusterScratch& scratch_;
  std::optional<kernels::WindowSearch> search_;
  int expanded_ = 0;
};

}  // namespace footfall::engine::paths
