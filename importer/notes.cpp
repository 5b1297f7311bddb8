// Collects notes and warnings, without repeats, and formats values for them.
#include "importer/notes.hpp"

#include <fmt/format.h>

#include "engine/base/words.hpp"
#include "importer/geometry.hpp"

namespace footfall::importer {

void Notes::add(bool is_warning, fmt::string_view pattern, fmt::format_args values) {
  constexpr std::size_t kMostOfAPattern = 12;
  constexpr std::size_t kLongestSentence = 2000;
  const std::string key(pattern.data(), pattern.size());
  const auto known = std::ranges::find(topics_, key, &Topic::pattern);
  Topic& topic = known != topics_.end() ? *known : topics_.emplace_back(Topic{key, is_warning, {}});
  // The excerpt has no line ends, by which a name in a file could break out of a comment.
  std::string sentence = engine::excerpt(fmt::vformat(pattern, values), kLongestSentence);
  if (std::ranges::count(topic.sentences, sentence) > 0) return;
  if (topic.sentences.size() < kMostOfAPattern) {
    topic.sentences.push_back(std::move(sentence));
  } else {
    ++topic.omitted;
  }
}

std::vector<std::string> Notes::lines(bool of_warnings) const {
  std::vector<std::string> all;
  for (const Topic& topic : topics_) {
    if (topic.is_warning != of_warnings) continue;
    all.insert(all.end(), topic.sentences.begin(), topic.sentences.end());
    if (topic.omitted > 0) all.back() += fmt::format(" There are {} more such.", topic.omitted);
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
