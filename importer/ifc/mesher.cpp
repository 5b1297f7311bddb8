// Finds a Python, starts the mesher in it, and says how it ended.
#include "importer/ifc/mesher.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <system_error>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/scene/limits.hpp"
#include "importer/notes.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr const char* kMesherText =
#include "mesher_text.inc"
    ;

constexpr double kMostMesherMemory = 8e9;  // bytes
// The time that it gets to read the file, and then for each shape.
constexpr int kMesherPatience = 60;  // s
constexpr int kBytesPerExtraSecond = 1 << 20;

// The scripts make a virtual environment beside the program.
std::string find_python() {
  const char* named = std::getenv("FOOTFALL_PYTHON");  // NOLINT(concurrency-mt-unsafe)
  if (named != nullptr && *named != '\0') return named;
  std::error_code ignored;
  const auto beside =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "venv/bin/python";
  return exists(beside, ignored) ? beside.string() : "python3";
}

// A program whose output is read. It is killed unless it has been waited for.
class Child {
 public:
  explicit Child(std::vector<std::string> words) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::system_category());
    output_.reset(fdopen(ends[0], "r"));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    if (posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ) != 0)
      id_ = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (has_started() && kill(id_, SIGKILL) == 0) wait();
    std::free(line_);
  }

  [[nodiscard]] bool has_started() const { return id_ != 0; }

  // Empty at the end. A line that a crash has cut short is none.
  std::string_view read_line() {
    const ssize_t size = getline(&line_, &capacity_, output_.get());
    if (size <= 0 || line_[size - 1] != '\n') return {};
    return {line_, static_cast<std::size_t>(size)};
  }

  int wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return status;
  }

 private:
  pid_t id_ = 0;
  std::unique_ptr<FILE, int (*)(FILE*)> output_{nullptr, std::fclose};
  char* line_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace

void ask_for_ifcopenshell() {
  const std::string python = find_python();
  reject(
      "IFC models are read by IfcOpenShell, which {0} lacks. Install it with \"{0} -m pip install "
      "ifcopenshell\", or name a Python that has it in FOOTFALL_PYTHON.",
      python);
}

void run_mesher(const std::filesystem::path& model,
                const std::function<void(std::string_view)>& take) {
  const double memory = std::min(kMostMesherMemory, engine::free_memory());
  const auto patience = kMesherPatience + file_size(model) / kBytesPerExtraSecond;
  // With -c, Python would look for modules in the current folder, which may be a stranger's.
  const std::string script = std::string("import sys\nif '' in sys.path: sys.path.remove('')\n");
  Child mesher({find_python(), "-c", script + kMesherText, model.string(),
                std::to_string(engine::kLargestSceneText), fmt::format("{:.0f}", memory),
                std::to_string(patience)});
  if (!mesher.has_started()) ask_for_ifcopenshell();
  for (std::string_view line; !(line = mesher.read_line()).empty();) take(line);
  const int status = mesher.wait();
  if (status == 0) return;
  constexpr std::string_view kRemedy =
      "Export only the architecture, or fewer storeys, or check it in an IFC viewer.";
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
    reject("IfcOpenShell made no headway with it for {} s. {}", patience, kRemedy);
  }
  reject("IfcOpenShell crashed on it, so it is damaged or needs more than {:.1f} GB of memory. {}",
         memory / 1e9, kRemedy);
}

}  // namespace footfall::importer::ifc
