#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vmakni {

/// KEY=VALUE pairs in the order given: a game's setup, or the arguments of a message.
class Fields {
 public:
  using Pair = std::pair<std::string, std::string>;

  Fields() = default;
  Fields(std::initializer_list<Pair> pairs) : pairs_(pairs) {}
  /// Reads the KEY=VALUE words of a message, with keys in lower case. Other words are skipped.
  static Fields parse(std::string_view text);

  void set(const std::string& key, const std::string& value);
  bool has(std::string_view key) const;
  std::string get(std::string_view key, std::string_view fallback = "") const;
  /// These throw an InputError on a bad value. A missing choice is the first.
  int integer(std::string_view key, int fallback, int least, int most) const;
  int choice(std::string_view key, const std::vector<std::string>& choices) const;
  /// Throws unless every key is one of `known`. For users' input: bots ignore unknown keys.
  void allow_only(const std::vector<std::string>& known) const;

  /// As on the wire: a space before each pair, and `_` for a space in a value.
  std::string wire_text() const;

  bool empty() const { return pairs_.empty(); }
  auto begin() const { return pairs_.begin(); }
  auto end() const { return pairs_.end(); }

 private:
  std::vector<Pair> pairs_;
};

}  // namespace vmakni
