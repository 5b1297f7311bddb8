#include "importer/ink.hpp"

#include <array>

#include "engine/geometry/predicates.hpp"
#include "importer/fills.hpp"
#include "importer/outlines.hpp"

namespace footfall::importer {
namespace {

using engine::Grid;

constexpr double kFinestCell = 0.015;
constexpr double kHairline = 0.08;
constexpr double kSpeck = 0.12;

// The brightness below which a pixel is dark: Otsu's split, moved a little towards the paper, so
// that a fine line spread over two pixels stays whole.
int find_threshold(const Picture& picture) {
  std::array<double, 256> counts{};
  double sum = 0;
  for (const std::uint8_t light : picture.light) {
    ++counts[light];
    sum += light;
  }
  const auto all = static_cast<double>(picture.light.size());
  double dark = 0;
  double dark_sum = 0;
  double best = 0;
  double threshold = 0;
  for (int light = 0; light < 255; ++light) {
    dark += counts[light];
    dark_sum += counts[light] * light;
    if (dark == 0 || dark == all) continue;
    const double contrast = (sum - dark_sum) / (all - dark) - dark_sum / dark;
    const double spread = dark * (all - dark) * contrast * contrast;
    if (spread <= best || contrast < 16) continue;
    best = spread;
    threshold = dark_sum / dark + 0.62 * contrast;
  }
  if (best == 0) reject("the picture is blank. Give one with dark walls on a light ground.");
  return static_cast<int>(std::ceil(threshold));
}

// The cells that some wholly inked square of this side covers.
Grid covered_by_squares(const Grid& grid, int side) {
  Grid work = grid;
  // Each pass counts along rows or columns: two shrink the ink, and two spread it back.
  for (int pass = 0; pass < 4; ++pass) {
    const bool is_along_rows = pass % 2 == 0;
    const bool shrinks = pass < 2;
    const int lanes = is_along_rows ? grid.height : grid.width;
    const int cells = is_along_rows ? grid.width : grid.height;
    for (int lane = 0; lane < lanes; ++lane) {
      int run = 0;
      for (int step = 0; step < cells; ++step) {
        const int at = shrinks ? step : cells - 1 - step;
        std::uint8_t& cell = work.open[is_along_rows ? grid.index(at, lane) : grid.index(lane, at)];
        if (shrinks) {
          run = cell != 0 ? run + 1 : 0;
        } else {
          run = cell != 0 ? side : run - 1;
        }
        cell = run >= (shrinks ? side : 1) ? 1 : 0;
      }
    }
  }
  return work;
}

double inked_cells(const Grid& grid) {
  return static_cast<double>(std::ranges::count(grid.open, 1));
}

Ink threshold_picture(const Picture& picture, int threshold, bool is_ink_dark) {
  const int merged = std::max(1, static_cast<int>(std::min(kFinestCell / picture.pixel, 1e6)));
  Grid grid{(picture.width + merged - 1) / merged, (picture.height + merged - 1) / merged, {}};
  grid.open.resize(grid.index(0, grid.height));
  std::size_t next = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const bool is_dark = picture.light[next++] < threshold;
      if (is_dark == is_ink_dark) grid.open[grid.index(x / merged, y / merged)] = 1;
    }
  }
  return {std::move(grid), picture.pixel * merged};
}

// Cells that touch only at a corner would leave a wall with a pinhole in it.
void join_corners(Grid& grid) {
  for (int y = 1; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      if (grid.is_open(x, y) || !grid.is_open(x, y - 1)) continue;
      for (const int side : {x - 1, x + 1}) {
        if (grid.is_open(side, y) && !grid.is_open(side, y - 1)) grid.open[grid.index(x, y)] = 1;
      }
    }
  }
}

// Inked cells that hang together.
struct Blot {
  std::vector<std::uint32_t> cells;
  Box box;  // metres
  double outline = 0;
  double area = 0;

  [[nodiscard]] Point size() const { return box.high - box.low; }
  [[nodiscard]] double pen() const { return 2 * area / outline; }
};

std::vector<Blot> find_blots(const Ink& ink) {
  Grid left = ink.cells;
  std::vector<Blot> blots;
  for (std::uint32_t start = 0; start < left.open.size(); ++start) {
    if (left.open[start] == 0) continue;
    Blot& blot = blots.emplace_back();
    blot.cells = {start};
    left.open[start] = 0;
    for (std::size_t next = 0; next < blot.cells.size(); ++next) {
      const int x = static_cast<int>(blot.cells[next]) % left.width;
      const int y = static_cast<int>(blot.cells[next]) / left.width;
      blot.box.add(Point{x + 0.0, y + 0.0} * ink.cell);
      blot.box.add(Point{x + 1.0, y + 1.0} * ink.cell);
      blot.area += ink.cell * ink.cell;
      for (const auto& [dx, dy] : kNeighbours) {
        if (!ink.cells.is_open(x + dx, y + dy)) blot.outline += ink.cell;
        if (!left.is_open(x + dx, y + dy)) continue;
        blot.cells.push_back(static_cast<std::uint32_t>(left.index(x + dx, y + dy)));
        left.open[blot.cells.back()] = 0;
      }
    }
  }
  return blots;
}

bool is_size_of_a_word(const Blot& blot) {
  return std::min(blot.size().x, blot.size().y) <= kTallestLetter &&
         extent(blot.box) <= 8 * kTallestLetter;
}

