#include "protocol/fields.hpp"

#include <map>

#include "protocol/text.hpp"

namespace vmakni {

Fields Fields::parse(std::string_view text) {
  Fields fields;
  std::map<std::string, std::size_t> places;  // set() would take quadratic time over many keys.
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) continue;
    const auto [place, is_new] = places.emplace(lower(word.substr(0, equals)), places.size());
    if (is_new) fields.pairs_.emplace_back(place->first, "");
    fields.pairs_[place->second].second = word.substr(equals + 1);
  }
  return fields;
}

void Fields::set(const std::string& key, const std::string& value) {
  for (Pair& pair : pairs_) {
    if (pair.first == key) {
      pair.second = value;
      return;
    }
  }
  pairs_.emplace_back(key, value);
}

bool Fields::has(std::string_view key) const {
  for (const Pair& pair : pairs_) {
    if (pair.first == key) return true;
  }
  return false;
}

std::string Fields::get(std::string_view key, std::string_view fallback) const {
  for (const Pair& pair : pairs_) {
    if (pair.first == key) return pair.second;
  }
  return std::string(fallback);
}

int Fields::integer(std::string_view key, int fallback, int least, int most) const {
  return has(key) ? static_cast<int>(parse_integer(get(key), least, most, key)) : fallback;
}

int Fields::choice(std::string_view key, const std::vector<std::string>& choices) const {
  return has(key) ? parse_choice(get(key), choices, key) : 0;
}

void Fields::allow_only(const std::vector<std::string>& known) const {
  for (const Pair& pair : pairs_) parse_choice(pair.first, known, "setup key");
}

std::string Fields::wire_text() const {
  std::string text;
  for (const Pair& pair : pairs_) {
    text += " " + pair.first + "=";
    for (const char letter : pair.second) text += letter == ' ' ? '_' : letter;
  }
  return text;
}

}  // namespace vmakni
