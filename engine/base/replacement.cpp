#include "engine/base/replacement.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "footfall/error.hpp"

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

namespace fs = std::filesystem;

void require_plain_way_to(const fs::path& target) {
  fs::path so_far;
  for (const fs::path& part : target) {
    so_far /= part;
    if (std::error_code ignored; part != ".." || exists(so_far, ignored)) continue;
    throw InputError(
        fmt::format("\"{}\" leads back out of a folder that does not exist. Write it as \"{}\".",
                    target.string(), target.lexically_normal().string()));
  }
}

void require_no_input(const fs::path& target, std::span<const fs::path> inputs) {
  require_plain_way_to(target);
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; !equivalent(input, target, ignored)) continue;
    throw InputError(fmt::format(
        "\"{}\" is an input, and the output would replace it. Choose another place for the output.",
        target.string()));
  }
}

}  // namespace footfall::engine
