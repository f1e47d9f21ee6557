#pragma once
// What both sides of the Gomocup protocol share: https://plastovicka.github.io/protocl2en.htm

#include <string>
#include <string_view>

#include "protocol/text.hpp"

namespace vmakni::gomocup {

/// The bits of `INFO rule`.
constexpr int kExactFive = 1;
constexpr int kRenju = 4;
constexpr int kCaro = 8;

/// `INFO rule` for one of our names of rules.
constexpr int rule_number(std::string_view rule) {
  if (rule == "standard") return kExactFive;
  if (rule == "renju") return kRenju;
  if (rule == "caro") return kCaro + kExactFive;
  return rule == "caro6" ? kCaro : 0;
}

/// `INFO time_left` in a game with no clock.
constexpr int kUnlimitedMs = 2147483647;

/// "7,8" for any spelling of two whole numbers with a comma between; otherwise empty.
inline std::string point_text(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return "";
  const auto x = to_integer(text.substr(0, comma));
  const auto y = to_integer(text.substr(comma + 1));
  return x && y ? std::to_string(*x) + "," + std::to_string(*y) : "";
}

}  // namespace vmakni::gomocup
