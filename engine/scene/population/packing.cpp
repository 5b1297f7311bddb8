// Drops people at random and pushes them apart; a crowd too dense for that starts from rows.
#include "engine/scene/population/packing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

using Index = PlacedBodies::Index;

constexpr double kDensestCover = std::numbers::pi / (2 * std::numbers::sqrt3);
// Pushing slows down above the first cover, and locks up above the second.
constexpr double kSlowCover = 0.5;
constexpr double kJammingCover = 0.82;
// From this size on, the edges of an area add little room.
constexpr Index kSizeableCrowd = 2'000;
// From this size on, slow pushing would be felt.
constexpr Index kLargeCrowd = 20'000;

// A triangular lattice whose first row runs along an edge.
struct Rows {
  Segment edge;
  double radius = 0;   // m
  double spacing = 0;  // m; its excess over two radii is used for jitter
};

// The sites that the crowd may use and that nobody stands on.
std::vector<Point> free_sites(const ScatteredCrowd& crowd, const PlacedBodies& bodies,
                              const Rows& rows) {
  const CrowdGround& ground = crowd.ground;
  const Point along = unit_along(rows.edge);
  const Point across{-along.y, along.x};
  const Point origin = rows.edge.a + (along + across) * (rows.spacing / 2);
  const double row_gap = rows.spacing * std::numbers::sqrt3 / 2;
  const double jitter = std::max(0.0, rows.spacing / 2 - rows.radius - 2 * kContactMargin);
  // Mixed sizes overlap on any rows, and are pushed apart afterwards.
  const double clear_radius = ground.sizes().mixed() ? 0 : rows.radius;

  std::vector<Point> sites;
  for (const Plot& plot : ground.plots()) {
    const Box box = plot.box.grown(jitter);
    Box indices;
    for (const Point corner :
         {box.low, box.high, Point{box.low.x, box.high.y}, Point{box.high.x, box.low.y}}) {
      indices.add(
          {dot(corner - origin, along) / rows.spacing, dot(corner - origin, across) / row_gap});
    }
    for (int row = static_cast<int>(std::ceil(indices.low.y)); row <= indices.high.y; ++row) {
      const double shift = row % 2 == 0 ? 0 : 0.5;
      for (int column = static_cast<int>(std::ceil(indices.low.x - shift));
           column + shift <= indices.high.x; ++column) {
        // By site, not by crowd, so that crowds which share rows agree on where the sites are.
        Random random(crowd.seed, 0, Squares::key(column, row), Purpose::kProbe);
        const Point site = origin + along * ((column + shift) * rows.spacing) +
                           across * (row * row_gap) + random.in_disc() * jitter;
        if (ground.squares().key_at(site) == plot.key &&
            ground.admits(plot, site, ground.sizes().typical) &&
            bodies.overlap_cost(site, clear_radius) == 0) {
          sites.push_back(site);
        }
      }
    }
  }
  return sites;
}

class Packing {
 public:
  Packing(std::size_t crowd_count, std::span<const ScatteredCrowd> crowds, PlacedBodies& bodies)
      : crowds_(crowds),
        bodies_(bodies),
        by_index_(crowd_count),
        rows_of_crowd_(crowd_count),
        sites_of_crowd_(crowd_count) {
    for (const ScatteredCrowd& crowd : crowds) by_index_[crowd.ground.crowd_index()] = &crowd;
  }

  void run() {
    for (const ScatteredCrowd& crowd : crowds_) {
      if (crowd.count >= kLargeCrowd && crowd.joint_cover > kSlowCover &&
          !crowd.ground.sizes().mixed()) {
        line_up(crowd, loose_spacing(crowd));
      } else if (crowd.joint_cover > (crowd.count >= kSizeableCrowd ? kJammingCover : 1.0)) {
        line_up(crowd, tight_spacing(crowd));
      } else {
        drop(crowd, 0);
      }
    }
    std::vector<const ScatteredCrowd*> jammed = push_apart();
    if (jammed.empty()) return;

    for (const ScatteredCrowd* crowd : jammed) {
      rows_of_crowd_[crowd->ground.crowd_index()].reset();
      for (Index member = 0; member < crowd->count; ++member) bodies_.remove(crowd->first + member);
    }
    for (const ScatteredCrowd* crowd : jammed) line_up(*crowd, tight_spacing(*crowd));
    std::vector<const ScatteredCrowd*> still_jammed = push_apart();
    if (still_jammed.empty()) return;
    const auto short_of_sites = std::ranges::find_if(jammed, [&](const ScatteredCrowd* crowd) {
      return sites_of_crowd_[crowd->ground.crowd_index()] < crowd->count;
    });
    refuse(short_of_sites != jammed.end() ? **short_of_sites : *still_jammed.back());
  }

