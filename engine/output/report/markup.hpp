// Escaped HTML text, and a few inline elements.

#pragma once

#include <string>
#include <string_view>

namespace footfall::report {

// HTML or SVG that is safe to put in a page. Plain text is escaped as it converts, so that a user's
// name can never become a tag.
class Markup {
 public:
  Markup() = default;
  Markup(std::string_view text);
  Markup(const std::string& text) : Markup(std::string_view(text)) {}
  Markup(const char* text) : Markup(std::string_view(text)) {}

  // For the writers of this folder, who escape what they embed.
  static Markup verbatim(std::string source);

  [[nodiscard]] const std::string& source() const { return source_; }

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

 private:
  std::string source_;
};

Markup strong(const Markup& content);
Markup code(const Markup& content);
Markup link(std::string_view address, const Markup& content);

// A word that stands out, by its weight and border too, as pages are often printed in grey.
enum class Tone { kGood, kBad, kPlain };
Markup badge(Tone tone, const Markup& content);

}  // namespace footfall::report
