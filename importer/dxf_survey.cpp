#include "importer/dxf_survey.hpp"

#include <map>

#include "engine/scene/limits.hpp"
#include "engine/scene/words.hpp"
#include "importer/drawing.hpp"
#include "importer/layers.hpp"

namespace footfall::importer {
namespace {

constexpr std::string_view kDrawnEntities =
    " 3DFACE ARC CIRCLE ELLIPSE HATCH INSERT LINE LWPOLYLINE MLINE MTEXT POINT POLYLINE SOLID "
    "SPLINE TEXT TRACE ";
constexpr std::string_view kAnnotations =
    " ACAD_TABLE ARC_DIMENSION ATTDEF DIMENSION IMAGE LEADER MLEADER MULTILEADER OLE2FRAME RAY "
    "TOLERANCE VIEWPORT WIPEOUT XLINE ";

bool is_listed(std::string_view type, std::string_view list) {
  return list.find(fmt::format(" {} ", type)) != std::string_view::npos;
}

// The groups from one code 0 up to the next.
struct Record {
  std::string_view type;
  std::vector<std::pair<int, std::string_view>> groups;

  [[nodiscard]] std::string_view text(int code) const {
    const auto found = std::ranges::find(groups, code, [](const auto& pair) { return pair.first; });
    return found == groups.end() ? std::string_view() : found->second;
  }
  [[nodiscard]] int integer(int code) const {
    return static_cast<int>(std::clamp(to_number(text(code)).value_or(0), -1e9, 1e9));
  }
};

bool is_real_code(int code) { return (code >= 10 && code < 60) || (code >= 210 && code < 240); }

// About as many vertices as GDAL will make of it, with some for the entity's own memory.
double vertices_of(const Record& record) {
  double count = record.type == "VERTEX" ? 0 : 10;
  if (record.type == "CIRCLE" || record.type == "ELLIPSE") return 120;
  if (record.type == "ARC") return 40;
  for (const auto& [code, value] : record.groups) {
    if (code == 10 || code == 11) count += record.type == "SPLINE" ? 8 : 1;
    const bool is_bulge = code == 42 && record.type != "INSERT" && record.type != "MTEXT";
    if (is_bulge) count += 40 * std::min(std::abs(to_number(value).value_or(0)), 3.0);
  }
  return count;
}

// GDAL needs a spline's control points, which some programs leave out.
Record through_fit_points(const Record& spline) {
  Record polyline{"POLYLINE",
                  {{5, spline.text(5)},
                   {8, spline.text(8)},
                   {66, "1"},
                   {70, (spline.integer(70) & 1) != 0 ? "1" : "0"}}};
  for (const auto& [code, value] : spline.groups) {
    if (code == 11) polyline.groups.emplace_back(0, "VERTEX");
    if (code == 11 || code == 21) polyline.groups.emplace_back(code - 1, value);
  }
  polyline.groups.emplace_back(0, "SEQEND");
  return polyline;
}

class Surveyor {
 public:
  Surveyor(const Request& request, Notes& notes) : request_(request), notes_(notes) {}

  void take(const Record& record, std::size_t line) {
    if (record.type == "SECTION") {
      section_ = record.text(2);
      block_.clear();
      if (section_ == "HEADER") read_units(record);
    } else if (record.type == "ENDSEC") {
      has_entities_ = has_entities_ || section_ == "ENTITIES";
      section_ = {};
    } else if (section_ == "TABLES" && record.type == "LAYER") {
      const std::string layer = engine::lower_case(record.text(2));
      const bool is_frozen = (record.integer(70) & 1) != 0;
      if (is_frozen || record.integer(62) < 0) survey_.hidden.insert(layer);
      if (is_frozen && !is_requested(layer, request_)) frozen_.insert(layer);
    } else if ((section_ == "BLOCKS" || section_ == "ENTITIES") && is_wanted(record)) {
      count(record);
      const bool is_fitted = record.type == "SPLINE" && record.text(10).empty();
      if (is_fitted)
        notes_.warn("Splines given only by fit points were taken straight from point to point.");
      copy(is_fitted ? through_fit_points(record) : record, line,
           section_ == "BLOCKS" ? blocks_text_ : entities_text_);
      if (record.type.ends_with("POLYLINE")) keep_width(record);
    }
  }

