// Rebuilds scenes and frames from trajectory files.

#include "engine/run/session/recording.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/output/results/trajectory_file.hpp"
#include "engine/run/session/recorded_doses.hpp"
#include "engine/run/session/recorded_scene.hpp"
#include "footfall/error.hpp"
#include "kernels/parameters.hpp"

namespace footfall::engine {
namespace {

// Times in people.csv are rounded to a millisecond (s).
constexpr double kRecordedRounding = 6e-4;

// A row of `footfall_features`.
struct RecordedFeature {
  std::int64_t frame = 0;
  std::string kind;
  std::string name;
  std::string wkt;
  double value = 0;
};

template <typename Item>
Item& find_or_add(std::vector<Item>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  Item& item = found != items.end() ? *found : items.emplace_back();
  item.name = name;
  return item;
}

Area read_ground(const RecordedFeature& feature) {
  Area area = read_area(feature.wkt);
  if (area.empty()) throw WktError("an area is empty", 1);
  return area;
}

int sign_of(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

Flight& flight_on(Scene& scene, int floor) {
  std::optional<Flight>& flight = scene.floors[floor].flight;
  if (!flight) flight = Flight();
  return *flight;
}

FlightEnd read_end(const RecordedFeature& feature, const Scene& scene) {
  const Polyline edge = read_polyline(feature.wkt);
  const auto floor = std::ranges::find(scene.floors, feature.name, &Floor::name);
  return {static_cast<int>(floor - scene.floors.begin()), {edge.front(), edge.back()}};
}

void apply_opening(const RecordedFeature& feature, int floor, Scene& scene) {
  std::string_view kind = feature.kind;
  const bool is_open = !kind.starts_with(kClosedPrefix);
  if (!is_open) kind.remove_prefix(kClosedPrefix.size());

  const auto* const flight_kind = std::ranges::find(kFlightFeatures, kind);
  if (flight_kind != kFlightFeatures.end()) {
    Flight& flight = flight_on(scene, floor);
    flight.kind = static_cast<FlightKind>(flight_kind - kFlightFeatures.begin());
    flight.goes_up = feature.value >= 0;
    flight.goes_down = feature.value <= 0;
    flight.is_open = is_open;
  } else if (kind == kExitFeature) {
    const auto exit = std::ranges::find(scene.exits, feature.name, &Exit::name);
    if (exit != scene.exits.end())
      *exit = {feature.name, {}, floor, read_area(feature.wkt), is_open};
  } else if (kind == kDoorFeature || kind == kServedDoorFeature) {
    Door& door = find_or_add(scene.doors, feature.name);
    door.floor = floor;
    door.line = read_polyline(feature.wkt);
    door.one_way = sign_of(feature.value);
    if (kind == kServedDoorFeature) door.service_time = Distribution();
    door.is_open = is_open;
  } else if (kind == kLiftFeature) {
    Lift& lift = find_or_add(scene.lifts, feature.name);
    lift.is_open = is_open;
    if (std::ranges::count(lift.stops, floor, &LiftStop::floor) > 0) return;
    lift.stops.push_back({floor, read_ground(feature)});
    std::ranges::sort(lift.stops, {},
                      [&](const LiftStop& stop) { return scene.floors[stop.floor].elevation; });
  }
}

// Adds it to that floor, or changes what an earlier row added. The scene already names its floors,
// exits and crowds. Throws WktError.
void apply_feature(const RecordedFeature& feature, int floor, Scene& scene) {
  const std::string& kind = feature.kind;
  if (kind == kElevationFeature) {
    scene.floors[floor].elevation = feature.value;
  } else if (kind == kLowerEndFeature) {
    flight_on(scene, floor).lower = read_end(feature, scene);
    flight_on(scene, floor).is_curved = feature.value == 1;
  } else if (kind == kUpperEndFeature) {
    flight_on(scene, floor).upper = read_end(feature, scene);
  } else if (kind == kMeasureFeature) {
    scene.measures.push_back({feature.name, {}, floor, read_polyline(feature.wkt)});
  } else if (kind == kTerrainFeature) {
    scene.terrain_kinds.push_back(feature.name);
    scene.terrains.push_back(
        {feature.name, {}, floor, static_cast<int>(scene.terrains.size()), read_area(feature.wkt)});
  } else if (kind == kWaypointFeature || kind == kWaitingAreaFeature) {
    // How long people wait is not recorded.
    const Distribution wait{.first = kind == kWaitingAreaFeature ? 1.0 : 0.0};
    scene.waypoints.push_back({feature.name, {}, floor, read_ground(feature), wait});
  } else if (kind == kSourceFeature) {
    Crowd& crowd = find_or_add(scene.crowds, feature.name);
    crowd.floor = floor;
    crowd.start.emplace<Emission>().area = read_ground(feature);
  } else if (kind == kFocusFeature) {
    scene.focus.push_back({feature.name, floor, read_ground(feature)});
  } else if (kind == kDoorCapFeature) {
    const auto door = std::ranges::find(scene.doors, feature.name, &Door::name);
    if (door != scene.doors.end()) door->max_flow = feature.value;
  } else {
    apply_opening(feature, floor, scene);
  }
}

// Whether the rows of a floor that is a flight gave it two ends, each on a level floor.
bool has_whole_flight(const Scene& scene, int floor) {
  const std::optional<Flight>& flight = scene.floors[floor].flight;
  const auto is_whole = [&](const FlightEnd& end) {
    return end.floor < std::ssize(scene.floors) && !scene.floors[end.floor].flight &&
           end.edge.a != end.edge.b;
  };
  return is_whole(flight->lower) && is_whole(flight->upper) && length(run_of(*flight)) > 0;
}

// The trajectories of one floor.
class FloorFile {
 public:
  explicit FloorFile(const std::filesystem::path& path) : database_(path, Database::Use::kRead) {
    fps = number_in_metadata("fps");
    if (!(fps > 0) || !std::isfinite(fps)) database_.fail("its metadata lacks the fps");
    format_ = number_in_metadata("footfall_format");
    if (format_ > kTrajectoryFormat) database_.fail("a later Footfall wrote it");
    std::int64_t hash = 0;
    for_each_row("SELECT frame, geometry_hash FROM frame_data ORDER BY frame", [&](auto* row) {
      frames = sqlite3_column_int64(row, 0) + 1;
      if (geometry_hashes.empty() || sqlite3_column_int64(row, 1) != hash) {
        hash = geometry_hashes[frames - 1] = sqlite3_column_int64(row, 1);
      }
    });
    if (!geometry_hashes.contains(0)) database_.fail("it has no frame 0");
    rows_ = database_.prepare(
        "SELECT id, pos_x, pos_y, ori_x, ori_y FROM trajectory_data WHERE frame = ? ORDER BY id");
    // Files with no format of ours have only JuPedSim's tables.
    if (format_ == 0) return;
    const auto listed = database_.prepare("SELECT * FROM footfall_features ORDER BY frame, rowid");
    while (database_.step(listed)) {
      features.push_back({sqlite3_column_int64(listed.get(), 0),
                          std::string(column_text(listed, 1)), std::string(column_text(listed, 2)),
                          std::string(column_text(listed, 3)),
                          sqlite3_column_double(listed.get(), 4)});
    }
  }

  void read_radii(std::vector<float>& radii) const {
    if (format_ == 0) return;
    for_each_row("SELECT id, radius FROM footfall_people", [&](auto* row) {
      radii[person_in(row, radii.size())] = static_cast<float>(sqlite3_column_double(row, 1));
    });
  }

  void describe(Scene& scene, int floor, std::int64_t frame) const try {
    const auto geometry =
        database_.prepare(fmt::format("SELECT wkt FROM geometry WHERE hash = {}",
                                      std::prev(geometry_hashes.upper_bound(frame))->second));
    if (!database_.step(geometry)) database_.fail("it lacks the geometry of a frame");
    scene.floors[floor].walkable = read_area(column_text(geometry, 0));
    if (scene.floors[floor].walkable.empty()) database_.fail("its geometry is empty");
    for (const RecordedFeature& feature : features) {
      if (feature.frame > frame) break;
      if (!std::isfinite(feature.value)) database_.fail("a feature's value is not a number");
      apply_feature(feature, floor, scene);
    }
  } catch (const WktError& error) {
    database_.fail(fmt::format("its geometry is damaged ({})", error.what()));
  }

  // Once every floor is described.
  void check_flight(const Scene& scene, int floor) const {
    if (scene.floors[floor].flight && !has_whole_flight(scene, floor)) {
      database_.fail("its flight lacks an end on a floor");
    }
  }

  // By ascending person, with only the person, position and heading filled in.
  [[nodiscard]] std::vector<Instance> instances(std::int64_t frame, Point origin,
                                                std::size_t people) const {
    std::vector<Instance> found;
    sqlite3_reset(rows_.get());
    sqlite3_bind_int64(rows_.get(), 1, frame);
    while (database_.step(rows_)) {
      const auto real = [&](int column, double less) {
        return static_cast<float>(sqlite3_column_double(rows_.get(), column) - less);
      };
      found.push_back({real(1, origin.x), real(2, origin.y), real(3, 0), real(4, 0), 0, 0,
                       person_in(rows_.get(), people), 0, 0});
    }
    return found;
  }

  double fps = 0;
  std::int64_t frames = 0;
  std::map<std::int64_t, std::int64_t> geometry_hashes;  // by first frame
  std::vector<RecordedFeature> features;

 private:
  template <typename Visit>
  void for_each_row(const std::string& sql, Visit visit) const {
    const Database::Statement statement = database_.prepare(sql);
    while (database_.step(statement)) visit(statement.get());
  }

  [[nodiscard]] double number_in_metadata(std::string_view key) const {
    double number = 0;
    for_each_row(fmt::format("SELECT value FROM metadata WHERE key = '{}'", key),
                 [&](auto* row) { number = sqlite3_column_double(row, 0); });
    return number;
  }

  std::uint32_t person_in(sqlite3_stmt* row, std::size_t people) const {
    const std::int64_t id = sqlite3_column_int64(row, 0);
    if (id < 1 || id > static_cast<std::int64_t>(people)) {
      database_.fail(fmt::format("the run has no person {}", id));
    }
    return static_cast<std::uint32_t>(id - 1);
  }

  Database database_;
  Database::Statement rows_;
  double format_ = 0;
};

// A person may have stepped onto another floor in between.
void add_speeds(Frame& frame, const std::vector<Instance>& before, double fps) {
  std::vector<const Instance*> earlier(frame.people);
  for (const Instance& instance : before) earlier[instance.person] = &instance;
  const auto place = [&](const Instance& it) {
    return frame.origins[it.floor] + Point{it.x, it.y};
  };
  for (Instance& instance : frame.instances) {
    if (const Instance* was = earlier[instance.person]) {
      instance.speed = static_cast<float>(length(place(instance) - place(*was)) * fps);
    }
  }
}

}  // namespace

struct Recording::Parts {
  [[nodiscard]] std::shared_ptr<const Scene> scene_at(std::int64_t frame) const {
    auto made = std::make_shared<Scene>();
    made->name = records.name;
    for (const std::string& name : records.floors) made->floors.emplace_back().name = name;
    for (const std::string& name : records.exits) made->exits.emplace_back().name = name;
    for (const std::string& name : records.crowds) made->crowds.emplace_back().name = name;
    for (int floor = 0; floor < std::ssize(files); ++floor) {
      files[floor].describe(*made, floor, frame);
    }
    for (int floor = 0; floor < std::ssize(files); ++floor) files[floor].check_flight(*made, floor);
    // How many a refuge holds is not recorded.
    for (Waypoint& waypoint : made->waypoints) {
      if (std::ranges::count(records.refuges, waypoint.name) > 0) waypoint.refuge_capacity = 1;
    }
    for (const auto& [time, closures] : recorded.closures) {
      if (first_frame_at(time) <= frame) made->closures = closures;
    }
    return made;
  }

