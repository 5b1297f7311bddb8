// Reads the topography of a Vadere scenario.
#include <nlohmann/json.hpp>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/layers.hpp"
#include "importer/repair.hpp"
#include "importer/vadere/sources.hpp"

namespace footfall::importer {
namespace {

using nlohmann::json;

constexpr double kStairSpeedFactor = 0.5;
constexpr double kUsualMaxTime = 3600;

json parse_scenario(const std::filesystem::path& file) {
  const auto limit_depth = [](int depth, json::parse_event_t, json&) {
    if (depth > engine::kDeepestSceneNesting) {
      reject("it is nested past the limit of {} deep. Save it again from Vadere.",
             engine::kDeepestSceneNesting);
    }
    return true;
  };
  return json::parse(engine::read_text_file(file, engine::kLargestSceneText), limit_depth, true,
                     true);
}

class TopographyReader {
 public:
  TopographyReader(const json& topography, double scale, double finish, Notes& notes)
      : topography_(topography), scale_(scale), finish_(finish), notes_(notes) {}

  Plan read() {
    read_ground();
    read_targets();
    for (const json& area : member(topography_, "absorbingAreas"))
      add(Use::kExit, "absorber", area);
    for (const json& area : member(topography_, "measurementAreas"))
      add(Use::kMeasure, "measure", area);
    for (const json& stairs : member(topography_, "stairs")) {
      add(Use::kTerrain, "stairs", stairs).keys = {
          "kind = \"stairs\"", fmt::format("speed_factor = {}", kStairSpeedFactor)};
      notes_.warn("Vadere's stairs lie flat, and became terrain walked at {} of the speed.",
                  kStairSpeedFactor);
    }
    for (const json& source : member(topography_, "sources")) {
      Zone& zone = add(Use::kSource, "source", source);
      schedule_source(source, finish_, zone, notes_);
      send(zone, member(source, "targetIds"), bodies_of(source));
    }
    read_pedestrians();
    for (const char* key : {"targetChangers", "teleporter", "aerosolClouds", "droplets"}) {
      if (!member(topography_, key).empty()) notes_.warn("Skipped the scenario's {}.", key);
    }
    return std::move(plan_);
  }

 private:
  static std::string id_of(const json& element) {
    return engine::excerpt(member(element, "id").dump());
  }

  Point point_of(const json& object) {
    const Point point = Point{object.at("x").get<double>(), object.at("y").get<double>()} * scale_;
    box_.add(point);
    require_vertices(++vertices_);
    require_extent(box_, "Delete what lies far from the plan.");
    return point;
  }

  Area shape_of(const json& shape, const std::string& place) {
    if (shape.contains("radius")) {
      const double radius = number_in(shape, "radius", 0) * scale_;
      const Point centre = point_of(shape.contains("center") ? shape.at("center") : shape);
      require_extent(Box{centre, centre}.grown(radius), "Check the radii of its circles.");
      return repair(disc(centre, radius).front(), place, InDoubt::kFill, notes_);
    }
    if (shape.contains("width")) {
      const Point low = point_of(shape);
      const Point size{shape.at("width").get<double>(), shape.at("height").get<double>()};
      box_.add(low + size * scale_);
      require_extent(box_, "Delete what lies far from the plan.");
      return repair(rectangle({low, low + size * scale_}).front(), place, InDoubt::kFill, notes_);
    }
    if (!shape.contains("points")) {
      reject("{} is no rectangle, polygon or circle. Redraw it as one in Vadere.", place);
    }
    Ring ring;
    for (const json& corner : shape.at("points")) ring.push_back(point_of(corner));
    return repair({ring}, place, InDoubt::kFill, notes_);
  }

  Zone& add(Use use, std::string_view kind, const json& element) {
    const std::string name = fmt::format("{}-{}", kind, id_of(element));
    return plan_.add(use, 0, shape_of(member(element, "shape"), name), name);
  }

  void read_ground() {
    const json& attributes = member(topography_, "attributes");
    Area ground = shape_of(attributes.at("bounds"), "the bounds");
    if (member(attributes, "bounded") != false) {
      const double border = number_in(attributes, "boundingBoxWidth", 0.5) * scale_;
      ground = offset(ground, -std::clamp(border, 0.0, engine::kWidestScene));
      notes_.note("The floor is the scenario's bounds, less its border of {} m.", border);
    }
    std::vector<Area> obstacles;
    for (const json& obstacle : member(topography_, "obstacles")) {
      obstacles.push_back(shape_of(member(obstacle, "shape"), "obstacle " + id_of(obstacle)));
    }
    Storey& storey = plan_.storeys.emplace_back();
    storey.walls = intersect(combine(obstacles), ground);
    storey.ground = subtract(ground, combine(obstacles));
  }

