// Whitens tinted rooms and highlighted words, which would otherwise count as walls.
#include <optional>
#include <set>

#include "importer/picture/mask.hpp"

namespace footfall::importer {
namespace {

constexpr int kSameGrey = 10;
constexpr int kDarkerGrey = 30;
constexpr int kBlur = 2;             // pixels over which one grey passes into the next
constexpr double kSmallestFill = 5;  // m2; more than a bed
constexpr double kNarrowestFill = 0.6;

// Connected pixels of one grey level.
struct Patch {
  int level = 0;
  std::vector<std::pair<int, int>> pixels;
  double edges = 0;         // the perimeter, in sides of pixels
  double darker_edges = 0;  // those that have something darker beyond them
};

class FillRemover {
 public:
  explicit FillRemover(Picture& picture)
      : picture_(picture),
        seen_{picture.width, picture.height, std::vector<std::uint8_t>(picture.grey.size())} {}

  std::size_t run(int threshold) {
    std::vector<Patch> fills;
    std::vector<Patch> nooks;
    std::set<int> room_levels;
    for (int y = 0; y < picture_.height; ++y) {
      for (int x = 0; x < picture_.width; ++x) {
        const int level = level_at(x, y);
        if (level >= threshold || level <= kDarkerGrey || seen_.is_open(x, y)) continue;
        // A blurred edge would give the patch the wrong grey level.
        if (level_at(x + 1, y + 1) != level) continue;
        if (std::optional<Patch> word = highlight_at(x, y)) fills.push_back(std::move(*word));
        Patch patch = flood(x, y);
        if (is_room(patch)) {
          room_levels.insert(level);
          fills.push_back(std::move(patch));
        } else if (patch.pixels.size() > 4 && patch.darker_edges > 0.5 * patch.edges) {
          nooks.push_back(std::move(patch));
        }
      }
    }
    for (const Patch& fill : fills) whiten(fill);
    // A door's swing or a letter cuts off a little of a room's tint.
    for (const Patch& nook : nooks) {
      const auto level = room_levels.lower_bound(nook.level - kSameGrey);
      if (level != room_levels.end() && *level <= nook.level + kSameGrey) whiten(nook);
    }
    return fills.size();
  }

 private:
  [[nodiscard]] int level_at(int x, int y) const {
    return seen_.holds(x, y) ? picture_.grey[seen_.index(x, y)] : 255;
  }

  Patch flood(int first_x, int first_y) {
    Patch patch{level_at(first_x, first_y), {{first_x, first_y}}};
    seen_.open[seen_.index(first_x, first_y)] = 1;
    for (std::size_t next = 0; next < patch.pixels.size(); ++next) {
      const auto [x, y] = patch.pixels[next];
      for (const auto& [dx, dy] : kNeighbours) {
        if (!seen_.holds(x + dx, y + dy) ||
            std::abs(level_at(x + dx, y + dy) - patch.level) > kSameGrey) {
          const int beyond = std::min(level_at(x + dx, y + dy), level_at(x + 2 * dx, y + 2 * dy));
          ++patch.edges;
          if (beyond < patch.level - kDarkerGrey) ++patch.darker_edges;
        } else if (!seen_.is_open(x + dx, y + dy)) {
          seen_.open[seen_.index(x + dx, y + dy)] = 1;
          patch.pixels.emplace_back(x + dx, y + dy);
        }
      }
    }
    return patch;
  }

  // A block with no darker outline is a building on a site plan, and stays solid.
  [[nodiscard]] bool is_room(const Patch& patch) const {
    const auto size = static_cast<double>(patch.pixels.size());
    return size * picture_.pixel * picture_.pixel >= kSmallestFill &&
           2 * size / patch.edges * picture_.pixel >= kNarrowestFill &&
           patch.darker_edges > 0.5 * patch.edges;
  }

  // A word with its highlight: a rectangle from this corner, on a lighter ground, with darker marks
  // in it.
  [[nodiscard]] std::optional<Patch> highlight_at(int west, int south) const {
    Patch word{level_at(west, south), {}};
    const auto is_bare = [&](int x, int y) { return level_at(x, y) > word.level + kSameGrey; };
    if (!is_bare(west - 1, south) || !is_bare(west, south - 1)) return std::nullopt;
    int east = west;
    int north = south;
    while (seen_.holds(east, south) && !is_bare(east, south)) ++east;
    while (seen_.holds(west, north) && !is_bare(west, north)) ++north;
    const int height = north - south;
    if (height < 8 || height * picture_.pixel > kTallestLetter || east - west < 1.5 * height) {
      return std::nullopt;
    }
    double marks = 0;
    for (int y = south - 1; y <= north; ++y) {
      for (int x = west - 1; x <= east; ++x) {
        const bool is_within = x >= west && x < east && y >= south && y < north;
        const bool is_mark = level_at(x, y) < word.level - kDarkerGrey;
        if (is_bare(x, y) == is_within || (is_mark && y == north - 1)) return std::nullopt;
        if (is_mark) ++marks;
        if (is_within) word.pixels.emplace_back(x, y);
      }
    }
    const double share = marks / static_cast<double>(word.pixels.size());
    return share > 0.1 && share < 0.5 ? std::optional(word) : std::nullopt;
  }

  // With its blurred edge, which would be a line across each doorway.
  void whiten(const Patch& fill) {
    for (const auto& [x, y] : fill.pixels) {
      picture_.grey[seen_.index(x, y)] = 255;
      for (const auto& [dx, dy] : kNeighbours) {
        for (int step = 1; step <= kBlur; ++step) {
          const int near_x = x + step * dx;
          const int near_y = y + step * dy;
          if (!seen_.holds(near_x, near_y) || level_at(near_x, near_y) < fill.level - kDarkerGrey) {
            break;
          }
          picture_.grey[seen_.index(near_x, near_y)] = 255;
        }
      }
    }
  }

  Picture& picture_;
  engine::Grid seen_;
};

}  // namespace

std::size_t whiten_fills(Picture& picture, int threshold) {
  return FillRemover(picture).run(threshold);
}

}  // namespace footfall::importer
