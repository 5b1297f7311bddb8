// Writes a case as FDS would, with values from a formula.
#pragma once

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::test {

class FdsWriter {
 public:
  using Formula = std::function<double(engine::Point point, double z, double time)>;
  struct Slice {
    std::string quantity;
    Formula formula;
    std::array<int, 2> levels{2, 2};  // indices of nodes
    bool is_in_cells = false;
    std::vector<float> times{0, 1000};
  };

  explicit FdsWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  static std::vector<double> even(double from, double to, int cells) {
    std::vector<double> nodes;
    for (int index = 0; index <= cells; ++index)
      nodes.push_back(from + (to - from) * index / cells);
    return nodes;
  }
  static Formula constant(double value) {
    return [value](engine::Point /*point*/, double /*z*/, double /*time*/) { return value; };
  }

  // Its nodes are 0.8 m apart in height.
  FdsWriter& mesh(std::vector<double> x, std::vector<double> y,
                  const std::vector<engine::Box>& walls = {}) {
    nodes_ = {std::move(x), std::move(y), even(0, 8, 10)};
    ++meshes_;
    smv_ += fmt::format("GRID   MESH_{}\n {} {} 10 0\n\n", meshes_, nodes_[0].size() - 1,
                        nodes_[1].size() - 1);
    for (int axis = 0; axis < 3; ++axis) {
      smv_ += fmt::format("TRN{}\n    0\n", "XYZ"[axis]);
      for (std::size_t index = 0; index < nodes_[axis].size(); ++index) {
        smv_ += fmt::format(" {} {:.5f}\n", index, nodes_[axis][index]);
      }
    }
    smv_ += fmt::format("OBST\n {}\n", walls.size());
    for (const auto& [low, high] : walls)
      smv_ += fmt::format(" {} {} {} {} 0 3 1\n", low.x, high.x, low.y, high.y);
    for (std::size_t wall = 0; wall < walls.size(); ++wall) smv_ += " 0 1 0 1 0 1 -1 -1\n";
    return *this;
  }

  // Of the last mesh. The files are case_1.sf, case_2.sf and so on.
  FdsWriter& slice(const Slice& slice) {
    const std::string name = fmt::format("case_{}.sf", ++slices_);
    const std::vector<std::int32_t> bounds{0,
                                           static_cast<int>(nodes_[0].size()) - 1,
                                           0,
                                           static_cast<int>(nodes_[1].size()) - 1,
                                           slice.levels[0],
                                           slice.levels[1]};
    smv_ += fmt::format("{} {} # STRUCTURED & {} ! 1 0\n {}\n {}\n short\n unit\n",
                        slice.is_in_cells ? "SLCC" : "SLCF", meshes_, fmt::join(bounds, " "), name,
                        slice.quantity);
    std::ofstream file(folder_ / name, std::ios::binary);
    for (int text = 0; text < 3; ++text) record(file, fmt::format("{:30.30}", slice.quantity));
    record(file, bounds);
    const auto at = [&](int axis, int index) {
      return slice.is_in_cells ? 0.5 * (nodes_[axis][std::max(index - 1, 0)] + nodes_[axis][index])
                               : nodes_[axis][index];
    };
    for (const float time : slice.times) {
      std::vector<float> values;
      for (int k = bounds[4]; k <= bounds[5]; ++k) {
        for (int j = 0; j <= bounds[3]; ++j) {
          for (int i = 0; i <= bounds[1]; ++i) {
            values.push_back(
                static_cast<float>(slice.formula({at(0, i), at(1, j)}, at(2, k), time)));
          }
        }
      }
      record(file, std::array{time});
      record(file, values);
    }
    return *this;
  }

  // Writes case.smv, and returns the scene's entry for it.
  std::string entry(const std::string& keys = {}, const std::string& name = "fire") {
    std::ofstream(folder_ / "case.smv") << "TITLE\n A test\n\n" << smv_;
    return fmt::format("[[fire]]\nname = \"{}\"\nfile = \"{}\"\n{}\n", name,
                       (folder_ / "case.smv").string(), keys);
  }

 private:
  static void record(std::ofstream& file, const auto& values) {
    const auto bytes = static_cast<std::int32_t>(values.size() * sizeof(values[0]));
    file.write(reinterpret_cast<const char*>(&bytes), sizeof bytes);
    file.write(reinterpret_cast<const char*>(values.data()), bytes);
    file.write(reinterpret_cast<const char*>(&bytes), sizeof bytes);
  }

  std::filesystem::path folder_;
  std::string smv_;
  std::array<std::vector<double>, 3> nodes_;
  int meshes_ = 0;
  int slices_ = 0;
};

}  // namespace footfall::test
