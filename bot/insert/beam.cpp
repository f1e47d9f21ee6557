#include "bot/insert/beam.hpp"

#include <cmath>
#include <utility>

namespace vmakni::insert {
namespace {

constexpr std::size_t kWidest = 20000;  // Bounds the memory, at about 3 MB.
constexpr double kPlannedUse = 0.97;    // Of the budget; a round that is cut short is lost.
constexpr int kBitsPerMove = 4;
constexpr int kRememberedMoves = 64 / kBitsPerMove;

Lane lane_in(std::uint64_t moves, int round) {
  return static_cast<Lane>((moves >> kBitsPerMove * round) % kLanes);
}

}  // namespace

Beam::Beam(int rounds, double tile_value)
    : rounds_(rounds), tile_value_(static_cast<float>(tile_value)) {}

/// A plan is of no use if a move of it would be refused for its risk, when its turn has come.
bool Beam::is_affordable(const ExploitTask& task, const Path& path, const Children& children,
                         Lane lane, int ply) const {
  constexpr int kRarelyLost = 45;  // A cascade of five waves.
  const double affordable =
      std::max(task.stake, task.spare_lead + path.margin) + children.points[lane];
  return affordable >= kRarelyLost ||
         calls_.most_points(children.board(lane), task.tiles[ply + 1]) <= affordable;
}

/// Plays every own move, and the cycle's answer, after every path. It keeps `width` of the
/// new paths or more. False if there are none, or the budget ran out.
bool Beam::extend(const ExploitTask& task, int round, std::size_t width, Budget& budget) {
  const int ply = task.root.ply + 2 * round;
  const bool has_answer = task.tiles_left(ply) > 1;
  const Lane answer = task.forecast.cycle[round % task.forecast.cycle.size()];
  const double risk = task.risk(round);
  const auto own_weight = static_cast<float>(survival_);
  survival_ *= 1 - risk;
  const auto answer_weight = static_cast<float>(survival_);
  const auto promise_weight = static_cast<float>(survival_ * task.tile_share(ply + 1 + has_answer));
  const std::uint64_t move_unit = round < kRememberedMoves ? 1ULL << kBitsPerMove * round : 0;
  const bool on_plan = std::exchange(planned_, std::nullopt) && round < plan_.rounds;

  extended_.clear();
  least_rank_ = -HUGE_VALF;
  Children children;
  Children answered{};
  for (const Path& path : paths_) {
    if (!budget.spend(2) && round > 0) return false;
    calls_.expand(path.board, task.tiles[ply], children);
    if (has_answer) calls_.answer(children, answer, task.tiles[ply + 1], answered);
    const std::array<float, kLanes> promise = calls_.promise(answered, tile_value_);
    std::array<float, kLanes> points;
    std::array<float, kLanes> ranks;
    for (Lane lane = 0; lane < kLanes; ++lane) {
      points[lane] =
          path.points + own_weight * children.points[lane] - answer_weight * answered.points[lane];
      ranks[lane] = points[lane] + promise_weight * promise[lane];
    }
    const LaneSet planned =
        on_plan && &path == &paths_.back() ? 1U << lane_in(plan_.moves, round) : 0;
    LaneSet worthy = planned;
    for (Lane lane = 0; lane < kMoves; ++lane) worthy |= LaneSet{ranks[lane] > least_rank_} << lane;

    for (const Lane lane :
         Each{worthy & (round == 0 ? task.root_moves : distinct_moves(path.board))}) {
      if (round > 0 && has_answer && !is_affordable(task, path, children, lane, ply)) continue;
      const auto hedge = static_cast<float>(
          round == 0 ? risk * (task.safe_values[lane] - children.points[lane]) : 0);
      extended_.push_back({path.first_moves + move_unit * lane, answered.board(lane),
                           path.margin + children.points[lane] - answered.points[lane],
                           points[lane] + hedge, ranks[lane] + hedge});
      if (planned >> lane & 1) planned_ = extended_.back();
    }
    if (extended_.size() > 2 * width) keep_best(width);
  }
  return !extended_.empty();
}

void Beam::keep_best(std::size_t width) {
  if (extended_.size() <= width) return;
  std::nth_element(extended_.begin(), extended_.begin() + width, extended_.end(),
                   [](const Path& a, const Path& b) { return a.rank > b.rank; });
  least_rank_ = extended_[width].rank;
  extended_.resize(width);
}

/// Keeps the best `width` of the extended paths, and of those only the best way to each board.
void Beam::narrow(std::size_t width) {
  keep_best(width);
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
  if (planned_) paths_.push_back(*planned_);
}

Advice Beam::best_move(const ExploitTask& task, Budget& budget) {
  const int depth =
      std::clamp(std::min(task.depth, 2 * rounds_), 1, task.tiles_left(task.root.ply));
  const int rounds = (depth + 1) / 2;
  paths_.assign(1, {0, task.root.board, 0, 0, 0});
  planned_.reset();
  if (plan_.ply == task.root.ply) planned_ = paths_.front();
  survival_ = 1;

  const double used_before = budget.used();
  double paths_so_far = 1;
  Path best{};
  int round = 0;
  std::size_t width = kWidest;
  while (extend(task, round, round + 1 == rounds ? 1 : width, budget)) {
    best = *std::max_element(extended_.begin(), extended_.end(),
                             [](const Path& a, const Path& b) { return a.rank < b.rank; });
    if (++round == rounds || budget.exhausted()) break;
    // What is left of the budget is shared out evenly, at the cost of a path so far.
    const double cost = std::max((budget.used() - used_before) / paths_so_far, 1e-12);
    const double affordable = (kPlannedUse - budget.used()) / (rounds - round) / cost;
    width = static_cast<std::size_t>(std::clamp<double>(affordable, 1, kWidest));
    paths_so_far += static_cast<double>(std::min(width, extended_.size()));
    narrow(width);
  }
  plan_ = {best.first_moves >> kBitsPerMove, std::min(round, kRememberedMoves) - 1,
           task.root.ply + 2};

  Advice advice;
  advice.value = best.points;
  advice.depth = std::min(2 * round, task.tiles_left(task.root.ply));
  for (int i = 0; i < std::min(advice.depth, 2 * kRememberedMoves); ++i) {
    const std::vector<Lane>& cycle = task.forecast.cycle;
    const Lane own = lane_in(best.first_moves, i / 2);
    advice.line.push_back(move_of(i % 2 == 0 ? own : cycle[i / 2 % cycle.size()]));
  }
  return advice;
}

}  // namespace vmakni::insert
