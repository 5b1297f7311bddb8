// The two kinds of source, and the polling of their files.
#include "render/playback/source.hpp"

#include "engine/run/session/inspection.hpp"
#include "engine/run/session/recording.hpp"

namespace footfall::render {
namespace {

std::int64_t head_count(const engine::Scene& scene) {
  std::int64_t people = 0;
  for (const engine::Crowd& crowd : scene.crowds) {
    if (const auto* scatter = std::get_if<engine::Scatter>(&crowd.start)) {
      people += scatter->count;
    } else if (const auto* source = std::get_if<engine::Emission>(&crowd.start)) {
      people += source->count;
    } else {
      people += std::ssize(std::get<engine::GivenPositions>(crowd.start).rows);
    }
  }
  return people;
}

class LiveSource : public Source {
 public:
  LiveSource(const std::filesystem::path& file, const SceneOptions& options, Backend backend)
      : session_(file, options, backend), dt_(session_.scene()->settings.dt) {}

  [[nodiscard]] double time() const override { return static_cast<double>(session_.steps()) * dt_; }
  [[nodiscard]] double interval() const override { return dt_; }
  [[nodiscard]] double duration() const override { return 0; }
  [[nodiscard]] bool finished() const override { return session_.finished(); }
  void skip_to(double /*time*/) override {}
  engine::Frame frame(bool on_device) override { return session_.frame(on_device); }
  [[nodiscard]] std::vector<std::filesystem::path> files() const override {
    return session_.files();
  }
  engine::Fates fates() override { return engine::fates_of(session_.simulation()); }
  [[nodiscard]] std::vector<std::string> warnings() const override { return session_.warnings(); }
  engine::Session* session() override { return &session_; }

  void advance() override {
    keep_history();  // an undo or a reset may have gone back since the last step
    session_.step();
    keep_history();
  }

  std::shared_ptr<const History> history() override {
    keep_history();
    if (!shared_history_) shared_history_ = std::make_shared<History>(history_);
    return shared_history_;
  }

 private:
  void keep_history() {
    if (!history_.is_due(time())) {
      const double last = history_.samples().back().time;
      if (time() == last || (time() > last && !finished())) return;
    }
    History::Sample sample{time(), head_count(*session_.scene()),
                           engine::exit_counts(session_.simulation())};
    for (const std::int64_t count : sample.left_by) sample.remaining -= count;
    history_.add(std::move(sample));
    shared_history_.reset();
  }

  engine::Session session_;
  double dt_;
  History history_;
  std::shared_ptr<const History> shared_history_;
};

class RecordedSource : public Source {
 public:
  explicit RecordedSource(const std::filesystem::path& folder)
      : folder_(folder), recording_(folder), history_(count_arrivals()) {}

  [[nodiscard]] double time() const override { return static_cast<double>(index_) * interval(); }
  [[nodiscard]] double interval() const override { return 1 / recording_.fps(); }
  [[nodiscard]] double duration() const override {
    return static_cast<double>(recording_.frames() - 1) * interval();
  }
  [[nodiscard]] bool finished() const override { return index_ + 1 >= recording_.frames(); }
  void advance() override { index_ += finished() ? 0 : 1; }
  void skip_to(double time) override {
    index_ = static_cast<std::int64_t>(std::clamp(time, 0.0, duration()) / interval() + 1e-6);
  }
  engine::Frame frame(bool /*on_device*/) override { return recording_.frame(index_); }
  std::shared_ptr<const History> history() override { return history_; }
  [[nodiscard]] std::vector<std::filesystem::path> files() const override {
    return {folder_ / "summary.json"};
  }
  engine::Fates fates() override { return recording_.fates(index_); }
  [[nodiscard]] std::vector<std::string> warnings() const override {
    if (recording_.warning().empty()) return {};
    return {recording_.warning()};
  }
  engine::Session* session() override { return nullptr; }

 private:
  std::shared_ptr<const History> count_arrivals() {
    const engine::Frame first = recording_.frame(0);
    const std::vector<engine::RecordedArrival>& arrivals = recording_.arrivals();
    auto history = std::make_shared<History>();
    History::Sample sample{0, first.people, std::vector<std::int64_t>(first.scene->exits.size())};
    auto next = arrivals.begin();
    for (std::int64_t index = 0; index < recording_.frames(); ++index) {
      sample.time = static_cast<double>(index) / recording_.fps();
      for (; next != arrivals.end() && next->time <= sample.time; ++next) {
        if (next->exit >= 0) ++sample.left_by.at(next->exit);
        --sample.remaining;
      }
      if (history->is_due(sample.time) || index + 1 == recording_.frames()) history->add(sample);
    }
    return history;
  }

  std::filesystem::path folder_;
  engine::Recording recording_;
  std::shared_ptr<const History> history_;
  std::int64_t index_ = 0;
};

}  // namespace

void check_options_apply(const std::filesystem::path& path, const SceneOptions& options) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored) &&
      (options.seed || !options.overrides.empty() || !options.scenario.empty())) {
    throw InputError(
        "--scenario, --set and --seed cannot change a run that is over. Give its scene instead.");
  }
}

std::unique_ptr<Source> open_source(const std::filesystem::path& path, const SceneOptions& options,
                                    Backend backend) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return std::make_unique<RecordedSource>(path);
  return std::make_unique<LiveSource>(path, options, backend);
}

FileWatch::Stamps FileWatch::read_stamps() const {
  Stamps stamps;
  stamps.reserve(files_.size());
  for (const std::filesystem::path& file : files_) {
    std::error_code ignored;  // a missing file has a stamp of its own
    stamps.emplace_back(std::filesystem::last_write_time(file, ignored),
                        std::filesystem::file_size(file, ignored));
  }
  return stamps;
}

void FileWatch::watch(std::vector<std::filesystem::path> files) {
  files_ = std::move(files);
  known_ = last_seen_ = read_stamps();
}

bool FileWatch::has_changed() {
  const Stamps before = std::exchange(last_seen_, read_stamps());
  if (last_seen_ != before || last_seen_ == known_) return false;
  known_ = last_seen_;
  return true;
}

}  // namespace footfall::render