  [[nodiscard]] std::int64_t first_frame_at(double time) const {
    return step_at(time, 1 / files.front().fps);
  }

  // The people can be replayed without it.
  void add_recorded_scene(const std::filesystem::path& folder) {
    std::string problem = "The run kept no scene. Run it again with --trajectories.";
    try {
      recorded = read_recorded_scene(records);
    } catch (const InputError& error) {
      problem = error.what();
    }
    if (records.had_smoke && !recorded.air.exists()) {
      warning =
          fmt::format("{}: the replay shows no smoke and no doses. {}", folder.string(), problem);
    }
    for (const auto& entry : recorded.closures) scene_changes.insert(first_frame_at(entry.first));
    if (!recorded.air.exists()) return;
    doses.emplace(recorded.air, radii.size(), files.front().fps, [this](std::int64_t frame) {
      RecordedDoses::Places places;
      for (const Instance& it : figures_at(frame)) {
        places.people.push_back(it.person);
        places.points.push_back({it.floor, origins[it.floor] + Point{it.x, it.y}});
      }
      return places;
    });
  }

  [[nodiscard]] std::vector<Instance> figures_at(std::int64_t frame) const {
    std::vector<Instance> instances;
    for (std::size_t floor = 0; floor < files.size(); ++floor) {
      for (Instance instance : files[floor].instances(frame, origins[floor], radii.size())) {
        instance.radius = radii[instance.person];
        instance.crowd = records.person_crowds[instance.person];
        instance.floor = static_cast<std::uint16_t>(floor);
        instances.push_back(instance);
      }
    }
    return instances;
  }

