// A counting sort into rows, and then one within each row.
#include "kernels/cpu/row_sorter.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "kernels/cpu/parallel.hpp"

namespace footfall::kernels::cpu {
namespace {

constexpr int kGrain = 4096;
constexpr std::size_t kShortRow = 32;

std::uint32_t key_of(std::uint64_t entry) { return static_cast<std::uint32_t>(entry >> 32); }

void sort_row(const SortPeople& stage, std::span<std::uint64_t> row, int first) {
  const auto put = [&](int slot, std::uint64_t entry) {
    stage.sorted_keys[slot] = key_of(entry);
    stage.order[slot] = static_cast<std::uint32_t>(entry);
  };
  // So few are mostly in order from the step before.
  if (row.size() <= kShortRow) {
    for (std::size_t next = 1; next < row.size(); ++next) {
      for (std::size_t at = next; at > 0 && row[at] < row[at - 1]; --at)
        std::swap(row[at], row[at - 1]);
    }
    for (const std::uint64_t entry : row) put(first++, entry);
    return;
  }
  std::uint32_t lowest = key_of(row[0]);
  std::uint32_t highest = lowest;
  for (const std::uint64_t entry : row) {
    lowest = std::min(lowest, key_of(entry));
    highest = std::max(highest, key_of(entry));
  }
  const std::size_t columns = highest - lowest + 1;
  if (columns > 16 * row.size()) {
    std::sort(row.begin(), row.end());
    for (const std::uint64_t entry : row) put(first++, entry);
    return;
  }
  thread_local std::vector<std::int32_t> cursors;
  cursors.assign(columns, 0);
  for (const std::uint64_t entry : row) ++cursors[key_of(entry) - lowest];
  std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), first);
  for (const std::uint64_t entry : row) put(cursors[key_of(entry) - lowest]++, entry);
}

}  // namespace

void RowSorter::deal_into_rows(const SortPeople& stage) {
  const std::size_t rows = stage.grid.absent_row + 2;
  const std::uint32_t shift = stage.grid.column_bits;
  const int chunks = std::clamp(stage.count / kGrain, 1, tbb::this_task_arena::max_concurrency());
  const auto for_each_slot = [&](const auto& visit) {
    for_each_part(chunks, 1, [&](int first_chunk, int end_chunk) {
      for (std::int64_t chunk = first_chunk; chunk < end_chunk; ++chunk) {
        std::int32_t* cursors = cursors_.data() + chunk * rows;
        const std::int64_t end = stage.count * (chunk + 1) / chunks;
        for (std::int64_t slot = stage.count * chunk / chunks; slot < end; ++slot) {
          const std::uint32_t key = stage.keys[slot];
          visit(cursors[key >> shift], (std::uint64_t{key} << 32) | slot);
        }
      }
    });
  };

  cursors_.assign(chunks * rows, 0);
  for_each_slot([](std::int32_t& cursor, std::uint64_t /*entry*/) { ++cursor; });
  std::int32_t total = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    stage.row_start[row] = total;
    for (int chunk = 0; chunk < chunks; ++chunk) {
      total += std::exchange(cursors_[chunk * rows + row], total);
    }
  }
  stage.row_start[rows] = total;
  dealt_.resize(stage.count);
  for_each_slot([&](std::int32_t& cursor, std::uint64_t entry) { dealt_[cursor++] = entry; });
}

void RowSorter::sort(const SortPeople& stage) {
  deal_into_rows(stage);
  // A part takes the rows that start in it.
  for_each_part(stage.count, kGrain, [&](int first, int end) {
    const std::int32_t* starts = stage.row_start;
    for (const auto* start = std::lower_bound(starts, starts + stage.grid.absent_row + 2, first);
         *start < end; ++start) {
      if (start[1] == start[0]) continue;
      sort_row(stage, std::span(dealt_).subspan(start[0], start[1] - start[0]), start[0]);
    }
  });
}

}  // namespace footfall::kernels::cpu
