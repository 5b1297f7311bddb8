// A scene as the user wrote it, validated, with names resolved to indices.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/scene/flight_shape.hpp"
#include "engine/scene/parameters.hpp"

// Coordinates are the user's own, in metres. Each `place` starts a message about its item, as in
// `hall.toml:12: crowd.staff`.
namespace footfall::engine {

inline constexpr double kSmallestRadius = 0.1;  // m
inline constexpr double kLargestRadius = 1.0;   // m
inline constexpr double kSlowestSpeed = 0.05;   // m/s
inline constexpr double kFastestSpeed = 10.0;   // m/s

// A quantity that varies by person. A draw outside [min, max] is drawn again; `offset` comes last.
struct Distribution {
  enum class Kind { kConstant, kNormal, kUniform, kLognormal };

  Kind kind = Kind::kConstant;
  double first = 0;   // the constant, mean, lower end or mu
  double second = 0;  // the deviation, upper end or sigma
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  double offset = 0;
};

inline Distribution constant_distribution(double value) {
  return {.kind = Distribution::Kind::kConstant, .first = value, .min = value, .max = value};
}

// The ends of the range that draws can fall in.
inline double lowest(const Distribution& distribution) {
  using enum Distribution::Kind;
  const bool bounded = distribution.kind == kConstant || distribution.kind == kUniform;
  return distribution.offset +
         (bounded ? std::max(distribution.first, distribution.min) : distribution.min);
}

inline double highest(const Distribution& distribution) {
  using enum Distribution::Kind;
  double top = distribution.max;
  if (distribution.kind == kConstant) top = distribution.first;
  if (distribution.kind == kUniform) top = std::min(top, distribution.second);
  return distribution.offset + top;
}

enum class Routing { kQuickest, kShortest };

inline std::string_view routing_name(Routing routing) {
  return routing == Routing::kQuickest ? "quickest" : "shortest";
}

struct Settings {
  std::uint64_t seed = 1;
  double max_time = 3600;  // s
  double dt = 0.1;         // s
  double alarm = 0;        // s; pre-movement times count from it
  SteeringModel model = SteeringModel::kHeadway;
  Profile profile = Profile::kDesign;
  Routing routing = Routing::kQuickest;
  Parameters parameters = profile_parameters(Profile::kDesign);
};

enum class FlightKind { kStair, kRamp, kEscalator };

struct FlightEnd {
  int floor = 0;
  Segment edge;             // with the floor on its left
  bool is_landing = false;  // whether the floor is one that its staircase made
};

// What makes a surface a stair, a ramp or an escalator.
struct Flight {
  FlightKind kind = FlightKind::kStair;
  FlightEnd lower;
  FlightEnd upper;
  double speed_factor = 1;  // of a ramp
  double belt_speed = 0;    // m/s of an escalator, along the slope
  bool is_walked = false;   // an escalator on which people do not stand
  bool goes_up = true;
  bool goes_down = true;
  bool is_open = true;  // those on a closed one may still leave it
  bool is_curved = false;
  // Closed with its whole staircase, so those on the staircase's landings may still step onto it.
  bool is_draining = false;
};

inline bool may_enter(const Flight& flight, const FlightEnd& end) {
  return flight.is_open || (flight.is_draining && end.is_landing);
}

// Seen from above, from the middle of its lower edge to that of its upper edge.
inline Point run_of(const Flight& flight) {
  return (flight.upper.edge.a + flight.upper.edge.b - flight.lower.edge.a - flight.lower.edge.b) *
         0.5;
}

inline bool ends_on(const Flight& flight, int floor) {
  return flight.lower.floor == floor || flight.upper.floor == floor;
}

inline FlightShape shape_of(const Flight& flight) {
  return {flight.lower.edge, flight.upper.edge, flight.is_curved};
}

// A surface: a level floor, or a flight between two. Flights come after all the others.
struct Floor {
  std::string name;
  std::string place;
  double elevation = 0;  // m
  Area walkable;         // obstacles already cut out
  Box extent{};          // its bounds at the start, once an event has changed it
  std::optional<Flight> flight{};
};

// Flights that are opened and closed as one.
struct Staircase {
  std::string name;
  std::vector<int> flights;   // into Scene::floors, from the lowest up
  std::vector<int> landings;  // likewise; those between its storeys
};

// Where terrains overlap, the later one sets the speed.
struct Terrain {
  std::string name;
  std::string place;
  int floor = 0;
  int kind = 0;  // index into Scene::terrain_kinds
  Area area;     // clipped to the floor
  double speed_factor = 1;
};

struct Exit {
  std::string name;
  std::string place;
  int floor = 0;
  Area area;  // clipped to the floor as it was when the exit was added, and not empty
  bool is_open = true;
  std::optional<double> width{};  // m, in place of the width as drawn
  double familiarity = 1;         // the share of people who know of it
};

struct Door {
  std::string name;
  std::string place;
  int floor = 0;
  Polyline line;        // lengthened to any wall just beyond an end
  int one_way = 0;      // 1 only from its left to its right, -1 only the other way
  double max_flow = 0;  // people/s; zero for no cap
  std::optional<Distribution> service_time;  // s per person
  bool queues_when_shut = false;             // routes still lead through it, as at a traffic light
  bool is_open = true;
};

// Whether it is shut, and no route leads through it.
inline bool is_walled_up(const Door& door) { return !door.is_open && !door.queues_when_shut; }

// Whether it may hold back people whose route leads through it.
inline bool is_gate(const Door& door) {
  return door.max_flow > 0 || door.service_time || door.queues_when_shut;
}

struct LiftStop {
  int floor = 0;
  Area area;  // the landing, clipped to the floor
};

struct Lift {
  std::string name;
  std::string place;
  std::vector<LiftStop> stops;  // from the lowest up
  int capacity = 0;             // in people of the default radius
  double speed = 0;             // m/s
  double door_time = 0;         // s
  double boarding_time = 0;     // s per person
  bool is_open = true;
  // An evacuation lift takes everyone to one of its stops, and clears the others in an order.
  std::optional<int> discharge{};
  std::vector<int> order{};
};

// People who enter it stay for `wait`, and then until `until` or a multiple of `every` after that.
struct Waypoint {
  std::string name;
  std::string place;
  int floor = 0;
  Area area;
  Distribution wait;  // s
  double until = 0;   // s
  double every = 0;   // s
  // Above zero for a refuge, where people stay for good. It counts as a lift's capacity does.
  int refuge_capacity = 0;
};

struct TimedValue {
  double time = 0;  // s
  double value = 0;
};

struct Hazard {
  std::string name;
  std::string place;
  int floor = 0;
  Area area;
  std::vector<TimedValue> extinction;  // 1/m; zero before the first, and linear between them
  double spread = 0;                   // m/s at which the smoke spreads beyond the area
  double reach = 0;                    // m beyond the area at which it stops
  // Where its smoke is thickest; in thinner smoke they are that much nearer to clean air.
  std::optional<double> temperature{};  // C
  std::vector<double> gases{};          // volume fractions, by kernels::Quantity; or none
};

struct FdsCase;

// A slice of a fire that stands for the air over one surface.
struct FireLayer {
  int floor = 0;
  int slice = 0;  // into FdsCase::slices
  int level = 0;  // among the slice's heights
};

struct Fire {
  std::string name;
  std::string place;
  std::shared_ptr<const FdsCase> output;
  Point offset;                    // from FDS's coordinates to the scene's
  double start = 0;                // s: the fire's time when the run begins
  double end = 0;                  // s: the fire's time at the last frame that all its layers have
  double visibility_factor = 3;    // with which FDS made its slices of visibility
  std::vector<FireLayer> layers;   // where two of one quantity overlap, the earlier counts
  std::vector<std::string> notes;  // for the report: which slices stand for which floors
};

// The air is untenable below the first limit, or above either of the others.
struct Tenability {
  double visibility = 10;        // m
  double temperature = 60;       // C
  double fed = 0.3;              // the fractional effective dose of gases
  double visibility_factor = 3;  // visibility times extinction
};

struct GivenPosition {
  Point point;             // on the floor
  double appear_time = 0;  // s
  int line = 0;
};

struct GivenPositions {
  std::string file;
  std::vector<GivenPosition> rows;
};

struct Scatter {
  Area area;               // clipped to the floor
  std::int64_t count = 0;  // a density is already turned into a count
};

// The people of a source, who appear in its area as there is room.
struct Emission {
  Area area;
  std::int64_t count = 0;
  std::vector<TimedValue> schedule;  // numbers of people; if empty, they come at the rate
  double start = 0;                  // s
  double rate = 0;                   // people/s
  bool is_random = false;            // a Poisson process, in place of even intervals
};

// A share of a population, with its free speeds on the level and on stairs.
struct Gait {
  double share = 0;
  Distribution level;  // m/s
  Distribution down;   // m/s
  Distribution up;     // m/s
};

struct Access {
  bool stairs = true;
  bool escalators = true;
  bool lifts = false;

