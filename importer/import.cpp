// Runs an import and writes its files, without replacing any that the user has edited.
#include "importer/import.hpp"

#include <fstream>
#include <list>
#include <sstream>

#include "engine/base/output_file.hpp"
#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "footfall/run.hpp"
#include "importer/fitting.hpp"
#include "importer/preview.hpp"
#include "importer/scene_text.hpp"
#include "importer/suggestions.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

namespace fs = std::filesystem;

// A scene's first line is a stamp: the fingerprints of the rest of it and of its files, as written.
// Users' files hold this text, so it must not change.
constexpr std::string_view kStamp = "# As imported:";
constexpr std::string_view kPreviewStamp = " preview ";

std::optional<std::string> text_if_readable(const fs::path& file) {
  try {
    return engine::read_text_file(file, engine::kLargestSceneText);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Of the text as it would be read back, after decoding.
std::string text_fingerprint(std::string_view text) {
  return engine::fingerprint_of_text(engine::decode_text(std::string(text), "the scene"));
}

std::string file_fingerprint(const fs::path& file) {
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
  const std::string_view stamp = rest.starts_with(kStamp) ? engine::take_line(rest) : "";
  for (const NewFile& file : files) {
    if (!exists(file.path) || file_size(file.path) == 0) continue;
    const std::optional<std::string> old =
        &file == &files.back() ? std::string(rest) : text_if_readable(file.path);
    if (!old ||
        (*old != file.bytes && stamp.find(text_fingerprint(*old)) == std::string_view::npos)) {
      refuse(file.path);
    }
  }
  // A stamp of release 0.1.0 does not cover the preview.
  if (!exists(preview.path) || (!stamp.empty() && stamp.find(kPreviewStamp) == stamp.npos)) return;
  const std::string print = file_fingerprint(preview.path);
  if (print != engine::fingerprint_of_text(preview.bytes) && stamp.find(print) == stamp.npos) {
    refuse(preview.path);
  }
}

void require_replaceable(const fs::path& target, const Request& request) {
  engine::require_no_input(target, request.files);
  std::error_code error;
  if (exists(target, error) && !is_regular_file(target, error)) {
    throw InputError(
        fmt::format("{} is not a regular file. Choose another --out.", target.string()));
  }
}

// Writes the preview and the files, of which the scene is the last, each whole or not at all.
// Unless forced, it replaces only what an earlier import wrote and nobody has edited since.
void publish_files(std::vector<NewFile> files, const NewFile& preview, const Request& request) {
  require_replaceable(preview.path, request);
  std::string stamp(kStamp);
  for (const NewFile& file : files) {
    require_replaceable(file.path, request);
    stamp += ' ' + text_fingerprint(file.bytes);
  }
  stamp.append(kPreviewStamp) += engine::fingerprint_of_text(preview.bytes);
  if (!request.force) require_unedited(files, preview);
  files.back().bytes.insert(0, stamp + '\n');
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

std::string headline(const Plan& plan, const Parts& parts, const Request& request) {
  double size = 0;
  for (const Storey& storey : plan.storeys)
    size += storey.is_landing ? 0 : square_metres(storey.ground);
  std::vector<std::string> names;
  names.reserve(request.files.size());
  for (const fs::path& file : request.files) names.push_back(file.filename().string());
  if (names.size() > 5)
    names = {fmt::format("{} files from {} to {}", names.size(), names.front(), names.back())};
  std::vector<std::string> contents{counted(plan.count(Use::kExit), "exit"),
                                    counted(plan.count(Use::kCrowd), "crowd")};
  for (const Use use : {Use::kSource, Use::kWaypoint, Use::kRoom}) {
    if (plan.count(use) > 0) contents.push_back(counted(plan.count(use), word_for(use)));
  }
  if (!plan.doors.empty()) contents.push_back(counted(plan.doors.size(), "door"));
  if (!plan.stairs.empty()) contents.push_back(counted(plan.stairs.size(), "flight"));
  if (!plan.staircases.empty())
    contents.push_back(counted(plan.staircases.size(), "stair") + " to confirm");
  if (!plan.lifts.empty()) contents.push_back(counted(plan.lifts.size(), "lift"));
  return fmt::format("Imported {}{}: {:.1f} m2 walkable in {} on {}; {}",
                     engine::excerpt(joined(names), 200),
                     request.scale ? fmt::format(" at {} m a unit", *request.scale) : "", size,
                     counted(parts.listed().size(), "part"), counted(plan.count_floors(), "floor"),
                     joined(contents));
}

// The last line of the summary, which says whether the engine accepts the scene.
std::string verdict(const Request& request, const Plan& plan, const std::vector<Zone>& suggestions,
                    Notes& notes) {
  const auto is_suggested = [&](Use use) {
    return std::ranges::count(suggestions, use, &Zone::use) > 0;
  };
  std::vector<std::string> lacking;
  if (is_suggested(Use::kExit) || plan.count(Use::kExit) == 0) lacking.emplace_back("an exit");
  if (plan.is_stacked && !plan.staircases.empty()) lacking.emplace_back("the stairs");
  if (is_suggested(Use::kCrowd)) lacking.emplace_back("a crowd");
  if (!lacking.empty()) {
    const std::string last = lacking.back();
    lacking.pop_back();
    return fmt::format("To run it, add {}{}{}{}", joined(lacking), lacking.empty() ? "" : " and ",
                       last,
                       suggestions.empty() && plan.staircases.empty()
                           ? ""
                           : ": the comments at the end of the scene show how");
  }
  try {
    SceneOptions options;
    options.on_warning = [&](std::string_view warning) { notes.warn("{}", warning); };
    const CheckReport report = check_scene(request.out, options);
    if (!report.is_ready) return "It needs mending, as the warnings say";
    return fmt::format("It is ready to run, with {} {}", report.people,
                       report.people == 1 ? "person" : "people");
  } catch (const InputError& error) {
    notes.warn("The scene does not run yet: {}", error.what());
    return "It needs editing before it runs";
  }
}

void fill_rooms(Plan& plan, double load, Notes& notes) {
  for (Zone& zone : plan.zones) {
    if (zone.use == Use::kRoom) zone.keys = {load_key(load)};
  }
  if (plan.count(Use::kRoom) == 0) {
    notes.warn("--load has no effect, as no rooms were found.");
  } else {
    notes.note("Every room has a person to {} m2, as --load says.", load);
  }
}

std::vector<std::string> write_scene(Plan plan, const Request& request, Notes& notes) {
  if (request.load) fill_rooms(plan, *request.load, notes);
  propose_staircases(plan, notes);
  snap_and_fit(plan, notes);
  Parts parts(plan);
  for (const Storey& storey : plan.storeys) {
    if (storey.ground.empty()) notes.warn("Skipped {}, which has no ground.", storey.name);
  }
  if (plan.count_floors() > kMostPreviewedStoreys) {
    notes.note("The preview shows the first {} floors.", kMostPreviewedStoreys);
  }
  std::vector<Zone> suggestions = suggest_exits(plan, parts, notes);
  const std::optional<std::string> rooms = fit_rooms(plan, parts, notes);
  if (std::optional<Zone> crowd = suggest_crowd(plan, parts)) suggestions.push_back(*crowd);

  std::vector<std::string> summary{headline(plan, parts, request)};
  for (const std::string& line : report_parts(plan, parts, notes)) summary.push_back("  " + line);
  if (rooms) summary.push_back(*rooms);
  std::vector<std::string> preamble = summary;
  append(preamble, notes.in_full());
  for (const std::string& remark : notes.remarks()) summary.push_back("note: " + remark);

  const NewFile preview{std::filesystem::path(request.out).replace_extension(".preview.png"),
                        draw_preview(plan, parts, suggestions)};
  publish_files(scene_files(plan, suggestions, preamble, request.out), preview, request);
  summary.push_back(fmt::format("Wrote {}. Compare {} with the plan", request.out.string(),
                                preview.path.string()));
  summary.push_back(verdict(request, plan, suggestions, notes));
  return summary;
}

}  // namespace

std::vector<std::string> import_plan(const Request& request, Notes& notes) {
  if (engine::lower_case(request.out.extension().string()) != ".toml") {
    throw InputError(fmt::format("--out is {}. Give a name that ends in .toml.",
                                 engine::in_quotes(request.out.string())));
  }
  if (request.storey_height && request.files.size() == 1) {
    throw InputError("--storey-height is for several files, one to a storey. Leave it out.");
  }
  return blame(request.plan, [&] {
    const bool is_stack = request.files.size() > 1;
    return write_scene(is_stack ? read_stack(request, notes) : read_plan(request, notes), request,
                       notes);
  });
}

}  // namespace footfall::importer
