// Finds and erases the doors that a picture shows as a leaf and an arc.
#include <array>
#include <numbers>

#include "importer/picture/mask.hpp"

namespace footfall::importer {
namespace {

using engine::Grid;

constexpr double kSearchStep = 0.05;
constexpr double kDeepestThreshold = 0.5;  // lines across the doorway, within the wall
constexpr double kShortestWall = 1.5;
constexpr double kLeastExplained = 0.9;
constexpr int kLeafDirections = 72;

// The cells within `reach` of a set one, along both axes.
Grid dilated(const Grid& grid, int reach) {
  Grid wide = grid;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      if (!grid.is_open(x, y)) continue;
      const int west = std::max(x - reach, 0);
      const int east = std::min(x + reach + 1, grid.width);
      for (int row = std::max(y - reach, 0); row <= std::min(y + reach, grid.height - 1); ++row) {
        std::fill_n(&wide.open[wide.index(west, row)], east - west, 1);
      }
    }
  }
  return wide;
}

Grid without(Grid grid, const Grid& removed) {
  for (std::size_t i = 0; i < grid.open.size(); ++i) {
    if (removed.open[i] != 0) grid.open[i] = 0;
  }
  return grid;
}

// Flood fill in steps of up to `reach`. Clears the cells in `left`, and returns their centres.
Polyline take_blob(int x, int y, int reach, Grid& left) {
  Polyline symbol{{x + 0.5, y + 0.5}};
  left.open[left.index(x, y)] = 0;
  for (std::size_t next = 0; next < symbol.size(); ++next) {
    const Point from = symbol[next];
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx) {
        const Point to = from + Point{1.0 * dx, 1.0 * dy};
        if (!is_set(left, to)) continue;
        left.open[left.index(static_cast<int>(to.x), static_cast<int>(to.y))] = 0;
        symbol.push_back(to);
      }
    }
  }
  return symbol;
}

// Without the short pieces that appear wherever fine lines crowd together.
Grid long_pieces(const Grid& bold, double shortest) {
  Grid left = bold;
  Grid kept = bold;
  for (int y = 0; y < left.height; ++y) {
    for (int x = 0; x < left.width; ++x) {
      if (!left.is_open(x, y)) continue;
      const Polyline piece = take_blob(x, y, 1, left);
      if (extent(bounds_of(piece)) >= shortest) continue;
      for (const Point point : piece)
        kept.open[kept.index(static_cast<int>(point.x), static_cast<int>(point.y))] = 0;
    }
  }
  return kept;
}

// In cells. The leaf's two directions are at right angles; drawing programs stretch the symbol, so
// its two lengths may differ.
struct Swing {
  Point hinge;
  Point open;
  Point shut;
  double leaf = 0;
  double width = 0;

  [[nodiscard]] Point at(double degrees, double share) const {
    const double angle = degrees * std::numbers::pi / 180;
    return hinge + (open * (leaf * std::cos(angle)) + shut * (width * std::sin(angle))) * share;
  }

  // Whether the point is on the leaf, the arc, or a line across the doorway.
  [[nodiscard]] bool explains(Point point, double slack, double depth) const {
    const double out = dot(point - hinge, open);
    const double across = dot(point - hinge, shut);
    const double beyond_arc = (std::hypot(std::max(out, 0.0) / leaf, across / width) - 1) * leaf;
    return out > -depth && across > -slack && beyond_arc < slack &&
           (out < slack || across < slack || beyond_arc > -slack);
  }
};

class SwingEraser {
 public:
  SwingEraser(Mask& mask, Grid bold)
      : mask_(mask),
        step_(std::max(1, static_cast<int>(kSearchStep / mask.cell))),
        bold_(std::move(bold)),
        walls_(long_pieces(bold_, kShortestWall / mask.cell)),
        fine_(without(mask.cells, bold_)),
        near_fine_(dilated(fine_, step_)) {}

  std::vector<DoorSwing> run() {
    // The ragged edges of slanting walls would join one door to the next.
    Grid left = without(fine_, dilated(bold_, 1));
    std::vector<DoorSwing> doors;
    for (int y = 0; y < left.height; ++y) {
      for (int x = 0; x < left.width; ++x) {
        if (!left.is_open(x, y)) continue;
        const Polyline symbol = take_blob(x, y, 3, left);
        const std::vector<Swing> leaves = as_door(symbol);
        if (leaves.empty()) continue;
        for (const Swing& swing : leaves) {
          erase_threshold(swing);
          doors.push_back({swing.hinge * mask_.cell,
                           {swing.at(0, 1) * mask_.cell, swing.at(90, 1) * mask_.cell},
                           {true, false},
                           true});
        }
        for (const Point point : symbol) erase_round(point);
      }
    }
    return doors;
  }

 private:
  void erase_round(Point point) {
    const auto x = static_cast<int>(point.x);
    const auto y = static_cast<int>(point.y);
    for (int row = y - 1; row <= y + 1; ++row) {
      for (int column = x - 1; column <= x + 1; ++column) {
        if (fine_.is_open(column, row)) mask_.cells.open[fine_.index(column, row)] = 0;
      }
    }
  }

  // Its lines need not touch the swing.
  void erase_threshold(const Swing& swing) {
    for (int across = 0; across < swing.width; ++across) {
      for (int back = 0; back * mask_.cell < kDeepestThreshold; ++back) {
        erase_round(swing.hinge + swing.shut * across - swing.open * back);
      }
    }
  }

