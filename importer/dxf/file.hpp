// The structure of an ASCII DXF. All of it points into the file's text.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "importer/dxf/curves.hpp"

namespace footfall::importer {

// A group code and its value.
struct Group {
  int code = 0;
  int line = 0;
  std::string_view text;

  // Both reject what is no number.
  [[nodiscard]] double number() const;
  [[nodiscard]] int integer() const;
};

// Some groups in a row. Where a code comes more than once, the first counts.
struct Groups {
  std::span<const Group> all;

  [[nodiscard]] const Group* find(int code) const;
  [[nodiscard]] bool has(int code) const { return find(code) != nullptr; }
  [[nodiscard]] std::string_view text(int code) const;
  [[nodiscard]] double number(int code, double otherwise = 0) const;
  [[nodiscard]] int integer(int code, int otherwise = 0) const;
  [[nodiscard]] bool has_flag(int code, int flag) const { return (integer(code) & flag) != 0; }
  [[nodiscard]] std::vector<double> numbers(int code) const;

  // From the code of x; those of y and z are 10 and 20 higher.
  [[nodiscard]] Vector3 vector(int code) const;
  [[nodiscard]] Point point(int code) const { return {number(code), number(code + 10)}; }
  [[nodiscard]] std::vector<Vector3> vectors(int code) const;

  // The runs that each begin with this code.
  [[nodiscard]] std::vector<Groups> runs(int code) const;

  // Those ahead of the first with this code.
  [[nodiscard]] Groups before(int code) const;
};

// An entity, a table's entry or an object: the groups from one code 0 up to the next.
struct Record {
  std::string_view type;
  int line = 0;
  std::vector<Group> own{};
  std::vector<Record> vertices{};  // of a POLYLINE

  [[nodiscard]] Groups groups() const { return {own}; }
  [[nodiscard]] std::string layer() const;

  // Its object coordinate system, which mirrors what is drawn from below.
  [[nodiscard]] Transform plane() const;

  [[noreturn]] void reject_as_unreadable() const;
};

struct DxfFile {
  struct Block {
    Vector3 base;
    bool is_external = false;
    std::vector<Record> entities{};
  };

  int units = 0;  // $INSUNITS
  std::vector<Record> entities;
  // Names and handles have their case folded.
  std::set<std::string> hidden_layers;
  std::set<std::string> frozen_layers;
  std::map<std::string, Block> blocks;
  std::map<std::string, Record> objects;
};

// Leaves out what is on paper or invisible.
DxfFile parse_dxf(std::string_view text);

// The file's text as UTF-8, from the encoding that the file declares.
std::string decode_dxf(std::string bytes, std::string_view file);

// With the letters that the escapes \U+015A and \M+18AE9 stand for.
std::string unescaped(std::string_view text);

// The lines of an MTEXT, without its fonts, colours and braces.
std::string without_formatting(std::string_view text);

}  // namespace footfall::importer
