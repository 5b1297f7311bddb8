// Decodes a DXF's text and parses it into records.
#include "importer/dxf/file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "importer/drawing.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {
namespace {

constexpr int kFirstExtraCode = 999;  // comments, and then the data of applications
constexpr int kLastCode = 1071;

// Sorts each record by the section and the block that it is in.
class RecordSorter {
 public:
  void take(Record record) {
    const Groups groups = record.groups();
    if (record.type == "SECTION") {
      section_ = groups.text(2);
      entities_ = section_ == "ENTITIES" ? &file_.entities : nullptr;
      for (const Groups variable : groups.runs(9)) {
        if (variable.text(9) == "$INSUNITS") file_.units = variable.integer(70);
      }
    } else if (record.type == "ENDSEC") {
      has_entities_ = has_entities_ || section_ == "ENTITIES";
      section_ = {};
      entities_ = nullptr;
    } else if (section_ == "TABLES" && record.type == "LAYER") {
      const bool is_frozen = groups.has_flag(70, 1);
      if (is_frozen) file_.frozen_layers.insert(name_of(groups));
      if (is_frozen || groups.integer(62) < 0) file_.hidden_layers.insert(name_of(groups));
    } else if (section_ == "BLOCKS" && record.type == "BLOCK") {
      DxfFile::Block& block = file_.blocks[name_of(groups)];
      block = {groups.vector(10), groups.has_flag(70, 4)};
      entities_ = &block.entities;
    } else if (section_ == "BLOCKS" && record.type == "ENDBLK") {
      entities_ = nullptr;
    } else if (section_ == "OBJECTS") {
      if (!is_one_of(record.type, "DICTIONARY SPATIAL_FILTER XRECORD")) return;
      const std::string handle = fold_case(groups.text(5));
      file_.objects[handle] = std::move(record);
    } else if (entities_ != nullptr) {
      take_entity(std::move(record));
    }
  }

  [[nodiscard]] bool is_between_sections() const { return has_entities_ && section_.empty(); }

  DxfFile finish() { return std::move(file_); }

 private:
  static std::string name_of(Groups groups) { return fold_case(unescaped(groups.text(2))); }

  void take_entity(Record record) {
    if (record.type == "VERTEX") {
      if (is_in_polyline_ && !entities_->empty()) {
        entities_->back().vertices.push_back(std::move(record));
      }
      return;
    }
    const bool is_shown = record.groups().integer(67) != 1 && record.groups().integer(60) != 1;
    is_in_polyline_ = is_shown && record.type == "POLYLINE";
    const bool is_hidden_attribute = record.type == "ATTRIB" && record.groups().has_flag(70, 1);
    if (is_shown && record.type != "SEQEND" && !is_hidden_attribute) {
      entities_->push_back(std::move(record));
    }
  }

  DxfFile file_;
  std::string_view section_;
  std::vector<Record>* entities_ = nullptr;
  bool is_in_polyline_ = false;
  bool has_entities_ = false;
};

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

double Group::number() const {
  const std::optional<double> value = to_number(text);
  if (!value) {
    reject("line {}: {} is no number. Export the drawing again.", line, engine::in_quotes(text));
  }
  return *value;
}

int Group::integer() const { return static_cast<int>(std::clamp(number(), -1e9, 1e9)); }

const Group* Groups::find(int code) const {
  const auto found = std::ranges::find(all, code, &Group::code);
  return found == all.end() ? nullptr : &*found;
}

std::string_view Groups::text(int code) const { return has(code) ? find(code)->text : ""; }

double Groups::number(int code, double otherwise) const {
  return has(code) ? find(code)->number() : otherwise;
}

int Groups::integer(int code, int otherwise) const {
  return text(code).empty() ? otherwise : find(code)->integer();
}

std::vector<double> Groups::numbers(int code) const {
  std::vector<double> values;
  for (const Group& group : all) {
    if (group.code == code) values.push_back(group.number());
  }
  return values;
}

Vector3 Groups::vector(int code) const {
  return {number(code), number(code + 10), number(code + 20)};
}

std::vector<Vector3> Groups::vectors(int code) const {
  std::vector<Vector3> values;
  for (const Groups run : runs(code)) values.push_back(run.vector(code));
  return values;
}

std::vector<Groups> Groups::runs(int code) const {
  std::vector<Groups> found;
  for (std::span<const Group> rest = all.subspan(before(code).all.size()); !rest.empty();) {
    const std::size_t size = 1 + Groups{rest.subspan(1)}.before(code).all.size();
    found.push_back({rest.first(size)});
    rest = rest.subspan(size);
  }
  return found;
}

Groups Groups::before(int code) const {
  return {{all.begin(), std::ranges::find(all, code, &Group::code)}};
}

std::string Record::layer() const {
  return groups().text(8).empty() ? "0" : unescaped(groups().text(8));
}

Transform Record::plane() const {
  const Vector3 normal{groups().number(210), groups().number(220), groups().number(230, 1)};
  if (normal.x == 0 && normal.y == 0 && normal.z >= 0) return {};
  // The format's "arbitrary axis algorithm".
  const Vector3 z = normalised(normal);
  const bool is_upright = std::max(std::abs(z.x), std::abs(z.y)) < 1.0 / 64;
  const Vector3 x = normalised(cross(is_upright ? Vector3{0, 1, 0} : Vector3{0, 0, 1}, z));
  return {x, cross(z, x), z};
}

void Record::reject_as_unreadable() const {
  reject("the {} {} on layer {} cannot be read. Explode or delete it in your CAD program.", type,
         engine::excerpt(groups().text(5)), engine::in_quotes(layer()));
}

DxfFile parse_dxf(std::string_view text) {
  RecordSorter sorter;
  Record record;
  int line = 0;
  while (!text.empty() && record.type != "EOF") {
    const std::string_view code_text = engine::trim(engine::take_line(text));
    ++line;
    if (code_text.empty()) continue;
    const std::optional<double> code = to_number(code_text);
    if (!code || *code != std::floor(*code) || std::abs(*code) > kLastCode) {
      reject("line {}: expected a DXF group code but found {}. Save the drawing as ASCII DXF.",
             line, engine::in_quotes(code_text));
    }
    const std::string_view value = engine::trim(engine::take_line(text));
    ++line;
    if (*code == 0) {
      sorter.take(std::exchange(record, {value, line}));
    } else if (*code < kFirstExtraCode) {
      record.own.push_back({static_cast<int>(*code), line, value});
    }
  }
  if (record.type == "ENDSEC") sorter.take(record);
  if (record.type != "EOF" && !sorter.is_between_sections()) {
    reject("it is cut short: it ends at line {} with no EOF. Export or copy it again.", line);
  }
  return sorter.finish();
}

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
