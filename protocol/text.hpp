#pragma once
// Small text helpers, for code that may end up in a submission and so cannot use a library.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vmakni {

/// For the start of a file or a line: without a UTF-8 byte-order mark.
std::string_view without_bom(std::string_view text);
/// Without surrounding white space.
std::string_view trim(std::string_view text);
/// Removes the first word from `text` and returns it; empty when none is left.
std::string_view take_word(std::string_view& text);
std::vector<std::string> words(std::string_view text);
/// Keeps empty pieces: "a,,b" gives three.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string lower(std::string_view text);
std::string upper(std::string_view text);

/// Empty unless the whole text is one number.
std::optional<std::int64_t> to_integer(std::string_view text);
std::optional<double> to_real(std::string_view text);
/// These throw an InputError that names `what` and the values allowed. A choice ignores case.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most,
                           std::string_view what);
double parse_real(std::string_view text, double least, double most, std::string_view what);
int parse_choice(std::string_view text, const std::vector<std::string>& choices,
                 std::string_view what);

/// "3" or "0.5": no needless decimals.
std::string number_text(double number);
/// Valid UTF-8 with no control characters: the others become \xNN. Safe for a terminal.
std::string printable(std::string_view text);
/// Printable, shortened and in quotes: for somebody else's text in a message.
std::string quote(std::string_view text);

}  // namespace vmakni
