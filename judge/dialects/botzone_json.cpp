#include "judge/dialects/botzone_json.hpp"

#include <algorithm>

namespace vmakni::botzone {

Json parse_json(std::string_view text) {
  constexpr int kMostKeys = 20'000;  // As many as fit into the 100 KB of a bot's data.
  check_json_limits(text, kMostKeys);
  std::string clean = Json::parse(json_line(std::string(text)));
  // Bots that print their JSON by hand leave tabs in strings.
  std::ranges::replace_if(
      clean, [](unsigned char letter) { return letter < ' '; }, ' ');
  try {
    return Json::parse(clean);
  } catch (const Json::parse_error& error) {
    constexpr std::size_t kShown = 30;
    throw InputError(error.byte > clean.size()
                         ? "not JSON: it ends too early"
                         : "not JSON at " + quote(clean.substr(error.byte - 1, kShown)));
  } catch (const Json::out_of_range&) {
    throw InputError("not JSON: a number is too large");
  }
}

const Json& member(const Json& value, std::string_view key) {
  static const Json kMissing;
  const auto found = value.find(std::string(key));
  return found == value.end() ? kMissing : *found;
}

std::string plain_text(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_number_float()) return json_line(json_number(value.get<double>()));
  return value.is_string() ? value.get<std::string>() : json_line(value);
}

std::string point_of_json(const Json& point) {
  const auto spelling = [&](const char* key) {
    const Json& number = member(point, key);
    return number.is_number() ? plain_text(number) : "";
  };
  return checked_point(spelling("x"), spelling("y"), json_line(point));
}

CardIds cards_of_json(const Json& list, const std::string& what) {
  if (!list.is_array()) refuse_cards(what, json_line(list));
  std::vector<std::string> items;
  for (const Json& item : list)
    items.push_back(item.is_number() ? plain_text(item) : json_line(item));
  return checked_cards(items, what);
}

}  // namespace vmakni::botzone