  [[nodiscard]] bool is_between_sections() const { return has_entities_ && section_.empty(); }

  DxfSurvey finish() {
    if (expand("", 0) > static_cast<double>(engine::kMostVertices)) {
      reject(
          "with its blocks and curves drawn out it is past the limit of {} vertices. Export only "
          "the layers and the part needed.",
          engine::kMostVertices);
    }
    for (const auto& [type, count] : skipped_) {
      if (is_listed(type, kAnnotations)) {
        notes_.tell("Skipped {} of type {}.", several(count, "annotation"), type);
      } else {
        notes_.warn("Skipped {} of type {}. Explode them into lines if they are in the way.",
                    several(count, "object"), engine::excerpt(type));
      }
    }
    survey_.model = fmt::format(
        "0\nSECTION\n2\nHEADER\n0\nENDSEC\n0\nSECTION\n2\nBLOCKS\n{}0\nENDSEC\n"
        "0\nSECTION\n2\nENTITIES\n{}0\nENDSEC\n0\nEOF\n",
        blocks_text_, entities_text_);
    return std::move(survey_);
  }

 private:
  struct Block {
    double vertices = 0;
    std::map<std::string, double> copies;  // of other blocks
    std::optional<double> expanded;
    bool is_external = false;
    bool has_wide_lines = false;
  };

  void read_units(const Record& header) {
    for (std::size_t i = 1; i < header.groups.size(); ++i) {
      if (header.groups[i - 1].second != "$INSUNITS") continue;
      survey_.units = Record{{}, {header.groups[i]}}.integer(70);
    }
  }

  bool is_wanted(const Record& record) {
    if (record.type == "BLOCK" || record.type == "ENDBLK") return section_ == "BLOCKS";
    if (record.type == "VERTEX" || record.type == "SEQEND") return is_in_polyline_;
    is_in_polyline_ = false;
    const bool is_on_paper = record.integer(67) == 1;
    if (is_on_paper || record.integer(60) == 1 || record.type == "ATTRIB") return false;
    if (!is_listed(record.type, kDrawnEntities)) {
      ++skipped_[std::string(record.type)];
      return false;
    }
    // Freezing a layer hides all of a block on it, whatever the layers of its contents.
    if (record.type == "INSERT" && frozen_.contains(engine::lower_case(record.text(8))) &&
        (section_ == "ENTITIES" || record.text(8) != "0")) {
      notes_.warn("Skipped the blocks on the frozen layer {}.", engine::in_quotes(record.text(8)));
      return false;
    }
    is_in_polyline_ = record.type == "POLYLINE";
    return true;
  }

  void count(const Record& record) {
    if (record.type == "BLOCK") {
      block_ = ':' + engine::lower_case(record.text(2));
      blocks_[block_].is_external = (record.integer(70) & 4) != 0;
    }
    Block& block = blocks_[block_];
    block.vertices += vertices_of(record);
    if (record.type != "INSERT") return;
    const double copies = 1.0 * std::max(record.integer(70), 1) * std::max(record.integer(71), 1);
    block.copies[':' + engine::lower_case(record.text(2))] += copies;
    block.vertices += copies;
  }

