// A person as drawn from a crowd, and the keys and presets that give each their values.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/scene/limits.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

struct Person {
  Point start;
  int crowd = 0;
  float radius = 0;       // m
  float speed = 0;        // m/s, unhindered on the level
  float appear_time = 0;  // s
  float premovement = 0;  // s
  float speed_down = 0;   // m/s on stairs; zero for the usual share of `speed`
  float speed_up = 0;     // m/s, likewise
  int exit_rank = 0;      // among the crowd's exits, where those are assigned
  int group = -1;         // from 0 in each population
  float preparation = 0;  // s that their helpers need to get them ready
  Point goal{};           // where the crowd has goals of its own
};

// Each has its own stream of random numbers. Add new ones last: the values seed the streams.
enum class Purpose : std::uint8_t {
  kRadius,
  kSpeed,
  kPremovement,
  kDrop,
  kSite,
  kRelax,
  kNudge,
  kProbe,
  kGait,
  kExit,
  kGroup,
  kAppearance,
  kGoal,
  kPreparation,
};

// The legal values of something that varies by person.
struct LegalRange {
  double min = 0;
  double max = 0;
  std::string_view unit;
  bool cut_tails = false;  // at three deviations, on each side where the user set no limit
};

// A key of a [[crowd]] or a [[source]] that holds a distribution, drawn from for each person.
struct PersonKey {
  std::string_view name;
  LegalRange legal;
  // Where the key is absent, this keeps its default. Nothing is drawn from an empty optional.
  std::variant<Distribution Crowd::*, std::optional<Distribution> Crowd::*> distribution;
  float Person::*value;
  Purpose purpose;
};

inline constexpr LegalRange kLegalRadius{kSmallestRadius, kLargestRadius, "m", true};
inline constexpr LegalRange kLegalSpeed{kSlowestSpeed, kFastestSpeed, "m/s"};
inline constexpr LegalRange kLegalTime{0, kLongestTime, "s"};

// A row makes its key known, checked, suggested and drawn; --set and saving need nothing more.
// The speeds share a purpose, so that those who are quick on the level are quick on stairs.
inline constexpr auto kPersonKeys = std::to_array<PersonKey>({
    {"radius", kLegalRadius, &Crowd::radius, &Person::radius, Purpose::kRadius},
    {"speed", kLegalSpeed, &Crowd::speed, &Person::speed, Purpose::kSpeed},
    {"speed_down", kLegalSpeed, &Crowd::speed_down, &Person::speed_down, Purpose::kSpeed},
    {"speed_up", kLegalSpeed, &Crowd::speed_up, &Person::speed_up, Purpose::kSpeed},
    {"premovement", kLegalTime, &Crowd::premovement, &Person::premovement, Purpose::kPremovement},
});

// The standard populations and pre-movement times. docs/people.md gives their sources.
struct PopulationPreset {
  std::string name;
  std::vector<Gait> gaits;
  bool has_level_stair_speeds = false;  // measured on the plan, and not along the slope
  double radius = 0.2;                  // m
  bool takes_stairs = true;
};

struct ResponsePreset {
  std::string name;
  Distribution time;  // s
};

std::span<const PopulationPreset> population_presets();
std::span<const ResponsePreset> response_presets();

}  // namespace footfall::engine
