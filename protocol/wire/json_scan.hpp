#pragma once

#include <string_view>

namespace vmakni {

/// How a character changes the depth of nesting.
constexpr int bracket_step(char letter) {
  return (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
}

/// Visits each character of JSON text that lies outside its strings. The text need not be whole.
template <class Visit>
void for_each_outside_strings(std::string_view text, Visit visit) {
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += text[i] == '\\';
    } else {
      visit(text[i]);
    }
  }
}

}  // namespace vmakni