  friend bool operator==(const Access&, const Access&) = default;
};

// One of Reynolds' steering behaviours. The route has a weight of 1.
struct Behaviour {
  double weight = 0;
  double range = 0;  // m
  int floor = 0;
  Polyline points;  // its one point, or its path
};

struct Behaviours {
  Behaviour seek;
  Behaviour flee;
  Behaviour arrive;
  Behaviour path;
  Behaviour leader;
  Behaviour separation;
  Behaviour cohesion;
  Behaviour alignment;
  int leading_crowd = 0;
  double persistence = 0;  // s for which behaviours may keep someone from their route
};

// A destination for each member of a crowd: at random in an area, or row by row from a file.
struct OwnGoals {
  int floor = 0;
  std::variant<Area, GivenPositions> places;
};

// What a route must allow for a whole group to take it.
struct GroupWay {
  Distribution radius;  // m, of its widest members
  std::uint64_t forbidden_terrains = 0;
  Access access;
  std::vector<int> exits;       // those that all may use; empty if there is no such exit
  bool takes_any_exit = false;  // including those that events add
  std::optional<Routing> exit_choice;
};

// For people who wait until a team fetches them.
struct Assistance {
  int team = 0;              // into Scene::crowds
  int helpers = 0;           // whom each of them needs
  Distribution preparation;  // s
};

inline constexpr int kEndlessLaps = 0;

struct Crowd {
  std::string name;
  std::string place;
  int floor = 0;
  std::variant<Scatter, GivenPositions, Emission> start;
  std::vector<int> exits;                // ascending; empty with goals, refuges or endless laps
  std::uint64_t forbidden_terrains = 0;  // one bit per kind
  // These and the stair speeds have rows in `kPersonKeys`. Every draw is a legal value.
  Distribution radius;                // m
  Distribution speed;                 // m/s
  Distribution premovement;           // s, counted from the moment of appearing
  bool takes_any_exit = false;        // including those that events add
  std::vector<double> exit_shares{};  // if not empty, each person is assigned one of `exits`
  std::optional<Routing> exit_choice{};