  void read_targets() {
    for (const json& target : member(topography_, "targets")) {
      const std::string id = id_of(target);
      if (const auto known = targets_.find(id); known != targets_.end()) {
        Area& area = plan_.zones[known->second].area;
        area = combine(std::vector{area, shape_of(member(target, "shape"), "target " + id)});
        notes_.note("Targets that share an id became one.");
        continue;
      }
      const bool absorbs = member(target, "absorbing") != false &&
                           member(member(target, "absorber"), "enabled") != false;
      targets_[id] = plan_.zones.size();
      Zone& zone = add(absorbs ? Use::kExit : Use::kWaypoint, "target", target);
      const json& waiter = member(target, "waiter");
      const double wait = member(waiter, "enabled") == true
                              ? mean_interval(member(waiter, "distribution")).value_or(0)
                              : number_in(target, "waitingTime", 0);
      if (wait > 0 && absorbs) notes_.warn("Nobody waits at {} before leaving.", zone.name);
      if (wait > 0 && !absorbs) zone.keys.push_back(fmt::format("wait = {}", wait));
    }
  }

  // A source may have its own pedestrian attributes, which Vadere 2.2 moved.
  [[nodiscard]] const json& bodies_of(const json& source) const {
    for (const json* own : {&member(source, "attributesPedestrian"),
                            &member(member(source, "spawner"), "eventElement")}) {
      if (own->is_object()) return *own;
    }
    return member(topography_, "attributesPedestrian");
  }

  void send(Zone& people, const json& target_ids, const json& bodies) {
    append(people.keys, body_keys(bodies));
    for (const json& id : target_ids) {
      const auto found = targets_.find(id.dump());
      if (found == targets_.end()) {
        notes_.warn("{} makes for a target {} that is not there.", people.name, id.dump());
        continue;
      }
      const Zone& target = plan_.zones[found->second];
      (target.use == Use::kExit ? people.exits : people.via).push_back(target.name);
      if (target.use == Use::kExit) return;
    }
  }

  // Those placed one by one make a crowd for each list of targets.
  void read_pedestrians() {
    std::map<std::string, std::size_t> crowds;
    for (const json& person : member(topography_, "dynamicElements")) {
      const json& targets = member(person, "targetIds");
      const auto [crowd, is_new] = crowds.emplace(targets.dump(), plan_.zones.size());
      if (is_new) {
        send(plan_.add(Use::kCrowd, 0, {}, "pedestrians"), targets,
             member(topography_, "attributesPedestrian"));
        notes_.note("Pedestrians placed singly take the scenario's usual radius and speed.");
      }
      plan_.zones[crowd->second].positions.push_back(point_of(person.at("position")));
    }
  }

  const json& topography_;
  double scale_;
  double finish_;
  Notes& notes_;
  Plan plan_;
  std::map<std::string, std::size_t> targets_;  // by id, into the zones
  Box box_;
  double vertices_ = 0;
};

// Where no target absorbs, a run could never end.
void leave_at_last_targets(Plan& plan, Notes& notes) {
  if (plan.count(Use::kExit) > 0) return;
  std::map<std::string, std::string> exit_at;
  for (std::size_t i = 0; i < plan.zones.size(); ++i) {
    if (plan.zones[i].via.empty()) continue;
    const std::string last = plan.zones[i].via.back();
    if (!exit_at.contains(last)) {
      exit_at[last] =
          plan.add(Use::kExit, 0, std::ranges::find(plan.zones, last, &Zone::name)->area,
                   last + "-exit")
              .name;
    }
    plan.zones[i].exits = {exit_at[last]};
    notes.warn("No target absorbs people, so they leave at their last one.");
  }
}

}  // namespace

Plan read_vadere(const Request& request, Notes& notes) {
  requested_roles({}, request);
  try {
    const json file = parse_scenario(request.plan);
    const json& scenario = member(file, file.contains("vadere") ? "vadere" : "scenario");
    const json& topography = member(scenario.is_null() ? file : scenario, "topography");
    if (!topography.is_object())
      reject("it has no \"topography\". Give a .scenario file of Vadere's.");
    const double finish = std::clamp(
        number_in(member(scenario, "attributesSimulation"), "finishTime", 500), 0.0, 1e7);
    Plan plan = TopographyReader(topography, request.scale.value_or(1), finish, notes).read();
    leave_at_last_targets(plan, notes);
    for (const Zone& zone : plan.zones) {
      if (!zone.holds_people() || !zone.exits.empty()) continue;
      notes.warn("The targets of {} end at none that absorbs, so its people then take any exit.",
                 zone.name);
    }
    if (2 * finish > kUsualMaxTime) plan.max_time = 2 * finish;
    notes.note(
        "Vadere's models, groups and stimuli are not carried over, and a run goes on past "
        "its finishTime until everyone is out.");
    return plan;
  } catch (const json::exception& error) {
    const std::string_view message = error.what();
    reject("it is damaged or cut short: {}. Save or copy it again.",
           engine::excerpt(message.substr(message.find(' ') + 1), 200));
  }
}

}  // namespace footfall::importer
