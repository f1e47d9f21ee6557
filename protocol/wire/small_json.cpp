#include "protocol/wire/small_json.hpp"

#include <algorithm>
#include <cstdio>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

class JsonReader {
 public:
  explicit JsonReader(std::string_view source) : rest_(source) {}

  JsonValue whole() {
    JsonValue result = value(0);
    if (!trim(rest_).empty()) fail("the end");
    return result;
  }

 private:
  [[noreturn]] void fail(const std::string& wanted) const {
    throw InputError("not JSON: expected " + wanted + " at " +
                     (rest_.empty() ? "the end" : quote(rest_.substr(0, 30))));
  }

  bool take(char letter) {
    rest_ = trim(rest_);
    if (rest_.empty() || rest_[0] != letter) return false;
    rest_.remove_prefix(1);
    return true;
  }

  JsonValue value(int depth) {
    if (depth > 64) fail("at most 64 levels");
    JsonValue result;
    if (take('"')) {
      result.kind = JsonValue::Kind::kString;
      result.text = string();
    } else if (take('[')) {
      result.kind = JsonValue::Kind::kList;
      members(result, ']', depth);
    } else if (take('{')) {
      result.kind = JsonValue::Kind::kObject;
      members(result, '}', depth);
    } else {
      const std::string_view word = rest_.substr(0, rest_.find_first_of(",]} \t\r\n"));
      if (word != "null") {
        if (word != "true" && word != "false" && !to_real(word)) fail("a value");
        result.kind = JsonValue::Kind::kWord;
        result.text = word;
      }
      rest_.remove_prefix(word.size());
    }
    return result;
  }

  void members(JsonValue& parent, char closer, int depth) {
    if (take(closer)) return;
    do {
      if (parent.is_object()) {
        if (!take('"')) fail("a key in quotes");
        parent.keys.push_back(string());
        if (!take(':')) fail("a colon");
      }
      parent.items.push_back(value(depth + 1));
    } while (take(','));
    if (!take(closer)) fail(std::string("a comma or ") + closer);
  }

  char next() {
    if (rest_.empty()) fail("a closing quote");
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    return letter;
  }

  std::string string() {
    std::string text;
    for (char letter = next(); letter != '"'; letter = next()) {
      if (letter != '\\') {
        text += letter;
      } else if ((letter = next()) == 'u') {
        append_escaped_character(text);
      } else {
        const std::size_t index = std::string_view("bfnrt").find(letter);
        text += index == std::string_view::npos ? letter : "\b\f\n\r\t"[index];
      }
    }
    return text;
  }

  unsigned four_hex_digits() {
    unsigned code = 0;
    for (int i = 0; i < 4; ++i) {
      const std::size_t digit = std::string_view("0123456789abcdefABCDEF").find(next());
      if (digit == std::string_view::npos) fail("four hex digits");
      code = code * 16 + (digit < 16 ? digit : digit - 6);
    }
    return code;
  }

  /// Turns UTF-16, where a character may take two escapes, into UTF-8.
  void append_escaped_character(std::string& text) {
    unsigned code = four_hex_digits();
    if (code >> 10 == 0xd800 >> 10 && rest_.substr(0, 2) == "\\u") {
      rest_.remove_prefix(2);
      code = 0x10000 + ((code & 0x3ff) << 10 | (four_hex_digits() & 0x3ff));
    }
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text += static_cast<char>("\x00\xc0\xe0\xf0"[tail] | code >> 6 * tail);
    while (tail-- > 0) text += static_cast<char>(0x80 | (code >> 6 * tail & 0x3f));
  }

  std::string_view rest_;
};

}  // namespace

JsonValue JsonValue::parse(std::string_view source) { return JsonReader(source).whole(); }

const JsonValue& JsonValue::operator[](std::string_view key) const {
  static const JsonValue kMissing;
  const auto found = std::find(keys.begin(), keys.end(), key);
  return found == keys.end() ? kMissing : items[found - keys.begin()];
}

int JsonValue::integer(int least, int most, std::string_view what) const {
  return static_cast<int>(parse_integer(dump(), least, most, what));
}

std::string JsonValue::dump() const {
  if (is_null()) return "null";
  if (kind == Kind::kWord) return text;
  if (kind == Kind::kString) return json_string(text);
  std::vector<std::string> pieces(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    pieces[i] = (is_list() ? "" : json_string(keys[i]) + ":") + items[i].dump();
  }
  return is_list() ? "[" + join(pieces, ",") + "]" : "{" + join(pieces, ",") + "}";
}

std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(letter));
      result += escape;
    } else {
      if (letter == '"' || letter == '\\') result += '\\';
      result += letter;
    }
  }
  return result + '"';
}

}  // namespace vmakni
