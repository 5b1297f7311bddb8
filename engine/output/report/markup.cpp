// Escapes text for HTML, and wraps it in inline elements.

#include "engine/output/report/markup.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace footfall::report {

Markup::Markup(std::string_view text) {
  for (const char letter : text) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      source_ += fmt::format("&#{};", int{letter});
    } else {
      source_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
}

Markup Markup::verbatim(std::string source) {
  Markup markup;
  markup.source_ = std::move(source);
  return markup;
}

Markup strong(const Markup& content) {
  return Markup::verbatim(fmt::format("<strong>{}</strong>", content.source()));
}

Markup code(const Markup& content) {
  return Markup::verbatim(fmt::format("<code>{}</code>", content.source()));
}

Markup link(std::string_view address, const Markup& content) {
  return Markup::verbatim(
      fmt::format(R"(<a href="{}">{}</a>)", Markup(address).source(), content.source()));
}

Markup badge(Tone tone, const Markup& content) {
  constexpr std::array kClasses{"good", "bad", "plain"};
  return Markup::verbatim(fmt::format(R"(<span class="badge {}">{}</span>)",
                                      kClasses.at(static_cast<std::size_t>(tone)),
                                      content.source()));
}

}  // namespace footfall::report
