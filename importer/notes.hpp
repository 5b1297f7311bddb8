// The notes, warnings and errors of an import.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "footfall/error.hpp"

namespace footfall::importer {

// What an import tells the user. Only the first few messages of each format string are kept.
class Notes {
 public:
  // Something assumed or skipped as a matter of course.
  template <typename... Values>
  void note(fmt::format_string<Values...> pattern, Values&&... values) {
    add(false, pattern, fmt::make_format_args(values...));
  }

  // Something that may make the scene wrong.
  template <typename... Values>
  void warn(fmt::format_string<Values...> pattern, Values&&... values) {
    add(true, pattern, fmt::make_format_args(values...));
  }

  [[nodiscard]] std::vector<std::string> remarks() const { return lines(false); }
  [[nodiscard]] std::vector<std::string> warnings() const { return lines(true); }

 private:
  struct Topic {
    std::string pattern;
    bool is_warning = false;
    std::vector<std::string> sentences;
    std::size_t omitted = 0;
  };

  void add(bool is_warning, fmt::string_view pattern, fmt::format_args values);
  [[nodiscard]] std::vector<std::string> lines(bool of_warnings) const;

  std::vector<Topic> topics_;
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
