#include "engine/studies/verify/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/words.hpp"
#include "engine/studies/verify/cases/lists.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::verification {
namespace {

std::vector<Case> gather_cases() {
  std::vector<Case> cases;
  for (const auto list : {individual_cases, corridor_cases, stair_cases, building_cases,
                          bottleneck_cases, iso_cases, experiment_cases, door_cases, capacity_cases,
                          stairwell_cases, queue_cases, encounter_cases}) {
    const std::vector<Case> more = list();
    cases.insert(cases.end(), more.begin(), more.end());
  }
  std::ranges::stable_sort(cases, [](const Case& a, const Case& b) {
    if (a.group != b.group) return a.group < b.group;
    return a.group <= Group::kIso && a.id < b.id;
  });
  return cases;
}

// The ids, and each beginning of one that ends before a hyphen.
std::vector<std::string_view> ids_and_prefixes() {
  std::vector<std::string_view> words;
  for (const Case& subject : all_cases()) {
    const std::string_view id = subject.id;
    for (std::size_t end = 1; end <= id.size(); ++end) {
      const std::string_view word = id.substr(0, end);
      const bool is_whole = end == id.size() || id[end] == '-';
      if (is_whole && std::ranges::count(words, word) == 0) words.push_back(word);
    }
  }
  return words;
}

std::vector<const Case*> cases_for(const std::string& given, const Selection& selection) {
  const std::string word = lower_case(given);
  std::vector<const Case*> cases;
  for (const Case& subject : all_cases()) {
    if (subject.id.starts_with(word)) cases.push_back(&subject);
  }
  const auto require_some = [&](const std::string& problem) {
    if (cases.empty()) throw InputError(fmt::format("--only {}: {}", in_quotes(given), problem));
  };
  if (cases.empty()) {
    const auto nearest = nearest_word(word, ids_and_prefixes());
    require_some(nearest ? fmt::format("no case's id begins so; did you mean \"{}\"?", *nearest)
                         : "no case's id begins so. Give one such as rimea-04, imo or experiment.");
  }
  if (selection.profile) {
    std::erase_if(cases, [&](const Case* it) { return it->profile != *selection.profile; });
    require_some("no such case uses that profile. Leave out --profile.");
  }
  if (selection.is_quick) {
    std::erase_if(cases, [](const Case* it) { return !it->is_quick; });
    require_some("no such case is in the quick subset. Leave out --quick.");
  }
  return cases;
}

}  // namespace

std::span<const Case> all_cases() {
  static const std::vector<Case> cases = gather_cases();
  return cases;
}

std::string_view group_name(Group group) {
  constexpr std::array kNames{"rimea", "imo", "iso", "experiments", "ours"};
  return kNames.at(static_cast<std::size_t>(group));
}

std::vector<const Case*> select_cases(const Selection& selection) {
  std::set<std::string> ids;
  for (const std::string& word :
       selection.only.empty() ? std::vector{std::string()} : selection.only) {
    for (const Case* subject : cases_for(word, selection)) {
      ids.insert(subject->id);
      ids.insert(subject->draws_on.begin(), subject->draws_on.end());
    }
  }
  std::vector<const Case*> cases;
  for (const Case& subject : all_cases()) {
    if (ids.contains(subject.id)) cases.push_back(&subject);
  }
  return cases;
}

}  // namespace footfall::engine::verification
