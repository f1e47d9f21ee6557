#pragma once
// The little JSON that Botzone needs, for code that a submission carries and so has no library.

#include <string>
#include <string_view>
#include <vector>

namespace vmakni {

struct JsonValue {
  enum class Kind { kNull, kWord, kString, kList, kObject };

  Kind kind = Kind::kNull;
  std::string text;               // A string, decoded; or a number, true or false, as written.
  std::vector<JsonValue> items;   // Of a list, or the values of an object.
  std::vector<std::string> keys;  // Of an object.

  /// Throws an InputError unless all of `source` is one value.
  static JsonValue parse(std::string_view source);

  bool is_null() const { return kind == Kind::kNull; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_object() const { return kind == Kind::kObject; }
  /// A member of an object; null if there is none.
  const JsonValue& operator[](std::string_view key) const;
  /// Throws an InputError that names `what`.
  int integer(int least, int most, std::string_view what) const;
  /// On one line.
  std::string dump() const;
};

/// `text` as a JSON string, quotes included.
std::string json_string(std::string_view text);

}  // namespace vmakni
