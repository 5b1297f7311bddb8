// `footfall verify`: runs the chosen cases, and publishes their files.

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

#include "engine/base/output_file.hpp"
#include "engine/base/threads.hpp"
#include "engine/base/words.hpp"
#include "engine/output/results/result_folder.hpp"
#include "engine/run/driver.hpp"
#include "engine/studies/verify/suite.hpp"

namespace footfall::engine::verification {
namespace {

constexpr std::chrono::milliseconds kReportInterval(50);

std::optional<Profile> profile_named(const std::optional<std::string>& name) {
  if (!name) return std::nullopt;
  for (const Profile profile : {Profile::kDesign, Profile::kMeasured}) {
    if (lower_case(*name) == profile_name(profile)) return profile;
  }
  throw InputError(fmt::format("--profile is {}. Give design or measured.", in_quotes(*name)));
}

// A case names the files of its variants only as it runs.
void require_room(const std::filesystem::path& out, std::span<const Case* const> cases) {
  std::vector names{std::string(kPageFile)};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(out / kSceneFolder, ignored)) {
    const std::string stem = entry.path().stem();
    const auto is_its = [&](const Case* it) { return stem.substr(0, stem.find('_')) == it->id; };
    if (entry.path().extension() == ".toml" && std::ranges::any_of(cases, is_its)) {
      names.push_back(kSceneFolder / entry.path().filename());
    }
  }
  require_room_for_results(out, ResultKind::kVerification, names, {});
  require_usable_folder(out / kSceneFolder);
}

// The cases run on other threads, so that this one is always free for the callbacks.
std::vector<CaseResult> supervise(std::span<const Case* const> cases, const VerifyOptions& options,
                                  Threads& threads, bool uses_gpu) {
  Runner runner(uses_gpu);
  std::atomic<int> done = 0;

  auto results = std::async(std::launch::async, [&] {
    return threads.run([&] {
      return examine_all(cases, {options.quick, options.overrides}, runner, [&] { ++done; });
    });
  });
  try {
    do {
      if (options.on_progress) {
        options.on_progress(done, static_cast<int>(cases.size()), runner.finished_runs());
      }
      if (options.cancelled && options.cancelled()) runner.stop();
    } while (results.wait_for(kReportInterval) != std::future_status::ready);
  } catch (...) {
    runner.stop();  // the future's destructor waits for the cases
    throw;
  }
  return results.get();
}

void publish_files(const Verification& verification, ResultFolder& folder) {
  for (const CaseResult& result : verification.results) {
    for (const Variant& variant : result.findings.variants) {
      write_whole(folder.staging() / kSceneFolder / variant.file, variant.text);
    }
  }
  write_whole(folder.staging() / kPageFile, page_text(verification));
  write_whole(folder.staging() / kVerificationFile, json_text(verification));
  folder.publish();
}

void tell_outcome(const Verification& verification, const VerifyOptions& options) {
  if (!options.on_line) return;
  for (const auto& [subject, findings] : verification.results) {
    if (findings.verdict == Verdict::kError) {
      options.on_line(fmt::format("ERROR {}: {}", subject->id, findings.error));
    }
    for (const Criterion& criterion : findings.criteria) {
      if (criterion.is_met()) continue;
      options.on_line(fmt::format("FAIL {} {}: {}, and the limit is {}", subject->id,
                                  criterion.quantity.id, value_text(criterion.quantity),
                                  limit_text(criterion.limit)));
    }
  }
  options.on_line(verification.totals());
  options.on_line(fmt::format("The report is {}", (options.out / kPageFile).string()));
}

}  // namespace

bool verify_and_publish(const VerifyOptions& options) {
  Threads threads(options.threads);
  const Selection selection{options.quick, options.only, profile_named(options.profile)};
  const std::vector<const Case*> cases = select_cases(selection);
  const Settings settings = shared_settings(options.overrides);
  require_room(options.out, cases);
  // The cases are too small for a GPU to pay, so `auto` never takes one.
  require_available(options.backend);
  const bool uses_gpu = options.backend == Backend::kCuda;

  if (options.on_progress) options.on_progress(0, static_cast<int>(cases.size()), 0);
  ResultFolder folder(options.out, ResultKind::kVerification);
  std::filesystem::create_directory(folder.staging() / kSceneFolder);
  const Verification verification{selection, options.overrides, settings, uses_gpu ? "cuda" : "cpu",
                                  supervise(cases, options, threads, uses_gpu)};
  publish_files(verification, folder);
  tell_outcome(verification, options);
  return verification.has_passed();
}

}  // namespace footfall::engine::verification
