// Rounds results to the millisecond and the millimetre.
#pragma once

#include <cmath>
#include <cstdint>

// That is finer than the model, and hides the noise in a product such as 3 * 0.1.
namespace footfall::engine {

inline std::int64_t thousandths(double value) { return std::llround(value * 1000); }

inline double rounded(double value) { return static_cast<double>(thousandths(value)) / 1000; }

}  // namespace footfall::engine
