#include "protocol/games/insert.hpp"

#include <utility>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::insert {
namespace {

/// The cell that lies `distance` steps along the move's line from where the tile enters.
int line_cell(Move move, int distance) {
  const int side = (move - 1) / kSize;
  const int line = (move - 1) % kSize;
  if (side == 0) return line * kSize + distance;
  if (side == 1) return distance * kSize + line;
  return line * kSize + kSize - 1 - distance;
}

/// Collects the stages of a move, if anybody asked for them.
class StageLog {
 public:
  explicit StageLog(std::vector<Stage>* stages) : stages_(stages) {}

  void shift(int from, int to) {
    if (stages_) shifts_.push_back({from, to});
  }
  void finish(Stage::Kind kind, int points, const Board& board) {
    if (!shifts_.empty()) stages_->push_back({kind, std::exchange(shifts_, {}), points, board});
  }

 private:
  std::vector<Stage>* stages_;
  std::vector<Stage::Shift> shifts_;
};

void push(Board& board, Move move, char tile, StageLog& log) {
  int from = Stage::kOutside;
  for (int distance = 0; distance < kSize && tile != kEmpty; ++distance) {
    const int cell = line_cell(move, distance);
    std::swap(tile, board[cell]);
    log.shift(std::exchange(from, cell), cell);
  }
  if (tile != kEmpty) log.shift(from, Stage::kOutside);
  log.finish(Stage::Kind::kPush, 0, board);
}

void fall(Board& board, StageLog& log) {
  for (int bottom = kCells - kSize; bottom < kCells; ++bottom) {
    int floor = bottom;
    for (int cell = bottom; cell >= 0; cell -= kSize) {
      if (board[cell] == kEmpty) continue;
      if (cell != floor) {
        std::swap(board[cell], board[floor]);
        log.shift(cell, floor);
      }
      floor -= kSize;
    }
  }
  log.finish(Stage::Kind::kFall, 0, board);
}

/// Removes every run of three or more, all at once, and returns the points for them.
int clear_runs(Board& board, int wave, StageLog& log) {
  std::uint32_t in_run = 0;  // A bit for each cell.
  const auto mark_run = [&](int cell, int step) {
    if (board[cell] != kEmpty && board[cell] == board[cell + step] &&
        board[cell] == board[cell + 2 * step]) {
      in_run |= (1U | 1U << step | 1U << 2 * step) << cell;
    }
  };
  for (int line = 0; line < kSize; ++line) {
    for (int start = 0; start + 3 <= kSize; ++start) {
      mark_run(line * kSize + start, 1);
      mark_run(start * kSize + line, kSize);
    }
  }
  int points = 0;
  for (int cell = 0; in_run >> cell; ++cell) {
    if (!(in_run >> cell & 1)) continue;
    board[cell] = kEmpty;
    points += wave;
    log.shift(cell, Stage::kOutside);
  }
  log.finish(Stage::Kind::kClear, points, board);
  return points;
}

std::string checked_deal(const std::string& text) {
  std::string deal = upper(trim(text));
  if (deal.empty() || deal.size() > kMaxTiles) {
    throw InputError("a deal has 1 to " + std::to_string(kMaxTiles) +
                     " tiles, each A, B, C or D, as in deal=ABCA");
  }
  const std::size_t bad = deal.find_first_not_of("ABCD");
  if (bad != std::string::npos) {
    throw InputError("tile " + std::to_string(bad + 1) + " of the deal is " +
                     quote(deal.substr(bad, 1)) + "; tiles are A, B, C or D");
  }
  return deal;
}

}  // namespace

Board empty_board() {
  Board board;
  board.fill(kEmpty);
  return board;
}

std::string board_text(const Board& board) {
  std::string text;
  for (int cell = 0; cell < kCells; ++cell) {
    if (cell > 0 && cell % kSize == 0) text += '/';
    text += board[cell];
  }
  return text;
}

bool fills(const Board& board, Move move) {
  for (int distance = 0; distance < kSize; ++distance) {
    if (board[line_cell(move, distance)] == kEmpty) return true;
  }
  return false;
}

int insert_tile(Board& board, Move move, char tile, std::vector<Stage>* stages) {
  StageLog log(stages);
  push(board, move, tile, log);
  int points = 0;
  for (int wave = 1;; ++wave) {
    fall(board, log);
    const int gained = clear_runs(board, wave, log);
    if (gained == 0) return points;
    points += gained;
  }
}

Fields State::complete(const Fields& given, Random* dealer) {
  given.allow_only({"tiles", "deal"});
  const auto tiles = static_cast<std::size_t>(given.integer("tiles", 100, 1, kMaxTiles));
  std::string deal;
  if (!given.has("deal") && !dealer) {
    throw InputError("this position needs its deal, as in deal=ABCA; only match deals tiles");
  }
  if (given.has("deal")) {
    deal = checked_deal(given.get("deal"));
    if (given.has("tiles") && tiles != deal.size()) {
      throw InputError("tiles=" + std::to_string(tiles) + ", but the deal has " +
                       std::to_string(deal.size()) + "; leave tiles out");
    }
  } else {
    while (deal.size() < tiles) deal += static_cast<char>('A' + dealer->below(kColours));
  }
  return {{"tiles", std::to_string(deal.size())}, {"deal", deal}};
}

State::State(const Fields& setup)
    : deal_(std::make_shared<const std::string>(checked_deal(setup.get("deal")))) {}

MoveList<kMoves> State::legal_moves() const {
  MoveList<kMoves> moves;
  for (Move move = 1; move <= kMoves && !over(); ++move) moves.push_back(move);
  return moves;
}

void State::play(Move move, std::vector<Stage>* stages) {
  points_[to_move()] += insert_tile(board_, move, deal()[played_], stages);
  ++played_;
}

std::uint64_t State::hash() const {
  std::uint64_t cells = 0;
  for (const char tile : board_) cells = cells * 5 + (tile == kEmpty ? 0 : tile - 'A' + 1);
  return mix(mix(mix(mix(cells) + played_) + points_[0]) + points_[1]);
}

Move State::parse_move(std::string_view text) const {
  return static_cast<Move>(parse_integer(text, 1, kMoves, "a move"));
}

}  // namespace vmakni::insert
