#pragma once

#include <string>
#include <vector>

namespace footfall::report {

// The range of an axis, widened to round numbers.
struct Scale {
  double low = 0;
  double high = 1;
  double step = 1;  // 1, 2 or 5 times a power of ten

  [[nodiscard]] std::vector<double> ticks() const;
  [[nodiscard]] std::string label(double tick) const;
  // 0 at the low end and 1 at the high one.
  [[nodiscard]] double share(double value) const { return (value - low) / (high - low); }
};

// Any range will do, also a single value, or none at all with `least` above `most`.
Scale scale_for(double least, double most);

}  // namespace footfall::report