  // A preset gives the speeds that the crowd's own keys do not.
  std::vector<Gait> gaits{};
  bool has_own_speed = true;
  bool has_level_stair_speeds = false;       // measured on the plan, and not along the slope
  std::optional<Distribution> speed_down{};  // m/s
  std::optional<Distribution> speed_up{};    // m/s
  Access access{};

  std::vector<int> via{};  // waypoints
  int laps = 1;

  std::optional<Distribution> group_size{};
  std::string group{};                  // crowds that give the same name are one group
  std::optional<GroupWay> group_way{};  // only where a group spans several crowds

  std::optional<Behaviours> behaviours{};  // only if some weight is above zero

  std::optional<OwnGoals> goals{};
  std::string planner{};  // empty for none

  bool is_of_room = false;  // so any part of its area may be cut off, as behind furniture

  double alarm = 0;  // s; the pre-movement time of those who are there before counts from it
  // If not empty, the share of them who know each of the scene's first exits. All know the rest.
  std::vector<double> familiarity{};
  std::vector<int> refuges{};  // waypoints; if not empty, they make for these and for no exit
  std::optional<Assistance> assistance{};
  bool is_team = false;  // its people fetch those of other crowds before they leave
};

inline std::size_t headcount(const Crowd& crowd) {
  if (const auto* scatter = std::get_if<Scatter>(&crowd.start)) return scatter->count;
  if (const auto* emission = std::get_if<Emission>(&crowd.start)) return emission->count;
  return std::get<GivenPositions>(crowd.start).rows.size();
}

struct Measure {
  std::string name;
  std::string place;
  int floor = 0;
  Polyline line;
};

// A [[region]], a [[focus]], or a [[measure]] with an area.
struct Zone {
  std::string name;
  int floor = 0;
  Area area;  // as drawn, since events may change the ground
};

// Its people, if it has any, are the crowd of the same name.
struct Room {
  Zone zone;
  double walkable_area = 0;  // m2, at the start
  std::int64_t people = 0;   // who start in it
};

// Anything that can be opened and closed.
struct Switchable {
  enum class Kind { kExit, kDoor, kFlight, kLift };

