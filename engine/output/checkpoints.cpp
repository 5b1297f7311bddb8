// Writes checkpoints, and makes sure that one to resume from belongs to this run.

#include "engine/output/checkpoints.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "engine/base/wall_time.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "footfall/version.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kLongestStoredText = 1000;

void archive_text(const Archive& archive, std::string_view name, std::string& text) {
  std::vector<char> letters(text.begin(), text.end());
  archive.list(name, letters, kLongestStoredText);
  text.assign(letters.begin(), letters.end());
}

std::string describe_overrides(const std::vector<std::string>& overrides) {
  if (overrides.empty()) return "no --set";
  const std::string all = fmt::format("--set {}", fmt::join(overrides, " --set "));
  return all.size() <= kLongestStoredText ? all : fmt::format("{} of --set", overrides.size());
}

void require_valid_checkpoint_options(const RunOptions& options) {
  const double interval = options.checkpoint_every.value_or(0);
  if (!std::isfinite(interval) || interval < 0) {
    throw InputError(fmt::format(
        "the time between checkpoints is {}. Give seconds of wall time, such as 600.", interval));
  }
  if (options.trajectories) {
    throw InputError(
        "a checkpoint holds no trajectories, so a resumed run's would lack their start. Leave out "
        "--trajectories, or else --checkpoint-every and --resume.");
  }
}

}  // namespace

void Checkpoints::Identity::archive(const Archive& archive) {
  archive.value("seed", seed);
  archive_text(archive, "fingerprint", fingerprint);
  archive_text(archive, "overrides", overrides);
  archive_text(archive, "release", release);
}

Checkpoints::Checkpoints(std::string_view scene_text, const std::filesystem::path& scene_file,
                         std::uint64_t seed, const RunOptions& options)
    : file_(options.out / kCheckpointFile),
      are_wanted_(options.resume || options.checkpoint_every),
      interval_(options.checkpoint_every) {
  if (!are_wanted_) return;
  require_valid_checkpoint_options(options);
  std::error_code ignored;
  if (exists(symlink_status(file_, ignored)) != options.resume) {
    throw InputError(
        options.resume
            ? fmt::format("cannot resume, as there is no {}. Name the folder of an unfinished run "
                          "that had --checkpoint-every, or leave out --resume.",
                          file_.string())
            : fmt::format("{} is there already. If it is the checkpoint of an unfinished run, add "
                          "--resume to go on from "
                          "it. To start again, move it away.",
                          file_.string()));
  }
  const Value document = overridden_document(scene_text, scene_file, options.scene.overrides);
  identity_ = {seed, fingerprint_of(document, scene_file),
               describe_overrides(options.scene.overrides), std::string(build_version())};
  if (options.resume) open([&] { return former_fingerprint_of(document, scene_file); });
}

void Checkpoints::open(const std::function<std::string()>& former_fingerprint) {
  SectionReader& reader = reader_.emplace(file_);
  Identity stored;
  stored.archive(Archive(reader).part("run"));
  if (stored.fingerprint != identity_.fingerprint && stored.fingerprint == former_fingerprint()) {
    stored.fingerprint = identity_.fingerprint;
  }
  if (stored.fingerprint != identity_.fingerprint && stored.overrides != identity_.overrides) {
    reader.refuse(fmt::format("it was made with {}, and this run has {}", stored.overrides,
                              identity_.overrides),
                  "Give the same scene and options, or delete it to start again");
  }
  if (stored.fingerprint != identity_.fingerprint) {
    reader.refuse("it is of another scene, or the scene or a file that it names has changed since",
                  "Give the scene as it was, or delete it to start again");
  }
  if (stored.seed != identity_.seed) {
    reader.refuse(
        fmt::format("it was made with seed {}, and this run has {}", stored.seed, identity_.seed),
        fmt::format("Give --seed {}, or delete it to start again", stored.seed));
  }
  if (stored.release == identity_.release) return;
  warning_ = fmt::format(
      "{} was made by Footfall {}, whose model may differ from that of this one, {}. For the "
      "results of one model, start again.",
      file_.string(), stored.release, identity_.release);
}

std::optional<Archive> Checkpoints::to_load() {
  return reader_ ? std::optional(Archive(*reader_)) : std::nullopt;
}

void Checkpoints::start() {
  reader_.reset();  // or it would take up room on the disk after it is replaced
  last_ = std::chrono::steady_clock::now();
}

bool Checkpoints::is_due() const { return interval_ && seconds_since(last_) >= *interval_; }

void Checkpoints::write(const std::filesystem::path& staging,
                        const std::function<void(const Archive&)>& save) {
  const std::filesystem::path draft = staging / kCheckpointFile;
  try {
    SectionWriter writer(draft);
    const Archive archive(writer);
    identity_.archive(archive.part("run"));
    save(archive);
    writer.close();
    rename(draft, file_);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    throw std::runtime_error(
        fmt::format("cannot write {}: {}. Make sure that the folder is writable and has room{}.",
                    file_.string(), error.code().message(),
                    is_regular_file(file_, ignored)
                        ? "; the checkpoint before is whole, and --resume goes on from it"
                        : ""));
  }
  last_ = std::chrono::steady_clock::now();
}

void Checkpoints::discard() const {
  if (std::error_code ignored; are_wanted_) remove(file_, ignored);
}

}  // namespace footfall::engine
