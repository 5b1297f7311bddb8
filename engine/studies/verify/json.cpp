// Writes verification.json.

#include <nlohmann/json.hpp>

#include <cmath>

#include "engine/studies/verify/suite.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::verification {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;

// Six decimals hide the noise in a sum such as 1.34 - 0.15.
Json number_json(std::optional<double> value, double precision = 1e6) {
  if (!value || !std::isfinite(*value)) return nullptr;
  return std::round(*value * precision) / precision + 0.0;
}

template <typename Item, typename Convert>
Json list_json(const std::vector<Item>& items, Convert convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

Json quantity_json(const Quantity& quantity) {
  Json json;
  json["id"] = quantity.id;
  json["description"] = quantity.description;
  json["unit"] = quantity.unit;
  json["value"] = number_json(quantity.value);
  return json;
}

Json criterion_json(const Criterion& criterion) {
  Json json = quantity_json(criterion.quantity);
  json["low"] = number_json(criterion.limit.low);
  json["high"] = number_json(criterion.limit.high);
  json["strict"] = criterion.limit.is_strict;
  json["target"] = number_json(criterion.limit.target);
  json["origin"] = origin_name(criterion.origin);
  json["verdict"] = verdict_name(criterion.is_met() ? Verdict::kPass : Verdict::kFail);
  return json;
}

Json observation_json(const Observation& observation) {
  Json json = quantity_json(observation.quantity);
  json["reference"] = number_json(observation.reference);
  return json;
}

Json series_json(const report::Series& series) {
  Json json;
  json["name"] = series.name;
  json["x"] = list_json(series.points, [](Point point) { return number_json(point.x, 1e3); });
  json["y"] = list_json(series.points, [](Point point) { return number_json(point.y, 1e3); });
  return json;
}

Json chart_json(const report::Chart& chart) {
  Json json;
  json["title"] = chart.title;
  json["x_label"] = chart.x_label;
  json["y_label"] = chart.y_label;
  json["series"] = list_json(chart.series, series_json);
  return json;
}

Json variant_json(const Variant& variant) {
  Json json;
  json["file"] = variant.file;
  json["seeds"] = variant.seeds;
  return json;
}

Json case_json(const CaseResult& result) {
  const Case& subject = *result.subject;
  const Findings& findings = result.findings;
  Json json;
  json["id"] = subject.id;
  json["group"] = group_name(subject.group);
  json["title"] = subject.title;
  json["profile"] = profile_name(subject.profile);
  json["verdict"] = verdict_name(findings.verdict);
  json["error"] = findings.verdict == Verdict::kError ? Json(findings.error) : Json();
  json["method"] = subject.method;
  json["credit"] = subject.credit;
  json["criteria"] = list_json(findings.criteria, criterion_json);
  json["observations"] = list_json(findings.observations, observation_json);
  json["scenes"] = list_json(findings.variants, variant_json);
  json["charts"] = list_json(findings.charts, chart_json);
  return json;
}

}  // namespace

std::string json_text(const Verification& verification) {
  const Selection& selection = verification.selection;
  const Settings& settings = verification.settings;
  Json json;
  json["format"] = kFormat;
  json["version"] = version();
  json["made_by"] = build_version();
  json["backend"] = verification.backend;
  json["model"] = model_name(settings.model);
  json["routing"] = routing_name(settings.routing);
  json["dt"] = settings.dt;
  json["seed"] = settings.seed;
  json["overrides"] = verification.overrides;
  json["quick"] = selection.is_quick;
  json["only"] = selection.only;
  json["profile"] = selection.profile ? Json(profile_name(*selection.profile)) : Json();
  json["interrupted"] = verification.is_interrupted();
  json["passed"] = verification.has_passed();
  json["cases"] = list_json(verification.results, case_json);
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace footfall::engine::verification
