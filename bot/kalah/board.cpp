#include "bot/kalah/board.hpp"

namespace vmakni::kalah {
namespace {

Sowing make_sowing(int holes, int hole, int seeds) {
  Sowing sowing = {};
  sowing.own[hole] = static_cast<std::uint8_t>(-seeds);
  int place = hole;  // Round the mover's row, the mover's store and the other row.
  for (int left = seeds; left > 0; --left) {
    place = (place + 1) % (2 * holes + 1);
    if (place < holes) ++sowing.own[place];
    if (place > holes) ++sowing.other[place - holes - 1];
    sowing.to_store += place == holes;
    sowing.to_other += place > holes;
  }
  sowing.last_hole = place < holes ? place : Sowing::kElsewhere;
  sowing.again = place == holes;
  return sowing;
}

}  // namespace

Sowings::Sowings(const State& state)
    : holes_(state.holes()), always_captures_(state.always_captures()) {
  for (int seeds = 0; seeds <= state.seeds_in_row(0) + state.seeds_in_row(1); ++seeds) {
    for (int hole = 0; hole < holes_; ++hole) sowings_.push_back(make_sowing(holes_, hole, seeds));
  }
  for (int hole = 0; hole < holes_; ++hole) {
    masks_[hole] = ~Row{};
    masks_[hole][hole] = 0;
    steps_to_store_[hole] = static_cast<std::uint8_t>(holes_ - hole);
  }
}

Board::Board(const State& state, const Sowings& table)
    : own{},
      other{},
      sowings(&table),
      own_seeds(state.seeds_in_row(state.to_move())),
      other_seeds(state.seeds_in_row(1 - state.to_move())),
      lead(state.store(state.to_move()) - state.store(1 - state.to_move())),
      to_move(state.to_move()) {
  for (int hole = 0; hole < state.holes(); ++hole) {
    own[hole] = static_cast<std::uint8_t>(state.seeds(to_move, hole));
    other[hole] = static_cast<std::uint8_t>(state.seeds(1 - to_move, hole));
  }
}

}  // namespace vmakni::kalah
