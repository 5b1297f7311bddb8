// The simulation's thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "render/playback/snapshot.hpp"

namespace footfall::engine {
class Threads;
}

namespace footfall::render {

class Playback;

// Keeps a Playback going at the chosen pace on a thread of its own. No call here waits for it,
// except the destructor.
class Player {
 public:
  using Command = std::function<void(Playback&)>;

  // `on_news` is called on that thread when there is a new snapshot. Throws InputError.
  Player(const SceneOptions& options, Backend backend, std::function<void()> on_change);
  ~Player();
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // Commands run in order, between steps. Snapshot::commands_done reaches the result when it has.
  std::int64_t post(Command command);
  void set_controls(const Controls& controls);
  std::shared_ptr<const Snapshot> latest();

 private:
  struct Inbox {
    std::vector<Command> commands;
    std::optional<Controls> controls;
    bool is_closing = false;
  };

  void serve(Playback& playback);
  Inbox wait_for_inbox(Clock::time_point deadline);
  void publish(Snapshot snapshot);

  std::unique_ptr<engine::Threads> threads_;
  std::function<void()> on_change_;
  std::int64_t commands_posted_ = 0;
  std::optional<Controls> controls_sent_;

  std::mutex mutex_;  // guards the next three
  Inbox inbox_;
  std::shared_ptr<const Snapshot> latest_ = std::make_shared<Snapshot>();
  bool is_latest_seen_ = true;
  std::condition_variable wake_;

  std::thread thread_;
};

}  // namespace footfall::render
