#include "bot/gomoku/toolkit.hpp"

namespace vmakni::gomoku {
namespace {

constexpr int kWindowLength = 5;

/// By colour and number of stones: the stretches of five points that hold no other colour.
using WindowCounts = std::array<std::array<int, kWindowLength + 1>, 2>;

void count_windows_along(const Board& board, Point start, Point direction, WindowCounts& counts) {
  std::array<int, 3> inside{};  // By Stone.
  for (int i = 0; board.contains(start.step(direction, i)); ++i) {
    ++inside[static_cast<int>(board.at(start.step(direction, i)))];
    if (i + 1 < kWindowLength) continue;
    if (inside[1] == 0) ++counts[0][inside[0]];
    if (inside[0] == 0) ++counts[1][inside[1]];
    --inside[static_cast<int>(board.at(start.step(direction, i + 1 - kWindowLength)))];
  }
}

/// Each stretch that could still become a five, worth more the fuller it is, and more to the mover.
int window_estimate(const State& state) {
  constexpr std::array<int, kWindowLength + 1> kToMover = {0, 1, 8, 60, 5000, 0};
  constexpr std::array<int, kWindowLength + 1> kToWaiter = {0, 1, 6, 36, 250, 0};
  WindowCounts counts{};
  for (const Point direction : kDirections) {
    for (int y = 0; y < state.size(); ++y) {
      for (int x = 0; x < state.size(); ++x) {
        if (state.board().contains(Point{x, y}.step(direction, -1))) continue;
        count_windows_along(state.board(), {x, y}, direction, counts);
      }
    }
  }
  const int mover = state.to_move();
  int score = 0;
  for (int stones = 1; stones < kWindowLength; ++stones) {
    score +=
        kToMover[stones] * counts[mover][stones] - kToWaiter[stones] * counts[1 - mover][stones];
  }
  return mover == 0 ? score : -score;
}

template <class Visit>
void for_each_stone(const State& state, Visit visit) {
  for (int y = 0; y < state.size(); ++y) {
    for (int x = 0; x < state.size(); ++x) {
      if (state.board().at({x, y}) != Stone::kEmpty) visit(Point{x, y}, state.board().at({x, y}));
    }
  }
}

/// Unbroken runs by the square of their length, whether or not they have room to grow.
int run_estimate(const State& state) {
  int score = 0;
  for_each_stone(state, [&](Point point, Stone colour) {
    for (const Point direction : kDirections) {
      const int after = state.board().run(point, direction, 1, colour);
      score += (colour == Stone::kBlack ? 1 : -1) * (2 * after + 1);
    }
  });
  return score;
}

}  // namespace

MoveList<kMaxPoints> Toolkit::moves(const State& state) {
  constexpr int kReach = 2;
  std::array<std::uint8_t, kMaxPoints> distances{};  // A bit for each distance along a line.
  for_each_stone(state, [&](Point point, Stone /*colour*/) {
    for (const Point direction : kDirections) {
      for (int steps = -kReach; steps <= kReach; ++steps) {
        const Point near = point.step(direction, steps);
        if (state.board().contains(near)) distances[move_at(near)] |= 1 << std::abs(steps);
      }
    }
  });
  if (state.stones() == 0) distances[move_at({state.size() / 2, state.size() / 2})] = 1 << 1;

  const auto legal = state.legal_moves();
  MoveList<kMaxPoints> chosen;
  for (int distance = 1; distance <= kReach; ++distance) {
    for (const Move move : legal) {
      if (distances[move] && __builtin_ctz(distances[move]) == distance) chosen.push_back(move);
    }
  }
  return chosen.empty() ? legal : chosen;
}

std::vector<search::Evaluator<State>> Toolkit::evaluators() {
  return {{"windows", search::result_or<Toolkit, window_estimate>},
          {"runs", search::result_or<Toolkit, run_estimate>}};
}

}  // namespace vmakni::gomoku
