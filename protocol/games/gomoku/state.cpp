#include "protocol/games/gomoku/state.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {
namespace {

std::vector<std::string> listed_stones(const Fields& setup) {
  std::vector<std::string> stones;
  for (const std::string& stone : split(setup.get("stones"), ';')) {
    if (!trim(stone).empty()) stones.push_back(stone);
  }
  return stones;
}

}  // namespace

const std::vector<std::string>& rule_names() {
  static const std::vector<std::string> kNames = {"freestyle", "standard", "renju", "caro",
                                                  "caro6"};
  return kNames;
}

Fields State::complete(const Fields& given, Random* /*dealer*/) {
  given.allow_only({"rule", "size", "stones"});
  const State state(given);
  Fields setup = {{"rule", rule_names()[static_cast<int>(state.rule())]},
                  {"size", std::to_string(state.size())}};
  std::vector<std::string> stones = listed_stones(given);
  for (std::string& stone : stones) stone = point_text(parse_point(stone, state.size()));
  if (!stones.empty()) setup.set("stones", join(stones, ";"));
  return setup;
}

State::State(const Fields& setup)
    : rule_(static_cast<Rule>(setup.choice("rule", rule_names()))),
      board_(setup.integer("size", 15, kMinSize, kMaxSize)) {
  in_context("stones", [&] {
    for (const std::string& stone : listed_stones(setup)) {
      if (stone == kPass) {
        ++passes_;
      } else {
        place(parse_move(stone));
      }
    }
  });
}

int State::stone_limit() const {
  return std::min(size() * size(), rule_ == Rule::kRenju ? kRenjuStoneLimit : kMaxPoints);
}

bool State::is_foul(Move move) const {
  return rule_ == Rule::kRenju && to_move() == 0 && board_.is_foul(point_of(move));
}

MoveList<kMaxPoints> State::empty_points() const {
  MoveList<kMaxPoints> moves;
  for (int y = 0; y < size(); ++y) {
    for (int x = 0; x < size(); ++x) {
      if (board_.at({x, y}) == Stone::kEmpty) moves.push_back(move_at({x, y}));
    }
  }
  return moves;
}

MoveList<kMaxPoints> State::legal_moves() const {
  MoveList<kMaxPoints> moves;
  if (over()) return moves;
  for (const Move move : empty_points()) {
    if (!is_foul(move)) moves.push_back(move);
  }
  return moves.empty() ? empty_points() : moves;
}

void State::place(Move move) {
  board_.set(point_of(move), static_cast<Stone>(to_move()));
  hash_ ^= mix(2 * move + to_move() + 1);
  last_ = move;
  ++stones_;
}

void State::play(Move move) {
  if (board_.wins(point_of(move), static_cast<Stone>(to_move()), rule_)) {
    ending_ = Ending::kFive;
  } else if (is_foul(move)) {
    ending_ = Ending::kFoul;
  }
  place(move);
}

double State::points(int seat) const {
  if (ending_ == Ending::kNone) return over() ? 0.5 : 0;
  const bool moved_last = seat != to_move();
  return moved_last == (ending_ == Ending::kFive) ? 1 : 0;
}

const char* State::reason() const {
  if (ending_ != Ending::kNone) return ending_ == Ending::kFive ? "five" : "foul";
  return stones_ == size() * size() ? "full" : "limit";
}

Decider State::decider() const {
  const Point last = point_of(last_);
  Decider decider;
  if (ending_ == Ending::kFoul) {
    constexpr std::array kFoulNames = {"", "overline", "double four", "double three"};
    Board before = board_;
    before.set(last, Stone::kEmpty);
    decider = {{last}, kFoulNames[static_cast<int>(before.foul(last))]};
  }
  if (ending_ != Ending::kFive) return decider;
  const Stone colour = board_.at(last);
  for (const Point direction : kDirections) {
    if (!board_.wins_along(last, direction, colour, rule_)) continue;
    const bool has_last = !decider.stones.empty();
    const int end = board_.run(last, direction, 1, colour);
    for (int steps = -board_.run(last, direction, -1, colour); steps <= end; ++steps) {
      if (steps != 0 || !has_last) decider.stones.push_back(last.step(direction, steps));
    }
  }
  return decider;
}

std::string State::view() const {
  std::string text;
  for (int y = 0; y < size(); ++y) {
    if (y > 0) text += '/';
    for (int x = 0; x < size(); ++x) text += "XO."[static_cast<int>(board_.at({x, y}))];
  }
  return text;
}

Move State::parse_move(std::string_view text) const {
  const Point point = parse_point(text, size());
  if (board_.at(point) != Stone::kEmpty) {
    throw InputError(point_text(point) + " already holds a stone; choose an empty point");
  }
  return move_at(point);
}

}  // namespace vmakni::gomoku
