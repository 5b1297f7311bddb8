#include "engine/studies/batch/remote_workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace footfall::engine::study {
namespace {

// A letter starts with one of these.
enum Subject : char {
  kMuster = 'm',
  kRoom = 'r',
  kJob = 'j',
  kRecord = 'd',
  kBadInput = 'i',
  kFault = 'f',
  kFarewell = 'z'
};

constexpr std::chrono::milliseconds kPostInterval(2);

void send_about(Post& post, int to, Subject subject, std::string_view body = {}) {
  post.send(to, static_cast<char>(subject) + std::string(body));
}

// Unlike JSON's text, this keeps an override that is not UTF-8.
std::string packed(const nlohmann::json& values) {
  std::string bytes;
  nlohmann::json::to_cbor(values, bytes);
  return bytes;
}

nlohmann::json unpacked(const Post::Letter& letter) {
  return nlohmann::json::from_cbor(letter.text.begin() + 1, letter.text.end());
}

// Returns once it is dismissed.
void take_orders(Post& post, Workshop& workshop, const std::function<Means()>& find_means) {
  for (std::optional<Crew> crew;;) {
    while (const std::optional<Post::Letter> letter = post.receive()) {
      if (letter->text.front() == kFarewell) return;
      const nlohmann::json body = unpacked(*letter);
      if (letter->text.front() == kJob) {
        crew.value().start({body[0], body[1], body[2]});
        continue;
      }
      crew.emplace(workshop, find_means(), RunSize{body[0], body[1]}, body[2]);
      send_about(post, 0, kRoom, packed(crew->size()));
    }
    if (!crew) {
      std::this_thread::sleep_for(kPostInterval);
      continue;
    }
    for (const RunRecord& record : crew->collect(kPostInterval)) {
      send_about(post, 0, kRecord, line_of(record));
    }
  }
}

void await_farewells(Post& post, int count) {
  while (count > 0) {
    const std::optional<Post::Letter> letter = post.receive();
    if (!letter) std::this_thread::sleep_for(kPostInterval);
    if (letter && letter->text.front() == kFarewell) --count;
  }
}

}  // namespace

Outposts::~Outposts() {
  for (int rank = 1; rank < post_.ranks; ++rank) send_about(post_, rank, kFarewell);
  await_farewells(post_, post_.ranks - 1);
}

void Outposts::muster(RunSize size, std::int64_t runs) {
  for (int rank = 1; rank < post_.ranks; ++rank) {
    send_about(post_, rank, kMuster, packed({size.host, size.gpu, runs}));
  }
}

bool Outposts::has_room() const { return std::ranges::max(room_) > 0; }

void Outposts::start(const Job& job) {
  const auto roomiest = std::ranges::max_element(room_);
  --*roomiest;
  send_about(post_, static_cast<int>(roomiest - room_.begin()), kJob,
             packed(nlohmann::json::array({job.overrides, job.fingerprint, job.seed})));
}

void Outposts::collect(std::vector<RunRecord>& records) {
  while (const std::optional<Post::Letter> letter = post_.receive()) {
    const std::string_view body = std::string_view(letter->text).substr(1);
    const auto message = [&] { return fmt::format("on rank {}: {}", letter->from, body); };
    switch (letter->text.front()) {
      case kRoom:
        room_[letter->from] = unpacked(*letter);
        break;
      case kRecord:
        records.push_back(record_in(body).value());
        ++room_[letter->from];
        break;
      case kBadInput:
        throw InputError(message());
      default:
        throw std::runtime_error(message());
    }
  }
}

void serve_as_outpost(Post& post, Workshop& workshop, const std::function<Means()>& find_means) {
  try {
    take_orders(post, workshop, find_means);
  } catch (const std::exception& error) {
    const bool is_input = dynamic_cast<const InputError*>(&error) != nullptr;
    send_about(post, 0, is_input ? kBadInput : kFault, error.what());
    await_farewells(post, 1);
  }
  send_about(post, 0, kFarewell);
}

}  // namespace footfall::engine::study
