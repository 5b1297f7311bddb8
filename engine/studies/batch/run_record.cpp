// Writes a run's record as a line of JSON with a checksum, and reads it.

#include "engine/studies/batch/run_record.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/scene/reading/fingerprint.hpp"

// An empty one is null.
template <typename Report>
requires std::same_as<Report, footfall::LimitReport> ||
    std::same_as<Report, footfall::TenabilityReport>
struct nlohmann::adl_serializer<std::optional<Report>> {
  static void to_json(json& value, const std::optional<Report>& report) {
    value = report ? json(*report) : json();
  }
  static void from_json(const json& value, std::optional<Report>& report) {
    report = value.is_null() ? std::nullopt : std::optional(value.get<Report>());
  }
};

namespace footfall {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LimitReport, people, worst)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TenabilityReport, people, overcome, visibility, temperature, fed)

}  // namespace footfall

namespace footfall::engine::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExitUse, people, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StuckGroup, count, reason, floor, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QueueRecord, opening, place, width, capacity, passed,
                                   longest_queue, longest_wait)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRecord, fingerprint, seed, version, error,
                                                people, remaining, squeezes, state_hash, curve,
                                                exits, doors, stuck, tenability, sheltered,
                                                duration, clearances, queues, mean_distance,
                                                longest_distance, peak_density, congested_time,
                                                jammed_time)

namespace {

std::string with_checksum(std::string_view run) {
  return fmt::format(R"({{"check":"{}","run":{}}})", fingerprint_of_text(run), run);
}

}  // namespace

std::string line_of(const RunRecord& record) {
  return with_checksum(
      nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::optional<RunRecord> record_in(std::string_view line) {
  static const std::size_t frame = with_checksum("").size();
  if (line.size() < frame) return {};
  const std::string_view run = line.substr(frame - 1, line.size() - frame);
  if (with_checksum(run) != line) return {};
  try {
    return nlohmann::json::parse(run).get<RunRecord>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

}  // namespace footfall::engine::study
