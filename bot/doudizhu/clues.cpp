#include "bot/doudizhu/clues.hpp"

#include <algorithm>
#include <cassert>

namespace vmakni::doudizhu {
namespace {

enum Act { kLead, kBeat, kOvertake, kYield, kLetPartner, kYieldAgain, kActs };

/// Numbers the rows of several tables, one after another.
class RowNumber {
 public:
  RowNumber& by(int values, int value) {
    rows_ *= values;
    row_ = row_ * values + value;
    return *this;
  }
  /// Ends a table.
  int take() {
    const int row = first_ + row_;
    first_ += rows_;
    assert(first_ <= kClueRows);
    rows_ = 1, row_ = 0;
    return row;
  }

 private:
  int first_ = 0;
  int rows_ = 1;
  int row_ = 0;
};

constexpr int kPlaces = 7;
/// Where a rank lies from the move that was played, or passed on.
int place_of(int rank, const Turn& turn) {
  const Combo& to_beat = turn.to_beat;
  const Combo& move = turn.move;
  if (move.is_pass()) {
    const int above = rank - (to_beat.low + to_beat.length - 1);
    return above > 0 ? 1 + std::min((above + 1) / 2, 4) : rank >= to_beat.low;
  }
  if (count(move.cards, rank)) return count(move.body(), rank) ? 5 : 6;
  if (rank >= move.low) return rank == move.low + move.length ? 3 : 4;
  if (!to_beat.is_pass() && rank <= to_beat.low) return 0;
  return rank == move.low - 1 ? 1 : 2;
}

void add_turn_clues(const Turn& turn, Act act, int role, RowNumber first,
                    std::vector<Clue>& clues) {
  constexpr int kHeights[kRanks] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 5};
  const Combo& top = turn.move.is_pass() ? turn.to_beat : turn.move;
  const int shape = top.length > 1 && top.width <= 2 ? 3 + top.width : top.width - 1;
  const int plain_shape = std::min(shape, 2);
  const int own_size = (turn.own_cards > 4) + (turn.own_cards > 9);
  const Cards kickers = turn.move.cards - turn.move.body();
  for (int rank = 0; rank < kRanks; ++rank) {
    RowNumber number = first;
    const auto add = [&](RowNumber& table) {
      clues.push_back({table.take(), rank, count(turn.since, rank)});
    };
    const int place = place_of(rank, turn);
    const int height = kHeights[rank];
    add(number.by(kActs, act).by(6, shape).by(kPlaces, place));
    add(number.by(kActs, act)
            .by(3, plain_shape)
            .by(kSeats, role)
            .by(6, height)
            .by(2, rank > top.low));
    add(number.by(kActs, act)
            .by(3, plain_shape)
            .by(kPlaces, place)
            .by(3, own_size)
            .by(2, turn.opponent_cards <= 3));
    if (kickers)
      add(number.by(2, top.kicker_width - 1).by(6, height).by(2, rank > highest(kickers)));
  }
}

}  // namespace

std::vector<Turn> past_turns(const Knowledge& known) {
  const Table& now = known.table;
  Table table;
  for (int seat = 0; seat < kSeats; ++seat) {
    table.counts[seat] = now.counts[seat] + size(now.played[seat]);
  }
  table.begin_play(now.landlord, 1, 0);
  std::vector<Turn> turns;
  for (const Combo& move : known.history) {
    const int seat = table.to_move;
    int fewest = kLargestHand;
    for (int other = 0; other < kSeats; ++other) {
      if (!table.allied(seat, other)) fewest = std::min(fewest, table.counts[other]);
    }
    turns.push_back(
        {seat, table.to_beat, move, !table.to_beat.is_pass() && table.allied(seat, table.last_seat),
         table.counts[seat], fewest, now.played[seat] - table.played[seat] - move.cards});
    table.play(move);
  }
  return turns;
}

std::vector<Clue> clues_about(int seat, const Table& table, const std::vector<Turn>& turns) {
  std::vector<Clue> clues;
  RowNumber number;
  for (int rank = 0; rank < kRanks; ++rank) {
    number = {};
    const int own_size = std::min((table.counts[seat] + 1) / 3, 4);
    clues.push_back({number.by(kRanks, rank).by(5, own_size).take(), rank, 0});
  }
  // A pass says little if the seat has passed on less before.
  Cards yielded[5] = {};
  for (const Turn& turn : turns) {
    if (turn.seat != seat) continue;
    const Combo& to_beat = turn.to_beat;
    Act act = to_beat.is_pass() ? kLead : turn.over_partner ? kOvertake : kBeat;
    if (turn.move.is_pass()) act = turn.over_partner ? kLetPartner : kYield;
    if (act == kYield && to_beat.length == 1) {
      if (count(yielded[to_beat.width], to_beat.low)) act = kYieldAgain;
      yielded[to_beat.width] |= ranks_from(to_beat.low);
    }
    add_turn_clues(turn, act, role_of(seat, table), number, clues);
  }
  return clues;
}

}  // namespace vmakni::doudizhu
