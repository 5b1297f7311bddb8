// The readers of a scene's parts. All throw InputError.
#pragma once

#include <memory>
#include <span>

#include "engine/scene/person.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// Counts the vertices of a scene's shapes and floor files before any is built, which takes far more
// time and memory. Throws InputError if they are past the limit, or would not fit in memory.
void require_room_for_vertices(const Field& root, const std::filesystem::path& file);

// Reads the tables [simulation] and [model].
Settings read_settings(const Field& root, std::vector<std::string>& warnings);

// Returns whether the name is that of a retired parameter.
bool warn_if_retired(const Field& field, std::string_view name, std::vector<std::string>& warnings);

float read_parameter(const Field& field, const ParameterInfo& info);
Routing read_routing(const Field& field);
SteeringModel read_model(const Field& field);

std::vector<Field> floor_entries(const Field& root);
std::vector<Field> door_entries(const Field& root);

// The index of the floor that `like` names, among those listed before its own.
std::size_t earlier_floor(const Field& like, const Words& earlier);

// The ground with a way cut through the wall along each entry's `line`.
Area cut_openings(const Area& ground, std::span<const Field> entries, SceneDraft& draft);

// Those that a staircase or a lift lists, from the lowest up.
std::vector<int> read_served_floors(const Field& entry, std::string_view what,
                                    const SceneDraft& draft);

// The two ends of a line that must be straight.
Segment straight_line(const Field& wkt, const Polyline& line, std::string_view what);

// Fails if a floor or a flight has the name, or if there is no room for one more of that kind.
void require_new_surface(const Field& entry, const std::string& name, bool is_flight,
                         const Scene& scene);

// A flight that a staircase has laid out, and cleared the floors for.
struct StaircaseFlight {
  Field entry;
  int staircase = 0;
  std::string name;
  FlightEnd lower;
  FlightEnd upper;
};

// Adds their landings to the floors. The flights wait, as they come after all level floors.
std::vector<StaircaseFlight> read_staircases(const Field& root, SceneDraft& draft);

// Each adds one of a scene's lists to the draft, and may refer to the lists above it here.
void read_floors(const Field& root, SceneDraft& draft);
void read_flights(const Field& root, std::span<const StaircaseFlight> of_staircases,
                  SceneDraft& draft);
void read_terrains(const Field& root, SceneDraft& draft);
void read_exits(const Field& root, SceneDraft& draft);
void read_measures(const Field& root, SceneDraft& draft);
void read_zones(const Field& root, SceneDraft& draft);
void read_doors(const Field& root, SceneDraft& draft);
void read_lifts(const Field& root, SceneDraft& draft);
void read_waypoints(const Field& root, SceneDraft& draft);
void read_refuges(const Field& root, SceneDraft& draft);
void read_hazards(const Field& root, SceneDraft& draft);
void read_fires(const Field& root, SceneDraft& draft);  // and [tenability]
void read_crowds(const Field& root, SceneDraft& draft);
void read_rooms(const Field& root, SceneDraft& draft);
void read_sources(const Field& root, SceneDraft& draft);

// The temperature and the gases of a hazard whose extinction has been read.
void read_mixture(const Field& entry, Hazard& hazard);

// Links the crowds and rooms that need help to their teams.
void read_teams(const Field& root, SceneDraft& draft);

// Sets `group_way` where several of these crowds, which appear together, name one group.
void add_group_ways(std::span<Crowd> crowds);

// The keys of an event that do something, in the order in which they take effect.
const Words& event_actions();

// An event for each time at which each [[event]] entry happens, with no changes yet.
std::vector<Event> schedule_events(std::span<const std::shared_ptr<const Value>> entries,
                                   SceneDraft& draft);

// Puts the events in order, reads each against the scene of its time, and leaves the draft as they
// would leave the scene.
void read_changes(std::vector<Event>& events, SceneDraft& draft);

// `own`, followed by the keys that a crowd and a source share.
Words with_member_keys(Words own);

// Who the people of a crowd or a source are and where they go: all but its `start`.
Crowd read_members(const Field& entry, SceneDraft& draft);

// Parts of that: the keys of those who stay in a refuge, and of those who wait to be fetched.
void read_own_refuges(const Field& entry, const Field& names, Crowd& crowd, const Scene& scene);
void read_assistance(const Field& entry, Crowd& crowd, std::vector<std::string>& warnings);

// The people of a crowd or a room over an area on their floor. `size` is its count, density or
// load.
Scatter read_scatter(const Field& size, Area area, const Crowd& crowd, SceneDraft& draft);

// Where people start on a floor, from the file or the list that `positions` gives.
GivenPositions read_positions(const Field& given, int floor, SceneDraft& draft);

// Of a crowd or a source that starts on `floor`. Empty unless some weight is above zero.
std::optional<Behaviours> read_behaviours(const Field& entry, int floor, SceneDraft& draft);

// The points on a floor in the file that a field names. With `are_people`, they count as people.
GivenPositions read_positions_file(const Field& file, int floor, SceneDraft& draft,
                                   bool are_people);

// Where people start on a floor, from a list of [x, y] or [x, y, t].
GivenPositions read_positions_list(const Field& list, int floor, SceneDraft& draft);

// Every draw within the result's finite min and max, plus its offset, is a legal value.
Distribution read_distribution(const Field& field, const LegalRange& range,
                               std::vector<std::string>& warnings);

}  // namespace footfall::engine
