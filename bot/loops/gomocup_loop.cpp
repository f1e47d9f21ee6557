// The bot as a Gomocup brain. A command that cannot be followed is answered with ERROR or UNKNOWN,
// and changes nothing.

#include <algorithm>
#include <istream>
#include <ostream>

#include "bot/loops/gomoku_guest.hpp"
#include "bot/loops/input.hpp"
#include "bot/loops/remark.hpp"
#include "protocol/error.hpp"
#include "protocol/version.hpp"
#include "protocol/wire/gomocup.hpp"

namespace vmakni {
namespace {

/// The manager's stones have an owner, not a colour, and need not come in playing order.
struct OwnedStone {
  std::string point;
  bool own;
};

class GomocupSession {
 public:
  GomocupSession(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in)
      : engine_(rosters, "gomoku", spec), spec_(spec), in_(in) {}

  /// Empty if the command needs no answer.
  std::string answer(const std::string& command, std::string_view rest) {
    asked_ = std::chrono::steady_clock::now();
    if (command.empty()) return "";
    if (command == "INFO") {
      const std::string key = lower(take_word(rest));
      info_.set(key, std::string(trim(rest)));
      return "";
    }
    if (command == "ABOUT") {
      return "name=\"Vmakni\", version=\"" + std::string(version()) + "\", player=\"" + spec_ + '"';
    }
    if (command == "START") return start(rest);
    if (command == "RECTSTART") {
      const auto sides = split(rest, ',');
      if (sides.size() == 2 && trim(sides[0]) == trim(sides[1])) return start(sides[0]);
      throw InputError("the board must be square, not " + quote(trim(rest)));
    }
    if (command == "RESTART") return start(std::to_string(size()));
    if (command == "BEGIN") return move(stones_);
    if (command == "TURN") return move(with_stone(stones_, rest, false));
    if (command == "BOARD") return move(board(read_block()));
    if (command == "PLAY") return (stones_ = with_stone(stones_, rest, true)).back().point;
    if (command == "TAKEBACK") return take_back(point(rest));
    if (command == "SWAP2BOARD" || command == "YXBOARD") read_block();
    return "UNKNOWN command " + quote(command);
  }

 private:
  using Stones = std::vector<OwnedStone>;

  int size() const {
    if (size_ == 0) throw InputError("there is no board yet; send START first");
    return size_;
  }

  std::string point(std::string_view text) const {
    return gomoku::point_text(gomoku::parse_point(trim(text), size()));
  }

  /// The player is started at the first move instead, since rule and memory limit come later.
  std::string start(std::string_view size) {
    size_ = parse_integer(trim(size), gomoku::kMinSize, gomoku::kMaxSize, "the size");
    stones_.clear();
    guest_.forget();
    used_ms_ = 0;
    return "OK";
  }

  static Stones::const_iterator find(const Stones& stones, const std::string& point) {
    return std::find_if(stones.begin(), stones.end(),
                        [&](const OwnedStone& stone) { return stone.point == point; });
  }

  Stones with_stone(Stones stones, std::string_view text, bool own) const {
    const std::string where = point(text);
    if (find(stones, where) != stones.end()) throw InputError(where + " already holds a stone");
    stones.push_back({where, own});
    return stones;
  }

  std::string take_back(const std::string& where) {
    const auto stone = find(stones_, where);
    if (stone == stones_.end()) throw InputError(where + " holds no stone");
    stones_.erase(stone);
    return "OK";
  }

  /// All lines up to DONE, so that a bad one does not turn the rest into commands.
  std::vector<std::string> read_block() {
    std::vector<std::string> lines;
    for (std::string line; read_line(in_, line) && upper(line) != "DONE";) {
      if (!line.empty() && lines.size() <= gomoku::kMaxPoints) lines.push_back(line);
    }
    if (!in_) throw InputError("the input ended before DONE");
    return lines;
  }

