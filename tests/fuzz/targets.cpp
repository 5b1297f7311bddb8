#include "tests/fuzz/targets.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

#include "engine/base/text_file.hpp"
#include "engine/geometry/area.hpp"
#include "engine/planners/query_file.hpp"
#include "engine/scene/fds/fds_case.hpp"
#include "engine/scene/reading/map_file.hpp"
#include "engine/scene/reading/positions_file.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "tests/fuzz/edited_checkpoint.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

void insist(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("the reader has broken its promise: ") + claim);
}

std::string decoded(std::string_view bytes) {
  return engine::decode_text(std::string(bytes), "in");
}

void fuzz_scene(std::string_view bytes) {
  // The scene may name the seeds of the other readers.
  const engine::Scene scene = engine::parse_scene(bytes, source_path("tests/fuzz/seeds/in.toml"));
  for (const engine::Floor& floor : scene.floors) {
    insist(engine::square_metres(floor.walkable) > 0, "each floor has ground");
  }
  insist(scene.settings.dt > 0 && std::isfinite(scene.settings.max_time), "the run ends");
}

void fuzz_map(std::string_view bytes) {
  const engine::Grid grid = engine::parse_map(decoded(bytes), "in");
  insist(grid.open.size() == grid.index(0, grid.height), "the grid is whole");
  const auto open = static_cast<double>(std::ranges::count(grid.open, 1));
  insist(engine::square_metres(engine::trace_outline(grid, 1)) == open,
         "the outline holds the open cells");
}

void fuzz_queries(std::string_view bytes) {
  for (const auto& row : engine::paths::parse_queries(decoded(bytes), "in").rows) {
    const auto& [start, goal] = row.query;
    for (const double number : {start.x, start.y, goal.x, goal.y}) {
      insist(std::isfinite(number), "queries are finite");
    }
  }
}

void fuzz_positions(std::string_view bytes) {
  const std::string text = decoded(bytes);
  std::vector<std::string> warnings;
  const auto rows = engine::parse_positions(text, "in", warnings);
  insist(rows.size() <= engine::most_positions(text), "the rows were counted beforehand");
  for (const engine::GivenPosition& row : rows) {
    insist(std::isfinite(row.point.x) && std::isfinite(row.point.y), "positions are finite");
    insist(row.appear_time >= 0 && std::isfinite(row.appear_time), "times lie in the run");
  }
}

void fuzz_smv(std::string_view bytes) {
  const engine::FdsCase output = engine::parse_smv(decoded(bytes), "in.smv");
  for (const engine::FdsSlice& slice : output.slices) {
    const engine::Box box = output.plan_of(slice);
    insist(slice.is_upright() || (box.low.x < box.high.x && box.low.y < box.high.y),
           "a level slice has an area");
    insist(std::isfinite(output.height_of(slice, slice.size(2) - 1).value()),
           "its top has a height");
  }
}

// Of 3 by 2 nodes, at two heights.
void fuzz_slice(std::string_view bytes) {
  static TemporaryFolder folder;
  engine::FdsSlice slice;
  slice.high = {2, 1, 1};
  slice.file = folder.write("in.sf", bytes);
  const std::shared_ptr<const std::vector<float>> times = engine::read_slice_times(slice).times;
  insist(!times->empty() && std::ranges::is_sorted(*times), "the times ascend");
  insist(engine::read_slice_times(slice, times).times == times, "like times are shared");
  std::array<float, 6> values{};
  for (int frame = 0; frame < std::ssize(*times); ++frame) {
    engine::read_slice_level(slice, frame, frame % 2, values);
    for (const float value : values) insist(std::isfinite(value), "values are finite");
  }
}

}  // namespace

const std::array<FuzzTarget, 7> kFuzzTargets{{{"scene", fuzz_scene},
                                              {"map", fuzz_map},
                                              {"queries", fuzz_queries},
                                              {"positions", fuzz_positions},
                                              {"smv", fuzz_smv},
                                              {"slice", fuzz_slice},
                                              {"checkpoint", load_edited_checkpoint}}};

}  // namespace footfall::test
