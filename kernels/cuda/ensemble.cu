// Back ends whose runs step in the same launches.
#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <utility>

#include "kernels/backend.hpp"
#include "kernels/backends.hpp"
#include "kernels/cuda/merged_launches.hpp"

namespace footfall::kernels {
namespace {

// What the runs share. Each only notes its commands until it waits. The last to wait has them all
// carried out.
class Ensemble {
 public:
  void join() {
    const std::scoped_lock lock(mutex_);
    ++members_;
  }

  void leave() {
    const std::scoped_lock lock(mutex_);
    --members_;
    changed_.notify_one();
  }

  void wait(cuda::CommandList& commands) {
    std::exception_ptr fault;
    bool is_done = false;
    std::unique_lock lock(mutex_);
    waiters_.push_back({&commands, &fault, &is_done});
    changed_.wait(lock, [&] { return is_done || waiters_.size() == members_; });
    if (!is_done) serve_waiters();
    if (fault) std::rethrow_exception(fault);
  }

  void require_memory(std::size_t least, std::size_t most) {
    const std::scoped_lock lock(mutex_);
    device_.require_memory(least, most);
  }

  void* allocate(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    return device_.allocate(size);
  }

  // It is freed only after the commands that have been noted by then.
  void release(void* memory) noexcept { device_.release(memory); }

  std::shared_ptr<const void> share(const void* data, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<const void> known = copies_[{data, size}].lock()) return known;
    std::erase_if(copies_, [](const auto& entry) { return entry.second.expired(); });
    const std::shared_ptr<void> copy(device_.allocate(size), [this](void* it) { release(it); });
    staging_.upload(copy.get(), data, size);
    copies_[{data, size}] = copy;
    return copy;
  }

 private:
  struct Waiter {
    cuda::CommandList* commands;
    std::exception_ptr* fault;
    bool* is_done;
  };

  void serve_waiters() {
    std::exception_ptr fault;
    try {
      std::vector<cuda::CommandList*> lists(waiters_.size());
      std::transform(waiters_.begin(), waiters_.end(), lists.begin(),
                     [](const Waiter& it) { return it.commands; });
      launches_.carry_out(lists);
    } catch (...) {
      fault = std::current_exception();
    }
    for (const Waiter& waiter : std::exchange(waiters_, {})) {
      waiter.commands->clear();
      *waiter.fault = fault;
      *waiter.is_done = true;
    }
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t members_ = 0;
  std::vector<Waiter> waiters_;
  cuda::Device device_;
  cuda::Staging staging_{device_};
  cuda::MergedLaunches launches_{device_, staging_};
  std::map<std::pair<const void*, std::size_t>, std::weak_ptr<const void>> copies_;
};

class MemberBackend final : public Backend {
 public:
  explicit MemberBackend(std::shared_ptr<Ensemble> ensemble) : ensemble_(std::move(ensemble)) {
    ensemble_->join();
  }
  ~MemberBackend() override { ensemble_->leave(); }
  MemberBackend(const MemberBackend&) = delete;
  MemberBackend& operator=(const MemberBackend&) = delete;

  [[nodiscard]] bool reads_host_memory() const override { return false; }
  void require_memory(std::size_t least, std::size_t most) override {
    ensemble_->require_memory(least, most);
  }

  void* allocate(std::size_t size) override { return ensemble_->allocate(size); }
  void release(void* memory) noexcept override { ensemble_->release(memory); }
  std::shared_ptr<const void> share(const void* data, std::size_t size) override {
    return ensemble_->share(data, size);
  }

  void upload(void* to, const void* from, std::size_t size) override {
    commands_.upload(to, from, size);
  }
  void queue_download(std::shared_ptr<void> to, const void* from, std::size_t size) override {
    commands_.download(std::move(to), from, size);
  }
  void copy(void* to, const void* from, std::size_t size) override {
    cuda::launch(commands_, cuda::Transfer{static_cast<std::byte*>(to),
                                           static_cast<const std::byte*>(from), size});
  }
  void zero(void* memory, std::size_t size) override { copy(memory, nullptr, size); }

  void run(const Stage& stage) override {
    const auto* sort = std::get_if<SortPeople>(&stage);
    sort != nullptr ? commands_.sort(*sort) : cuda::launch_stage(commands_, stage);
  }

 private:
  void finish() override { ensemble_->wait(commands_); }

  std::shared_ptr<Ensemble> ensemble_;
  cuda::CommandList commands_;
};

}  // namespace

BackendMaker make_cuda_ensemble() {
  return [ensemble = std::make_shared<Ensemble>()]() -> std::shared_ptr<Backend> {
    return std::make_shared<MemberBackend>(ensemble);
  };
}

}  // namespace footfall::kernels
