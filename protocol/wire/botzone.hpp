#pragma once
// Botzone's spelling of points and cards, for the judge's side, the bot's side and match logs.

#include <string>
#include <string_view>
#include <vector>

#include "protocol/wire/small_json.hpp"

namespace vmakni::botzone {

/// After a reply, this line asks that the process be kept for the next turn.
constexpr std::string_view kKeepRunning = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";
constexpr int kBoardSize = 15;
/// What Black is told that its opponent played, before the first move.
constexpr std::string_view kNoPoint = "-1,-1";

/// {"x":7,"y":8} to "7,8" and back. The point may be off the board.
std::string point_text(const JsonValue& point);
std::string point_json(std::string_view text);

/// Cards have ids from 0 to 53, in rising rank: four of each up to the 2, then the two jokers.
using CardIds = std::vector<int>;
constexpr int kCardCount = 54;
constexpr int kHandSize = 17;

constexpr char rank_of(int id) { return "3456789TJQKA2BR"[id / 4 + (id == kCardCount - 1)]; }
/// Sorted. Throws an InputError unless `list` is a list of distinct ids.
CardIds card_ids(const JsonValue& list, const std::string& what);
/// Our spelling of sorted ids as a move or a hand; "pass" for none.
std::string ranks_text(const CardIds& ids);
/// Takes an id for each rank of `move` out of `pool`, the earliest that fits.
CardIds take_cards(CardIds& pool, std::string_view move);
/// Takes `ids` out of `hand`. If one is not there, throws an InputError and changes nothing.
void remove_cards(CardIds& hand, const CardIds& ids);
std::string list_json(const std::vector<int>& numbers);

// The checks of point_text() and card_ids(), for the judge, which has a JSON library.
std::string checked_point(const std::string& x, const std::string& y, std::string_view json);
CardIds checked_cards(const std::vector<std::string>& items, const std::string& what);
[[noreturn]] void refuse_cards(const std::string& what, std::string_view json);

}  // namespace vmakni::botzone
