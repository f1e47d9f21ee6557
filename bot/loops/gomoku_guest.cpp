#include "bot/loops/gomoku_guest.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace vmakni {

Decision GomokuGuest::choose(Fields setup, const std::vector<std::string>& stones,
                             const Allowance& allowance) {
  Fields position = setup;
  position.set("stones", join(stones, ";"));
  const gomoku::State state(position);
  // Renju past its limit is played as the nearest rule that has none, and fouls are then avoided.
  if (state.over()) setup.set("rule", "standard");
  tell_player(setup, stones);
  Decision decision = engine_.choose(allowance);
  if (!state.over() || !state.is_foul(state.parse_move(decision.move))) return decision;
  for (const Move move : state.empty_points()) {
    if (!state.is_foul(move)) decision.move = state.move_text(move);
  }
  return decision;
}

void GomokuGuest::tell_player(Fields setup, const std::vector<std::string>& stones) {
  Player& player = engine_.player();
  const int seat = stones.size() % 2;
  const std::string wanted = std::to_string(seat) + setup.wire_text();
  if (told_setup_ == wanted && goes_on(setup, stones)) {
    for (std::size_t i = told_.size(); i < stones.size(); ++i) player.played(i % 2, stones[i]);
  } else {
    // Stones of a setup are placed unjudged.
    setup.set("stones", join(stones, ";"));
    player.start(seat, ++starts_ + stones.size(), setup);
  }
  told_setup_ = wanted;
  told_ = stones;
}

/// Whether the stones are those told before, and then moves that do not end the game.
bool GomokuGuest::goes_on(Fields setup, const std::vector<std::string>& stones) const {
  if (told_.size() > stones.size() || !std::equal(told_.begin(), told_.end(), stones.begin())) {
    return false;
  }
  setup.set("stones", join(told_, ";"));
  gomoku::State state(setup);
  for (std::size_t i = told_.size(); i < stones.size() && !state.over(); ++i) {
    state.play(state.parse_move(stones[i]));
  }
  return !state.over();
}

}  // namespace vmakni
