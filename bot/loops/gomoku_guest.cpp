#include "bot/loops/gomoku_guest.hpp"

#include <algorithm>

#include "bot/gomoku/botzone_fouls.hpp"
#include "protocol/text.hpp"

namespace vmakni {

gomoku::State GuestPosition::state() const {
  Fields whole = setup;
  whole.set("stones", join(stones, ";"));
  return gomoku::State(whole);
}

Decision GomokuGuest::choose(const GuestPosition& position, const Allowance& allowance) {
  const gomoku::State state = position.state();
  Fields setup = position.setup;
  // Renju past its limit is played as the nearest rule that has none, and fouls are then avoided.
  if (state.over()) setup.set("rule", "standard");
  const bool started = tell_player(setup, position.stones);
  if (started && position.botzone_fouls) engine_.player().shown({{"fouls", "botzone"}});
  if (const std::string avoid = join(position.avoid, ";"); avoid != told_avoid_) {
    engine_.player().shown({{"avoid", told_avoid_ = avoid}});
  }
  Decision decision = engine_.choose(allowance);

  const auto is_foul = [&](Move move) {
    return state.is_foul(move) || (position.botzone_fouls && state.to_move() == 0 &&
                                   is_botzone_foul(state.board(), gomoku::point_of(move)));
  };
  if (!is_foul(state.parse_move(decision.move))) return decision;
  for (const Move move : state.empty_points()) {
    if (!is_foul(move)) decision.move = state.move_text(move);
  }
  return decision;
}

/// Returns whether the player had to start anew.
bool GomokuGuest::tell_player(Fields setup, const std::vector<std::string>& stones) {
  Player& player = engine_.player();
  const int seat = stones.size() % 2;
  const std::string wanted = std::to_string(seat) + setup.wire_text();
  const bool continues = told_setup_ == wanted && goes_on(setup, stones);
  if (continues) {
    for (std::size_t i = told_.size(); i < stones.size(); ++i) player.played(i % 2, stones[i]);
  } else {
    // Stones of a setup are placed unjudged.
    setup.set("stones", join(stones, ";"));
    player.start(seat, ++starts_ + stones.size(), setup);
    told_avoid_.clear();
  }
  told_setup_ = wanted;
  told_ = stones;
  return !continues;
}

/// Whether the stones are those told before, and then moves that do not end the game.
bool GomokuGuest::goes_on(const Fields& setup, const std::vector<std::string>& stones) const {
  if (told_.size() > stones.size() || !std::equal(told_.begin(), told_.end(), stones.begin())) {
    return false;
  }
  gomoku::State state = GuestPosition{setup, told_}.state();
  for (std::size_t i = told_.size(); i < stones.size() && !state.over(); ++i) {
    if (stones[i] == gomoku::kPass) return false;
    state.play(state.parse_move(stones[i]));
  }
  return !state.over();
}

}  // namespace vmakni
