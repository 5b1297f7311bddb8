#include <fmt/format.h>

#include <algorithm>

#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/read_members.hpp"
#include "engine/scene/reading/read_positions.hpp"

namespace footfall::engine {
namespace {

// A density fills only the ground that the crowd may stand on.
double usable_square_metres(const Area& area, const Crowd& crowd, const Scene& scene) {
  return square_metres(allowed_ground(scene, crowd.floor, crowd.forbidden_terrains, area));
}

Scatter read_scatter(const Field& entry, const Field& size, const Crowd& crowd, SceneDraft& draft) {
  Scatter scatter;
  if (const auto area = entry.find("area")) {
    scatter.area = draft.clip_to_floor(draft.read_area(*area), crowd.floor);
    if (scatter.area.empty()) {
      area->fail(fmt::format("the area lies off {}; move it, or remove it to use the whole floor",
                             draft.describe_floor(crowd.floor)));
    }
  } else {
    scatter.area = draft.floor(crowd.floor).walkable;
  }
  double count = 0;
  if (size.value().key == "count") {
    count = static_cast<double>(size.whole_number());
  } else {
    if (size.number() < 0) size.fail("cannot be negative; give people per m2, 0 or more");
    const double ground = usable_square_metres(scatter.area, crowd, draft.scene());
    count = std::round(size.number() * ground);
    if (count == 0 && size.number() > 0) {
      draft.warn(size, fmt::format("comes to nobody on {:.3g} m2; give a \"count\"", ground));
    }
  }
  draft.count_people(size, count);
  scatter.count = static_cast<std::int64_t>(count);
  return scatter;
}

GivenPositions read_positions(const Field& entry, const Field& given, int floor,
                              SceneDraft& draft) {
  if (const auto area = entry.find("area")) {
    area->fail("cannot be given with \"positions\", which say where people start; remove it");
  }
  if (given.value().type == Value::Type::kList) return read_positions_list(given, floor, draft);
  return read_positions_file(given, floor, draft, true);
}

Crowd read_crowd(const Field& entry, SceneDraft& draft) {
  Crowd crowd = read_members(entry, draft);
  const Field size = entry.require_one_of({"count", "density", "positions"});
  if (size.value().key == "positions") {
    crowd.start = read_positions(entry, size, crowd.floor, draft);
  } else {
    crowd.start = read_scatter(entry, size, crowd, draft);
  }
  return crowd;
}

Emission read_emission(const Field& entry, int floor, SceneDraft& draft) {
  Emission emission;
  emission.area = draft.require_area(entry, floor, "source");
  const Field pace = entry.require_one_of({"rate", "schedule"});
  double count = 0;
  if (pace.value().key == "schedule") {
    for (const std::string_view key : {"start", "end", "count", "random"}) {
      if (const auto extra = entry.find(key)) extra->fail("goes with a \"rate\"; remove it");
    }
    for (const auto& [time, people] : pace.timed_values()) {
      emission.schedule.push_back({time, static_cast<double>(people.whole_number())});
      count += emission.schedule.back().value;
    }
  } else {
    emission.rate = pace.number(1e-6, 1e6, "people a second");
    emission.start = entry.number_or("start", 0, 0, kLongestTime, "s");
    emission.is_random = entry.flag_or("random", false);
    const Field end = entry.require_one_of({"count", "end"});
    count = end.value().key == "count"
                ? static_cast<double>(end.whole_number())
                : std::round(emission.rate *
                             (end.number(emission.start, kLongestTime, "s") - emission.start));
  }
  draft.count_people(pace, count);
  emission.count = static_cast<std::int64_t>(count);
  return emission;
}

}  // namespace

void read_crowds(const Field& root, SceneDraft& draft) {
  for (const Field& entry :
       root.entries("crowd", with_member_keys({"count", "density", "positions"}))) {
    draft.scene().crowds.push_back(read_crowd(entry, draft));
  }
}

void read_sources(const Field& root, SceneDraft& draft) {
  std::vector<Crowd>& crowds = draft.scene().crowds;
  for (const Field& entry : root.entries(
           "source", with_member_keys({"rate", "start", "end", "count", "random", "schedule"}))) {
    if (std::ranges::count(crowds, entry.name(), &Crowd::name) > 0) {
      entry.fail("a crowd has this name already; rename one of the two");
    }
    Crowd crowd = read_members(entry, draft);
    crowd.start = read_emission(entry, crowd.floor, draft);
    crowds.push_back(std::move(crowd));
  }
}

}  // namespace footfall::engine
