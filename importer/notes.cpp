#include "importer/notes.hpp"

#include "engine/base/words.hpp"
#include "importer/outlines.hpp"

namespace footfall::importer {

void Notes::add(bool is_warning, fmt::string_view pattern, fmt::format_args values) {
  constexpr std::size_t kMostOfAPattern = 12;
  constexpr std::size_t kLongestSentence = 2000;
  const auto [entry, is_new] =
      topic_of_pattern_.emplace(std::string(pattern.data(), pattern.size()), topics_.size());
  if (is_new) topics_.push_back({is_warning, {}});
  Topic& topic = topics_[entry->second];
  // The excerpt has no line ends, by which a name in a file could break out of a comment.
  std::string sentence = engine::excerpt(fmt::vformat(pattern, values), kLongestSentence);
  if (std::ranges::count(topic.sentences, sentence) > 0) return;
  if (topic.sentences.size() < kMostOfAPattern) {
    topic.sentences.push_back(std::move(sentence));
  } else {
    ++topic.unsaid;
  }
}

std::vector<std::string> Notes::lines(bool of_warnings) const {
  std::vector<std::string> all;
  for (const Topic& topic : topics_) {
    if (topic.is_warning != of_warnings) continue;
    all.insert(all.end(), topic.sentences.begin(), topic.sentences.end());
    if (topic.unsaid > 0) all.back() += fmt::format(" There are {} more such.", topic.unsaid);
  }
  return all;
}

std::string spot(engine::Point point) {
  point = rounded(point, 100);
  return fmt::format("({} {})", point.x, point.y);
}

std::string several(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += between;
    text += word;
  }
  return text;
}

}  // namespace footfall::importer
