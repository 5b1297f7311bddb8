// Picks the nearest level slice of each quantity for each floor, and checks it against the plan.
#include "engine/scene/fds/fire_layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// Another floor that is this much higher has air of its own (m).
constexpr double kLeastHeadroom = 2;
// A flight or a landing, which is any floor this small (m2), takes a slice from this far (m).
constexpr double kLargestLanding = 20;
constexpr double kStairReach = 4;
// A slice is said to be too high or too low beyond this (m).
constexpr double kHeightTolerance = 0.75;
// FDS moves walls to its cells, so only obstructions this far from the plan's walls count (m).
constexpr double kWallTolerance = 0.3;
constexpr double kNotableArea = 1;  // m2
constexpr std::size_t kMostNamed = 6;

std::string span_of(const Box& box) {
  return fmt::format("({:.10g}, {:.10g}) to ({:.10g}, {:.10g})", box.low.x, box.low.y, box.high.x,
                     box.high.y);
}

template <typename Texts>
std::string listed(const Texts& texts) {
  const auto end = std::next(texts.begin(), std::min(texts.size(), kMostNamed));
  return fmt::format(
      "{}{}", fmt::join(texts.begin(), end, ", "),
      end == texts.end() ? "" : fmt::format(" and {} more", texts.size() - kMostNamed));
}

// The heights from which a surface may take its air, in the scene's coordinates.
struct Band {
  double ground = 0;
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
  bool is_stair = false;
};

Band band_of(const Scene& scene, std::span<const Box> boxes, int index) {
  const Floor& floor = scene.floors[index];
  Band band{floor.elevation, floor.elevation};
  if (floor.flight) {
    band.ground = 0.5 * (scene.floors[floor.flight->lower.floor].elevation +
                         scene.floors[floor.flight->upper.floor].elevation);
  }
  const auto is_storey = [](const Floor& it) {
    return !it.flight && square_metres(it.walkable) > kLargestLanding;
  };
  if (!is_storey(floor) && std::ranges::any_of(scene.floors, is_storey)) {
    return {band.ground, band.ground - kStairReach / 2, band.ground + kStairReach, true};
  }
  for (std::size_t other = 0; other < boxes.size(); ++other) {
    const Floor& above = scene.floors[other];
    if (above.elevation >= floor.elevation + kLeastHeadroom && above.elevation < band.high &&
        overlap(boxes[other], boxes[index]) && is_storey(above)) {
      band.high = above.elevation;
    }
  }
  return band;
}

struct Candidate {
  int slice = 0;
  int level = 0;
  double height = 0;  // in FDS's coordinates
  double error = 0;   // m from the height that is wanted
};

class LayerFinder {
 public:
  LayerFinder(const Scene& scene, const FirePlacing& placing, FdsCase& output)
      : scene_(scene), placing_(placing), output_(output) {
    for (const Floor& floor : scene.floors) boxes_.push_back(bounds(floor.walkable));
  }

  FoundLayers find() && {
    for (int floor = 0; floor < std::ssize(scene_.floors); ++floor) cover(floor);
    if (found_.layers.empty()) throw InputError(why_none());
    read_times();
    warn(
        "FDS's obstructions stand on open ground of {}, so fire and plan may not line up; check "
        "`offset`, and that both are of the same design",
        misfits_);
    warn("it has no slice for {}, where the air counts as clear; add level slices or meshes there",
         bare_);
    warn("the nearest slice is far from `height` for {}; add one at that height", far_);
    warn("its files of {} are missing, so that is left out; copy them from where FDS ran",
         missing_);
    std::set<std::string> unread;
    for (const FdsSlice& slice : output_.slices) {
      if (!slice.quantity && slice.name.ends_with("MASS FRACTION")) unread.insert(slice.name);
    }
    if (!has_smoke_) {
      found_.warnings.emplace_back(
          "it has no level slice of smoke, so nobody is slowed or turned back, and visibility is "
          "not "
          "judged; have FDS write EXTINCTION COEFFICIENT");
    }
    if (!has_gases_) warn("{} gives no dose; have FDS write VOLUME FRACTION", unread);
    note_what_was_taken();
    return std::move(found_);
  }

 private:
  // One note for all the quantities that share a height and their floors.
  void note_what_was_taken() {
    std::map<std::pair<double, std::string>, std::vector<std::string>> quantities;
    for (const auto& [what, floors] : taken_) {
      quantities[{what.first, listed(floors)}].push_back(what.second);
    }
    for (const auto& [where, names] : quantities) {
      found_.notes.push_back(fmt::format("{} at z = {:.4g} m, for {}", fmt::join(names, ", "),
                                         where.first, where.second));
    }
  }

