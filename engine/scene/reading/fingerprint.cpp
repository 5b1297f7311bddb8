// Hashes a scene's document and the files that it names.
#include "engine/scene/reading/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/fds/fds_case.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {
namespace {

class Fingerprinter {
 public:
  explicit Fingerprinter(bool takes_windows_1252) : takes_windows_1252_(takes_windows_1252) {}

  std::string digits_for(const Value& document, const std::filesystem::path& file) {
    add_value(document, file.parent_path());
    return fmt::format("{:016x}", sum_);
  }

 private:
  void add(std::string_view bytes) { sum_ = fnv1a(bytes, sum_); }

  void add_value(const Value& value, const std::filesystem::path& folder) {
    const bool names_file = value.key == "file" || value.key == "positions" || value.key == "goals";
    if (value.type == Value::Type::kInteger || value.type == Value::Type::kReal) {
      add(fmt::format("{}={};", value.key, value.number));
    } else if (value.type == Value::Type::kTable || value.type == Value::Type::kList) {
      add_children(value, folder);
    } else {
      add(fmt::format("{}={}:", value.key, value.text.size()));
      add(value.text);
      if (names_file) add_file(locate_file(folder, value.text));
    }
  }

  void add_children(const Value& parent, const std::filesystem::path& folder) {
    std::vector<const Value*> children;
    for (const Value& child : parent.children) {
      if (parent.key != "simulation" || child.key != "seed") children.push_back(&child);
    }
    if (children.empty() && parent.key == "simulation") return;
    std::ranges::stable_sort(children, {}, [](const Value* it) { return it->key; });
    add(parent.key + "[");
    for (const Value* child : children) add_value(*child, folder);
    add("]");
  }

  void add_file(const std::filesystem::path& file) {
    if (std::error_code ignored; !is_regular_file(file, ignored)) return;
    std::ifstream stream(file, std::ios::binary);
    if (takes_windows_1252_) {
      const std::string bytes(std::istreambuf_iterator<char>(stream), {});
      const Recoded former = recode(
          std::string_view(bytes).substr(bytes.starts_with("\uFEFF") ? 3 : 0), "UTF-8", "CP1252");
      return add(former.is_whole ? former.text : bytes);
    }
    std::string block(1 << 16, '\0');
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
      add(std::string_view(block).substr(0, stream.gcount()));
    }
    if (lower_case(file.extension().string()) == ".smv") add_slice_files(file);
  }

  // They may be gigabytes. Their sizes and last values tell another run of FDS, or a longer one.
  void add_slice_files(const std::filesystem::path& smv) {
    for (const FdsSlice& slice : parse_smv(read_text_file(smv, kLargestSceneText), smv).slices) {
      std::error_code error;
      const std::uintmax_t size = file_size(slice.file, error);
      if (error || !slice.quantity) continue;
      std::string tail(std::min<std::uintmax_t>(size, 1 << 14), '\0');
      std::ifstream(slice.file, std::ios::binary)
          .seekg(-std::ssize(tail), std::ios::end)
          .read(tail.data(), std::ssize(tail));
      add(fmt::format("{}:{}", size, tail));
    }
  }

  bool takes_windows_1252_;
  std::uint64_t sum_ = kFnvBasis;
};

}  // namespace

std::uint64_t fnv1a(std::string_view bytes, std::uint64_t hash) {
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

std::string fingerprint_of_text(std::string_view text) {
  return fmt::format("{:016x}", fnv1a(text));
}

std::string fingerprint_of(const Value& document, const std::filesystem::path& file) {
  return Fingerprinter(/*takes_windows_1252=*/false).digits_for(document, file);
}

std::string former_fingerprint_of(const Value& document, const std::filesystem::path& file) {
  return Fingerprinter(/*takes_windows_1252=*/true).digits_for(document, file);
}

}  // namespace footfall::engine
