// Unbuffered writing, atomic replacement, and checks that no input is overwritten.
#include "engine/base/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "footfall/error.hpp"

namespace footfall::engine {

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::sync() {
  // EINVAL only says that this file system has nothing to synchronise.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void OutputFile::close() {
  sync();
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
}

void OutputFile::fail() const {
  const int code = errno;
  throw std::system_error(code, std::generic_category(), "cannot write " + path_.string());
}

void write_whole(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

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
  // Not the process id: machines that share a folder may have the same one.
  std::random_device random;
  attempt([&] {
    if (!exists(target_) || is_regular_file(target_)) {
      // Beside the file itself, so that a link to it stays one.
      draft_ = weakly_canonical(absolute(target_)).parent_path() /
               fmt::format(".footfall-{:08x}{:08x}", random(), random());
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

void require_plain_way_to(const std::filesystem::path& target) {
  std::filesystem::path so_far;
  for (const std::filesystem::path& part : target) {
    so_far /= part;
    if (std::error_code ignored; part != ".." || exists(so_far, ignored)) continue;
    throw InputError(
        fmt::format("\"{}\" leads back out of a folder that does not exist. Write it as \"{}\".",
                    target.string(), target.lexically_normal().string()));
  }
}

void require_no_input(const std::filesystem::path& target,
                      std::span<const std::filesystem::path> inputs) {
  require_plain_way_to(target);
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code ignored; !equivalent(input, target, ignored)) continue;
    throw InputError(fmt::format(
        "\"{}\" is an input, and the output would replace it. Choose another place for the output.",
        target.string()));
  }
}

}  // namespace footfall::engine
