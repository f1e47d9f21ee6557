#include "judge/dialects/botzone_simple.hpp"

#include <algorithm>

namespace vmakni::botzone {
namespace {

bool is_flat(const Json& message) {
  return message.is_structured() &&
         std::all_of(message.begin(), message.end(),
                     [](const Json& item) { return item.is_primitive(); });
}

/// Numbered keys go by their number: x0 y0 x1 y1, although jsoncpp writes x0 x1 y0 y1.
std::vector<std::string> keys_in_order(const Json& object) {
  std::vector<std::string> keys;
  for (const auto& entry : object.items()) keys.push_back(entry.key());
  std::ranges::stable_sort(keys, {}, [](const std::string& key) {
    return to_integer(key.substr(key.find_last_not_of("0123456789") + 1)).value_or(-1);
  });
  return keys;
}

Json value_of_text(std::string_view text) {
  try {
    return parse_json(text);
  } catch (const InputError&) {
    const auto number = to_integer(text);  // Such as 07.
    return number ? Json(*number) : Json(text);
  }
}

}  // namespace

std::string simple_text(const Json& message) {
  if (!is_flat(message)) return plain_text(message);
  std::vector<std::string> values;
  if (message.is_object()) {
    for (const std::string& key : keys_in_order(message))
      values.push_back(plain_text(message[key]));
  } else {
    for (const Json& item : message) values.push_back(plain_text(item));
  }
  return join(values, " ");
}

Json simple_response(std::string_view line, const Json& request) {
  if (request.is_string()) return line;
  const std::vector<std::string> parts = words(line);
  if (parts.size() < 2 || line.find_first_of("{[\"") == 0) return value_of_text(line);
  if (request.is_object() && is_flat(request) && request.size() == parts.size()) {
    Json response;
    for (const std::string& key : keys_in_order(request)) {
      const Json value = value_of_text(parts[response.size()]);
      response[key] = value;
    }
    return response;
  }
  Json numbers = Json::array();
  for (const std::string& part : parts) {
    numbers.push_back(value_of_text(part));
    if (!numbers.back().is_number()) return line;
  }
  return numbers;
}

}  // namespace vmakni::botzone
