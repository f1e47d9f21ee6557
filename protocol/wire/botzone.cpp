#include "protocol/wire/botzone.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::botzone {

std::string checked_point(const std::string& x, const std::string& y, std::string_view json) {
  if (to_integer(x) && to_integer(y)) return x + "," + y;
  throw InputError(R"(a point looks like {"x":7,"y":7}, not )" + quote(json));
}

std::string point_text(const JsonValue& point) {
  return checked_point(point["x"].dump(), point["y"].dump(), point.dump());
}

std::string point_json(std::string_view text) {
  const auto numbers = split(text, ',');
  return "{\"x\":" + numbers.front() + ",\"y\":" + numbers.back() + "}";
}

void refuse_cards(const std::string& what, std::string_view json) {
  throw InputError(what + " must be a list of card ids, not " + quote(json));
}

CardIds checked_cards(const std::vector<std::string>& items, const std::string& what) {
  CardIds ids;
  for (const std::string& item : items) {
    const auto id =
        static_cast<int>(parse_integer(item, 0, kCardCount - 1, "a card id in " + what));
    if (std::count(ids.begin(), ids.end(), id))
      throw InputError(what + " has card id " + item + " twice");
    ids.push_back(id);
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

CardIds card_ids(const JsonValue& list, const std::string& what) {
  if (!list.is_list()) refuse_cards(what, list.dump());
  std::vector<std::string> items;
  items.reserve(list.items.size());
  for (const JsonValue& item : list.items) items.push_back(item.dump());
  return checked_cards(items, what);
}

std::string ranks_text(const CardIds& ids) {
  std::string text;
  for (const int id : ids) text += rank_of(id);
  return ids.empty() ? "pass" : text;
}

CardIds take_cards(CardIds& pool, std::string_view move) {
  CardIds taken;
  if (move == "pass") return taken;
  for (const char rank : move) {
    const auto card =
        std::find_if(pool.begin(), pool.end(), [&](int id) { return rank_of(id) == rank; });
    if (card == pool.end()) throw InputError("there are too few cards for " + quote(move));
    taken.push_back(*card);
    pool.erase(card);
  }
  return taken;
}

void remove_cards(CardIds& hand, const CardIds& ids) {
  CardIds left = hand;
  for (const int id : ids) {
    const auto card = std::find(left.begin(), left.end(), id);
    if (card == left.end()) {
      throw InputError("card id " + std::to_string(id) + " is not in the hand");
    }
    left.erase(card);
  }
  hand = left;
}

std::string list_json(const std::vector<int>& numbers) {
  std::string text;
  for (const int number : numbers) text += (text.empty() ? "" : ",") + std::to_string(number);
  return "[" + text + "]";
}

}  // namespace vmakni::botzone
