// Parses the meshes, obstructions and slices of CASE.smv.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/base/words.hpp"
#include "engine/scene/fds/fds_case.hpp"

namespace footfall::engine {
namespace {

using enum kernels::Quantity;

constexpr int kMostCellsAlongAxis = 1'000'000;
constexpr double kMostValuesInFrame = 5e8;  // a record's length in bytes must fit an int32
constexpr double kFurthestNode = 1e9;       // m

constexpr auto kGases = std::to_array<std::pair<std::string_view, kernels::Quantity>>({
    {"CARBON MONOXIDE", kCarbonMonoxide},
    {"CARBON DIOXIDE", kCarbonDioxide},
    {"OXYGEN", kOxygen},
    {"HYDROGEN CYANIDE", kHydrogenCyanide},
    {"NITRIC OXIDE", kNitricOxide},
    {"NITROGEN DIOXIDE", kNitrogenDioxide},
    {"HYDROGEN CHLORIDE", kHydrogenChloride},
    {"HYDROGEN BROMIDE", kHydrogenBromide},
    {"HYDROGEN FLUORIDE", kHydrogenFluoride},
    {"SULFUR DIOXIDE", kSulphurDioxide},
    {"ACROLEIN", kAcrolein},
    {"FORMALDEHYDE", kFormaldehyde},
});

// The name of the species, which users choose, comes before these.
constexpr auto kSmokes = std::to_array<std::pair<std::string_view, SmokeUnit>>({
    {"EXTINCTION COEFFICIENT", SmokeUnit::kExtinction},
    {"OPTICAL DENSITY", SmokeUnit::kOpticalDensity},
    {"VISIBILITY", SmokeUnit::kVisibility},
    {"SOOT DENSITY", SmokeUnit::kSootDensity},
});

void identify(FdsSlice& slice) {
  if (slice.name == "TEMPERATURE") slice.quantity = kTemperature;
  for (const auto& [gas, quantity] : kGases) {
    if (slice.name == fmt::format("{} VOLUME FRACTION", gas)) slice.quantity = quantity;
  }
  for (const auto& [ending, unit] : kSmokes) {
    if (!slice.name.ends_with(ending)) continue;
    slice.quantity = kExtinction;
    slice.unit = unit;
  }
}

std::string_view take_word(std::string_view& line) {
  line = trim(line);
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

class SmvParser {
 public:
  SmvParser(std::string_view text, const std::filesystem::path& file) : rest_(text), file_(file) {}

  FdsCase parse() && {
    while (!rest_.empty()) {
      std::string_view line = next_line();
      // Data is indented, and keywords are not.
      if (line.empty() || line.front() == ' ') continue;
      const std::string_view keyword = take_word(line);
      if (keyword == "GRID") read_grid();
      if (keyword == "TRNX" || keyword == "TRNY" || keyword == "TRNZ") read_nodes(keyword[3] - 'X');
      if (keyword == "OBST") read_solids();
      if (keyword == "SLCF" || keyword == "SLCC") read_slice(line, keyword == "SLCC");
    }
    if (result_.meshes.empty()) fail("it lists no mesh");
    require_nodes();
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    fail_at_line(file_.string(), std::max(line_, 1),
                 fmt::format("{}; give the whole .smv file, as FDS 6 or later wrote it", problem));
  }

  std::string_view next_line() {
    if (rest_.empty()) fail("the file ends within an entry");
    ++line_;
    return take_line(rest_);
  }

  template <typename Number>
  Number take(std::string_view& line, Number least, Number most, std::string_view what) const {
    const std::string_view word = take_word(line);
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size() ||
        !(number >= least && number <= most)) {
      fail(fmt::format("expected {}, and found {}", what, in_quotes(excerpt(word))));
    }
    return number;
  }

  double take_coordinate(std::string_view& line) const {
    return take(line, -kFurthestNode, kFurthestNode, "a coordinate");
  }

  int take_count(std::string_view what) {
    std::string_view line = next_line();
    return take(line, 0, INT32_MAX, what);
  }

  FdsMesh& last_mesh() {
    if (result_.meshes.empty()) fail("this comes before any GRID");
    return result_.meshes.back();
  }

  void require_nodes() const {
    if (result_.meshes.empty() ||
        std::ranges::none_of(result_.meshes.back().nodes, &std::vector<double>::empty)) {
      return;
    }
    fail(fmt::format("mesh {} lacks its TRNX, TRNY or TRNZ", result_.meshes.size()));
  }

  void read_grid() {
    require_nodes();
    std::string_view line = next_line();
    for (int& cells : cells_) cells = take(line, 1, kMostCellsAlongAxis, "a number of cells");
    result_.meshes.emplace_back();
  }

  void read_nodes(int axis) {
    std::vector<double>& nodes = last_mesh().nodes[axis];
    nodes.clear();
    for (int left = take_count("a number of lines"); left > 0; --left) next_line();
    for (int index = 0; index <= cells_[axis]; ++index) {
      std::string_view line = next_line();
      take(line, index, index, fmt::format("node {}", index));
      nodes.push_back(take_coordinate(line));
      if (index > 0 && nodes[index] <= nodes[index - 1]) fail("the nodes do not ascend");
    }
  }

  void read_solids() {
    FdsMesh& mesh = last_mesh();
    for (int left = take_count("a number of obstructions"); left > 0; --left) {
      std::string_view line = next_line();
      FdsSolid& solid = mesh.solids.emplace_back();
      for (double* end : {&solid.plan.low.x, &solid.plan.high.x, &solid.plan.low.y,
                          &solid.plan.high.y, &solid.bottom, &solid.top}) {
        *end = take_coordinate(line);
      }
    }
  }

  void read_slice(std::string_view line, bool is_in_cells) {
    require_nodes();
    FdsSlice slice;
    slice.is_in_cells = is_in_cells;
    slice.mesh = take(line, 1, static_cast<int>(result_.meshes.size()), "a mesh's number") - 1;
    // Those that follow a surface or cut cells have files of another layout.
    const bool is_structured = line.find('#') == std::string_view::npos ||
                               line.find("# STRUCTURED") != std::string_view::npos;
    if (line.find('&') == std::string_view::npos) fail("the slice has no bounds");
    line.remove_prefix(line.find('&') + 1);
    double values = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const auto last = static_cast<int>(result_.meshes[slice.mesh].nodes[axis].size()) - 1;
      slice.low[axis] = take(line, 0, last, "the index of a node");
      slice.high[axis] = take(line, slice.low[axis], last, "the index of a node");
      values *= slice.size(axis);
    }
    if (values > kMostValuesInFrame) fail("the slice is larger than a file can hold");
    slice.file = file_.parent_path() / trim(next_line());
    slice.name = trim(next_line());
    if (is_structured) identify(slice);
    result_.slices.push_back(std::move(slice));
  }

  std::string_view rest_;
  const std::filesystem::path& file_;
  int line_ = 0;
  std::array<int, 3> cells_{};  // of the last mesh
  FdsCase result_;
};

}  // namespace

Box FdsCase::plan_of(const FdsSlice& slice) const {
  const auto& nodes = meshes[slice.mesh].nodes;
  return {{nodes[0][slice.low[0]], nodes[1][slice.low[1]]},
          {nodes[0][slice.high[0]], nodes[1][slice.high[1]]}};
}

std::optional<double> FdsCase::height_of(const FdsSlice& slice, int level) const {
  const std::vector<double>& nodes = meshes[slice.mesh].nodes[2];
  const int index = slice.low[2] + level;
  if (!slice.is_in_cells) return nodes[index];
  if (level == 0 && slice.size(2) > 1) return {};
  return 0.5 * (nodes[std::max(index - 1, 0)] + nodes[index]);
}

FdsCase parse_smv(std::string_view text, const std::filesystem::path& file) {
  return SmvParser(text, file).parse();
}

}  // namespace footfall::engine
