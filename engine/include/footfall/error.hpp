// The exception for bad input.

#pragma once

#include <stdexcept>

namespace footfall {

/// A fault in what the user supplied. The message names the place and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace footfall
