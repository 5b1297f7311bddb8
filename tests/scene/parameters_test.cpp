// Tests that the table of parameters agrees with the manual.
#include "engine/scene/parameters.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

TEST(Parameters, AreInRangeAndInTheManualAsTheyAre) {
  const std::string manual = test::read_file(test::source_path("docs/model.md"));
  const std::string others = test::read_file(test::source_path("docs/models.md")) +
                             test::read_file(test::source_path("docs/behaviours.md"));
  for (const ParameterInfo& info : parameter_table()) {
    for (const float value : {info.design, info.measured}) {
      EXPECT_TRUE(value >= info.min && value <= info.max) << info.name;
    }
    if (std::ranges::count(model_parameter_table(), info.name, &ParameterInfo::name) > 0) {
      const std::string row = fmt::format("| `{}` | {} | {} to {} | {} | {} |", info.name,
                                          info.design, info.min, info.max, info.unit, info.meaning);
      EXPECT_NE(others.find(row), std::string::npos) << "the manual lacks the row " << row;
      continue;
    }
    const std::string row =
        fmt::format("| `{}` | {} | {} | {} to {} | {} | {} |", info.name, info.design,
                    info.measured, info.min, info.max, info.unit, info.meaning);
    EXPECT_NE(manual.find(row), std::string::npos) << "docs/model.md lacks the row " << row;
  }
}

}  // namespace
}  // namespace footfall::engine
