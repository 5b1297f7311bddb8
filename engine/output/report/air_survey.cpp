// Lays points over the ground, asks when each turns untenable, and sums that up by place.

#include "engine/output/report/air_survey.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/geometry/area.hpp"
#include "engine/output/report/storeys.hpp"
#include "engine/output/report/tenability.hpp"

namespace footfall::report {
namespace {

// The air is followed at least this long after the run, so that a margin can be given (s).
constexpr double kLeastLookAhead = 300;
// Less of a floor than this, outside its rooms, is only their doorways.
constexpr double kLeastOpenShare = 0.1;

// Row by row, so that the time follows the edges plus the points, and not their product.
void add_middles(const engine::Area& ground, int surface, double size,
                 std::vector<AirSpot>& spots) {
  const auto first_from = [&](double metres) {
    return std::llround(std::ceil(metres / size - 0.5));
  };
  const auto middle = [&](std::int64_t index) { return (static_cast<double>(index) + 0.5) * size; };
  std::map<std::int64_t, std::vector<double>> crossings;
  for_each_edge(ground, [&](const engine::Segment& edge) {
    const auto [low, high] = std::minmax(edge.a.y, edge.b.y);
    for (std::int64_t row = first_from(low); row < first_from(high); ++row) {
      const double share = (middle(row) - edge.a.y) / (edge.b.y - edge.a.y);
      crossings[row].push_back(edge.a.x + share * (edge.b.x - edge.a.x));
    }
  });
  for (auto& [row, xs] : crossings) {
    std::ranges::sort(xs);
    for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
      for (std::int64_t column = first_from(xs[i]); column < first_from(xs[i + 1]); ++column) {
        spots.push_back({{surface, {middle(column), middle(row)}}, {}});
      }
    }
  }
}

// Says which places hold a spot. Rooms come before their floor, which then does not.
class PlaceFinder {
 public:
  PlaceFinder(std::span<const Place> places, std::size_t surfaces) : parts_(surfaces) {
    for (std::size_t place = 0; place < places.size(); ++place) {
      const bool is_floor = places[place].name.kind == PlaceName::Kind::kFloor;
      for (const engine::Zone& it : places[place].parts) {
        parts_[it.floor].push_back({place, is_floor, bounds(it.area), &it.area});
      }
    }
  }

  void for_each_at(const engine::FloorPoint& at, const auto& visit) const {
    bool is_found = false;
    for (const Part& it : parts_[at.floor]) {
      if (it.is_floor && is_found) continue;
      if (!overlap(it.box, {at.point, at.point}) || !contains(*it.area, at.point)) continue;
      is_found = true;
      visit(it.place);
    }
  }

 private:
  struct Part {
    std::size_t place;
    bool is_floor;
    engine::Box box;
    const engine::Area* area;
  };

  std::vector<std::vector<Part>> parts_;  // by surface
};

void take_earlier(PlaceAir& air, const engine::AvailableTime& spot) {
  air.available.is_covered = air.available.is_covered || spot.is_covered || spot.time;
  air.is_partly_uncovered = air.is_partly_uncovered || !spot.is_covered;
  if (!spot.time || (air.available.time && *air.available.time <= *spot.time)) return;
  air.available.time = spot.time;
  air.available.limit = spot.limit;
}

void sum_up_places(std::span<const Place> places, const engine::Scene& scene, AirSurvey& survey) {
  const PlaceFinder finder(places, scene.floors.size());
  survey.places.assign(places.size(), {.available = {.time = {}, .is_covered = scene.fires.empty()},
                                       .least_margin = {}});
  std::vector<double> in_place(places.size());
  std::vector<double> on_surface(scene.floors.size());
  for (const AirSpot& spot : survey.ground) {
    ++on_surface[spot.at.floor];
    finder.for_each_at(spot.at, [&](std::size_t place) {
      ++in_place[place];
      take_earlier(survey.places[place], spot.available);
    });
  }
  for (const AirSpot& spot : survey.visits) {
    finder.for_each_at(spot.at, [&](std::size_t place) {
      PlaceAir& air = survey.places[place];
      take_earlier(air, spot.available);
      if (const std::optional<double> margin = spot.margin()) {
        air.least_margin = std::min(air.least_margin.value_or(HUGE_VAL), *margin);
      }
    });
  }
  for (std::size_t place = 0; place < places.size(); ++place) {
    if (places[place].name.kind != PlaceName::Kind::kFloor) continue;
    survey.places[place].is_listed =
        in_place[place] > kLeastOpenShare * on_surface[places[place].parts.front().floor];
  }
}

}  // namespace

AirSurvey survey_air(const engine::Scenario& scenario, const PresenceRecord& presence,
                     std::span<const Place> places, double duration) {
  const engine::Scene& scene = *scenario.scene();
  AirSurvey survey;
  survey.until = 60 * std::ceil((duration + std::max(duration, kLeastLookAhead)) / 60);
  survey.until = std::min(survey.until, end_of_fires(scene));
  survey.square = air_square_of(scene);
  for (int surface = 0; surface < std::ssize(scene.floors); ++surface) {
    add_middles(ground_of(scene.floors[surface]), surface, survey.square, survey.ground);
  }
  for (const PresenceRecord::Visit& it : presence.visits()) {
    survey.visits.push_back({{it.surface, it.point}, {}, it.time});
  }

  std::vector<engine::FloorPoint> points;
  for (const auto* spots : {&survey.ground, &survey.visits}) {
    for (const AirSpot& spot : *spots) points.push_back(spot.at);
  }
  const std::vector<engine::AvailableTime> times =
      available_times(*scenario.model(), scene.tenability, points, survey.until);
  auto next = times.begin();
  for (auto* spots : {&survey.ground, &survey.visits}) {
    for (AirSpot& spot : *spots) spot.available = *next++;
  }
  sum_up_places(places, scene, survey);
  return survey;
}

std::string_view limit_word(engine::Limit limit) {
  constexpr std::array<std::string_view, 3> kWords{"visibility", "temperature", "fed"};
  return kWords.at(static_cast<std::size_t>(limit));
}

}  // namespace footfall::report
