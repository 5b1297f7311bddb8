// Thresholds a picture, and removes lettering, specks and the frame from the mask.
#include "importer/picture/mask.hpp"

#include "engine/geometry/shapes.hpp"

namespace footfall::importer {
namespace {

using engine::Grid;

constexpr double kFinestCell = 0.015;
constexpr double kHairline = 0.08;
constexpr double kSpeck = 0.12;

// The brightness below which a pixel is dark: Otsu's threshold, moved a little towards white, so
// that a fine line spread over two pixels stays whole.
int find_threshold(const Picture& picture) {
  std::array<double, 256> counts{};
  double sum = 0;
  for (const std::uint8_t grey : picture.grey) {
    ++counts[grey];
    sum += grey;
  }
  const auto all = static_cast<double>(picture.grey.size());
  double dark = 0;
  double dark_sum = 0;
  double best = 0;
  double threshold = 0;
  for (int grey = 0; grey < 255; ++grey) {
    dark += counts[grey];
    dark_sum += counts[grey] * grey;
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

// The cells that some square of set cells of this side covers: a morphological opening.
Grid opened(const Grid& grid, int side) {
  Grid work = grid;
  // Each pass counts along rows or columns: two erode the mask, and two dilate it again.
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

Mask threshold_picture(const Picture& picture, int threshold, bool are_walls_dark) {
  const int merged = std::max(1, static_cast<int>(std::min(kFinestCell / picture.pixel, 1e6)));
  Grid grid{(picture.width + merged - 1) / merged, (picture.height + merged - 1) / merged, {}};
  grid.open.resize(grid.index(0, grid.height));
  std::size_t next = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const bool is_dark = picture.grey[next++] < threshold;
      if (is_dark == are_walls_dark) grid.open[grid.index(x / merged, y / merged)] = 1;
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

// A connected component of the mask.
struct Blob {
  std::vector<std::uint32_t> cells;
  Box box;             // m
  double outline = 0;  // m
  double area = 0;     // m2

  [[nodiscard]] Point size() const { return box.high - box.low; }
  [[nodiscard]] double stroke_width() const { return 2 * area / outline; }
};

std::vector<Blob> find_blobs(const Mask& mask) {
  Grid left = mask.cells;
  std::vector<Blob> blobs;
  for (std::uint32_t start = 0; start < left.open.size(); ++start) {
    if (left.open[start] == 0) continue;
    Blob& blob = blobs.emplace_back();
    blob.cells = {start};
    left.open[start] = 0;
    for (std::size_t next = 0; next < blob.cells.size(); ++next) {
      const int x = static_cast<int>(blob.cells[next]) % left.width;
      const int y = static_cast<int>(blob.cells[next]) / left.width;
      blob.box.add(Point{x + 0.0, y + 0.0} * mask.cell);
      blob.box.add(Point{x + 1.0, y + 1.0} * mask.cell);
      blob.area += mask.cell * mask.cell;
      for (const auto& [dx, dy] : kNeighbours) {
        if (!mask.cells.is_open(x + dx, y + dy)) blob.outline += mask.cell;
        if (!left.is_open(x + dx, y + dy)) continue;
        blob.cells.push_back(static_cast<std::uint32_t>(left.index(x + dx, y + dy)));
        left.open[blob.cells.back()] = 0;
      }
    }
  }
  return blobs;
}

bool is_size_of_a_word(const Blob& blob) {
  return std::min(blob.size().x, blob.size().y) <= kTallestLetter &&
         extent(blob.box) <= 8 * kTallestLetter;
}

bool nearly_touches(const Blob& blob, const Grid& others, int reach) {
  return std::ranges::any_of(blob.cells, [&](std::uint32_t cell) {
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
std::vector<const Blob*> find_lettering(const std::vector<Blob>& blobs, const Mask& mask) {
  const double cell = mask.cell;
  Grid walls{mask.cells.width, mask.cells.height,
             std::vector<std::uint8_t>(mask.cells.open.size())};
  for (const Blob& blob : blobs) {
    if (is_size_of_a_word(blob)) continue;
    for (const std::uint32_t member : blob.cells) walls.open[member] = 1;
  }
  std::vector<const Blob*> found;
  std::vector<const Blob*> fine;
  for (const Blob& blob : blobs) {
    const Point size = blob.size();
    const double longer = extent(blob.box);
    if (longer <= kSpeck) found.push_back(&blob);
    if (longer <= kSpeck || !is_size_of_a_word(blob)) continue;
    if (blob.stroke_width() > std::max(1.5 * cell, 0.25 * std::min(longer, kTallestLetter)))
      continue;
    if (longer > kTallestLetter / 2 &&
        nearly_touches(blob, walls, std::max(2, static_cast<int>(0.25 / cell))))
      continue;  // a door or a gate
    if (blob.outline > 4.2 * (size.x + size.y) && blob.stroke_width() < 0.15) {
      found.push_back(&blob);
      fine.push_back(&blob);
    } else if (longer <= 1.5 * kTallestLetter) {
      fine.push_back(&blob);
    }
  }
  // Blobs come in the order of their lowest rows.
  for (std::size_t i = 0; i < fine.size(); ++i) {
    const Blob& one = *fine[i];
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
const Blob* find_frame(const std::vector<Blob>& blobs, Point page) {
  for (const Blob& frame : blobs) {
    if (frame.size().x < 0.85 * page.x || frame.size().y < 0.85 * page.y) continue;
    const auto is_building = [&](const Blob& blob) {
      return blob.size().x * blob.size().y > 0.15 * page.x * page.y &&
             blob.stroke_width() > 1.5 * frame.stroke_width() &&
             blob.area < 0.5 * blob.size().x * blob.size().y;
    };
    if (std::ranges::any_of(blobs, is_building)) return &frame;
  }
  return nullptr;
}

}  // namespace

Mask find_mask(Picture picture, bool drops_lettering, Notes& notes) {
  int threshold = find_threshold(picture);
  // Tints pull the threshold down, so a paler one may fall below it only once the darker are gone.
  std::size_t fills = 0;
  for (int round = 0; round < 3; ++round) {
    const std::size_t found = whiten_fills(picture, threshold);
    if (found == 0) break;
    fills += found;
    threshold = find_threshold(picture);
  }
  if (fills > 0) notes.note("Took {} for floor.", counted(fills, "tinted area"));
  Mask mask = threshold_picture(picture, threshold, true);
  bool are_walls_dark = true;
  if (count_set(mask.cells) > 0.6 * static_cast<double>(mask.cells.open.size())) {
    // Light on dark is either a mask of the floor, or lines as a CAD program's screen shows them.
    Mask inverse = threshold_picture(picture, threshold, false);
    const int body = std::max(2, static_cast<int>(0.7 / inverse.cell));
    are_walls_dark = count_set(opened(inverse.cells, body)) > 0.3 * count_set(inverse.cells);
    if (!are_walls_dark) mask = std::move(inverse);
  }
  notes.note("Walls are what is {} than {} % of white.", are_walls_dark ? "darker" : "lighter",
             threshold * 100 / 255);
  join_corners(mask.cells);
  const auto corners = static_cast<double>(measure_outline(mask.cells, mask.cell).vertices);
  if (corners > std::clamp(0.15 * static_cast<double>(mask.cells.open.size()), 2e4, 1e6)) {
    reject(
        "its shapes have {:.0f} corners, which is past the limit, as in a photograph or a rough "
        "scan. Clean it, or trace it in a CAD program.",
        corners);
  }
  const std::vector<Blob> blobs = find_blobs(mask);
  std::vector<const Blob*> erased;
  if (drops_lettering) erased = find_lettering(blobs, mask);
  if (!erased.empty()) {
    notes.note("Dropped {} as lettering or specks. --layer obstacles=lettering keeps them.",
               counted(erased.size(), "small mark"));
  }
  if (const Blob* frame = find_frame(blobs, picture.size())) {
    notes.note("Took the line round the page for a frame.");
    erased.push_back(frame);
  }
  for (const Blob* blob : erased) {
    for (const std::uint32_t cell : blob->cells) mask.cells.open[cell] = 0;
  }
  return mask;
}

Grid without_hairlines(const Mask& mask) {
  const int least = mask.cell < kHairline ? 3 : 2;
  return opened(mask.cells, std::max(least, static_cast<int>(kHairline / mask.cell) + 1));
}

}  // namespace footfall::importer
