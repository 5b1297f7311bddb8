// Reads a crowd's steering behaviours.
#include <fmt/format.h>

#include "engine/base/words.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kHeaviestBehaviour = 100;
constexpr double kUsualPersistence = 60;
// Each follower looks at every leader in every step.
constexpr std::size_t kMostLeaders = 100;

struct BehaviourKind {
  std::string_view key;
  Behaviour Behaviours::*member;
  std::string_view target;  // the key that says what it is about, if there is one
  std::string_view example;
  double usual_range;
  double longest_range;
};

constexpr std::string_view kPointTarget = "\"POINT (4 2)\"";
constexpr auto kBehaviourKinds = std::to_array<BehaviourKind>({
    {"seek", &Behaviours::seek, "point", kPointTarget, 30, 200},
    {"flee", &Behaviours::flee, "point", kPointTarget, 5, 200},
    {"arrive", &Behaviours::arrive, "point", kPointTarget, 30, 200},
    {"path", &Behaviours::path, "line", "\"LINESTRING (0 0, 4 0, 4 3)\"", 30, 200},
    {"leader", &Behaviours::leader, "crowd", "\"guide\"", 30, 200},
    {"separation", &Behaviours::separation, {}, {}, 1.5, 6},
    {"cohesion", &Behaviours::cohesion, {}, {}, 3, 6},
    {"alignment", &Behaviours::alignment, {}, {}, 3, 6},
});

Polyline read_target_points(const Field& target, int floor, SceneDraft& draft) {
  Polyline points;
  try {
    points = target.value().key == "line"
                 ? draft.read_line(target, floor)
                 : Polyline{read_point(target.text()) + draft.offset(floor)};
  } catch (const WktError& error) {
    target.fail_in_text(error.line(), error.what());
  }
  const EdgeIndex& walls = draft.outline(floor);
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Point point = points[index];
    if (!walls.encloses(point) || walls.nearest(point, 1e-3)) {
      target.fail(
          fmt::format("({:.9g}, {:.9g}) is not inside {}; move it to where people can stand",
                      point.x, point.y, draft.describe_floor(floor)));
    }
    if (index > 0 && walls.crosses({points[index - 1], point})) {
      target.fail(fmt::format("crosses a wall on its way to ({:.9g}, {:.9g}); lead it round",
                              point.x, point.y));
    }
  }
  return points;
}

// Only an earlier crowd can lead, so that no two can follow each other.
int read_leading_crowd(const Field& name, const Scene& scene) {
  const Words names = names_of(scene.crowds);
  const auto index = find_name(name.text(), names);
  if (!index) {
    const auto nearest = nearest_word(name.text(), names);
    name.fail("no crowd before this one has that name; " +
              (nearest ? fmt::format("did you mean \"{}\"?", *nearest)
                       : "list the leaders' [[crowd]] before their followers"));
  }
  if (const std::size_t count = headcount(scene.crowds[*index]); count > kMostLeaders) {
    name.fail(
        fmt::format("its {} people are past the limit of {} leaders; give the leaders a "
                    "crowd of their own",
                    count, kMostLeaders));
  }
  return static_cast<int>(*index);
}

void read_behaviour(const Field& field, const BehaviourKind& kind, int floor, SceneDraft& draft,
                    Behaviours& behaviours) {
  Behaviour& behaviour = behaviours.*kind.member;
  behaviour.range = kind.usual_range;
  if (!field.is_table()) {
    if (!kind.target.empty()) {
      field.fail(
          fmt::format("expected a weight and a {0}; write them like {{ weight = 2, {0} = {1} }}",
                      kind.target, kind.example));
    }
    behaviour.weight = field.number(0, kHeaviestBehaviour, "");
    return;
  }
  Words keys{"weight", "range"};
  if (!kind.target.empty()) keys.push_back(kind.target);
  const bool is_drawn = !kind.target.empty() && kind.target != "crowd";
  if (is_drawn) keys.emplace_back("floor");
  field.allow_only(keys);
  behaviour.weight = field.require("weight", "2").number(0, kHeaviestBehaviour, "");
  behaviour.range = field.number_or("range", kind.usual_range, 0.5, kind.longest_range, "m");
  if (is_drawn) {
    const auto named = field.find("floor");
    behaviour.floor = named ? draft.level_floor(*named) : floor;
    behaviour.points =
        read_target_points(field.require(kind.target, kind.example), behaviour.floor, draft);
  } else if (!kind.target.empty()) {
    behaviours.leading_crowd =
        read_leading_crowd(field.require(kind.target, kind.example), draft.scene());
  }
}

}  // namespace

std::optional<Behaviours> read_behaviours(const Field& entry, int floor, SceneDraft& draft) {
  const auto table = entry.find("behaviours");
  if (!table) return std::nullopt;
  if (!table->is_table()) table->fail("expected weights; write them like { separation = 1 }");
  Words keys{"persistence"};
  for (const BehaviourKind& kind : kBehaviourKinds) keys.push_back(kind.key);
  table->allow_only(keys);

  Behaviours behaviours;
  behaviours.persistence = table->number_or("persistence", kUsualPersistence, 1, kLongestTime, "s");
  bool has_weight = false;
  for (const BehaviourKind& kind : kBehaviourKinds) {
    if (const auto field = table->find(kind.key)) {
      read_behaviour(*field, kind, floor, draft, behaviours);
    }
    Behaviour& behaviour = behaviours.*kind.member;
    if (behaviour.weight == 0) behaviour = {};
    has_weight = has_weight || behaviour.weight > 0;
  }
  return has_weight ? std::optional(behaviours) : std::nullopt;
}

}  // namespace footfall::engine
