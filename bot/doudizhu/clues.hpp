#pragma once
// What a seat's plays and passes say about its hand. Each turn gives a few clues about each rank,
// such as "passed on an opponent's pair two ranks below this one". A clue selects a row of learned
// log-odds for holding one to four cards of the rank after that turn. Any change needs new weights.

#include <vector>

#include "bot/doudizhu/seat_player.hpp"

namespace vmakni::doudizhu {

constexpr int kClueRows = 1792;
constexpr int kClueWeights = 4 * kClueRows;

struct Clue {
  int row;
  int rank;
  int since;  // Cards of the rank that the seat has played since.

  /// Where the weight is if the seat now holds `cards` of the rank; negative if there is none.
  int weight_index(int cards) const { return cards + since ? 4 * row + cards + since - 1 : -1; }
};

/// One turn of the past.
struct Turn {
  int seat;
  Combo to_beat;
  Combo move;
  bool over_partner;
  int own_cards;       // Before the move.
  int opponent_cards;  // Of the opponent who had the fewest.
  Cards since;         // Played by the seat after this turn.
};

std::vector<Turn> past_turns(const Knowledge& known);
std::vector<Clue> clues_about(int seat, const Table& table, const std::vector<Turn>& turns);

/// 0 for the landlord, then in the order of play.
inline int role_of(int seat, const Table& table) {
  return (seat + kSeats - table.landlord) % kSeats;
}

}  // namespace vmakni::doudizhu
