// The available safe egress time all over a plan, and where people were against it.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/output/report/places.hpp"
#include "engine/output/report/presence_record.hpp"
#include "engine/simulation/air/probe.hpp"
#include "engine/simulation/scenario.hpp"

namespace footfall::report {

struct AirSpot {
  engine::FloorPoint at;
  engine::AvailableTime available;
  double last_visit = 0;  // s; only among the visits

  // None if it stays tenable.
  [[nodiscard]] std::optional<double> margin() const {
    return available.time ? std::optional(*available.time - last_visit) : std::nullopt;
  }
};

struct PlaceAir {
  // False for a floor that is nearly all rooms, since they speak for it.
  bool is_listed = true;
  engine::AvailableTime available;     // of the first part of it to turn untenable
  std::optional<double> least_margin;  // s, among the spots at which people were
  bool is_partly_uncovered = false;
};

struct AirSurvey {
  double until = 0;             // s: what stays tenable does so until then
  double square = 0;            // m
  std::vector<AirSpot> ground;  // the middles of the squares that are on it
  std::vector<AirSpot> visits;
  std::vector<PlaceAir> places;  // a floor stands for what of it is in no room
};

// For a run that has lasted so many seconds. Throws InputError if a fire can no longer be read.
AirSurvey survey_air(const engine::Scenario& scenario, const PresenceRecord& presence,
                     std::span<const Place> places, double duration);

// "visibility", "temperature" or "fed".
std::string_view limit_word(engine::Limit limit);

}  // namespace footfall::report
