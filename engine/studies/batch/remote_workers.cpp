// The messages by which rank 0 hands out jobs and collects their records.

#include "engine/studies/batch/remote_workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace footfall::engine::study {
namespace {

// A message starts with one of these.
enum Subject : char {
  kStartPool = 'm',
  kRoom = 'r',
  kJob = 'j',
  kRecord = 'd',
  kBadInput = 'i',
  kFault = 'f',
  kGoodbye = 'z'
};

constexpr std::chrono::milliseconds kPollInterval(2);

void send_about(Transport& transport, int to, Subject subject, std::string_view body = {}) {
  transport.send(to, static_cast<char>(subject) + std::string(body));
}

// Unlike JSON's text, this keeps an override that is not UTF-8.
std::string packed(const nlohmann::json& values) {
  std::string bytes;
  nlohmann::json::to_cbor(values, bytes);
  return bytes;
}

nlohmann::json unpacked(const Transport::Message& message) {
  return nlohmann::json::from_cbor(message.text.begin() + 1, message.text.end());
}

// Returns once rank 0 says goodbye.
void serve_jobs(Transport& transport, RunFactory& factory,
                const std::function<Resources()>& find_resources) {
  for (std::optional<WorkerPool> pool;;) {
    while (const std::optional<Transport::Message> message = transport.receive()) {
      if (message->text.front() == kGoodbye) return;
      const nlohmann::json body = unpacked(*message);
      if (message->text.front() == kJob) {
        pool.value().start({body[0], body[1], body[2]});
        continue;
      }
      pool.emplace(factory, find_resources(), RunSize{body[0], body[1], body[2]}, body[3]);
      send_about(transport, 0, kRoom, packed(pool->size()));
    }
    if (!pool) {
      std::this_thread::sleep_for(kPollInterval);
      continue;
    }
    for (const RunRecord& record : pool->collect(kPollInterval)) {
      send_about(transport, 0, kRecord, line_of(record));
    }
  }
}

void await_goodbyes(Transport& transport, int count) {
  while (count > 0) {
    const std::optional<Transport::Message> message = transport.receive();
    if (!message) std::this_thread::sleep_for(kPollInterval);
    if (message && message->text.front() == kGoodbye) --count;
  }
}

}  // namespace

RemoteWorkers::~RemoteWorkers() {
  for (int rank = 1; rank < transport_.ranks; ++rank) send_about(transport_, rank, kGoodbye);
  await_goodbyes(transport_, transport_.ranks - 1);
}

void RemoteWorkers::start_pools(RunSize size, std::int64_t runs) {
  for (int rank = 1; rank < transport_.ranks; ++rank) {
    send_about(transport_, rank, kStartPool, packed({size.host, size.gpu, size.people, runs}));
  }
}

bool RemoteWorkers::has_room() const { return std::ranges::max(room_) > 0; }

void RemoteWorkers::start(const Job& job) {
  const auto roomiest = std::ranges::max_element(room_);
  --*roomiest;
  send_about(transport_, static_cast<int>(roomiest - room_.begin()), kJob,
             packed(nlohmann::json::array({job.overrides, job.fingerprint, job.seed})));
}

void RemoteWorkers::collect(std::vector<RunRecord>& records) {
  while (const std::optional<Transport::Message> message = transport_.receive()) {
    const std::string_view body = std::string_view(message->text).substr(1);
    const auto failure = [&] { return fmt::format("on rank {}: {}", message->from, body); };
    switch (message->text.front()) {
      case kRoom:
        room_[message->from] = unpacked(*message);
        break;
      case kRecord:
        records.push_back(record_in(body).value());
        ++room_[message->from];
        break;
      case kBadInput:
        throw InputError(failure());
      default:
        throw std::runtime_error(failure());
    }
  }
}

void serve_as_remote_worker(Transport& transport, RunFactory& factory,
                            const std::function<Resources()>& find_resources) {
  try {
    serve_jobs(transport, factory, find_resources);
  } catch (const std::exception& error) {
    const bool is_input = dynamic_cast<const InputError*>(&error) != nullptr;
    send_about(transport, 0, is_input ? kBadInput : kFault, error.what());
    await_goodbyes(transport, 1);
  }
  send_about(transport, 0, kGoodbye);
}

}  // namespace footfall::engine::study
