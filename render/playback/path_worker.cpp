// Serves the latest path request in the background.
#include "render/playback/path_worker.hpp"

#include <utility>

#include "engine/base/threads.hpp"

namespace footfall::render {
namespace {

std::shared_ptr<const PathResult> fulfil(engine::PathStudy& study, const PathRequest& request) {
  const std::shared_ptr<const engine::PathAnswer> answer = study.answer(request.question);
  PathDrawings drawings = draw_path(*answer, request.question.choices, request.view);
  return std::make_shared<PathResult>(
      PathResult{request, answer, std::make_shared<Drawing>(std::move(drawings.under_people)),
                 std::make_shared<Drawing>(std::move(drawings.over_people))});
}

}  // namespace

PathWorker::PathWorker(std::optional<int> threads, std::function<void()> on_change)
    : threads_(std::make_unique<engine::Threads>(threads)),
      on_change_(std::move(on_change)),
      thread_([this] { threads_->run([this] { serve(); }); }) {}

PathWorker::~PathWorker() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void PathWorker::ask(const std::optional<PathRequest>& request) {
  const std::scoped_lock lock(mutex_);
  if (wanted_ == request) return;
  wanted_ = request;
  if (!request) {
    ++withdrawals_;
    latest_.reset();
  }
  wake_.notify_one();
}

std::shared_ptr<const PathResult> PathWorker::latest() {
  const std::scoped_lock lock(mutex_);
  return latest_;
}

void PathWorker::serve() {
  engine::PathStudy study;
  std::optional<PathRequest> request;
  int withdrawals = 0;
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock,
               [&] { return is_closing_ || wanted_ != request || withdrawals != withdrawals_; });
    if (is_closing_) return;
    request = wanted_;
    withdrawals = withdrawals_;
    lock.unlock();
    if (!request) study = {};
    std::shared_ptr<const PathResult> result = request ? fulfil(study, *request) : nullptr;
    lock.lock();
    // An overtaken result still shows how a drag is going, but a withdrawn one must not come back.
    if (withdrawals == withdrawals_) latest_ = std::move(result);
    on_change_();
  }
}

}  // namespace footfall::render
