#include "importer/dxf_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "importer/drawing.hpp"
#include "importer/encodings.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {
namespace {

// Variables and their values are ASCII in every code page.
std::string header_value(std::string_view bytes, std::string_view variable) {
  const std::size_t at = bytes.find(variable);
  if (at == std::string_view::npos) return {};
  const std::vector<std::string_view> lines = split(bytes.substr(at, 200), "\r\n");
  return lines.size() > 2 ? engine::lower_case(lines[2]) : "";
}

// iconv's name for it; empty where the file is in Unicode or declares nothing.
std::string declared_code_page(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF") || header_value(bytes, "$ACADVER") >= "ac1021") return {};
  std::string page = header_value(bytes, "$DWGCODEPAGE");
  if (page == "ansi_1200") return {};
  if (page.starts_with("ansi_")) return "cp" + page.substr(5);
  if (page.starts_with("dos")) return "cp" + page.substr(3);
  if (page == "ksc5601") return "cp949";
  if (page.starts_with("iso8859")) std::ranges::replace(page, '_', '-');
  return page.starts_with("iso8859") || is_one_of(page, "big5 gb2312 johab macintosh") ? page : "";
}

// Appends the two bytes that follow `mark` in hexadecimal, and moves past them.
bool take_escape(std::string_view& text, std::string_view mark, std::string& bytes) {
  if (text.size() < mark.size() + 4 || engine::lower_case(text.substr(0, mark.size())) != mark) {
    return false;
  }
  const char* const digits = text.data() + mark.size();
  unsigned code = 0;
  if (std::from_chars(digits, digits + 4, code, 16).ptr != digits + 4) return false;
  bytes += {static_cast<char>(code >> 8U), static_cast<char>(code & 0xFFU)};
  text.remove_prefix(mark.size() + 4);
  return true;
}

}  // namespace

std::string decode_dxf(std::string bytes, std::string_view file) {
  if (const std::string page = declared_code_page(bytes); !page.empty()) {
    engine::Recoded recoded = engine::recode(bytes, page);
    if (!recoded.is_whole) {
      reject(
          "line {} cannot be read in the code page that the file declares, {}. Save it as UTF-8, "
          "as DXF 2007 or later is.",
          std::ranges::count(recoded.text, '\n') + 1, engine::in_quotes(page));
    }
    bytes = std::move(recoded.text);
  }
  return engine::decode_text(std::move(bytes), file);
}

std::string unescaped(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> kEscapes{{{"\\u+", "UTF-16BE"},
                                                                              {"\\m+1", "CP932"},
                                                                              {"\\m+2", "CP950"},
                                                                              {"\\m+3", "CP949"},
                                                                              {"\\m+4", "CP1361"},
                                                                              {"\\m+5", "CP936"}}};
  std::string plain;
  while (!text.empty()) {
    const std::string_view before = text;
    for (const auto& [mark, encoding] : kEscapes) {
      // A run goes together, as one letter may take two escapes.
      std::string bytes;
      const std::string_view run = text;
      while (text.starts_with('\\') && take_escape(text, mark, bytes)) continue;
      if (bytes.empty()) continue;
      const engine::Recoded letters = engine::recode(bytes, encoding);
      plain += letters.is_whole ? letters.text : run.substr(0, run.size() - text.size());
    }
    if (text.size() < before.size()) continue;
    plain += text.front();
    text.remove_prefix(1);
  }
  return plain;
}

std::string without_formatting(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{' || text[at] == '}') continue;
    if (text.substr(at).starts_with("^J")) {
      plain += '\n';
      ++at;
    } else if (text[at] != '\\' || at + 1 == text.size()) {
      plain += text[at];
    } else if (const char code = text[++at]; code == 'P' || code == 'N') {
      plain += '\n';
    } else if (std::string_view("ACcFfHpQTW").find(code) != std::string_view::npos) {
      at = std::min(text.find(';', at), text.size());
    } else if (std::string_view("KkLlOoS").find(code) == std::string_view::npos) {
      plain += code == '~' ? ' ' : code;
    }
  }
  return plain;
}

}  // namespace footfall::importer