  Kind kind = Kind::kExit;
  int index = 0;  // in the scene's list of its kind; of floors, for a flight

  friend bool operator==(const Switchable&, const Switchable&) = default;
};

struct Switch {
  std::vector<Switchable> openings;
  bool is_open = false;
  std::vector<int> whole_staircases{};  // whose flights are among the openings
  bool is_announced = true;
};

struct Tuning {
  std::vector<std::pair<float Parameters::*, float>> values;
  std::optional<Routing> routing;
  std::optional<SteeringModel> model;
};

struct Reshaping {
  int floor = 0;
  Area area;  // within the floor's extent, if it is to become walkable
  bool blocks = false;
  bool is_announced = true;
};

// Something that has been closed or blocked unannounced. People go by it once they have found it.
struct Closure {
  std::vector<Switchable> openings;  // one, or the flights of a staircase; none for a block
  int floor = 0;                     // of a block, as is the next
  Area area;                         // it is still part of the floor's `walkable`
  int fact = 0;                      // which of the things that a person can know it is
};

// An Exit or a Crowd here is one to add to the scene.
using Change = std::variant<Switch, Tuning, Reshaping, Exit, Crowd>;

struct Value;

// Its indices refer to the scene as the earlier events leave it.
struct Event {
  std::int32_t step = 0;  // it happens once this many steps are done
  std::string place;
  std::string summary;
  std::vector<Change> changes;
  // Kept to read it again if an event is inserted earlier. Null for closing what starts closed.
  std::shared_ptr<const Value> entry;
};

struct Study;

struct Scene {
  std::string name;
  std::string file;
  std::vector<std::filesystem::path> inputs;  // that file, and those that it names
  Settings settings;
  std::vector<Floor> floors;
  std::vector<Staircase> staircases;
  std::vector<std::string> terrain_kinds;  // at most 64
  std::vector<Terrain> terrains;
  std::vector<Exit> exits;
  std::vector<Door> doors;
  std::vector<Lift> lifts;
  std::vector<Waypoint> waypoints;  // the refuges come last
  std::vector<Hazard> hazards;
  std::vector<Fire> fires;
  Tenability tenability;
  std::vector<Crowd> crowds;  // including the people of rooms, and the sources
  std::vector<Room> rooms;
  std::vector<Measure> measures;
  std::vector<Zone> measuring_areas;  // clipped to the floor
  std::vector<Zone> regions;
  std::vector<Zone> focus;    // if there is any, people elsewhere are approximated
  std::vector<Event> events;  // by step, and then in the file's order
  std::vector<Closure> closures;
  double changed_at = 0;               // s: the time of the last event that has been applied
  std::shared_ptr<const Study> study;  // its scenarios, and what a report says of the project
  std::vector<std::string> warnings;
};

inline bool has_smoke(const Scene& scene) { return !scene.hazards.empty() || !scene.fires.empty(); }

// Among the waypoints.
inline int first_refuge(const Scene& scene) {
  return static_cast<int>(std::ranges::count(scene.waypoints, 0, &Waypoint::refuge_capacity));
}

inline constexpr double kMostSteps = 2e9;

// Times may have been floats; 0.3F is not a moment after the third step of 0.1 s.
inline constexpr double kTimeRounding = 1e-7;

// The first step that starts at or after a time.
inline std::int32_t step_at(double time, double dt) {
  return static_cast<std::int32_t>(
      std::min(std::ceil(time * (1 - kTimeRounding) / dt), kMostSteps + 1));
}

}  // namespace footfall::engine
