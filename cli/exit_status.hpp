#pragma once

namespace footfall::cli {

enum class ExitStatus {
  kDone = 0,
  kFailure = 1,
  kBadInput = 2,
  kPeopleRemain = 3,
  kCaseFailed = 3,
  kInterrupted = 130,
};

}  // namespace footfall::cli
