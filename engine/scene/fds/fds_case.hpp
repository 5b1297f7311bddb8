// The output of the Fire Dynamics Simulator: the index in CASE.smv, and the slice files.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "kernels/quantities.hpp"

// Coordinates are FDS's own. All that reads throws InputError, which starts with the file's name.
namespace footfall::engine {

// An obstruction.
struct FdsSolid {
  Box plan;
  double bottom = 0;  // m
  double top = 0;
};

struct FdsMesh {
  std::array<std::vector<double>, 3> nodes;  // along x, y and z; ascending
  std::vector<FdsSolid> solids;
};

// The ways in which a slice may give smoke, the most direct first.
enum class SmokeUnit : std::uint8_t { kExtinction, kOpticalDensity, kVisibility, kSootDensity };

struct FdsSlice {
  std::string name;                           // of its quantity, as FDS spells it
  std::optional<kernels::Quantity> quantity;  // none for one that does nothing to people
  SmokeUnit unit = SmokeUnit::kExtinction;
  int mesh = 0;
  bool is_in_cells = false;   // so index i is the cell between the nodes i - 1 and i
  std::array<int, 3> low{};   // indices of nodes
  std::array<int, 3> high{};  // included
  std::filesystem::path file;
  std::shared_ptr<const std::vector<float>> times{};  // of its whole frames, if it is in use

  [[nodiscard]] int size(int axis) const { return high[axis] - low[axis] + 1; }
  [[nodiscard]] bool is_upright() const { return size(0) == 1 || size(1) == 1; }
};

struct FdsCase {
  std::vector<FdsMesh> meshes;
  std::vector<FdsSlice> slices;

  [[nodiscard]] Box plan_of(const FdsSlice& slice) const;
  // A level slice has one level, and one of a volume has many. None for the cells below its box.
  [[nodiscard]] std::optional<double> height_of(const FdsSlice& slice, int level) const;
};

// The text is that of `file`, beside which the slice files lie. It opens none of them.
FdsCase parse_smv(std::string_view text, const std::filesystem::path& file);

struct SliceTimes {
  std::shared_ptr<const std::vector<float>> times;  // ascending, and not empty
  bool is_cut_short = false;                        // part of a frame follows them
};

// Most slices of a case have the same times, so those of a `like` one are shared if they fit.
SliceTimes read_slice_times(const FdsSlice& slice,
                            const std::shared_ptr<const std::vector<float>>& like = nullptr);

// One level of one frame, with x varying fastest. Every value is finite.
void read_slice_level(const FdsSlice& slice, int frame, int level, std::span<float> values);

}  // namespace footfall::engine
