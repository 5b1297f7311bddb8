// Tells the user of the parts of the floor, above all of those that are cut off.
#include "importer/parts.hpp"

namespace footfall::importer {
namespace {

constexpr double kLargestCupboard = 10;  // m2
constexpr std::size_t kMostListedParts = 20;

std::set<std::size_t> parts_with_people(const Plan& plan, const Parts& parts) {
  std::set<std::size_t> found;
  for (const Zone& zone : plan.zones) {
    // A room keeps its people only where they have a way out.
    if (!zone.holds_people() || zone.use == Use::kRoom) continue;
    for (const std::size_t number : parts.at(zone)) found.insert(number);
  }
  return found;
}

std::set<std::size_t> parts_with_lifts(const Plan& plan, const Parts& parts) {
  std::set<std::size_t> found;
  for (const Lift& lift : plan.lifts) {
    for (const std::size_t storey : lift.storeys) {
      for (const std::size_t number : parts.at(storey, lift.landing)) found.insert(number);
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> report_parts(const Plan& plan, const Parts& parts, Notes& notes) {
  const std::size_t all = parts.listed().size();
  if (all == 1) return {};
  const std::set<std::size_t> occupied = parts_with_people(plan, parts);
  const std::set<std::size_t> served = parts_with_lifts(plan, parts);
  const auto is_trapped = [&](std::size_t i) { return parts[i].way_out != WayOut::kAsWritten; };
  const auto line_for = [&](std::size_t i) {
    constexpr std::array<std::string_view, 3> kWays{"no exit", "no exit but as proposed",
                                                    "a way out"};
    return fmt::format("part {}: {:.1f} m2 round {}, with {}{}", i + 1, parts[i].size,
                       plan.place(parts[i].storey, parts[i].inside),
                       kWays[static_cast<std::size_t>(parts[i].way_out)],
                       is_trapped(i) && served.contains(i)
                           ? "; its lift takes only crowds with lifts = true"
                           : "");
  };
  const bool has_exits = plan.count(Use::kExit) > 0;
  std::vector<std::size_t> shown;
  std::size_t trapped = 0;
  bool is_whole = true;
  for (std::size_t i = 0; i < all; ++i) {
    trapped += is_trapped(i) ? 1 : 0;
    const bool is_cupboard = parts[i].way_out == WayOut::kNone &&
                             parts[i].size < kLargestCupboard && !occupied.contains(i);
    is_whole = is_whole && (is_cupboard || parts[i].way_out != WayOut::kNone);
    if (is_cupboard && has_exits) {
      notes.record("{}", line_for(i));
    } else {
      shown.push_back(i);
    }
  }

  if (!is_whole) {
    notes.warn("The floor is in {} disconnected parts, {}. Doors may be drawn shut{}.", all,
               trapped == all ? "none with an exit" : fmt::format("{} with no way out", trapped),
               plan.count_floors() > 1 ? ", or stairs be missing" : "");
  }
  if (shown.size() < all) {
    notes.note("Left {} of under {} m2 shut and empty. The scene's header says where.",
               counted(all - shown.size(), "part"), kLargestCupboard);
  }

  if (shown.size() == 1) return {};
  if (shown.size() > kMostListedParts)
    std::stable_partition(shown.begin(), shown.end(), is_trapped);
  std::vector<std::string> lines;
  double rest = 0;
  for (const std::size_t number : shown) {
    if (lines.size() < kMostListedParts) {
      lines.push_back(line_for(number));
      continue;
    }
    rest += parts[number].size;
    if (is_trapped(number)) notes.record("{}", line_for(number));
  }
  if (rest > 0) {
    lines.push_back(fmt::format("and {} of {:.1f} m2 in all",
                                counted(shown.size() - lines.size(), "other part"), rest));
  }
  return lines;
}

}  // namespace footfall::importer