  Stones board(const std::vector<std::string>& lines) const {
    Stones stones;
    for (const std::string& line : lines) {
      in_context("board line " + quote(line), [&] {
        if (split(line, ',').size() != 3) throw InputError("expected X,Y,1 or X,Y,2");
        const std::size_t comma = line.rfind(',');
        const bool own = parse_integer(line.substr(comma + 1), 1, 2, "the owner") == 1;
        stones = with_stone(std::move(stones), line.substr(0, comma), own);
      });
    }
    return stones;
  }

  std::string move(const Stones& stones) {
    if (const auto memory = number("max_memory", 0); memory > 0 && memory != memory_) {
      engine_.player().limit_memory(memory_ = memory);
      guest_.forget();
    }
    const Fields setup = {{"rule", rule()}, {"size", std::to_string(size())}};
    const Decision decision = guest_.choose(setup, playing_order(stones), allowance());
    used_ms_ += engine_.spent().elapsed_ms();
    stones_ = with_stone(stones, decision.move, true);
    const std::string text = remark(decision, engine_.spent());
    return (text.empty() ? "" : "MESSAGE " + text + "\n") + decision.move;
  }

  /// Black first, with us to move next.
  static std::vector<std::string> playing_order(const Stones& stones) {
    std::vector<std::string> sides[2];
    for (const OwnedStone& stone : stones) sides[stone.own].push_back(stone.point);
    if (sides[1].size() != stones.size() / 2) {
      throw InputError("it cannot be my turn with " + std::to_string(sides[1].size()) +
                       " stones against " + std::to_string(sides[0].size()));
    }
    std::vector<std::string> moves(stones.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      moves[i] = sides[(moves.size() - i) % 2 == 0][i / 2];
    }
    return moves;
  }

  std::int64_t number(const std::string& key, std::int64_t fallback) const {
    constexpr std::int64_t kHuge = 999'999'999'999'999'999;
    return info_.has(key) ? parse_integer(info_.get(key), -kHuge, kHuge, "INFO " + key) : fallback;
  }

  std::string rule() const {
    const std::int64_t bits = number("rule", 0);
    if (bits & ~(gomocup::kExactFive | gomocup::kRenju)) {
      throw InputError("INFO rule must be 0 (freestyle), 1 (standard) or 4 (Renju), not " +
                       std::to_string(bits));
    }
    return bits & gomocup::kRenju ? "renju" : bits ? "standard" : "freestyle";
  }

  Allowance allowance() {
    constexpr int kUntoldTurnMs = 5000;
    constexpr double kClockReserveMs = 300;  // The manager's clock also counts its own delays.
    Allowance allowance;
    allowance.start = asked_;
    allowance.deadline_ms = std::max<std::int64_t>(number("timeout_turn", kUntoldTurnMs), 0);
    const std::int64_t match = number("timeout_match", -1);
    const double left = number("time_left", match > 0 ? match - used_ms_ : gomocup::kUnlimitedMs);
    if (match != 0 && left < gomocup::kUnlimitedMs) {
      allowance.clock_ms = std::max({left - kClockReserveMs, left * 0.75, 0.0});
    }
    if (const auto nodes = number("max_node", 0); nodes > 0) allowance.nodes = nodes;
    if (const auto depth = number("max_depth", 0); depth > 0) {
      allowance.depth = std::min<std::int64_t>(depth, gomoku::kMaxPoints);
    }
    return allowance;
  }

  Engine engine_;
  GomokuGuest guest_{engine_};
  std::string spec_;
  std::istream& in_;
  Fields info_;  // INFO gets no answer, so a bad value is reported at the next move.
  int size_ = 0;
  Stones stones_;
  double used_ms_ = 0;
  std::chrono::steady_clock::time_point asked_;
  std::int64_t memory_ = 0;  // As the player was last told.
};

}  // namespace

void run_gomocup(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in,
                 std::ostream& out, const Fields& /*setup*/) {
  GomocupSession session(rosters, spec, in);
  for (std::string line; out && read_line(in, line);) {
    std::string_view rest = line;
    const std::string command = upper(take_word(rest));
    if (command == "END") return;
    std::string answer;
    try {
      answer = session.answer(command, rest);
    } catch (const InputError& error) {
      answer = std::string("ERROR ") + error.what();
    }
    if (!answer.empty()) out << answer << std::endl;
  }
}

}  // namespace vmakni
