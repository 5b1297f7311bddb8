// The loop that runs commands, paces the steps and publishes snapshots.
#include "render/playback/player.hpp"

#include "engine/base/threads.hpp"
#include "render/playback/playback.hpp"

namespace footfall::render {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration kWatchInterval = 200ms;
constexpr Clock::duration kDisplayInterval = 12ms;
// A run that has fallen further behind does not race to make it up.
constexpr Clock::duration kLongestBacklog = 100ms;

void attempt(Playback& playback, const Player::Command& command) {
  try {
    command(playback);
  } catch (const std::exception& error) {
    playback.tell(error.what(), true);
  }
}

Clock::duration step_duration(const Playback& playback) {
  return std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(playback.step_seconds()));
}

}  // namespace

Player::Player(const SceneOptions& options, Backend backend, std::function<void()> on_change)
    : threads_(std::make_unique<engine::Threads>(options.threads)),
      on_change_(std::move(on_change)) {
  thread_ = std::thread([this, options, backend] {
    threads_->run([&] {
      Playback playback(options, backend);
      serve(playback);
    });
  });
}

Player::~Player() {
  {
    const std::scoped_lock lock(mutex_);
    inbox_.is_closing = true;
  }
  wake_.notify_one();
  thread_.join();
}

std::int64_t Player::post(Command command) {
  const std::scoped_lock lock(mutex_);
  inbox_.commands.push_back(std::move(command));
  wake_.notify_one();
  return ++commands_posted_;
}

void Player::set_controls(const Controls& controls) {
  if (controls_sent_ == controls) return;
  const std::scoped_lock lock(mutex_);
  inbox_.controls = controls_sent_ = controls;
  wake_.notify_one();
}

std::shared_ptr<const Snapshot> Player::latest() {
  const std::scoped_lock lock(mutex_);
  is_latest_seen_ = true;
  return latest_;
}

Player::Inbox Player::wait_for_inbox(Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  wake_.wait_until(lock, deadline, [this] {
    return inbox_.is_closing || inbox_.controls || !inbox_.commands.empty();
  });
  return std::exchange(inbox_, {});
}

void Player::publish(Snapshot snapshot) {
  snapshot.threads = threads_->count();
  std::shared_ptr<const Snapshot> shared = std::make_shared<Snapshot>(std::move(snapshot));
  {
    const std::scoped_lock lock(mutex_);
    latest_.swap(shared);
    is_latest_seen_ = false;
  }
  on_change_();
}

void Player::serve(Playback& playback) {
  bool is_playing = false;
  bool has_changes = false;
  std::int64_t commands_done = 0;
  Clock::time_point last_step_due;
  Clock::time_point next_watch;
  Clock::time_point next_snapshot;
  const auto is_running = [&] {
    return playback.is_catching_up() || (is_playing && playback.can_step());
  };

  while (true) {
    Clock::time_point deadline = next_watch;
    if (is_running()) deadline = std::min(deadline, last_step_due + step_duration(playback));
    if (has_changes) deadline = std::min(deadline, next_snapshot);
    const Inbox inbox = wait_for_inbox(deadline);

    const bool was_running = is_running();
    if (inbox.controls) {
      playback.set_controls(*inbox.controls);
      is_playing = inbox.controls->is_playing;
    }
    for (const Command& command : inbox.commands) attempt(playback, command);
    if (inbox.is_closing) return;
    commands_done += std::ssize(inbox.commands);
    has_changes = has_changes || inbox.controls || !inbox.commands.empty();

    const Clock::time_point now = Clock::now();
    if (!was_running) last_step_due = now - step_duration(playback);
    if (now >= next_watch) {
      has_changes = playback.watch_files() || has_changes;
      next_watch = now + kWatchInterval;
    }
    // An edit is shown before the next step, which may be slow.
    const bool shows_commands = !inbox.commands.empty() && now >= next_snapshot;
    if (is_running() && !shows_commands && now >= last_step_due + step_duration(playback)) {
      last_step_due = std::max(last_step_due + step_duration(playback), now - kLongestBacklog);
      attempt(playback, &Playback::step);
      has_changes = true;
    }

    const Clock::time_point start = Clock::now();
    if (!has_changes || start < next_snapshot) continue;
    // No frame is copied that the window would never draw.
    if (const std::scoped_lock lock(mutex_); is_running() && !is_latest_seen_ && !shows_commands) {
      next_snapshot = start + kDisplayInterval / 3;
      continue;
    }
    Snapshot snapshot = playback.snapshot();
    snapshot.commands_done = commands_done;
    publish(std::move(snapshot));
    has_changes = false;
    // Looking takes at most half of a running simulation's time.
    next_snapshot =
        start + std::max(kDisplayInterval, (Clock::now() - start) * (is_running() ? 2 : 1));
  }
}

}  // namespace footfall::render
