#include "engine/output/report/coverage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace footfall::report {
namespace {

// By which a cell is covered more than the one to its left.
struct Rise {
  std::pair<int, int> cell;  // row and column
  double amount;
};

// The inside is on an edge's left, so a falling edge starts ground and a rising one ends it.
void add_rises(engine::Point a, engine::Point b, std::vector<Rise>& rises) {
  const double sign = b.y < a.y ? 1 : -1;
  if (b.y < a.y) std::swap(a, b);
  if (a.y == b.y) return;
  const auto x_at = [&](double y) { return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)); };
  for (int row = static_cast<int>(std::floor(a.y)); row < b.y; ++row) {
    const double bottom = std::max<double>(a.y, row);
    const double top = std::min<double>(b.y, row + 1);
    const double left = std::min(x_at(bottom), x_at(top));
    const double right = std::max(x_at(bottom), x_at(top));
    for (int column = static_cast<int>(std::floor(left)); column <= right; ++column) {
      const double from = std::max<double>(left, column);
      const double to = std::min<double>(right, column + 1);
      const double height =
          sign * (top - bottom) * (right > left ? (to - from) / (right - left) : 1);
      const double passed = (from + to) / 2 - column;
      rises.push_back({{row, column}, height * (1 - passed)});
      if (passed > 0) rises.push_back({{row, column + 1}, height * passed});
    }
  }
}

}  // namespace

Coverage::Coverage(const engine::Area& area, engine::Point corner) {
  std::vector<Rise> rises;
  for_each_edge(area, [&](const engine::Segment& edge) {
    add_rises(edge.a - corner, edge.b - corner, rises);
  });
  std::stable_sort(rises.begin(), rises.end(),
                   [](const Rise& a, const Rise& b) { return a.cell < b.cell; });
  double share = 0;
  for (std::size_t i = 0; i < rises.size(); ++i) {
    const auto [row, column] = rises[i].cell;
    share += rises[i].amount;
    const bool is_last = i + 1 == rises.size();
    if (is_last || rises[i + 1].cell.first != row) share = 0;  // but for rounding, it is
    if (is_last || rises[i + 1].cell != rises[i].cell) {
      stretches_.push_back({row, column, static_cast<float>(std::clamp(share, 0.0, 1.0))});
    }
  }
}

void Coverage::read(int row, int column, std::span<float> shares) const {
  const auto has_begun = [&](const Stretch& it) {
    return it.row < row || (it.row == row && it.column <= column);
  };
  auto next = std::partition_point(stretches_.begin(), stretches_.end(), has_begun);
  for (float& share : shares) {
    while (next != stretches_.end() && has_begun(*next)) ++next;
    share = next == stretches_.begin() ? 0 : (next - 1)->share;
    ++column;
  }
}

}  // namespace footfall::report