  template <typename Texts>
  void warn(fmt::format_string<std::string> text, const Texts& subjects) {
    if (!subjects.empty()) found_.warnings.push_back(fmt::format(text, listed(subjects)));
  }

  [[nodiscard]] Box placed(const Box& box) const {
    return {box.low + placing_.offset, box.high + placing_.offset};
  }

  // For each quantity, the best first.
  [[nodiscard]] std::map<int, std::vector<Candidate>> candidates(int floor,
                                                                 const Band& band) const {
    std::map<int, std::vector<Candidate>> all;
    for (int index = 0; index < std::ssize(output_.slices); ++index) {
      const FdsSlice& slice = output_.slices[index];
      if (!slice.quantity || slice.is_upright() ||
          !overlap(placed(output_.plan_of(slice)), boxes_[floor])) {
        continue;
      }
      std::optional<Candidate> best;
      for (int level = 0; level < slice.size(2); ++level) {
        const std::optional<double> height = output_.height_of(slice, level);
        if (!height || *height + placing_.rise <= band.low || *height + placing_.rise >= band.high)
          continue;
        const double error = std::abs(*height + placing_.rise - band.ground - placing_.height);
        // Of two that are as near, the higher has more smoke.
        if (!best || error < best->error + 1e-6) best = {index, level, *height, error};
      }
      if (best) all[*slice.quantity].push_back(*best);
    }
    for (auto& entry : all) {
      std::ranges::stable_sort(entry.second, {}, [&](const Candidate& it) {
        const FdsSlice& slice = output_.slices[it.slice];
        const Box box = output_.plan_of(slice);
        const double cell = (box.high.x - box.low.x) / (slice.size(0) - 1);
        return std::tuple(std::lround(it.error * 1000), -it.height, slice.unit, cell);
      });
    }
    return all;
  }

  // Takes slices of one quantity until they cover the floor, and returns the area that they do not.
  double take(int floor, const Band& band, std::span<const Candidate> offered) {
    const std::string name = in_quotes(scene_.floors[floor].name);
    Area left = scene_.floors[floor].walkable;
    std::vector<const FdsSlice*> absent;
    bool has_any = false;
    for (const Candidate& it : offered) {
      const FdsSlice& slice = output_.slices[it.slice];
      const Box box = placed(output_.plan_of(slice));
      if (square_metres(clip(left, box)) < 1e-4) continue;
      if (std::error_code ignored; !exists(slice.file, ignored)) {
        absent.push_back(&slice);
        continue;
      }
      has_any = true;
      has_smoke_ = has_smoke_ || slice.quantity == kernels::kExtinction;
      has_gases_ = has_gases_ || slice.quantity > kernels::kTemperature;
      left = subtract(left, rectangle(box));
      found_.layers.push_back({floor, it.slice, it.level});
      if (band.is_stair) continue;
      add_once(taken_[{std::round(it.height * 100) / 100, slice.name}], name);
      if (it.error > kHeightTolerance) {
        add_once(far_, fmt::format("{} ({:.2g} m above it)", name,
                                   it.height + placing_.rise - band.ground));
      }
    }
    for (const FdsSlice* slice : absent) {
      if (square_metres(clip(left, placed(output_.plan_of(*slice)))) < 1e-4) continue;
      if (first_missing_.empty()) first_missing_ = slice->file.string();
      if (has_any) throw InputError(missing_message(slice->file.string()));
      missing_.insert(slice->name);
    }
    return square_metres(left);
  }

  static void add_once(std::vector<std::string>& texts, const std::string& text) {
    if (std::ranges::count(texts, text) == 0) texts.push_back(text);
  }

  static std::string missing_message(const std::string& file) {
    return fmt::format(
        "{}: the slice file is missing, and the plan needs it; copy it from where FDS ran", file);
  }

  void cover(int floor) {
    const Band band = band_of(scene_, boxes_, floor);
    const double whole = square_metres(scene_.floors[floor].walkable);
    double bare = whole;
    for (const auto& [quantity, offered] : candidates(floor, band)) {
      const double left = take(floor, band, offered);
      // The smoke comes first, and matters most.
      if (bare == whole) bare = left;
    }
    const std::string name = in_quotes(scene_.floors[floor].name);
    if (bare == whole) return bare_.push_back(name);
    if (bare > std::max(kNotableArea, 0.05 * whole)) {
      bare_.push_back(fmt::format("{:.0f} % of {}", 100 * bare / whole, name));
    }
    if (!band.is_stair) check_fit(floor, band, whole - bare);
  }