  // Blocks go by their names after a colon, and the model by none.
  double expand(const std::string& name, int depth) {
    const auto found = blocks_.find(name);
    if (found == blocks_.end() || found->second.is_external) {
      if (name.empty()) return 0;
      notes_.warn("The block {} is not in this file. If it is an external reference, bind it.",
                  engine::in_quotes(name.substr(1)));
      return 0;
    }
    Block& block = found->second;
    if (block.expanded) return *block.expanded;
    if (depth > engine::kDeepestSceneNesting) {
      reject("the block {} holds itself, or is nested past the limit of {} deep. Explode it.",
             engine::in_quotes(name.substr(1)), engine::kDeepestSceneNesting);
    }
    if (block.has_wide_lines)
      notes_.warn("Wide polylines within blocks were taken along their middles.");
    double total = block.vertices;
    for (const auto& [inner, copies] : block.copies) total += copies * expand(inner, depth + 1);
    return *(block.expanded = total);
  }

  void keep_width(const Record& polyline) {
    const double width = std::max(to_number(polyline.text(43)).value_or(0),
                                  to_number(polyline.text(40)).value_or(0));
    if (width <= 0) return;
    if (section_ == "ENTITIES") {
      entities_text_ += fmt::format("{}\n{}\n", kWidthCode, width);
    } else {
      blocks_[block_].has_wide_lines = true;
    }
  }

  static void copy(const Record& record, std::size_t line, std::string& text) {
    text += fmt::format("0\n{}\n", record.type);
    for (const auto& [code, value] : record.groups) {
      line += 2;
      if (code >= 999 || (code == 66 && record.type == "INSERT")) continue;  // 66 heralds ATTRIBs
      if (!is_real_code(code)) {
        text += fmt::format("{}\n{}\n", code, value);
      } else if (const std::optional<double> number = to_number(value)) {
        text += fmt::format("{}\n{}\n", code, *number);
      } else {
        reject("line {}: {} is no number. Export the drawing again.", line,
               engine::in_quotes(value));
      }
    }
  }

  const Request& request_;
  Notes& notes_;
  std::set<std::string> frozen_;
  DxfSurvey survey_;
  std::string_view section_;
  std::string block_;
  std::map<std::string, Block> blocks_;
  std::map<std::string, std::size_t> skipped_;
  std::string blocks_text_;
  std::string entities_text_;
  bool is_in_polyline_ = false;
  bool has_entities_ = false;
};

}  // namespace

std::string entity_at_line(std::string_view model, std::size_t line) {
  Record record;
  for (std::size_t next = 1; !model.empty(); next += 2) {
    const auto code = static_cast<int>(to_number(engine::take_line(model)).value_or(0));
    const std::string_view value = engine::take_line(model);
    if (code == 0 && next + 1 >= line) break;  // GDAL has read one group too far
    if (code == 0 && value != "VERTEX") record = {value, {}};
    record.groups.emplace_back(code, value);
  }
  return fmt::format("the {} {} on layer {}", record.type, engine::excerpt(record.text(5)),
                     engine::in_quotes(record.text(8)));
}

DxfSurvey survey_dxf(std::string_view text, const Request& request, Notes& notes) {
  Surveyor surveyor(request, notes);
  Record record;
  std::size_t line = 0;
  std::size_t record_line = 0;
  while (!text.empty() && record.type != "EOF") {
    const std::string_view code_text = engine::trim(engine::take_line(text));
    ++line;
    if (code_text.empty()) continue;
    const std::optional<double> code = to_number(code_text);
    if (!code || *code != std::floor(*code) || std::abs(*code) > 1071) {
      reject("line {}: expected a DXF group code but found {}. Save the drawing as ASCII DXF.",
             line, engine::in_quotes(code_text));
    }
    const std::string_view value = engine::trim(engine::take_line(text));
    ++line;
    if (*code != 0) {
      record.groups.emplace_back(static_cast<int>(*code), value);
      continue;
    }
    surveyor.take(record, record_line);
    record = {value, {}};
    record_line = line;
  }
  if (record.type == "ENDSEC") surveyor.take(record, record_line);
  if (record.type != "EOF" && !surveyor.is_between_sections()) {
    reject("it is cut short: it ends at line {} with no EOF. Export or copy it again.", line);
  }
  return surveyor.finish();
}

}  // namespace footfall::importer
