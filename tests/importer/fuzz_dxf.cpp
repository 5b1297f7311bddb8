// libFuzzer's entry point for the DXF reader, as far as the shapes and their scale.
#include <cstdint>

#include "importer/dxf/model.hpp"

namespace footfall::importer {
namespace {

void read_every_layer(std::string bytes) {
  const std::string text = decode_dxf(std::move(bytes), "plan.dxf");
  const DxfFile file = parse_dxf(text);
  Notes notes;
  const Drawing scan = scan_model(file, {}, notes);
  Roles roles;
  for (const Shape& shape : scan) {
    roles[shape.layer] = shape.layer.starts_with('w') ? Role::kWalls : Role::kObstacles;
  }
  ScaleClues clues;
  clues.swings = measure_swings(find_door_swings(scan, {}));
  measure_doorways(scan, roles, clues);
  const double scale = choose_scale(file.units, extent(bounds_of(scan)), clues, notes);
  draw_model(file, roles, scale, {}, notes);
}

}  // namespace
}  // namespace footfall::importer

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    footfall::importer::read_every_layer({reinterpret_cast<const char*>(bytes), size});
  } catch (const footfall::InputError&) {
    // A refusal is a sound answer.
  }
  return 0;
}
