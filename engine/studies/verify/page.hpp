#pragma once

#include <string>

#include "engine/studies/verify/suite.hpp"

namespace footfall::engine::verification {

std::string page_text(const Verification& verification);

}  // namespace footfall::engine::verification
