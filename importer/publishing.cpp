#include "importer/publishing.hpp"

#include <fstream>
#include <list>
#include <sstream>

#include "engine/base/replacement.hpp"
#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/fingerprint.hpp"

namespace footfall::importer {
namespace {

namespace fs = std::filesystem;

// A scene's first line holds the fingerprints of the rest of it, and of its files, as written.
constexpr std::string_view kSeal = "# As imported:";
constexpr std::string_view kPreviewSeal = " preview ";

std::optional<std::string> text_if_readable(const fs::path& file) {
  try {
    return engine::read_text_file(file, engine::kLargestSceneText);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Of the text as it reads back.
std::string print_of(std::string_view text) {
  return engine::fingerprint_of_text(engine::decode_text(std::string(text), "the scene"));
}

std::string print_of_picture(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return engine::fingerprint_of_text(bytes.view());
}

void require_unedited(const std::vector<NewFile>& files, const NewFile& preview) {
  const auto refuse = [](const fs::path& file) {
    throw InputError(fmt::format(
        "{} has been edited, or comes from elsewhere. Choose another --out, or give --force to "
        "replace it.",
        file.string()));
  };
  const std::string old_scene = text_if_readable(files.back().path).value_or("");
  std::string_view rest = old_scene;
  const std::string_view seal = rest.starts_with(kSeal) ? engine::take_line(rest) : "";
  for (const NewFile& file : files) {
    if (!exists(file.path) || file_size(file.path) == 0) continue;
    const std::optional<std::string> old =
        &file == &files.back() ? std::string(rest) : text_if_readable(file.path);
    if (!old || (*old != file.bytes && seal.find(print_of(*old)) == std::string_view::npos)) {
      refuse(file.path);
    }
  }
  // A seal of release 0.1.0 does not cover the preview.
  if (!exists(preview.path) || (!seal.empty() && seal.find(kPreviewSeal) == seal.npos)) return;
  const std::string print = print_of_picture(preview.path);
  if (print != engine::fingerprint_of_text(preview.bytes) && seal.find(print) == seal.npos) {
    refuse(preview.path);
  }
}

void require_replaceable(const fs::path& target, const Request& request) {
  engine::require_no_input(target, std::span(&request.plan, 1));
  std::error_code error;
  if (exists(target, error) && !is_regular_file(target, error)) {
    throw InputError(
        fmt::format("{} is not a regular file. Choose another --out.", target.string()));
  }
}

}  // namespace

void publish_files(std::vector<NewFile> files, const NewFile& preview, const Request& request) {
  require_replaceable(preview.path, request);
  std::string seal(kSeal);
  for (const NewFile& file : files) {
    require_replaceable(file.path, request);
    seal += ' ' + print_of(file.bytes);
  }
  seal.append(kPreviewSeal) += engine::fingerprint_of_text(preview.bytes);
  if (!request.force) require_unedited(files, preview);
  files.back().bytes.insert(0, seal + '\n');
  files.insert(files.begin(), preview);

  std::list<engine::Replacement> drafts;
  try {
    create_directories(absolute(request.out).parent_path());
    for (const NewFile& file : files) drafts.emplace_back(file.path);
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot write {}: {}. Choose another --out.", request.out.string(),
                                 error.code().message()));
  } catch (const std::runtime_error& error) {
    throw InputError(error.what());
  }
  auto file = files.begin();
  for (engine::Replacement& draft : drafts) draft.write(file++->bytes);
  for (engine::Replacement& draft : drafts) draft.publish();
}

}  // namespace footfall::importer
