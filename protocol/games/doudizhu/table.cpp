#include "protocol/games/doudizhu/table.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::doudizhu {

Rules rules_of(const Fields& setup) {
  return static_cast<Rules>(setup.choice("rules", {"douzero", "botzone"}));
}

int Table::highest_bid() const {
  return bids.empty() ? 0 : *std::max_element(bids.begin(), bids.end());
}

std::vector<int> Table::legal_bids() const {
  std::vector<int> amounts = {0};
  for (int amount = highest_bid() + 1; amount <= kHighestBid; ++amount) amounts.push_back(amount);
  return amounts;
}

int Table::parse_bid(std::string_view text) const {
  std::vector<std::string> texts;
  for (const int amount : legal_bids()) {
    texts.push_back("bid" + std::to_string(amount));
    if (lower(trim(text)) == texts.back()) return amount;
  }
  throw InputError(quote(text) + " is not a legal bid; those are " + join(texts, ", "));
}

void Table::bid(int amount) {
  bids.push_back(amount);
  stake = std::max(stake, amount);
  to_move = next_seat(to_move);
}

int Table::auction_winner() const {
  if (bids.size() < kSeats && highest_bid() < kHighestBid) return kNobody;
  return std::max_element(bids.begin(), bids.end()) - bids.begin();
}

void Table::begin_play(int seat, int first_stake, Cards extra_cards) {
  landlord = to_move = seat;
  stake = first_stake;
  extra = extra_cards;
  counts[seat] += size(extra);
}

Combo Table::parse_move(std::string_view text, Cards hand) const {
  if (lower(trim(text)).rfind("bid", 0) == 0) throw InputError("there is no bidding now");
  const Combo move = parse_combo(text, rules);
  const std::string seat = "seat " + std::to_string(to_move);
  if (move.is_pass()) {
    if (to_beat.is_pass()) throw InputError(seat + " leads, and may not pass");
  } else if (!contains(hand, move.cards)) {
    throw InputError(seat + " lacks " + cards_text(without(move.cards, hand)) + " to play " +
                     combo_text(move));
  } else if (size(move.cards) > counts[to_move]) {
    throw InputError(seat + " has too few cards to play " + combo_text(move));
  } else if (!move.beats(to_beat)) {
    throw InputError(combo_text(move) + " does not beat " + combo_text(to_beat));
  }
  return move;
}

void Table::play(const Combo& move) {
  const int seat = to_move;
  to_move = next_seat(seat);
  if (move.is_pass()) {
    if (to_move == last_seat) to_beat = {}, last_seat = kNobody;
    return;
  }
  to_beat = move;
  last_seat = seat;
  played[seat] += move.cards;
  counts[seat] -= size(move.cards);
  landlord_plays += seat == landlord;
  if (move.is_bomb()) stake *= 2;
  if (counts[seat] > 0) return;

  winner = seat;
  const bool spring =
      seat == landlord ? played[0] + played[1] + played[2] == played[seat] : landlord_plays == 1;
  if (spring && rules == Rules::kBotzone) stake *= 2;
}

}  // namespace vmakni::doudizhu
