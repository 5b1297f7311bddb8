// Reads [[fire]], [tenability], and what else than smoke a hazard holds.
#include <fmt/format.h>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/fds/fire_layers.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kFurthestOffset = 2e9;  // m

void read_limits(const Field& table, Tenability& limits) {
  table.allow_only({"visibility", "temperature", "fed", "visibility_factor"});
  limits.visibility = table.number_or("visibility", limits.visibility, 0, 30, "m");
  limits.temperature = table.number_or("temperature", limits.temperature, 0, 2000, "C");
  limits.fed = table.number_or("fed", limits.fed, 0, 100, "");
  limits.visibility_factor =
      table.number_or("visibility_factor", limits.visibility_factor, 1, 20, "");
}

FirePlacing read_placing(const Field& entry) {
  FirePlacing placing;
  placing.height = entry.number_or("height", placing.height, 0.1, 100, "m");
  const auto offset = entry.find("offset");
  if (!offset) return placing;
  std::vector<double> parts;
  for (const Field& part : offset->items()) {
    parts.push_back(part.number(-kFurthestOffset, kFurthestOffset, "m"));
  }
  if (parts.size() != 2 && parts.size() != 3) offset->fail("expected [x, y] or [x, y, z]");
  parts.resize(3);
  return {placing.height, {parts[0], parts[1]}, parts[2]};
}

// Before its first frame and after its last, a slice stays as it is there.
void note_times(const Field& entry, Fire& fire, SceneDraft& draft) {
  double first = -std::numeric_limits<double>::infinity();
  fire.end = std::numeric_limits<double>::infinity();
  for (const FireLayer& layer : fire.layers) {
    const std::vector<float>& times = *fire.output->slices[layer.slice].times;
    first = std::max<double>(first, times.front());
    fire.end = std::min<double>(fire.end, times.back());
  }
  fire.notes.push_back(
      fmt::format("Its frames run from {:.4g} to {:.4g} s, and the run begins at {:.4g} s", first,
                  fire.end, fire.start));
  if (const auto start = entry.find("start"); start && fire.start > fire.end) {
    start->fail(
        fmt::format("is after the fire's last frame, at {:.6g} s; make it earlier", fire.end));
  }
  if (first > std::max(fire.start, 0.0) + 1) {
    draft.warn(entry.require("file", {}),
               fmt::format("its first frame is at {:.6g} s, and stands for all the time before; "
                           "set `start`, if the run is to begin there",
                           first));
  }
}

Fire read_fire(const Field& entry, SceneDraft& draft) {
  const Field file = entry.require("file", "\"fds/office.smv\"");
  if (!lower_case(file.text()).ends_with(".smv")) {
    file.fail("give the .smv file that FDS writes beside its slices, as in \"fds/office.smv\"");
  }
  const FirePlacing placing = read_placing(entry);
  Fire fire;
  fire.name = entry.name();
  fire.place = entry.place();
  fire.offset = placing.offset;
  fire.start = entry.number_or("start", 0, -kLongestTime, kLongestTime, "s");
  fire.visibility_factor = entry.number_or("visibility_factor", fire.visibility_factor, 1, 20, "");
  FoundLayers found = read_named_file(file, [&] {
    const std::filesystem::path path = draft.locate(file);
    auto output =
        std::make_shared<FdsCase>(parse_smv(read_text_file(path, kLargestSceneText), path));
    fire.output = output;
    return find_layers(draft.scene(), placing, *output);
  });
  fire.layers = std::move(found.layers);
  fire.notes = std::move(found.notes);
  for (const std::string& warning : found.warnings) draft.warn(file, warning);
  note_times(entry, fire, draft);
  return fire;
}

}  // namespace

void read_mixture(const Field& entry, Hazard& hazard) {
  for (const std::string_view key : {"temperature", "gases"}) {
    if (std::ranges::max(hazard.extinction, {}, &TimedValue::value).value > 0) break;
    entry.forbid(key, "goes with the smoke, and there is none; give an extinction above 0");
  }
  if (const auto given = entry.find("temperature"))
    hazard.temperature = given->number(0, 2000, "C");
  const auto table = entry.find("gases");
  if (!table) return;
  // In the order of kernels::Quantity.
  const Words names{"co",  "co2", "o2", "hcn", "no",       "no2",
                    "hcl", "hbr", "hf", "so2", "acrolein", "formaldehyde"};
  table->allow_only(names);
  hazard.gases.resize(kernels::kQuantities);
  for (int gas = kernels::kCarbonMonoxide; gas < kernels::kQuantities; ++gas) {
    const bool is_per_cent = gas == kernels::kCarbonDioxide || gas == kernels::kOxygen;
    const double whole = is_per_cent ? 100 : 1e6;
    const double clean = gas == kernels::kOxygen ? kernels::kCleanOxygen * whole : 0;
    hazard.gases[gas] = table->number_or(names[gas - kernels::kCarbonMonoxide], clean, 0, whole,
                                         is_per_cent ? "%" : "ppm") /
                        whole;
  }
}

void read_fires(const Field& root, SceneDraft& draft) {
  if (const auto table = root.find("tenability")) read_limits(*table, draft.scene().tenability);
  for (const Field& entry :
       root.entries("fire", {"name", "file", "height", "offset", "start", "visibility_factor"})) {
    draft.scene().fires.push_back(read_fire(entry, draft));
  }
}

}  // namespace footfall::engine