 private:
  static double tight_spacing(const ScatteredCrowd& crowd) {
    return 2 * (crowd.ground.sizes().typical + 2 * kContactMargin);
  }

  // Leaves a twentieth of the sites empty.
  static double loose_spacing(const ScatteredCrowd& crowd) {
    return tight_spacing(crowd) *
           std::max(1.0, std::sqrt(0.95 * kDensestCover / crowd.joint_cover));
  }

  // Each person gets an equal stretch of the ground, so that no part is dealt far too many.
  void drop(const ScatteredCrowd& crowd, Index first_member) {
    for (Index member = first_member; member < crowd.count; ++member) {
      const Index index = crowd.first + member;
      Random random = crowd.random(member, Purpose::kDrop);
      const double along =
          (member - first_member + random.uniform()) / (crowd.count - first_member);
      const std::optional<Spot> spot =
          find_spot(crowd, bodies_, bodies_[index].radius, along, random);
      if (!spot) crowd.ground.refuse_as_too_narrow(bodies_[index].radius);
      bodies_.put(index, spot->point);
      if (spot->overlap_cost > 0) crowded_.push_back(index);
    }
  }

  // Crowds that share ground must share its rows too.
  [[nodiscard]] Rows rows_for(const ScatteredCrowd& crowd, double spacing) const {
    const CrowdGround& ground = crowd.ground;
    for (const ScatteredCrowd& other : crowds_) {
      const std::optional<Rows>& rows = rows_of_crowd_[other.ground.crowd_index()];
      if (!rows || rows->radius != ground.sizes().typical) continue;
      const auto shared = std::ranges::count_if(other.ground.plots(), [&](const Plot& plot) {
        return ground.plot_of(plot.key) != nullptr;
      });
      if (2 * shared > std::ssize(other.ground.plots())) return *rows;
    }
    return {ground.longest_edge(), ground.sizes().typical, spacing};
  }

  void line_up(const ScatteredCrowd& crowd, double spacing) {
    Rows rows = rows_for(crowd, spacing);
    std::vector<Point> sites = free_sites(crowd, bodies_, rows);
    if (sites.size() < crowd.count && rows.spacing > tight_spacing(crowd)) {
      const Rows tight{rows.edge, rows.radius, tight_spacing(crowd)};
      std::vector<Point> more = free_sites(crowd, bodies_, tight);
      if (more.size() > sites.size()) {
        rows = tight;
        sites = std::move(more);
      }
    }
    rows_of_crowd_[crowd.ground.crowd_index()] = rows;
    sites_of_crowd_[crowd.ground.crowd_index()] = sites.size();
    if (is_hopeless(crowd, sites.size())) refuse(crowd);

    // Selection sampling: each set of sites is as likely as any other.
    Random random = crowd.random(0, Purpose::kSite);
    Index member = 0;
    for (std::size_t i = 0; i < sites.size() && member < crowd.count; ++i) {
      if (random.uniform() * static_cast<double>(sites.size() - i) > crowd.count - member) continue;
      const Index index = crowd.first + member;
      const float radius = bodies_[index].radius;
      const std::optional<Point> point =
          radius == crowd.ground.sizes().typical ? sites[i] : crowd.ground.settle(sites[i], radius);
      if (!point) continue;
      if (bodies_.overlap_cost(*point, radius) > 0) crowded_.push_back(index);
      bodies_.put(index, *point);
      ++member;
    }
    drop(crowd, member);
  }

