#include "bot/driver/analysis.hpp"

#include "protocol/error.hpp"

namespace vmakni {

void tell_position(Player& player, const Position& position, std::uint32_t seed) {
  const auto game = first_position(position);
  const auto reached = game->clone();
  play_moves(*reached, position.moves);
  if (reached->over()) throw InputError("the game is over, so there is no move to find");

  const auto tell_news = [&] {
    const Fields news = game->shown();
    if (!news.empty()) player.shown(news);
  };
  const int seat = reached->to_move();
  player.start(seat, seed, Fields::parse(game->setup_for(seat).wire_text()));
  tell_news();
  for (const std::string& move : position.moves) {
    const int mover = game->to_move();
    player.played(mover, game->play(move));
    tell_news();
  }
}

}  // namespace vmakni