  // One swing, or the two of a double door, must account for nearly all of it. Something like a
  // swing can be found in most furniture.
  [[nodiscard]] std::vector<Swing> as_door(Polyline symbol) const {
    const Box box = bounds_of(symbol);
    const Point size = (box.high - box.low) * mask_.cell;
    if (std::min(size.x, size.y) < kNarrowestLeaf / 2 ||
        std::max(size.x, size.y) > 2.2 * kWidestLeaf) {
      return {};
    }
    std::vector<Swing> swings = find_swings(box.grown(4.0 * step_));
    // The arc must be this symbol's own, and not be pieced together from its neighbours.
    std::erase_if(swings, [&](const Swing& swing) {
      return std::ranges::any_of(std::array{20, 35, 50, 65}, [&](int degrees) {
        const Point on_arc = swing.at(degrees, 1);
        return std::ranges::none_of(
            symbol, [&](Point point) { return length(point - on_arc) < 2.5 * step_; });
      });
    });
    if (swings.empty()) return {};
    const double most_left = (1 - kLeastExplained) * static_cast<double>(symbol.size());
    const auto explained_by = [this](const Swing& swing) {
      return [this, &swing](Point point) {
        return swing.explains(point, 2.5 * step_, kDeepestThreshold / mask_.cell);
      };
    };
    std::vector<Swing> leaves;
    while (leaves.size() < 2) {
      const auto best = std::ranges::max_element(swings, {}, [&](const Swing& swing) {
        return std::ranges::count_if(symbol, explained_by(swing));
      });
      std::erase_if(symbol, explained_by(*best));
      leaves.push_back(*best);
      if (static_cast<double>(symbol.size()) <= most_left) return leaves;
    }
    return {};
  }

  [[nodiscard]] std::vector<Swing> find_swings(const Box& box) const {
    std::vector<Swing> swings;
    for (auto y = static_cast<int>(box.low.y); y <= box.high.y; y += step_) {
      for (auto x = static_cast<int>(box.low.x); x <= box.high.x; x += step_) {
        const Point hinge{x + 0.5, y + 0.5};
        if (!near_fine_.is_open(x, y) || !is_by_a_wall(hinge)) continue;
        for (int turn = 0; turn < kLeafDirections; ++turn) {
          const double angle = 2 * std::numbers::pi * turn / kLeafDirections;
          follow_leaf(hinge, {std::cos(angle), std::sin(angle)}, swings);
        }
      }
    }
    return swings;
  }

  [[nodiscard]] bool is_by_a_wall(Point hinge) const {
    for (int dy = -5; dy <= 5; ++dy) {
      for (int dx = -5; dx <= 5; ++dx) {
        if (is_set(walls_, hinge + Point{1.0 * dx, 1.0 * dy} * step_)) return true;
      }
    }
    return false;
  }

  void follow_leaf(Point hinge, Point open, std::vector<Swing>& swings) const {
    double reach = 0;
    while (reach * mask_.cell <= kWidestLeaf && is_set(near_fine_, hinge + open * reach)) {
      reach += step_;
    }
    if (reach * mask_.cell < kNarrowestLeaf || reach * mask_.cell > kWidestLeaf) return;
    const double leaf = reach - 1.5 * step_;
    for (const double side : {-1.0, 1.0}) {
      for (const double stretch : {0.85, 1.0, 1.15, 1.3}) {
        const Swing swing{hinge, open, Point{-open.y, open.x} * side, leaf, leaf * stretch};
        if (has_arc(swing) && has_doorway(swing)) swings.push_back(swing);
      }
    }
  }

  [[nodiscard]] bool has_arc(const Swing& swing) const {
    for (int degrees = 10; degrees <= 75; degrees += 5) {
      const auto is_fine = [&](double share) {
        return is_set(near_fine_, swing.at(degrees, share));
      };
      if (!is_fine(1) && !is_fine(0.95) && !is_fine(1.05)) return false;
      if (degrees < 25 || degrees > 65) continue;
      for (const double share : {0.4, 0.5, 0.6, 0.7}) {
        const Point within = swing.at(degrees, share);
        if (is_set(fine_, within) || is_set(bold_, within)) return false;
      }
    }
    return true;
  }

  // A quadrant against an unbroken wall is furniture.
  [[nodiscard]] bool has_doorway(const Swing& swing) const {
    for (int back = 0; back * mask_.cell < kDeepestThreshold; ++back) {
      if (is_set(bold_, swing.at(90, 0.5) - swing.open * back)) return false;
    }
    return true;
  }

  Mask& mask_;
  int step_;
  Grid bold_;
  Grid walls_;
  Grid fine_;
  Grid near_fine_;
};

}  // namespace

std::vector<DoorSwing> erase_swings(Mask& mask, Notes& notes) {
  Grid bold = without_hairlines(mask);
  if (2 * count_set(bold) < count_set(mask.cells)) return {};
  std::vector<DoorSwing> doors = SwingEraser(mask, std::move(bold)).run();
  if (doors.empty()) return doors;
  notes.note(
      "Opened the doors drawn as a leaf and its swing. --layer obstacles=hairlines keeps them "
      "shut.");
  return doors;
}

}  // namespace footfall::importer
