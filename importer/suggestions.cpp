// Chooses the parts that need an exit, the doorways that can hold one, and a crowd.
#include "importer/suggestions.hpp"

namespace footfall::importer {
namespace {

constexpr double kMostSuggestedPeople = 200;
constexpr double kClearBeforeGap = 1.4;  // m, from the wall's outer face

Area threshold_of(const Segment& doorway) { return rounded(strip(doorway, -0.3, 0.3), 100); }

// A gap with furniture before it is a window.
bool is_clear(const Segment& gap, const Part& part) {
  const Segment way = centred(middle_of(gap), gap.b - gap.a, 2 * kBodyRadius);
  return part.ground.share_of(strip(way, 0.1, kClearBeforeGap)) > 0.95 ||
         part.ground.share_of(strip(way, -kClearBeforeGap, -0.1)) > 0.95;
}

class ExitProposer {
 public:
  ExitProposer(Plan& plan, Parts& parts, Notes& notes)
      : plan_(plan), parts_(parts), notes_(notes) {}

  void serve(std::size_t number) {
    const Part& part = parts_[number];
    if (part.way_out != WayOut::kNone || !part.is_listed) return;
    const Storey& storey = plan_.storeys[part.storey];
    const std::size_t before = exits_.size();
    for (const Segment& door : storey.outer_doors) {
      if (opens_from(door, part)) propose(part, threshold_of(door), true);
    }
    for (const Segment& gap : storey.doorways) {
      if (!opens_from(gap, part)) continue;
      if (is_clear(gap, part)) {
        propose(part, threshold_of(gap), false);
      } else {
        notes_.note("Proposed no exit in the gap at {}, as the way to it is not clear.",
                    plan_.place(part.storey, middle_of(gap)));
      }
    }
    if (exits_.size() > before) return;
    for (const Staircase& stair : plan_.staircases) {
      if (stair.storeys.size() == 1) parts_.add_exit(stair.as_exit(), WayOut::kOnceConfirmed);
    }
    if (part.way_out != WayOut::kNone) return;
    if (const std::optional<Segment> wall = find_outer_wall(plan_, part)) {
      propose(part, rounded(strip(*wall, 0.01, 0.5), 100), false);
    } else {
      notes_.warn("No exit is proposed for the part at {}, which has no clear outer wall.",
                  plan_.place(part.storey, part.inside));
    }
  }

  // With `adopts_doors`, the exits in doors with a swing go into the plan, and only they.
  std::vector<Zone> finish(bool adopts_doors) {
    if (!adopts_doors || doors_.empty()) return std::move(exits_);
    for (std::size_t i = 0; i < exits_.size(); ++i) {
      if (doors_.contains(i)) parts_.add_exit(exits_[i], WayOut::kAsWritten);
    }
    std::vector<Zone> needed;
    for (std::size_t i = 0; i < exits_.size(); ++i) {
      const std::vector<std::size_t> served = parts_.at(exits_[i]);
      const auto is_served = [&](std::size_t part) {
        return parts_[part].way_out == WayOut::kAsWritten;
      };
      if (doors_.contains(i)) {
        plan_.zones.push_back(exits_[i]);
      } else if (std::ranges::any_of(served, is_served)) {
        notes_.note(
            "The gap in the outer wall at {} has no swing, and is no exit. It may be a window.",
            plan_.place(exits_[i].storey, middle(bounds(exits_[i].area))));
      } else {
        needed.push_back(exits_[i]);
      }
    }
    notes_.note("Took {} for exits.", counted(doors_.size(), "outer door"));
    return needed;
  }

 private:
  static bool opens_from(const Segment& doorway, const Part& part) {
    return !part.core.within(threshold_of(doorway)).empty();
  }

  void propose(const Part& part, Area area, bool is_door) {
    if (is_door) doors_.insert(exits_.size());
    exits_.push_back(plan_.new_zone(Use::kExit, part.storey, std::move(area)));
    parts_.add_exit(exits_.back(), WayOut::kOnceConfirmed);
  }

  Plan& plan_;
  Parts& parts_;
  Notes& notes_;
  std::vector<Zone> exits_;
  std::set<std::size_t> doors_;  // the exits that are in doors with a swing
};

// The lowest storey with outer doors, as those above lead to balconies. Else that of the largest
// part, or the lowest where the files gave an order.
std::size_t entrance_storey(const Plan& plan, const Parts& parts) {
  for (std::size_t storey = 0; storey < plan.storeys.size(); ++storey) {
    if (!plan.storeys[storey].outer_doors.empty()) return storey;
  }
  return plan.is_stacked ? 0 : parts[0].storey;
}

}  // namespace

std::vector<Zone> suggest_exits(Plan& plan, Parts& parts, Notes& notes) {
  std::set<std::size_t> crowded;
  std::set<std::size_t> storeys_with_rooms;
  for (const Zone& zone : plan.zones) {
    if (!zone.holds_people()) continue;
    if (zone.use == Use::kRoom) {
      storeys_with_rooms.insert(zone.storey);
    } else {
      for (const std::size_t number : parts.at(zone)) crowded.insert(number);
    }
  }
  const bool lacks_exits = plan.count(Use::kExit) == 0;
  ExitProposer proposer(plan, parts, notes);
  if (lacks_exits && crowded.empty()) {
    const std::size_t entrance = entrance_storey(plan, parts);
    std::map<std::size_t, std::size_t> largest;  // by storey
    for (std::size_t i = 0; i < parts.listed().size(); ++i) largest.try_emplace(parts[i].storey, i);
    proposer.serve(largest.contains(entrance) ? largest[entrance] : 0);
    if (storeys_with_rooms.contains(entrance)) {
      for (const Segment& door : plan.storeys[entrance].outer_doors) {
        for (const std::size_t number : parts.at(entrance, threshold_of(door)))
          proposer.serve(number);
      }
    }
    // Any other shut room is left without an exit, as it would make the plan look safer than it is.
    for (const auto& [storey, number] : largest) {
      if (storeys_with_rooms.contains(storey)) proposer.serve(number);
    }
  }
  for (const std::size_t number : crowded) proposer.serve(number);
  return proposer.finish(lacks_exits && !storeys_with_rooms.empty());
}

std::optional<Zone> suggest_crowd(Plan& plan, const Parts& parts) {
  if (std::ranges::any_of(plan.zones, &Zone::holds_people)) return std::nullopt;
  const std::span<const Part> all = parts.listed();
  const auto with_way_out =
      std::ranges::find_if(all, [](const Part& part) { return part.way_out != WayOut::kNone; });
  const Part& chosen = with_way_out == all.end() ? all.front() : *with_way_out;
  std::vector<Point> others;
  for (const Part& part : all) {
    if (part.storey == chosen.storey && &part != &chosen) others.push_back(part.inside);
  }
  const Area& core = chosen.core.whole();
  Zone crowd = plan.new_zone(
      Use::kCrowd, chosen.storey,
      others.empty()
          ? Area()
          : rounded(simplified(swell(with_holes_round(core.front(), others), 0.09), 0.09), 100));
  const double people =
      std::min(std::ceil(square_metres(core) / kDefaultLoad), kMostSuggestedPeople);
  crowd.keys = {fmt::format("count = {:.0f}", people)};
  return crowd;
}

}  // namespace footfall::importer