bool nearly_touches(const Blot& blot, const Grid& others, int reach) {
  return std::ranges::any_of(blot.cells, [&](std::uint32_t cell) {
    const int x = static_cast<int>(cell) % others.width;
    const int y = static_cast<int>(cell) / others.width;
    for (const int dx : {-reach, -reach / 2, 0, reach / 2, reach}) {
      for (const int dy : {-reach, -reach / 2, 0, reach / 2, reach}) {
        if (others.is_open(x + dx, y + dy)) return true;
      }
    }
    return false;
  });
}

// Letters are small, drawn with a fine pen, and stand in rows, or run together into a scribble.
// Solid columns and lone pieces of furniture are neither.
std::vector<const Blot*> find_lettering(const std::vector<Blot>& blots, const Ink& ink) {
  const double cell = ink.cell;
  Grid walls{ink.cells.width, ink.cells.height, std::vector<std::uint8_t>(ink.cells.open.size())};
  for (const Blot& blot : blots) {
    if (is_size_of_a_word(blot)) continue;
    for (const std::uint32_t inked : blot.cells) walls.open[inked] = 1;
  }
  std::vector<const Blot*> found;
  std::vector<const Blot*> fine;
  for (const Blot& blot : blots) {
    const Point size = blot.size();
    const double longer = extent(blot.box);
    if (longer <= kSpeck) found.push_back(&blot);
    if (longer <= kSpeck || !is_size_of_a_word(blot)) continue;
    if (blot.pen() > std::max(1.5 * cell, 0.25 * std::min(longer, kTallestLetter))) continue;
    if (longer > kTallestLetter / 2 &&
        nearly_touches(blot, walls, std::max(2, static_cast<int>(0.25 / cell))))
      continue;  // a door or a gate
    if (blot.outline > 4.2 * (size.x + size.y) && blot.pen() < 0.15) {
      found.push_back(&blot);
      fine.push_back(&blot);
    } else if (longer <= 1.5 * kTallestLetter) {
      fine.push_back(&blot);
    }
  }
  // Blots come in the order of their lowest rows.
  for (std::size_t i = 0; i < fine.size(); ++i) {
    const Blot& one = *fine[i];
    for (std::size_t j = i + 1; j < fine.size() && fine[j]->box.low.y <= one.box.high.y + 0.5;
         ++j) {
      const double reach = 0.5 * std::min(std::max(one.size().y, fine[j]->size().y), 0.8);
      if (overlap(one.box.grown(reach), fine[j]->box)) found.insert(found.end(), {&one, fine[j]});
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

// A fine line round the page, with a building drawn more boldly inside it.
const Blot* find_frame(const std::vector<Blot>& blots, Point page) {
  for (const Blot& frame : blots) {
    if (frame.size().x < 0.85 * page.x || frame.size().y < 0.85 * page.y) continue;
    const auto is_building = [&](const Blot& blot) {
      return blot.size().x * blot.size().y > 0.15 * page.x * page.y &&
             blot.pen() > 1.5 * frame.pen() && blot.area < 0.5 * blot.size().x * blot.size().y;
    };
    if (std::ranges::any_of(blots, is_building)) return &frame;
  }
  return nullptr;
}

}  // namespace

Ink find_ink(Picture picture, bool drops_lettering, Notes& notes) {
  int threshold = find_threshold(picture);
  // Tints pull the threshold down, so a paler one may pass for ink only once the darker are gone.
  std::size_t fills = 0;
  for (int round = 0; round < 3; ++round) {
    const std::size_t found = whiten_fills(picture, threshold);
    if (found == 0) break;
    fills += found;
    threshold = find_threshold(picture);
  }
  if (fills > 0) notes.tell("Took {} for floor.", several(fills, "tinted area"));
  Ink ink = threshold_picture(picture, threshold, true);
  bool is_ink_dark = true;
  if (inked_cells(ink.cells) > 0.6 * static_cast<double>(ink.cells.open.size())) {
    // Light on dark is either a mask of the floor, or lines as a CAD program's screen shows them.
    Ink light = threshold_picture(picture, threshold, false);
    const int body = std::max(2, static_cast<int>(0.7 / light.cell));
    is_ink_dark =
        inked_cells(covered_by_squares(light.cells, body)) > 0.3 * inked_cells(light.cells);
    if (!is_ink_dark) ink = std::move(light);
  }
  notes.tell("Walls are what is {} than {} % of white.", is_ink_dark ? "darker" : "lighter",
             threshold * 100 / 255);
  join_corners(ink.cells);
  const auto corners = static_cast<double>(measure_outline(ink.cells, ink.cell).vertices);
  if (corners > std::clamp(0.15 * static_cast<double>(ink.cells.open.size()), 2e4, 1e6)) {
    reject(
        "its shapes have {:.0f} corners, which is past the limit, as in a photograph or a rough "
        "scan. Clean it, or trace it in a CAD program.",
        corners);
  }
  const std::vector<Blot> blots = find_blots(ink);
  std::vector<const Blot*> erased;
  if (drops_lettering) erased = find_lettering(blots, ink);
  if (!erased.empty()) {
    notes.tell("Dropped {} as lettering or specks. --layer obstacles=lettering keeps them.",
               several(erased.size(), "small mark"));
  }
  if (const Blot* frame =
          find_frame(blots, Point{1.0 * picture.width, 1.0 * picture.height} * picture.pixel)) {
    notes.tell("Took the line round the page for a frame.");
    erased.push_back(frame);
  }
  for (const Blot* blot : erased) {
    for (const std::uint32_t cell : blot->cells) ink.cells.open[cell] = 0;
  }
  return ink;
}

Grid without_hairlines(const Ink& ink) {
  const int least = ink.cell < kHairline ? 3 : 2;
  return covered_by_squares(ink.cells, std::max(least, static_cast<int>(kHairline / ink.cell) + 1));
}

}  // namespace footfall::importer
