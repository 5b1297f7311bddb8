#include "engine/scene/reading/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "engine/base/text_file.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {
namespace {

// FNV-1a.
class Fingerprinter {
 public:
  bool takes_windows_1252 = false;

  void add(std::string_view bytes) {
    for (const char byte : bytes) sum_ = (sum_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  }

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

  [[nodiscard]] std::string digits() const { return fmt::format("{:016x}", sum_); }

 private:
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
    if (takes_windows_1252) {
      const std::string bytes(std::istreambuf_iterator<char>(stream), {});
      const Recoded former = recode(
          std::string_view(bytes).substr(bytes.starts_with("\uFEFF") ? 3 : 0), "UTF-8", "CP1252");
      return add(former.is_whole ? former.text : bytes);
    }
    std::string block(1 << 16, '\0');
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
      add(std::string_view(block).substr(0, stream.gcount()));
    }
  }

  std::uint64_t sum_ = 0xCBF29CE484222325;
};

}  // namespace

std::string fingerprint_of_text(std::string_view text) {
  Fingerprinter printer;
  printer.add(text);
  return printer.digits();
}

std::string fingerprint_of(const Value& document, const std::filesystem::path& file) {
  Fingerprinter printer;
  printer.add_value(document, file.parent_path());
  return printer.digits();
}

std::string former_fingerprint_of(const Value& document, const std::filesystem::path& file) {
  Fingerprinter printer;
  printer.takes_windows_1252 = true;
  printer.add_value(document, file.parent_path());
  return printer.digits();
}

}  // namespace footfall::engine
