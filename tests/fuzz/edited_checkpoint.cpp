#include "tests/fuzz/edited_checkpoint.hpp"

#include <array>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/base/section_file.hpp"
#include "engine/run/driver.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

// Between them they fill every kind of section.
constexpr std::array kCheckpointedScenes{"storeys",   "focus",  "planners",
                                         "own-goals", "choice", "fire"};
constexpr int kCheckpointedSteps = 24;

// As docs/checkpoints.md lays the file out.
constexpr std::size_t kMarkAndWord = 12;
struct StoredSection {
  struct Head {
    std::uint32_t name_size;
    std::uint32_t element_size;
    std::uint64_t count;
  } head;
  std::string name;
  std::string elements;
};

struct CheckpointEdit {
  std::uint8_t kind;
  std::uint8_t section;
  std::uint16_t place;
  std::uint32_t value;
};

template <typename T>
T take_plain(std::string_view& bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

template <typename T>
void append_plain(const T& value, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void apply_edit(const CheckpointEdit& edit, StoredSection& section) {
  std::string& elements = section.elements;
  const std::size_t words = elements.size() / sizeof edit.value;
  switch (edit.kind % 8) {
    case 0:  // another length, truly stated
      section.head.count = edit.place % 1024;
      elements.resize(section.head.count * std::min(section.head.element_size, 256U));
      break;
    case 1:  // a false head
      std::memcpy(reinterpret_cast<char*>(&section.head) + edit.place % 4 * sizeof edit.value,
                  &edit.value, sizeof edit.value);
      break;
    case 2:
      if (!elements.empty()) elements[edit.place % elements.size()] = static_cast<char>(edit.value);
      break;
    default:
      if (words == 0) break;
      std::memcpy(&elements[edit.place % words * sizeof edit.value], &edit.value,
                  sizeof edit.value);
  }
}

class CheckpointedRun {
 public:
  explicit CheckpointedRun(const std::string& name)
      : scene_(engine::read_scene(source_path("tests/cuda_check/scenes/" + name + ".toml"))),
        prepared_(engine::prepare(scene_, {})) {
    engine::Scenario run(scene_, prepared_.model, prepared_.people, prepared_.events,
                         kernels::make_cpu_backend());
    for (int step = 0; step < kCheckpointedSteps; ++step) run.step();
    engine::SectionWriter writer(folder_.path() / "sound");
    run.save(engine::Archive(writer));
    writer.close();
    split(read_file(folder_.path() / "sound"));
  }

  void load_with(std::string_view edits) {
    std::vector<StoredSection> sections = sections_;
    while (edits.size() >= sizeof(CheckpointEdit)) {
      const auto edit = take_plain<CheckpointEdit>(edits);
      apply_edit(edit, sections[edit.section % sections.size()]);
    }
    engine::SectionReader reader(folder_.write("edited", join(sections)));
    const engine::Scenario run(scene_, prepared_.model, prepared_.people, prepared_.events,
                               kernels::make_cpu_backend(), engine::Archive(reader));
    static_cast<void>(run.outcome());
  }

 private:
  void split(std::string_view file) {
    start_ = file.substr(0, kMarkAndWord);
    for (file.remove_prefix(kMarkAndWord); file.size() > kMarkAndWord;) {
      const auto head = take_plain<StoredSection::Head>(file);
      const std::size_t size = head.count * head.element_size;
      sections_.push_back({head, std::string(file.substr(0, head.name_size)),
                           std::string(file.substr(head.name_size, size))});
      file.remove_prefix(head.name_size + size);
    }
  }

  [[nodiscard]] std::string join(const std::vector<StoredSection>& sections) const {
    std::string file = start_;
    for (const StoredSection& section : sections) {
      append_plain(section.head, file);
      file.append(section.name).append(section.elements);
    }
    file += "CHECKSUM";
    append_plain(engine::add_to_checksum(0, std::as_bytes(std::span(file))), file);
    return file;
  }

  TemporaryFolder folder_;
  engine::Scene scene_;
  engine::Prepared prepared_;
  std::string start_;
  std::vector<StoredSection> sections_;
};

}  // namespace

void load_edited_checkpoint(std::string_view edits) {
  if (edits.empty()) return;
  static std::map<std::string, CheckpointedRun> runs;
  const std::string name =
      kCheckpointedScenes[take_plain<std::uint8_t>(edits) % kCheckpointedScenes.size()];
  runs.try_emplace(name, name).first->second.load_with(edits);
}

}  // namespace footfall::test
