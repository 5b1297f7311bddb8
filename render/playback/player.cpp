#include "render/playback/player.hpp"

#include "engine/base/threads.hpp"
#include "render/playback/playback.hpp"

namespace footfall::render {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration kWatchInterval = 200ms;
constexpr Clock::duration kDisplayInterval = 12ms;
// A run that has fallen further behind does not race to make it up.
constexpr Clock::duration kLongestArrears = 100ms;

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

Player::Player(const SceneOptions& options, Backend backend, std::function<void()> on_news)
    : threads_(std::make_unique<engine::Threads>(options.threads)), on_news_(std::move(on_news)) {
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
    mail_.is_closing = true;
  }
  wake_.notify_one();
  thread_.join();
}

std::int64_t Player::post(Command command) {
  const std::scoped_lock lock(mutex_);
  mail_.commands.push_back(std::move(command));
  wake_.notify_one();
  return ++commands_posted_;
}

void Player::set_controls(const Controls& controls) {
  if (controls_sent_ == controls) return;
  const std::scoped_lock lock(mutex_);
  mail_.controls = controls_sent_ = controls;
  wake_.notify_one();
}

std::shared_ptr<const Snapshot> Player::latest() {
  const std::scoped_lock lock(mutex_);
  is_latest_seen_ = true;
  return latest_;
}

Player::Mail Player::wait_for_mail(Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  wake_.wait_until(lock, deadline, [this] {
    return mail_.is_closing || mail_.controls || !mail_.commands.empty();
  });
  return std::exchange(mail_, {});
}

void Player::publish(Snapshot snapshot) {
  snapshot.threads = threads_->count();
  std::shared_ptr<const Snapshot> shared = std::make_shared<Snapshot>(std::move(snapshot));
  {
    const std::scoped_lock lock(mutex_);
    latest_.swap(shared);
    is_latest_seen_ = false;
  }
  on_news_();
}

void Player::serve(Playback& playback) {
  bool is_playing = false;
  bool has_news = false;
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
    if (has_news) deadline = std::min(deadline, next_snapshot);
    const Mail mail = wait_for_mail(deadline);

    const bool was_running = is_running();
    if (mail.controls) {
      playback.set_controls(*mail.controls);
      is_playing = mail.controls->is_playing;
    }
    for (const Command& command : mail.commands) attempt(playback, command);
    if (mail.is_closing) return;
    commands_done += std::ssize(mail.commands);
    has_news = has_news || mail.controls || !mail.commands.empty();

    const Clock::time_point now = Clock::now();
    if (!was_running) last_step_due = now - step_duration(playback);
    if (now >= next_watch) {
      has_news = playback.watch_files() || has_news;
      next_watch = now + kWatchInterval;
    }
    // An edit is shown before the next step, which may be slow.
    const bool shows_commands = !mail.commands.empty() && now >= next_snapshot;
    if (is_running() && !shows_commands && now >= last_step_due + step_duration(playback)) {
      last_step_due = std::max(last_step_due + step_duration(playback), now - kLongestArrears);
      attempt(playback, &Playback::step);
      has_news = true;
    }

    const Clock::time_point start = Clock::now();
    if (!has_news || start < next_snapshot) continue;
    // No frame is copied that the window would never draw.
    if (const std::scoped_lock lock(mutex_); is_running() && !is_latest_seen_ && !shows_commands) {
      next_snapshot = start + kDisplayInterval / 3;
      continue;
    }
    Snapshot snapshot = playback.snapshot();
    snapshot.commands_done = commands_done;
    publish(std::move(snapshot));
    has_news = false;
    // Looking takes at most half of a running simulation's time.
    next_snapshot =
        start + std::max(kDisplayInterval, (Clock::now() - start) * (is_running() ? 2 : 1));
  }
}

}  // namespace footfall::render
