#include "protocol/games/chess/game.hpp"

#include "protocol/games/chess/state.hpp"
#include "protocol/games/open_game.hpp"
#include "protocol/games/square_grid.hpp"

namespace vmakni::chess {
namespace {

/// Published perft counts ignore the draw rules.
class ChessGame : public OpenGame<State> {
 public:
  using OpenGame::OpenGame;
  std::unique_ptr<Game> clone() const override { return std::make_unique<ChessGame>(*this); }
  std::uint64_t perft(int depth) const override { return count_sequences(state().board(), depth); }

  /// The mated king, and what attacks it.
  std::vector<GridPoint> deciding_cells() const override {
    const Board& board = state().board();
    if (state().points(0) == state().points(1)) return {};
    return squares::grid_points(board.checkers() | board.pieces(board.to_move(), kKing));
  }
};

}  // namespace

GameType game_type() {
  GameType type = open_game_type<State, ChessGame>();
  type.seat_names = {"White", "Black"};
  type.position_keys = {"fen"};
  type.perft_limit = 1e10;
  return type;
}

}  // namespace vmakni::chess
