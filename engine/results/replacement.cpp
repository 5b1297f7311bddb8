#include "engine/results/replacement.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace footfall::engine {

template <typename Work>
void Replacement::attempt(const Work& work) {
  try {
    work();
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("cannot write {}: {}. Choose another place.",
                                         target_.string(), error.code().message()));
  }
}

Replacement::Replacement(std::filesystem::path target) : target_(std::move(target)) {
  static std::atomic<int> drafts = 0;
  attempt([&] {
    if (!exists(target_) || is_regular_file(target_)) {
      // Beside the file itself, so that a link to it stays one.
      draft_ = weakly_canonical(absolute(target_)).parent_path() /
               fmt::format(".footfall-{}-{}", getpid(), drafts++);
    }
    output_.emplace(draft_.empty() ? target_ : draft_);
  });
}

Replacement::~Replacement() {
  if (std::error_code ignored; !draft_.empty()) remove(draft_, ignored);
}

void Replacement::write(std::string_view bytes) {
  attempt([&] { output_->write(bytes); });
}

void Replacement::publish() {
  attempt([&] {
    output_->close();
    if (draft_.empty()) return;
    if (std::error_code ignored; exists(target_)) {
      permissions(draft_, status(target_).permissions(), ignored);
    }
    rename(draft_, weakly_canonical(absolute(target_)));
    draft_.clear();
  });
}

}  // namespace footfall::engine
