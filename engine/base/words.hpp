// Small helpers for reading text and for writing messages about it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace footfall::engine {

// Of ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

// Removes the first line from `text` and returns it, without its line end.
std::string_view take_line(std::string_view& text);

// Shortened to fit in a message, and with no control characters to upset a terminal.
std::string excerpt(std::string_view text, std::size_t longest = 60);
std::string in_quotes(std::string_view text);

// Throws InputError: "`file`:`line`: `problem`".
[[noreturn]] void fail_at_line(std::string_view file, int line, std::string_view problem);

// "a, b or c"; a long list is cut short.
std::string either(std::span<const std::string_view> words);

// The one of `known` that `word` most looks like a typo for, if any.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> known);

// The remedy for a word that is not one of `known`: the nearest of them, or else the choice.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

}  // namespace footfall::engine
