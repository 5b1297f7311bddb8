#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "footfall/batch.hpp"

namespace footfall::engine::study {

// Carries messages between the processes of one batch, whole and in order. The engine links no MPI,
// so that it starts where there is none. This base class serves a batch in one process.
class Post {
 public:
  struct Letter {
    int from = 0;
    std::string text;
  };

  Post() = default;
  virtual ~Post() = default;
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;

  // Neither waits for the other side.
  virtual void send(int /*to*/, std::string_view /*text*/) {}
  virtual std::optional<Letter> receive() { return {}; }

  int rank = 0;
  int ranks = 1;
  // The same, among those on this machine.
  int place = 0;
  int sharers = 1;
};

// Every rank calls it with the same options. The first hands out the runs, makes some too, and
// alone writes, warns, throws and has a report.
std::optional<BatchReport> run_batch_among(Post& post, const std::filesystem::path& file,
                                           const BatchOptions& options);

}  // namespace footfall::engine::study
