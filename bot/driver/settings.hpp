#pragma once
// A player's settings. One declaration gives a setting its parsing, its range check, its entry in
// `players`, and makes it tunable. Names that start with `x-` are tuning constants.

#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"

namespace vmakni {

struct Setting {
  enum class Type { kInteger, kReal, kFlag, kChoice };

  std::string name;
  Type type;
  std::string fallback;
  double least;
  double most;
  std::vector<std::string> choices;
  std::string help;
  bool is_list = false;  // Several values, joined by `+`.

  static Setting integer(const char* name, int fallback, int least, int most, const char* help);
  static Setting real(const char* name, double fallback, double least, double most,
                      const char* help);
  static Setting flag(const char* name, bool fallback, const char* help);
  /// The first choice is the default.
  static Setting choice(const char* name, const std::vector<std::string>& choices,
                        const char* help);
  /// This setting as a list, with the given default.
  Setting list(const std::string& fallbacks) const;
};

/// Checked values. Asking for a name that was not declared is a bug, and throws.
class Settings {
 public:
  /// `text` is like "k=2,depth=5". Throws an InputError that says what would be right.
  Settings(const std::vector<Setting>& declared, std::string_view text);

  bool declares(std::string_view name) const { return values_.has(name); }
  bool given(std::string_view name) const { return given_.has(name); }
  std::string text(std::string_view name) const;
  double real(std::string_view name) const;
  int integer(std::string_view name) const { return static_cast<int>(real(name)); }
  bool flag(std::string_view name) const { return text(name) == "on"; }
  std::vector<std::string> list(std::string_view name) const;

 private:
  Fields values_;
  Fields given_;
};

}  // namespace vmakni
