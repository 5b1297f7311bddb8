// The notes, warnings and errors of an import.
#pragma once

#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "footfall/error.hpp"

namespace footfall::importer {

// What an import tells the user. Only the first few messages of each format string are printed, and
// the scene's header has many more.
class Notes {
 public:
  // Something assumed or skipped as a matter of course.
  template <typename... Values>
  void note(fmt::format_string<Values...> pattern, Values&&... values) {
    add(Kind::kNote, pattern, fmt::make_format_args(values...));
  }

  // Something that may make the scene wrong.
  template <typename... Values>
  void warn(fmt::format_string<Values...> pattern, Values&&... values) {
    add(Kind::kWarning, pattern, fmt::make_format_args(values...));
  }

  // A detail that goes only into the scene's header.
  template <typename... Values>
  void record(fmt::format_string<Values...> pattern, Values&&... values) {
    add(Kind::kDetail, pattern, fmt::make_format_args(values...));
  }

  // The messages that follow are about this one of several files, or with no name about all.
  void turn_to(std::string file);

  [[nodiscard]] std::vector<std::string> remarks() const {
    return lines(Kind::kNote, kMostPrinted);
  }
  [[nodiscard]] std::vector<std::string> warnings() const {
    return lines(Kind::kWarning, kMostPrinted);
  }

  // All three kinds, each line with its kind in front.
  [[nodiscard]] std::vector<std::string> in_full() const;

 private:
  static constexpr std::size_t kMostPrinted = 12;
  static constexpr std::size_t kMostKept = 2000;

  enum class Kind { kNote, kWarning, kDetail };
  struct Sentence {
    std::string text;
    std::vector<std::string> files;
  };
  struct Topic {
    std::string pattern;
    Kind kind = Kind::kNote;
    std::vector<Sentence> sentences{};
    std::map<std::string, std::size_t> numbers{};  // of the sentences, by their text
    std::size_t omitted = 0;
  };

  void add(Kind kind, fmt::string_view pattern, fmt::format_args values);
  [[nodiscard]] std::vector<std::string> lines(Kind kind, std::size_t most_of_a_topic) const;

  std::vector<Topic> topics_;
  std::string file_;
  std::size_t files_ = 0;
};

// A fault of the plan. The file's name is put in front where it is caught.
class PlanError : public InputError {
 public:
  using InputError::InputError;
};

template <typename... Values>
[[noreturn]] void reject(fmt::format_string<Values...> pattern, Values&&... values) {
  throw PlanError(fmt::vformat(pattern, fmt::make_format_args(values...)));
}

// As "(12.5 3)", to the centimetre.
std::string point_text(engine::Point point);

// "1 door", "2 doors".
std::string counted(std::size_t count, std::string_view noun);

std::string joined(const std::vector<std::string>& words, std::string_view between = ", ");

}  // namespace footfall::importer
