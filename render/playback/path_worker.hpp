// The path tool's thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "render/playback/path_drawings.hpp"

namespace footfall::engine {
class Threads;
}

namespace footfall::render {

struct PathRequest {
  engine::PathQuestion question;
  PathView view;

  friend bool operator==(const PathRequest&, const PathRequest&) = default;
};

struct PathResult {
  PathRequest request;
  std::shared_ptr<const engine::PathAnswer> answer;
  std::shared_ptr<const Drawing> under_people;
  std::shared_ptr<const Drawing> over_people;
};

// Finds and draws the path tool's path on a thread of its own, so that neither the window nor the
// run waits for a search. No call here waits for it, except the destructor.
class PathWorker {
 public:
  // `on_news` is called on that thread when there is a new result.
  PathWorker(std::optional<int> threads, std::function<void()> on_change);
  ~PathWorker();
  PathWorker(const PathWorker&) = delete;
  PathWorker& operator=(const PathWorker&) = delete;

  // Replaces any request that is still waiting. With none, the result and its grid are dropped.
  void ask(const std::optional<PathRequest>& request);
  // May be null.
  std::shared_ptr<const PathResult> latest();

 private:
  void serve();

  std::unique_ptr<engine::Threads> threads_;
  std::function<void()> on_change_;

  std::mutex mutex_;  // guards the next four
  std::optional<PathRequest> wanted_;
  int withdrawals_ = 0;
  bool is_closing_ = false;
  std::shared_ptr<const PathResult> latest_;
  std::condition_variable wake_;

  std::thread thread_;
};

}  // namespace footfall::render