  // Pushing finds some room along the edges that rows miss, but only so much.
  static bool is_hopeless(const ScatteredCrowd& crowd, std::size_t sites) {
    if (crowd.count < kSizeableCrowd)
      return crowd.joint_cover > 1 && crowd.count > sites * 3 / 2 + 4;
    return crowd.joint_cover > kJammingCover &&
           (crowd.count > sites || crowd.ground.sizes().mixed());
  }

  // Returns the crowds that it failed for.
  std::vector<const ScatteredCrowd*> push_apart() {
    std::vector<bool> failed(by_index_.size());
    crowded_ = relax(bodies_, std::move(crowded_), by_index_);
    for (const Index index : crowded_) failed[bodies_[index].crowd] = true;
    crowded_.clear();
    std::vector<const ScatteredCrowd*> jammed;
    for (const ScatteredCrowd& crowd : crowds_) {
      if (failed[crowd.ground.crowd_index()]) jammed.push_back(&crowd);
    }
    return jammed;
  }

  [[noreturn]] void refuse(const ScatteredCrowd& crowd) const {
    const CrowdGround& ground = crowd.ground;
    const double body = footprint(ground.sizes().typical);
    const double others = crowd.joint_cover * ground.body_room() / body - crowd.count;
    const bool shared = others > 0.01 * crowd.count;
    const double by_cover = kComfortableCover * ground.body_room() / body - others;
    const auto by_rows = static_cast<double>(sites_of_crowd_[ground.crowd_index()]);
    // Rows say too much for mixed sizes, and too little among people who stand at random.
    double room = ground.sizes().mixed() ? std::min(by_cover, by_rows) : by_rows;
    if (shared) room = std::max(room, by_cover);
    if (room >= crowd.count) room = crowd.count * kComfortableCover / kDensestCover;
    const bool is_room = ground.crowd().is_of_room;
    throw InputError(fmt::format(
        "{}: {} people {:.2f} m wide do not fit in its {:.1f} m2{}; about {:.0f} would{}. {}, "
        "enlarge its `area`, or give `positions`, which may overlap.",
        ground.crowd().place, crowd.count, 2 * ground.sizes().typical, ground.body_room(),
        is_room && ground.cut_off_room() > 0 ? " that have a way out" : "",
        std::floor(std::max(room, 0.0)), shared ? ", beside the others who stand there" : "",
        is_room ? "Raise its `load` or lower its `count`" : "Lower its `count` or `density`"));
  }

  std::span<const ScatteredCrowd> crowds_;
  PlacedBodies& bodies_;
  std::vector<const ScatteredCrowd*> by_index_;
  std::vector<std::optional<Rows>> rows_of_crowd_;
  std::vector<std::size_t> sites_of_crowd_;
  std::vector<Index> crowded_;
};

constexpr int kSpotsCompared = 8;
constexpr int kTriesInAPlot = 64;
constexpr int kPlotsTried = 256;

const Plot& plot_along(const ScatteredCrowd& crowd, double along) {
  const auto found = std::ranges::lower_bound(crowd.running_share, std::min(along, 1.0));
  return crowd.ground.plots()[found - crowd.running_share.begin()];
}

}  // namespace

void pack(std::span<const ScatteredCrowd> crowds, std::size_t crowd_count, PlacedBodies& bodies) {
  Packing(crowd_count, crowds, bodies).run();
}

std::optional<Spot> find_spot(const ScatteredCrowd& crowd, const PlacedBodies& bodies, float radius,
                              double along, Random& random) {
  std::optional<Spot> best;
  for (int plots = 0; plots < kPlotsTried && !best; ++plots) {
    const Plot& plot = plot_along(crowd, plots == 0 ? along : random.uniform());
    for (int tries = 0, compared = 0; tries < kTriesInAPlot && compared < kSpotsCompared; ++tries) {
      const Point point = random.in_box(plot.box);
      if (!crowd.ground.admits(plot, point, radius)) continue;
      ++compared;
      const Spot spot{point, bodies.overlap_cost(point, radius)};
      if (spot.overlap_cost == 0) return spot;
      if (!best || spot.overlap_cost < best->overlap_cost) best = spot;
    }
  }
  return best;
}

}  // namespace footfall::engine