  RunRecords records;
  std::vector<FloorFile> files;
  std::vector<float> radii;
  std::vector<Point> origins;
  std::set<std::int64_t> scene_changes{0};  // frames
  std::int64_t scene_frame = 0;
  std::shared_ptr<const Scene> scene;
  RecordedScene recorded;
  std::optional<RecordedDoses> doses;
  std::string warning;
};

Recording::Recording(const std::filesystem::path& folder) : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  parts.records = read_run_records(folder);
  parts.radii.assign(parts.records.person_crowds.size(), kernels::kReferenceRadius);
  for (const std::filesystem::path& path : parts.records.trajectory_files) {
    const FloorFile& file = parts.files.emplace_back(path);
    file.read_radii(parts.radii);
    for (const auto& entry : file.geometry_hashes) parts.scene_changes.insert(entry.first);
    for (const RecordedFeature& feature : file.features) parts.scene_changes.insert(feature.frame);
  }
  parts.add_recorded_scene(folder);
  parts.scene = parts.scene_at(0);
  for (const Floor& floor : parts.scene->floors) {
    const Box box = bounds(floor.walkable);
    parts.origins.push_back((box.low + box.high) * 0.5);
  }
}

Recording::~Recording() = default;

double Recording::fps() const { return parts_->files.front().fps; }

std::int64_t Recording::frames() const { return parts_->files.front().frames; }

const std::vector<RecordedArrival>& Recording::arrivals() const { return parts_->records.arrivals; }

const std::string& Recording::warning() const { return parts_->warning; }

Fates Recording::fates(std::int64_t index) {
  Parts& parts = *parts_;
  index = std::clamp<std::int64_t>(index, 0, frames() - 1);
  const double now = static_cast<double>(index) / fps() + kRecordedRounding;
  std::vector<Fate> people =
      parts.doses ? parts.doses->up_to(index) : std::vector<Fate>(parts.radii.size());
  for (const auto& [person, time] : parts.records.sheltered_times) {
    if (time <= now) people[person].status = Status::kSheltered;
  }
  for (const auto& [person, time] : parts.records.overcome_times) {
    if (time > now) continue;
    people[person].status = Status::kOvercome;
    people[person].dose.incapacitated_time = time;
  }
  // Helpers may bring out someone who is overcome.
  for (const RecordedArrival& arrival : arrivals()) {
    if (arrival.time <= now) people[arrival.person].status = Status::kArrived;
  }
  Fates fates;
  for (const Fate& fate : people) fates.add(fate);
  return fates;
}

Frame Recording::frame(std::int64_t index) {
  Parts& parts = *parts_;
  index = std::clamp<std::int64_t>(index, 0, frames() - 1);
  const std::int64_t change = *std::prev(parts.scene_changes.upper_bound(index));
  if (change != parts.scene_frame) parts.scene = parts.scene_at(index);
  parts.scene_frame = change;

  Frame frame;
  frame.time = static_cast<double>(index) / fps();
  frame.people = std::ssize(parts.radii);
  frame.arrived = std::ranges::upper_bound(arrivals(), frame.time + kRecordedRounding, {},
                                           &RecordedArrival::time) -
                  arrivals().begin();
  frame.scene = parts.scene;
  frame.origins = parts.origins;
  frame.air = parts.recorded.air;
  frame.instances = parts.figures_at(index);
  if (index > 0) add_speeds(frame, parts.figures_at(index - 1), fps());
  frame.instance_count = frame.instances.size();
  return frame;
}

}  // namespace footfall::engine
