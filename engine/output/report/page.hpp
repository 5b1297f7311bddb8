// An HTML page of headings, tables and charts, and how it formats numbers and names.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/output/report/chart.hpp"
#include "engine/output/report/markup.hpp"

namespace footfall::report {

struct Column {
  std::string heading;  // a table in which all are empty has no row of headings
  bool holds_numbers = false;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<Markup>> rows{};
};

// One printable HTML file that loads nothing and runs no script, written from top to bottom.
class Page {
 public:
  // One with no title is a part, to be put into another.
  explicit Page(std::string_view title = {});

  // A link reaches these as "#" and the anchor.
  void chapter(const Markup& heading, std::string_view anchor);
  void section(const Markup& heading, std::string_view anchor);

  void paragraph(const Markup& content);
  void small_print(const Markup& content);
  void bullets(std::span<const std::string> items);
  // What a reader must not miss.
  void notice(Tone tone, const Markup& content);
  // Nothing is written for one with no rows.
  void table(const Table& table);
  // Side by side, as far as they fit.
  void charts(std::span<const Chart> charts);
  // The same for SVG elements.
  void figures(const Markup& pictures);
  // Text whose lines and spaces are kept.
  void listing(std::string_view text);

  // In print.
  void start_new_page();
  void append(const Page& part);
  // It opens with a click on the summary, and is not printed until then.
  void fold(const Markup& summary, const Page& part);

  [[nodiscard]] std::string html() const;

 private:
  Markup title_;
  std::string body_;
};

// Cut between two characters, and then ended with an ellipsis.
std::string shortened(std::string_view text, std::size_t most_bytes = 60);

std::string with_commas(std::int64_t count);
std::string counted(std::int64_t count, std::string_view one, std::string_view many);
std::string people_phrase(std::int64_t count);
// A dash for what is not a number.
std::string fixed(double value, int decimals = 1);
std::string percent(double part, double whole);
// As in "754.0 s (12 min 34 s)".
std::string long_time(double seconds);
std::string coordinates(engine::Point point);

// Says so where only some of `all` items are shown, and where the rest are.
void note_omissions(Page& page, std::size_t shown, std::size_t all, std::string_view items,
                    std::string_view file);
void note_worst_shown(Page& page, std::size_t shown, std::size_t all, std::string_view items);

}  // namespace footfall::report
