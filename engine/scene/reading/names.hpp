// Names within dotted keys, and patterns that stand for several names.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace footfall::engine {

// A name as one part of a dotted key: in quotes if it holds a dot or an equals sign.
std::string as_key_part(std::string_view name);

struct KeyPart {
  std::string_view text;  // without its quotes, or the blanks round it
  bool is_quoted = false;
};

struct DottedKey {
  std::vector<KeyPart> parts;
  std::optional<std::string_view> value;  // what follows the equals sign, if there is one
};

// Of `room."2.01".load`, or of `room."2.01".load=5`. The result points into the text.
DottedKey split_key(std::string_view text);

// The index of a name. Letter case matters only between names that differ in nothing else.
std::optional<std::size_t> find_name(std::string_view name,
                                     const std::vector<std::string_view>& names);

// The index of that name or, failing that, those of all that it matches with * for any text.
std::vector<std::size_t> find_names(std::string_view pattern,
                                    const std::vector<std::string_view>& names);

}  // namespace footfall::engine
