#include "bot/insert/beam.hpp"

namespace vmakni::insert {
namespace {

constexpr std::size_t kWidest = 20000;  // Bounds the memory, at about 8 MB.
constexpr double kPlannedUse = 0.97;    // Of the budget; a round that is cut short is lost.
constexpr int kBitsPerMove = 4;
constexpr int kRememberedMoves = 32 / kBitsPerMove;

}  // namespace

Beam::Beam(int rounds, double tile_value) : rounds_(rounds), tile_value_(tile_value) {}

/// Plays every own move, and the cycle's answer, after every path. False if the budget ran out.
bool Beam::extend(const ExploitTask& task, int round, Budget& budget) {
  const int ply = task.root.ply + 2 * round;
  const bool has_answer = task.tiles_left(ply) > 1;
  const Lane answer = task.forecast.cycle[round % task.forecast.cycle.size()];
  const double risk = task.risk(round);
  const auto own_weight = static_cast<float>(survival_);
  survival_ *= 1 - risk;
  const auto answer_weight = static_cast<float>(survival_);
  const auto tile_weight =
      static_cast<float>(survival_ * tile_value_ * task.tile_share(ply + 1 + has_answer));
  const std::uint32_t move_unit = round < kRememberedMoves ? 1U << kBitsPerMove * round : 0;

  extended_.clear();
  Children children;
  Children answered{};
  for (const Path& path : paths_) {
    if (!budget.spend(2) && round > 0) return false;
    calls_.expand(path.board, task.tiles[ply], children);
    if (has_answer) calls_.answer(children, answer, task.tiles[ply + 1], answered);
    for (const Lane lane : Each{round == 0 ? task.root_moves : distinct_moves(path.board)}) {
      float points =
          path.points + own_weight * children.points[lane] - answer_weight * answered.points[lane];
      if (round == 0) points += risk * (task.safe_values[lane] - children.points[lane]);
      const Bitboard board = answered.board(lane);
      extended_.push_back({board, points, points + tile_weight * tile_count(board),
                           path.first_moves + move_unit * lane});
    }
  }
  return true;
}

/// Keeps the best `width` of the extended paths, and of those only the best way to each board.
void Beam::narrow(std::size_t width) {
  if (extended_.size() > width) {
    std::nth_element(extended_.begin(), extended_.begin() + width, extended_.end(),
                     [](const Path& a, const Path& b) { return a.rank > b.rank; });
    extended_.resize(width);
  }
  paths_.clear();
  seen_.assign(4 * extended_.size(), 0);
  for (const Path& path : extended_) {
    const std::uint64_t key = board_key(path.board);
    std::uint32_t& seen = seen_[table_index(key, 0, seen_.size())];
    if (seen && board_key(paths_[seen - 1].board) == key) {
      if (path.rank > paths_[seen - 1].rank) paths_[seen - 1] = path;
    } else {
      paths_.push_back(path);
      seen = static_cast<std::uint32_t>(paths_.size());
    }
  }
}

Advice Beam::best_move(const ExploitTask& task, Budget& budget) {
  const int depth =
      std::clamp(std::min(task.depth, 2 * rounds_), 1, task.tiles_left(task.root.ply));
  const int rounds = (depth + 1) / 2;
  paths_.assign(1, {task.root.board, 0, 0, 0});
  survival_ = 1;

  const double used_before = budget.used();
  double paths_so_far = 1;
  Path best{};
  int round = 0;
  while (extend(task, round, budget)) {
    best = *std::max_element(extended_.begin(), extended_.end(),
                             [](const Path& a, const Path& b) { return a.rank < b.rank; });
    if (++round == rounds || budget.exhausted()) break;
    // What is left of the budget is shared out evenly, at the cost of a path so far.
    const double cost = std::max((budget.used() - used_before) / paths_so_far, 1e-12);
    const double affordable = (kPlannedUse - budget.used()) / (rounds - round) / cost;
    const auto width = static_cast<std::size_t>(std::clamp<double>(affordable, 1, kWidest));
    paths_so_far += static_cast<double>(std::min(width, extended_.size()));
    narrow(width);
  }

  Advice advice;
  advice.value = best.points;
  advice.depth = std::min(2 * round, task.tiles_left(task.root.ply));
  for (int i = 0; i < std::min(advice.depth, 2 * kRememberedMoves); ++i) {
    const std::vector<Lane>& cycle = task.forecast.cycle;
    const Lane own = static_cast<Lane>((best.first_moves >> kBitsPerMove * (i / 2)) % kLanes);
    advice.line.push_back(move_of(i % 2 == 0 ? own : cycle[i / 2 % cycle.size()]));
  }
  return advice;
}

}  // namespace vmakni::insert
