#include <fmt/format.h>

#include <algorithm>
#include <footfall/error.hpp>
#include <numbers>

#include "engine/scene/population/party.hpp"

// People are dropped at random and pushed apart. A crowd that is too dense for that starts from
// rows instead.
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

class Packing {
 public:
  Packing(std::size_t crowds, std::span<const Party> parties, PlacedBodies& bodies)
      : parties_(parties),
        bodies_(bodies),
        party_of_crowd_(crowds),
        rows_of_crowd_(crowds),
        sites_of_crowd_(crowds) {
    for (const Party& party : parties) party_of_crowd_[party.ground.crowd_index()] = &party;
  }

  void run() {
    for (const Party& party : parties_) {
      if (party.count >= kLargeCrowd && party.joint_cover > kSlowCover &&
          !party.ground.build().mixed()) {
        line_up(party, loose_spacing(party));
      } else if (party.joint_cover > (party.count >= kSizeableCrowd ? kJammingCover : 1.0)) {
        line_up(party, tight_spacing(party));
      } else {
        drop(party, 0);
      }
    }
    std::vector<const Party*> jammed = push_apart();
    if (jammed.empty()) return;

    for (const Party* party : jammed) {
      rows_of_crowd_[party->ground.crowd_index()].reset();
      for (Index member = 0; member < party->count; ++member) bodies_.remove(party->first + member);
    }
    for (const Party* party : jammed) line_up(*party, tight_spacing(*party));
    std::vector<const Party*> still_jammed = push_apart();
    if (still_jammed.empty()) return;
    const auto short_of_sites = std::ranges::find_if(jammed, [&](const Party* party) {
      return sites_of_crowd_[party->ground.crowd_index()] < party->count;
    });
    refuse(short_of_sites != jammed.end() ? **short_of_sites : *still_jammed.back());
  }

 private:
  static double tight_spacing(const Party& party) {
    return 2 * (party.ground.build().typical + 2 * kHairline);
  }

  // Leaves a twentieth of the sites empty.
  static double loose_spacing(const Party& party) {
    return tight_spacing(party) *
           std::max(1.0, std::sqrt(0.95 * kDensestCover / party.joint_cover));
  }

  // Each person gets an equal stretch of the ground, so that no part is dealt far too many.
  void drop(const Party& party, Index first_member) {
    for (Index member = first_member; member < party.count; ++member) {
      const Index index = party.first + member;
      Random random = party.random(member, Purpose::kDrop);
      const double along =
          (member - first_member + random.uniform()) / (party.count - first_member);
      const std::optional<Spot> spot =
          find_spot(party, bodies_, bodies_[index].radius, along, random);
      if (!spot) party.ground.refuse_as_too_narrow(bodies_[index].radius);
      bodies_.put(index, spot->point);
      if (spot->crush > 0) crowded_.push_back(index);
    }
  }

  // Crowds that share ground must share its rows too.
  [[nodiscard]] Rows rows_for(const Party& party, double spacing) const {
    const CrowdGround& ground = party.ground;
    for (const Party& other : parties_) {
      const std::optional<Rows>& rows = rows_of_crowd_[other.ground.crowd_index()];
      if (!rows || rows->radius != ground.build().typical) continue;
      const auto shared = std::ranges::count_if(other.ground.plots(), [&](const Plot& plot) {
        return ground.plot_of(plot.key) != nullptr;
      });
      if (2 * shared > std::ssize(other.ground.plots())) return *rows;
    }
    return {ground.longest_edge(), ground.build().typical, spacing};
  }

  void line_up(const Party& party, double spacing) {
    Rows rows = rows_for(party, spacing);
    std::vector<Point> sites = free_sites(party, bodies_, rows);
    if (sites.size() < party.count && rows.spacing > tight_spacing(party)) {
      const Rows tight{rows.edge, rows.radius, tight_spacing(party)};
      std::vector<Point> more = free_sites(party, bodies_, tight);
      if (more.size() > sites.size()) {
        rows = tight;
        sites = std::move(more);
      }
    }
    rows_of_crowd_[party.ground.crowd_index()] = rows;
    sites_of_crowd_[party.ground.crowd_index()] = sites.size();
    if (is_hopeless(party, sites.size())) refuse(party);

    // Selection sampling: each set of sites is as likely as any other.
    Random random = party.random(0, Purpose::kSite);
    Index member = 0;
    for (std::size_t i = 0; i < sites.size() && member < party.count; ++i) {
      if (random.uniform() * static_cast<double>(sites.size() - i) > party.count - member) continue;
      const Index index = party.first + member;
      const float radius = bodies_[index].radius;
      const std::optional<Point> point =
          radius == party.ground.build().typical ? sites[i] : party.ground.settle(sites[i], radius);
      if (!point) continue;
      if (bodies_.crush(*point, radius) > 0) crowded_.push_back(index);
      bodies_.put(index, *point);
      ++member;
    }
    drop(party, member);
  }

  // Pushing finds some room along the edges that rows miss, but only so much.
  static bool is_hopeless(const Party& party, std::size_t sites) {
    if (party.count < kSizeableCrowd)
      return party.joint_cover > 1 && party.count > sites * 3 / 2 + 4;
    return party.joint_cover > kJammingCover &&
           (party.count > sites || party.ground.build().mixed());
  }

  // Returns the parties that it failed for.
  std::vector<const Party*> push_apart() {
    std::vector<bool> failed(party_of_crowd_.size());
    crowded_ = relax(bodies_, std::move(crowded_), party_of_crowd_);
    for (const Index index : crowded_) failed[bodies_[index].crowd] = true;
    crowded_.clear();
    std::vector<const Party*> jammed;
    for (const Party& party : parties_) {
      if (failed[party.ground.crowd_index()]) jammed.push_back(&party);
    }
    return jammed;
  }

  [[noreturn]] void refuse(const Party& party) const {
    const CrowdGround& ground = party.ground;
    const double body = footprint(ground.build().typical);
    const double others = party.joint_cover * ground.body_room() / body - party.count;
    const bool shared = others > 0.01 * party.count;
    const double by_cover = kComfortableCover * ground.body_room() / body - others;
    const auto by_rows = static_cast<double>(sites_of_crowd_[ground.crowd_index()]);
    // Rows say too much for mixed sizes, and too little among people who stand at random.
    double room = ground.build().mixed() ? std::min(by_cover, by_rows) : by_rows;
    if (shared) room = std::max(room, by_cover);
    if (room >= party.count) room = party.count * kComfortableCover / kDensestCover;
    throw InputError(fmt::format(
        "{}: {} people {:.2f} m wide do not fit in its {:.1f} m2; about {:.0f} would{}. Lower its "
        "`count` or `density`, enlarge its `area`, or give `positions`, which may overlap.",
        ground.crowd().place, party.count, 2 * ground.build().typical, ground.body_room(),
        std::floor(std::max(room, 0.0)), shared ? ", beside the others who stand there" : ""));
  }

  std::span<const Party> parties_;
  PlacedBodies& bodies_;
  std::vector<const Party*> party_of_crowd_;
  std::vector<std::optional<Rows>> rows_of_crowd_;
  std::vector<std::size_t> sites_of_crowd_;
  std::vector<Index> crowded_;
};

}  // namespace

void pack(std::span<const Party> parties, std::size_t crowds, PlacedBodies& bodies) {
  Packing(crowds, parties, bodies).run();
}

}  // namespace footfall::engine
