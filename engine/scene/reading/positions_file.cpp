#include "engine/scene/reading/positions_file.hpp"

#include <fmt/format.h>

#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/positions_layout.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// How a file uses the point, or the comma, in its numbers.
struct MarkUse {
  bool is_surely_decimal = false;
  std::string_view first_ambiguous;
  int line = 0;
};

class PositionsParser {
 public:
  PositionsParser(std::string_view text, const std::string& file)
      : layout_(find_positions_layout(text, file)), file_(file) {
    positions_.reserve(most_positions(text));
  }

  std::vector<GivenPosition> parse(std::vector<std::string>& warnings) {
    while (layout_.data.next(layout_.delimiter, row_)) {
      // Files that were joined repeat their header.
      if (row_.text != layout_.header && !is_comment()) positions_.push_back(read_row());
    }
    check_marks(point_, comma_, true);
    check_marks(comma_, point_, layout_.delimiter == ';');
    if (positions_.empty()) {
      warnings.push_back(fmt::format("{}: has no rows, so the crowd is empty", file_));
    } else if (layout_.header.empty() && layout_.t) {
      check_for_running_numbers();
      warnings.push_back(fmt::format("{}:{}: with no header, the columns are read as x, y and t",
                                     file_, positions_.front().line));
    }
    return std::move(positions_);
  }

 private:
  [[nodiscard]] std::string_view cell(const PositionsColumn& column) const {
    return column.index < row_.cells.size() ? row_.cells[column.index] : std::string_view{};
  }

  // A first column of labels may hold "#12", and a spreadsheet's failed formula is "#N/A".
  [[nodiscard]] bool is_comment() const {
    if (!row_.text.starts_with('#')) return false;
    for (const std::string_view fault :
         {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}) {
      if (row_.text.starts_with(fault)) return false;
    }
    return !parse_csv_number(cell(layout_.x)) || !parse_csv_number(cell(layout_.y));
  }

  GivenPosition read_row() {
    if (row_.cells.size() > layout_.width) {
      fail(row_.line,
           fmt::format("{} has {} columns where {} are expected; name every column in a header, "
                       "and separate them with semicolons if numbers have decimal commas",
                       in_quotes(row_.text), row_.cells.size(), layout_.width));
    }
    GivenPosition position{.point = {read_cell(layout_.x, 'x'), read_cell(layout_.y, 'y')},
                           .line = row_.line};
    if (layout_.t && !cell(*layout_.t).empty()) {
      position.appear_time = read_cell(*layout_.t, 't');
      if (position.appear_time < 0 || position.appear_time > kLongestTime) {
        fail(row_.line, fmt::format("t = {} is out of range; give seconds from the start of the "
                                    "run, from 0 to {:g}",
                                    excerpt(cell(*layout_.t)), kLongestTime));
      }
    }
    return position;
  }

  double read_cell(const PositionsColumn& column, char name) {
    const std::string_view text = cell(column);
    if (text.empty()) {
      fail(row_.line, fmt::format("{} is missing from {}; fill it in or remove the row", name,
                                  in_quotes(row_.text)));
    }
    const auto number = parse_csv_number(text);
    if (!number) {
      fail(row_.line, fmt::format("{} = {} is not a finite number; write one like 12.5 or remove "
                                  "the row",
                                  name, in_quotes(text)));
    }
    if (number->decimal_mark != 0) {
      MarkUse& use = number->decimal_mark == '.' ? point_ : comma_;
      if (!number->is_ambiguous) {
        use.is_surely_decimal = true;
      } else if (use.line == 0) {
        use.first_ambiguous = text;
        use.line = row_.line;
      }
    }
    return number->value * column.scale;
  }

  // 1,234 is taken as a decimal only if the rest of the file, or else its delimiter, says so.
  void check_marks(const MarkUse& use, const MarkUse& other, bool is_customary) const {
    if (use.line == 0) return;
    if (!other.is_surely_decimal && (use.is_surely_decimal || (is_customary && other.line == 0))) {
      return;
    }
    fail(use.line, fmt::format("{} is ambiguous, as its mark could separate decimals or thousands; "
                               "write all numbers like 1234.5",
                               in_quotes(use.first_ambiguous)));
  }

  void check_for_running_numbers() const {
    const double first = positions_.front().point.x;
    if (positions_.size() < 2 || (first != 0 && first != 1)) return;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      if (positions_[i].point.x != first + static_cast<double>(i)) return;
    }
    fail(positions_.front().line,
         "the first column counts up, so it could be x or an id; add the header x,y,t or id,x,y");
  }

  [[noreturn]] void fail(int line, std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", file_, line, problem));
  }

  PositionsLayout layout_;
  const std::string& file_;
  CsvRow row_;
  MarkUse point_;
  MarkUse comma_;
  std::vector<GivenPosition> positions_;
};

}  // namespace

std::size_t most_positions(std::string_view text) {
  std::size_t rows = 0;
  while (!text.empty()) {
    if (std::ranges::any_of(take_line(text), [](char c) { return c >= '0' && c <= '9'; })) ++rows;
  }
  return rows;
}

std::vector<GivenPosition> parse_positions(std::string_view text, const std::string& file,
                                           std::vector<std::string>& warnings) {
  return PositionsParser(text, file).parse(warnings);
}

}  // namespace footfall::engine
