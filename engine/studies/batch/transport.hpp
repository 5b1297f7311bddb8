// How the processes of one batch exchange messages.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "footfall/batch.hpp"

namespace footfall::engine::study {

// Carries messages between the processes of one batch, whole and in order. The engine links no MPI,
// so that it starts where there is none. This base class serves a batch in one process.
class Transport {
 public:
  struct Message {
    int from = 0;
    std::string text;
  };

  Transport() = default;
  virtual ~Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;

  // Neither waits for the other side.
  virtual void send(int /*to*/, std::string_view /*text*/) {}
  virtual std::optional<Message> receive() { return {}; }

  int rank = 0;
  int ranks = 1;
  // The same two, among the processes on this machine.
  int local_rank = 0;
  int local_ranks = 1;
};

// Every rank calls it with the same options. Rank 0 hands out the runs and makes some too. Only
// it writes files, warns, throws and returns a report.
std::optional<BatchReport> run_batch_among(Transport& transport, const std::filesystem::path& file,
                                           const BatchOptions& options);

}  // namespace footfall::engine::study
