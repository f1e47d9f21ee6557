#include "protocol/games/loa.hpp"
#include "protocol/games/open_game.hpp"
#include "protocol/games/square_grid.hpp"

namespace vmakni::loa {
namespace {

class GameWithGroups : public OpenGame<State> {
 public:
  using OpenGame::OpenGame;
  std::unique_ptr<Game> clone() const override { return std::make_unique<GameWithGroups>(*this); }

  std::vector<GridPoint> deciding_cells() const override {
    Bitboard joined = 0;
    for (const Bitboard pieces : state().board().pieces) joined |= connected(pieces) ? pieces : 0;
    return squares::grid_points(joined);
  }
};

}  // namespace

GameType game_type() {
  GameType type = open_game_type<State, GameWithGroups>();
  type.seat_names = {"Black", "White"};
  type.position_keys = {"board"};
  return type;
}

}  // namespace vmakni::loa
