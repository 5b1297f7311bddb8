// A live run or a recording behind one interface, and the watching of its files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <utility>
#include <vector>

#include "engine/run/session/frame.hpp"
#include "engine/run/session/session.hpp"
#include "render/playback/history.hpp"

namespace footfall::render {

// Where frames come from: a live run, or the recording of one.
class Source {
 public:
  virtual ~Source() = default;

  [[nodiscard]] virtual double time() const = 0;
  // The simulated seconds of one `advance`.
  [[nodiscard]] virtual double interval() const = 0;
  // Of a recording; zero for a live run.
  [[nodiscard]] virtual double duration() const = 0;
  [[nodiscard]] virtual bool finished() const = 0;
  virtual void advance() = 0;
  // A recording goes to its last frame up to that time. A live run stays where it is.
  virtual void skip_to(double time) = 0;

  [[nodiscard]] virtual engine::Frame frame(bool on_device) = 0;
  // Slow, as it reads every person.
  [[nodiscard]] virtual engine::Fates fates() = 0;
  [[nodiscard]] virtual std::vector<std::string> warnings() const = 0;
  // Never empty.
  [[nodiscard]] virtual std::shared_ptr<const History> history() = 0;
  [[nodiscard]] virtual std::vector<std::filesystem::path> files() const = 0;

  // Null for a recording.
  [[nodiscard]] virtual engine::Session* session() = 0;
};

// Throws InputError if they would change a scene, and the path is a run's folder.
void check_options_apply(const std::filesystem::path& path, const SceneOptions& options);

// A scene file or a run's folder. Throws InputError.
std::unique_ptr<Source> open_source(const std::filesystem::path& path, const SceneOptions& options,
                                    Backend backend);

// Notices changed files by asking, which also works on network file systems and for editors that
// replace a file instead of writing to it.
class FileWatch {
 public:
  // Takes the files as they are now for unchanged.
  void watch(std::vector<std::filesystem::path> files);

  // True once for each change, when it has held since the call before: a file may be half written.
  bool has_changed();

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps read_stamps() const;

  std::vector<std::filesystem::path> files_;
  Stamps known_;
  Stamps last_seen_;
};

}  // namespace footfall::render
