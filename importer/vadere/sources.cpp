// Turns Vadere's spawners into schedules, rates or crowds.
#include "importer/vadere/sources.hpp"

#include <nlohmann/json.hpp>

#include "engine/scene/limits.hpp"

namespace footfall::importer {
namespace {

using nlohmann::json;

constexpr double kLongestSchedule = 200;
constexpr double kDensestStart = 2;  // denser crowds are let in as there is room

// The same in files from before and after Vadere 2.2.
struct Spawner {
  double each = 1;   // people per event
  double most = -1;  // people in all; no limit where negative
  double start = 0;  // s
  double end = 0;    // s
  std::string kind;
  json distribution;
};

Spawner read_spawner(const json& source) {
  if (const json& spawner = member(source, "spawner"); spawner.is_object()) {
    const json& distribution = member(spawner, "distribution");
    return {number_in(spawner, "eventElementCount", 1),
            number_in(spawner, "constraintsElementsMax", -1),
            number_in(spawner, "constraintsTimeStart", 0),
            number_in(spawner, "constraintsTimeEnd", 0),
            member(distribution, "type").dump(),
            distribution};
  }
  Spawner old{number_in(source, "spawnNumber", 1),
              number_in(source, "maxSpawnNumberTotal", -1),
              number_in(source, "startTime", 0),
              number_in(source, "endTime", 0),
              member(source, "interSpawnTimeDistribution").dump(),
              member(source, "distributionParameters")};
  if (old.distribution.is_array() && !old.distribution.empty()) {
    const bool is_rate = old.kind.find("oisson") != std::string::npos;
    old.distribution =
        json::object({{is_rate ? "numberPedsPerSecond" : "mean", old.distribution[0]}});
  }
  if (old.distribution.is_null()) old.distribution["mean"] = number_in(source, "spawnDelay", 1);
  return old;
}

using Arrivals = std::vector<std::pair<double, double>>;  // times and people

void write_arrivals(const Arrivals& arrivals, double most, Zone& zone) {
  std::vector<std::string> pairs;
  double total = 0;
  for (const auto& [time, wanted] : arrivals) {
    const double people = std::floor(most < 0 ? wanted : std::min(wanted, most - total));
    if (people <= 0) continue;
    total += people;
    pairs.push_back(fmt::format("[{:.10g}, {:.0f}]", time, people));
  }
  const bool is_at_start = pairs.size() == 1 && pairs[0].starts_with("[0,");
  if (pairs.empty() || (is_at_start && total <= kDensestStart * square_metres(zone.area))) {
    zone.use = Use::kCrowd;
    zone.keys.push_back(fmt::format("count = {:.0f}", total));
  } else {
    zone.keys.push_back(fmt::format("schedule = [{}]", joined(pairs)));
  }
}

}  // namespace

const json& member(const json& object, const char* key) {
  static const json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

double number_in(const json& object, const char* key, double otherwise) {
  const json& value = member(object, key);
  if (value.is_null()) return otherwise;
  if (!value.is_number())
    reject("a \"{}\" is no number. Save the scenario again from Vadere.", key);
  return value.get<double>();
}

std::optional<double> mean_interval(const json& distribution) {
  for (const char* key : {"updateFrequency", "mean"}) {
    if (const double seconds = number_in(distribution, key, 0); seconds > 0) return seconds;
  }
  if (const double rate = number_in(distribution, "numberPedsPerSecond", 0); rate > 0)
    return 1 / rate;
  return std::nullopt;
}

void schedule_source(const json& source, double finish, Zone& zone, Notes& notes) {
  Spawner spawner = read_spawner(source);
  const auto is_kind = [&](const char* word) {
    return spawner.kind.find(word) != std::string::npos;
  };
  spawner.start = std::clamp(spawner.start, 0.0, engine::kLongestTime);
  if (spawner.end > finish) {
    notes.note("Sources stop at {} s, where the scenario ends.", finish);
    spawner.end = finish;
  }
  Arrivals arrivals;
  const std::optional<double> interval = mean_interval(spawner.distribution);
  if (const json& series = member(spawner.distribution, "spawnsPerInterval"); series.is_array()) {
    const double step = number_in(spawner.distribution, "intervalLength", 1);
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double time = spawner.start + step * static_cast<double>(i);
      if (time <= spawner.end) arrivals.emplace_back(time, series[i].get<double>());
    }
    notes.note("The people of each interval of a time series come at its start.");
  } else if (!interval || spawner.end <= spawner.start || spawner.each <= 0) {
    arrivals = {{number_in(spawner.distribution, "spawnTime", spawner.start), spawner.each}};
    if (!interval && spawner.end > spawner.start && !spawner.distribution.contains("spawnTime")) {
      notes.warn(
          "The distribution of {} is not understood, so its people come just once. Give it a "
          "rate.",
          zone.name);
    }
  } else {
    const bool is_random = is_kind("xponential") || is_kind("oisson");
    const double events =
        std::floor((spawner.end - spawner.start) / *interval + 1e-9) + (is_random ? 0 : 1);
    if (is_random || spawner.each == 1 || events > kLongestSchedule) {
      double people = std::max(events, 1.0) * spawner.each;
      if (spawner.most >= 0) people = std::min(people, spawner.most);
      zone.keys.push_back(fmt::format("rate = {:.6g}", spawner.each / *interval));
      if (spawner.start > 0) zone.keys.push_back(fmt::format("start = {}", spawner.start));
      zone.keys.push_back(fmt::format("count = {:.0f}", people));
      if (is_random) zone.keys.emplace_back("random = true");
      if (spawner.each > 1)
        notes.note("The people of {} come singly, at the same mean rate.", zone.name);
      return;
    }
    for (int event = 0; event < events; ++event) {
      arrivals.emplace_back(spawner.start + event * *interval, spawner.each);
    }
  }
  write_arrivals(arrivals, spawner.most, zone);
}

std::vector<std::string> body_keys(const json& pedestrian) {
  if (!pedestrian.is_object()) return {};
  const double radius = std::clamp(number_in(pedestrian, "radius", kBodyRadius), 0.1, 1.0);
  const double least = std::clamp(number_in(pedestrian, "minimumSpeed", 0.5), 0.05, 10.0);
  const double most = std::clamp(number_in(pedestrian, "maximumSpeed", 2.2), least, 10.0);
  const double mean = number_in(pedestrian, "speedDistributionMean", 1.34);
  const double deviation = number_in(pedestrian, "speedDistributionStandardDeviation", 0.26);
  const bool varies = deviation > 0 && most - least > 0.1 * deviation && mean > least - deviation &&
                      mean < most + deviation;
  return {fmt::format("radius = {}", radius),
          varies ? fmt::format("speed = {{ normal = [{}, {}], min = {}, max = {} }}", mean,
                               deviation, least, most)
                 : fmt::format("speed = {}", std::clamp(mean, least, most))};
}

}  // namespace footfall::importer
