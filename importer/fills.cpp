#include "importer/fills.hpp"

#include <optional>
#include <set>

namespace footfall::importer {
namespace {

constexpr int kSameTone = 10;
constexpr int kDarkerTone = 30;
constexpr int kBlur = 2;             // pixels over which one tone passes into the next
constexpr double kSmallestFill = 5;  // m2; more than a bed
constexpr double kNarrowestFill = 0.6;

// Pixels of one tone that hang together.
struct Patch {
  int tone = 0;
  std::vector<std::pair<int, int>> pixels;
  double edges = 0;
  double darker_edges = 0;
};

class Whitener {
 public:
  explicit Whitener(Picture& picture)
      : picture_(picture),
        seen_{picture.width, picture.height, std::vector<std::uint8_t>(picture.light.size())} {}

  std::size_t run(int threshold) {
    std::vector<Patch> fills;
    std::vector<Patch> nooks;
    std::set<int> room_tones;
    for (int y = 0; y < picture_.height; ++y) {
      for (int x = 0; x < picture_.width; ++x) {
        const int tone = tone_at(x, y);
        if (tone >= threshold || tone <= kDarkerTone || seen_.is_open(x, y)) continue;
        // A blurred edge would give the patch the wrong tone.
        if (tone_at(x + 1, y + 1) != tone) continue;
        if (std::optional<Patch> word = highlight_at(x, y)) fills.push_back(std::move(*word));
        Patch patch = flood(x, y);
        if (is_room(patch)) {
          room_tones.insert(tone);
          fills.push_back(std::move(patch));
        } else if (patch.pixels.size() > 4 && patch.darker_edges > 0.5 * patch.edges) {
          nooks.push_back(std::move(patch));
        }
      }
    }
    for (const Patch& fill : fills) whiten(fill);
    // A door's swing or a letter cuts off a little of a room's tint.
    for (const Patch& nook : nooks) {
      const auto tone = room_tones.lower_bound(nook.tone - kSameTone);
      if (tone != room_tones.end() && *tone <= nook.tone + kSameTone) whiten(nook);
    }
    return fills.size();
  }

 private:
  [[nodiscard]] int tone_at(int x, int y) const {
    return seen_.holds(x, y) ? picture_.light[seen_.index(x, y)] : 255;
  }

  Patch flood(int first_x, int first_y) {
    Patch patch{tone_at(first_x, first_y), {{first_x, first_y}}};
    seen_.open[seen_.index(first_x, first_y)] = 1;
    for (std::size_t next = 0; next < patch.pixels.size(); ++next) {
      const auto [x, y] = patch.pixels[next];
      for (const auto& [dx, dy] : kNeighbours) {
        if (!seen_.holds(x + dx, y + dy) ||
            std::abs(tone_at(x + dx, y + dy) - patch.tone) > kSameTone) {
          const int beyond = std::min(tone_at(x + dx, y + dy), tone_at(x + 2 * dx, y + 2 * dy));
          ++patch.edges;
          if (beyond < patch.tone - kDarkerTone) ++patch.darker_edges;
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

  // A word with its highlight: an oblong from this corner, on bare paper, with darker marks in it.
  [[nodiscard]] std::optional<Patch> highlight_at(int west, int south) const {
    Patch word{tone_at(west, south), {}};
    const auto is_bare = [&](int x, int y) { return tone_at(x, y) > word.tone + kSameTone; };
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
        const bool is_mark = tone_at(x, y) < word.tone - kDarkerTone;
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
      picture_.light[seen_.index(x, y)] = 255;
      for (const auto& [dx, dy] : kNeighbours) {
        for (int step = 1; step <= kBlur; ++step) {
          const int near_x = x + step * dx;
          const int near_y = y + step * dy;
          if (!seen_.holds(near_x, near_y) || tone_at(near_x, near_y) < fill.tone - kDarkerTone) {
            break;
          }
          picture_.light[seen_.index(near_x, near_y)] = 255;
        }
      }
    }
  }

  Picture& picture_;
  engine::Grid seen_;
};

}  // namespace

std::size_t whiten_fills(Picture& picture, int threshold) {
  return Whitener(picture).run(threshold);
}

}  // namespace footfall::importer
