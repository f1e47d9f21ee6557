#include "protocol/text.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "protocol/error.hpp"

namespace vmakni {
namespace {

bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

std::string shift_letters(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
  }
  return result;
}

/// Bytes in the printable UTF-8 character that starts `text`; 0 if there is none.
std::size_t printable_length(std::string_view text) {
  const unsigned lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f;
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || length > text.size()) return 0;
  unsigned code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3f);
  }
  const unsigned least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  const bool reorders_text =
      (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least || code > 0x10ffff || surrogate || reorders_text ? 0 : length;
}

}  // namespace

std::string_view without_bom(std::string_view text) {
  return text.substr(text.substr(0, 3) == "\xef\xbb\xbf" ? 3 : 0);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_blank(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

std::vector<std::string> words(std::string_view text) {
  std::vector<std::string> result;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    result.emplace_back(word);
  }
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> result(1);
  for (const char letter : text) {
    if (letter == separator) {
      result.emplace_back();
    } else {
      result.back() += letter;
    }
  }
  return result;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) result += separator;
    result += pieces[i];
  }
  return result;
}

std::string lower(std::string_view text) { return shift_letters(text, 'A', 'a'); }
std::string upper(std::string_view text) { return shift_letters(text, 'a', 'A'); }

std::optional<std::int64_t> to_integer(std::string_view text) {
  text = trim(text);
  const bool negative = !text.empty() && text[0] == '-';
  if (negative || (!text.empty() && text[0] == '+')) text.remove_prefix(1);
  if (text.empty() || text.size() > 18) return std::nullopt;
  std::int64_t number = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return std::nullopt;
    number = number * 10 + (digit - '0');
  }
  return negative ? -number : number;
}

std::optional<double> to_real(std::string_view text) {
  if (const auto whole = to_integer(text)) return static_cast<double>(*whole);
  const std::string copy(trim(text));
  char* end = nullptr;
  const double number = std::strtod(copy.c_str(), &end);
  if (copy.empty() || end != copy.c_str() + copy.size() || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most,
                           std::string_view what) {
  const auto number = to_integer(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(std::string(what) + " must be a whole number from " + std::to_string(least) +
                   " to " + std::to_string(most) + ", not " + quote(text));
}

double parse_real(std::string_view text, double least, double most, std::string_view what) {
  const auto number = to_real(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(std::string(what) + " must be a number from " + number_text(least) + " to " +
                   number_text(most) + ", not " + quote(text));
}

int parse_choice(std::string_view text, const std::vector<std::string>& choices,
                 std::string_view what) {
  const std::string wanted = lower(trim(text));
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i] == wanted) return static_cast<int>(i);
  }
  throw InputError("unknown " + std::string(what) + " " + quote(text) +
                   (choices.empty() ? "; there are none" : "; choose from " + join(choices, ", ")));
}

std::string number_text(double number) {
  char buffer[32];
  std::snprintf(buffer, sizeof buffer, "%.12g", number + 0.0);  // Adding zero turns -0 into 0.
  return buffer;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0) {
      result += text.substr(0, length);
    } else {
      const auto byte = static_cast<unsigned char>(text[0]);
      result += {'\\', 'x', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  return "'" + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace vmakni
