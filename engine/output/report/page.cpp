// Writes a report page's HTML and style sheet.

#include "engine/output/report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace footfall::report {
namespace {

constexpr std::string_view kStyleSheet = R"(
body { font: 14px/1.45 sans-serif; color: #222; background: #fff; max-width: 880px;
       margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; border-bottom: 2px solid #222; }
h3 { margin: 2em 0 0.4em; }
h2, h3, h2 + p, h3 + p { break-after: avoid; }
.new-page { break-before: page; }
table + p.small { break-before: avoid; }
p { margin: 0.5em 0; }
div { orphans: 1; widows: 1; }
a { color: #005a8e; }
code { overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; margin: 0.8em 0; font-size: 13px; }
th, td { text-align: left; vertical-align: top; padding: 3px 8px; border-bottom: 1px solid #ddd; }
th { border-bottom-color: #222; vertical-align: bottom; }
td.number, .badge { white-space: nowrap; }
td:first-child > a { display: inline-block; min-width: 9em; }
tr, svg, .notice, table.short { break-inside: avoid; }
table.facts td:first-child { width: 9em; font-weight: bold; }
ul { margin: 0.5em 0; padding-left: 1.4em; }
p, li { overflow-wrap: break-word; }
summary { margin-top: 1.5em; font-weight: bold; color: #005a8e; cursor: pointer; }
svg { display: inline-block; vertical-align: top; max-width: 49.5%; height: auto; margin-top: 8px; }
svg.wide { max-width: 100%; }
pre { font-size: 11px; white-space: pre-wrap; overflow-wrap: anywhere; }
.floor { font: 11px sans-serif; fill: #222; fill-rule: evenodd; clip-rule: evenodd; }
.floor .title { font-weight: bold; font-size: 12px; }
.thin { vector-effect: non-scaling-stroke; }
.squares { stroke-width: 1.04; shape-rendering: crispEdges; }
.names { text-anchor: middle; stroke: #fff; stroke-width: 3; stroke-linejoin: round; paint-order: stroke; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.small { font-size: 12px; color: #555; }
.notice { border: 2px solid; padding: 0.6em 1em; }
.badge { font-size: 12px; font-weight: normal; padding: 0 6px; border-radius: 3px; }
.good { color: #00623f; }
.bad { color: #b3261e; }
.badge.bad { font-weight: bold; border: 1.5px solid; }
.badge.plain { color: #555; }
@media screen and (max-width: 700px) { svg { max-width: 100%; } }
@page { margin: 16mm 15mm;
        @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 10px sans-serif; } }
@media print { body { margin: 0; padding: 0; font-size: 12px; } table, .small, .badge { font-size: 10.5px; }
               th, td { padding: 2px 6px; } h2 { margin-top: 1.4em; } h3 { margin-top: 1.2em; }
               a { color: inherit; text-decoration: none; } details:not([open]) { display: none; } }
)";

std::string table_cell(std::string_view tag, const Column& column, const Markup& content) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, column.holds_numbers ? R"( class="number")" : "",
                     content.source());
}

}  // namespace

Page::Page(std::string_view title) : title_(title) {}

void Page::chapter(const Markup& heading, std::string_view anchor) {
  body_ += fmt::format("<h2 id=\"{}\">{}</h2>\n", Markup(anchor).source(), heading.source());
}

void Page::section(const Markup& heading, std::string_view anchor) {
  body_ += fmt::format("<h3 id=\"{}\">{}</h3>\n", Markup(anchor).source(), heading.source());
}

void Page::paragraph(const Markup& content) {
  body_ += fmt::format("<p>{}</p>\n", content.source());
}

void Page::small_print(const Markup& content) {
  body_ += fmt::format("<p class=\"small\">{}</p>\n", content.source());
}

void Page::bullets(std::span<const std::string> items) {
  if (items.empty()) return;
  body_ += "<ul>\n";
  for (const std::string& item : items) {
    body_ += fmt::format("<li>{}</li>\n", Markup(item).source());
  }
  body_ += "</ul>\n";
}

void Page::start_new_page() { body_ += "<div class=\"new-page\"></div>\n"; }

void Page::append(const Page& part) { body_ += part.body_; }

void Page::fold(const Markup& summary, const Page& part) {
  if (part.body_.empty()) return;
  body_ +=
      fmt::format("<details><summary>{}</summary>\n{}</details>\n", summary.source(), part.body_);
}

void Page::notice(Tone tone, const Markup& content) {
  const char* kind = tone == Tone::kGood ? " good" : tone == Tone::kBad ? " bad" : "";
  body_ += fmt::format("<p class=\"notice{}\">{}</p>\n", kind, content.source());
}

void Page::table(const Table& table) {
  if (table.rows.empty()) return;
  constexpr std::size_t kMostUnbrokenRows = 8;
  const bool has_headings =
      std::ranges::any_of(table.columns, [](const Column& it) { return !it.heading.empty(); });
  body_ += !has_headings && table.columns.size() == 2 ? "<table class=\"facts\">\n"
           : table.rows.size() <= kMostUnbrokenRows   ? "<table class=\"short\">\n"
                                                      : "<table>\n";
  if (has_headings) {
    body_ += "<thead><tr>";
    for (const Column& column : table.columns) body_ += table_cell("th", column, column.heading);
    body_ += "</tr></thead>\n";
  }
  for (const std::vector<Markup>& row : table.rows) {
    body_ += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      body_ += table_cell("td", table.columns.at(i), row[i]);
    }
    body_ += "</tr>\n";
  }
  body_ += "</table>\n";
}

void Page::charts(std::span<const Chart> charts) {
  body_ += "<div>";
  for (const Chart& chart : charts) body_ += svg(chart).source();
  body_ += "</div>\n";
}

void Page::figures(const Markup& pictures) { body_ += "<div>" + pictures.source() + "</div>\n"; }

void Page::listing(std::string_view text) {
  body_ += "<pre>\n";
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    body_ += Markup(line).source() + '\n';
    at += line.size() + 1;
  }
  body_ += "</pre>\n";
}

std::string Page::html() const {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n{2}</body>\n</"
      "html>\n",
      title_.source(), kStyleSheet, body_);
}

std::string shortened(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return std::string(text);
  while (most_bytes > 0 && (text[most_bytes] & 0xC0) == 0x80) --most_bytes;
  return std::string(text.substr(0, most_bytes)) + "…";
}

std::string with_commas(std::int64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
}

std::string people_phrase(std::int64_t count) { return counted(count, "person", "people"); }

std::string long_time(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  return fmt::format("{:.1f} s{}", seconds,
                     seconds < 60 ? "" : fmt::format(" ({} min {} s)", whole / 60, whole % 60));
}

std::string fixed(double value, int decimals) {
  return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "–";
}

std::string percent(double part, double whole) {
  return whole > 0 ? fixed(100 * part / whole) + " %" : "–";
}

std::string coordinates(engine::Point point) {
  const auto without_minus_zero = [](double it) { return std::abs(it) < 0.05 ? 0 : it; };
  return fmt::format("({:.1f},\u00a0{:.1f})", without_minus_zero(point.x),
                     without_minus_zero(point.y));
}

void note_omissions(Page& page, std::size_t shown, std::size_t all, std::string_view items,
                    std::string_view file) {
  if (shown >= all) return;
  page.small_print(fmt::format("Shown are {} of {} {}. All are in ", shown,
                               with_commas(static_cast<std::int64_t>(all)), items) +
                   code(shortened(file, 200)) + ".");
}

void note_worst_shown(Page& page, std::size_t shown, std::size_t all, std::string_view items) {
  if (shown >= all) return;
  page.small_print(fmt::format("Shown are the worst {} of {} {}.", shown,
                               with_commas(static_cast<std::int64_t>(all)), items));
}

}  // namespace footfall::report