  void check_fit(int floor, const Band& band, double covered) {
    const double height = band.ground + placing_.height - placing_.rise;
    std::vector<Area> solids;
    double all = 0;
    for (const FdsMesh& mesh : output_.meshes) {
      for (const FdsSolid& solid : mesh.solids) {
        const Box box = placed(solid.plan);
        if (solid.bottom > height || solid.top < height || box.high.x <= box.low.x ||
            box.high.y <= box.low.y || !overlap(box, boxes_[floor])) {
          continue;
        }
        all += square_metres(solids.emplace_back(rectangle(box)));
      }
    }
    if (solids.empty()) return;
    double in_the_way = 0;
    for (const Area& part :
         intersect_each(solids, grow(scene_.floors[floor].walkable, -kWallTolerance))) {
      in_the_way += square_metres(part);
    }
    if (in_the_way > std::max(kNotableArea, std::min(0.03 * covered, 0.2 * all))) {
      misfits_.push_back(
          fmt::format("{} ({:.0f} m2)", in_quotes(scene_.floors[floor].name), in_the_way));
    }
  }

  void read_times() {
    std::shared_ptr<const std::vector<float>> last;
    std::vector<std::string> cut;
    for (const FireLayer& layer : found_.layers) {
      FdsSlice& slice = output_.slices[layer.slice];
      if (slice.times) continue;
      const SliceTimes read = read_slice_times(slice, last);
      last = slice.times = read.times;
      if (!read.is_cut_short) continue;
      cut.push_back(
          fmt::format("{} (after {:.6g} s)", slice.file.filename().string(), last->back()));
    }
    warn("the last frame of {} is cut short, and is left out; FDS was stopped, or is still running",
         cut);
  }

  [[nodiscard]] std::string why_none() const {
    if (!first_missing_.empty()) return missing_message(first_missing_);
    std::set<std::string> names;
    std::set<std::string> heights;
    Box reach;
    bool has_upright = false;
    for (const FdsSlice& slice : output_.slices) {
      names.insert(slice.name);
      has_upright = has_upright || (slice.quantity && slice.is_upright());
      if (!slice.quantity || slice.is_upright()) continue;
      reach.add(placed(output_.plan_of(slice)).low);
      reach.add(placed(output_.plan_of(slice)).high);
      const std::string bottom =
          slice.size(2) > 1
              ? fmt::format("{:.6g} to ", output_.meshes[slice.mesh].nodes[2][slice.low[2]])
              : "";
      heights.insert(fmt::format("{}{:.6g}", bottom, *output_.height_of(slice, slice.size(2) - 1)));
    }
    constexpr std::string_view kRemedy =
        "add &SLCF PBZ=1.6, QUANTITY='EXTINCTION COEFFICIENT' / for each floor, and run FDS again";
    if (heights.empty() && has_upright) {
      return fmt::format("its slices are all upright, and say nothing of a floor; {}", kRemedy);
    }
    if (heights.empty()) {
      return fmt::format("it has no slice of smoke, temperature or a gas's volume fraction{}; {}",
                         names.empty() ? "" : ", only of " + listed(names), kRemedy);
    }
    Box plan;
    for (const Box& box : boxes_) {
      plan.add(box.low);
      plan.add(box.high);
    }
    return fmt::format(
        "no slice lies over any floor. They span {} at z = {}, and the plan spans {} from an "
        "elevation of {:.6g}; give `offset = [x, y, z]` to line them up",
        span_of(reach), listed(heights), span_of(plan),
        std::ranges::min(scene_.floors, {}, &Floor::elevation).elevation);
  }

  const Scene& scene_;
  const FirePlacing& placing_;
  FdsCase& output_;
  std::vector<Box> boxes_;  // by floor
  FoundLayers found_;
  // The floors, by height and quantity.
  std::map<std::pair<double, std::string>, std::vector<std::string>> taken_;
  std::vector<std::string> bare_;
  std::vector<std::string> far_;
  std::vector<std::string> misfits_;
  std::set<std::string> missing_;  // quantities
  std::string first_missing_;      // file
  bool has_smoke_ = false;
  bool has_gases_ = false;
};

}  // namespace

FoundLayers find_layers(const Scene& scene, const FirePlacing& placing, FdsCase& output) {
  return LayerFinder(scene, placing, output).find();
}

}  // namespace footfall::engine
