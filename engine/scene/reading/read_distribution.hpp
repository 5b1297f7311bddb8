#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/reading/field.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

// The legal values of something that varies by person.
struct Quantity {
  double min = 0;
  double max = 0;
  std::string_view unit;
  bool cut_tails = false;  // at three deviations, on each side where the user set no limit
};

Distribution constant_distribution(double value);

// Every draw within the result's finite min and max, plus its offset, is a legal value.
Distribution read_distribution(const Field& field, const Quantity& quantity,
                               std::vector<std::string>& warnings);

}  // namespace footfall::engine
