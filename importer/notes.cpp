// Collects notes and warnings, without repeats, and formats values for them.
#include "importer/notes.hpp"

#include <fmt/format.h>

#include "engine/base/words.hpp"
#include "importer/geometry.hpp"

namespace footfall::importer {

void Notes::turn_to(std::string file) {
  files_ += file.empty() ? 0 : 1;
  file_ = std::move(file);
}

void Notes::add(Kind kind, fmt::string_view pattern, fmt::format_args values) {
  constexpr std::size_t kLongestSentence = 2000;
  const std::string key(pattern.data(), pattern.size());
  const auto known = std::ranges::find_if(
      topics_, [&](const Topic& topic) { return topic.kind == kind && topic.pattern == key; });
  Topic& topic = known != topics_.end() ? *known : topics_.emplace_back(Topic{key, kind});
  // The excerpt has no line ends, by which a name in a file could break out of a comment.
  const std::string text = engine::excerpt(fmt::vformat(pattern, values), kLongestSentence);
  if (topic.sentences.size() == kMostKept && !topic.numbers.contains(text)) {
    ++topic.omitted;
    return;
  }
  const auto [number, is_new] = topic.numbers.try_emplace(text, topic.sentences.size());
  if (is_new) topic.sentences.push_back({text, {}});
  std::vector<std::string>& files = topic.sentences[number->second].files;
  if (!file_.empty() && (files.empty() || files.back() != file_)) files.push_back(file_);
}

std::vector<std::string> Notes::lines(Kind kind, std::size_t most_of_a_topic) const {
  std::vector<std::string> all;
  for (const Topic& topic : topics_) {
    if (topic.kind != kind) continue;
    const std::size_t shown = std::min(topic.sentences.size(), most_of_a_topic);
    for (const auto& [text, files] : std::span(topic.sentences).first(shown)) {
      const bool is_of_all = files.empty() || (files.size() == files_ && files_ > 1);
      all.push_back(is_of_all ? text : fmt::format("{}: {}", joined(files), text));
    }
    if (const std::size_t more = topic.sentences.size() - shown + topic.omitted; more > 0) {
      all.back() += fmt::format(" There are {} more such.", more);
    }
  }
  return all;
}

std::vector<std::string> Notes::in_full() const {
  std::vector<std::string> all;
  for (const auto& [kind, word] : {std::pair(Kind::kNote, "note: "),
                                   {Kind::kWarning, "warning: "},
                                   {Kind::kDetail, "detail: "}}) {
    for (const std::string& line : lines(kind, kMostKept)) all.push_back(word + line);
  }
  return all;
}

std::string point_text(engine::Point point) {
  point = rounded(point, 100);
  return fmt::format("({} {})", point.x, point.y);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
  return fmt::format("{}", fmt::join(words, between));
}

}  // namespace footfall::importer
