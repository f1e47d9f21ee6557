// The judge as a Gomocup manager. Engines differ in what they print and when, so every wait skips
// what it does not know, and only ERROR ends one early.
//
// The protocol has no command like UCI's isready, so ABOUT stands in for it. Its answer shows that
// the engine has finished setting up, or that it listens again after its move.

#include <algorithm>
#include <utility>

#include "judge/dialects/dialects.hpp"
#include "judge/dialects/patience.hpp"
#include "protocol/games/gomoku/openings.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/gomocup.hpp"

namespace vmakni {
namespace {

/// The value of name="..." in an answer to ABOUT; empty if there is none.
std::string name_in_about(std::string_view line) {
  constexpr std::string_view kKey = "name=\"";
  const std::size_t key = lower(line).find(kKey);
  if (key == std::string::npos) return "";
  line.remove_prefix(key + kKey.size());
  return std::string(line.substr(0, line.find('"')));
}

std::string first_word(std::string_view line) {
  std::string word = upper(take_word(line));
  if (word.ends_with(':')) word.pop_back();
  return word;
}

bool is_remark(std::string_view line) {
  return first_word(line) == "MESSAGE" || first_word(line) == "DEBUG";
}

class GomocupDialect : public Dialect {
 public:
  explicit GomocupDialect(Fields options) : options_(std::move(options)) {}

  /// The tournament's manager never sends ABOUT, so an engine may fail to answer it. A late
  /// answer is found on the way to START's OK.
  std::string greet(Channel& channel) override {
    constexpr double kPatienceMs = 1000;
    channel.send("ABOUT");
    for (Patience patience(kPatienceMs); const auto line = patience.receive(channel);) {
      if (is_remark(*line)) continue;
      if (first_word(*line) == "UNKNOWN" || lower(*line).starts_with("name=")) about_ = *line;
      answers_about_ = is_about(*line);
      return name_in_about(*line);
    }
    return "";
  }

  void begin(Channel& channel, const GameStart& start) override {
    limits_ = start.limits;
    stones_ = gomoku::preset_stones(start.setup);
    known_ = 0;
    info_ = {};
    const std::string size = start.setup.get("size");
    const bool fresh = size_.empty();
    if (fresh || size != size_ || !restart_game(channel)) {
      if (!fresh) replace_process(channel);
      start_game(channel, size);
    }

    constexpr int kAgainstEngine = 1;
    inform(channel, "rule", gomocup::rule_number(start.setup.get("rule")));
    inform(channel, "timeout_match", limits_.clock_ms.value_or(0));
    if (limits_.move_time_ms) inform(channel, "timeout_turn", *limits_.move_time_ms);
    if (limits_.nodes) inform(channel, "max_node", *limits_.nodes);
    if (!std::exchange(knows_memory_, true)) announce_memory(channel);
    inform(channel, "game_type", kAgainstEngine);
    for (const auto& [key, value] : options_) {
      if (lower(key) != "max_memory") channel.send("INFO " + key + " " + value);
    }
    // Engines allocate their tables as they read these lines, which must not cost the first move.
    if (answers_about_) answers_about_ = ask_about(channel, limits_.start_time_ms);
  }

  void played(int /*seat*/, const std::string& move) override { stones_.push_back(move); }

  MoveReply ask(Channel& channel, const MoveRequest& request) override {
    await_listening(channel);
    info_ = {};
    if (!limits_.move_time_ms) inform(channel, "timeout_turn", request.deadline_ms);
    inform(channel, "time_left", limits_.clock_ms ? request.deadline_ms : gomocup::kUnlimitedMs);
    const std::string command = send_position(channel);
    known_ = stones_.size() + 1;

    std::string move;
    while (move.empty()) {
      std::string_view answer = next_answer(channel, command);
      move = gomocup::point_text(answer);
      if (upper(take_word(answer)) == "SUGGEST") channel.send("PLAY " + std::string(trim(answer)));
    }
    has_just_moved_ = true;
    return {move, std::exchange(info_, {})};
  }

  Fields last_info() const override { return info_; }
  void quit(Channel& channel) override { channel.send("END"); }
  bool is_move(std::string_view line) const override { return !gomocup::point_text(line).empty(); }

 private:
  void start_game(Channel& channel, const std::string& size) {
    // Without ABOUT, only START's OK can show that the memory has been allocated.
    knows_memory_ = !answers_about_;
    if (knows_memory_) announce_memory(channel);
    const std::string command = "START " + size;
    channel.send(command);
    while (first_word(next_answer(channel, command)) != "OK") {
    }
    size_ = size;
  }

  /// Many engines keep their stones at a second START. False if a new process is needed.
  bool restart_game(Channel& channel) {
    constexpr int kFirstPatienceMs = 2000;
    if (restarts_ == false) return false;
    await_listening(channel);
    channel.send("RESTART");
    const int patience_ms =
        restarts_ ? limits_.start_time_ms : std::min(limits_.start_time_ms, kFirstPatienceMs);
    restarts_ = false;
    for (Patience patience(patience_ms); const auto line = patience.receive(channel);) {
      const std::string word = first_word(*line);
      if (word == "OK") restarts_ = true;
      if (word == "OK" || word == "UNKNOWN" || word == "ERROR") break;
    }
    return *restarts_;
  }

  /// END lets the engine save its files.
  void replace_process(Channel& channel) {
    constexpr double kLeavingMs = 500;
    channel.send("END");
    channel.close_input();
    for (Patience patience(kLeavingMs); patience.receive(channel);) {
    }
    channel.restart();
    has_just_moved_ = false;
  }

  /// Rapfi and others drop a command that comes the instant after their move. A lost ABOUT does no
  /// harm, so it is repeated until it is answered.
  void await_listening(Channel& channel) {
    constexpr int kFirstWaitMs = 4;
    constexpr int kLastWaitMs = 128;
    constexpr double kBlindWaitMs = 10;
    if (!std::exchange(has_just_moved_, false)) return;
    if (!answers_about_) {
      await_about(channel, kBlindWaitMs, "the last command");
      return;
    }
    answers_about_ = false;
    for (int wait_ms = kFirstWaitMs; wait_ms <= kLastWaitMs && !answers_about_; wait_ms *= 2) {
      answers_about_ = ask_about(channel, wait_ms);
    }
  }

  bool ask_about(Channel& channel, double patience_ms) {
    channel.send("ABOUT");
    return await_about(channel, patience_ms, "INFO or ABOUT");
  }

  /// Whether the answer came in time.
  bool await_about(Channel& channel, double patience_ms, const std::string& command) {
    for (Patience patience(patience_ms); const auto line = patience.receive(channel);) {
      if (is_move(*line))
        throw ProtocolViolation("sent " + quote(*line) + ", which was not asked for");
      note(channel, *line, command);
      if (is_about(*line)) return true;
    }
    return false;
  }

  bool is_about(std::string_view line) const {
    return line == about_ || (!is_remark(line) && !name_in_about(line).empty());
  }

  /// Engines fill all that they are told, so the default limit is announced as Gomocup's smaller
  /// one.
  void announce_memory(Channel& channel) const {
    constexpr int kGomocupMemoryMb = 350;
    const int mb = limits_.memory_mb == Limits().memory_mb ? kGomocupMemoryMb : limits_.memory_mb;
    std::string bytes = std::to_string(std::int64_t{mb} << 20);
    for (const auto& [key, value] : options_) {
      if (lower(key) == "max_memory") bytes = value;
    }
    channel.send("INFO max_memory " + bytes);
  }

  /// The user's option of the same name goes out in its place.
  void inform(Channel& channel, const std::string& key, std::int64_t value) const {
    for (const auto& option : options_) {
      if (lower(option.first) == key) return;
    }
    channel.send("INFO " + key + " " + std::to_string(value));
  }

  /// Returns the command that it used.
  std::string send_position(Channel& channel) const {
    std::string command = "BOARD";
    if (stones_.empty()) command = "BEGIN";
    if (known_ + 1 == stones_.size()) command = "TURN " + stones_.back();
    channel.send(command);
    if (command != "BOARD") return command;
    for (std::size_t i = 0; i < stones_.size(); ++i) {
      channel.send(stones_[i] + ((stones_.size() - i) % 2 == 0 ? ",1" : ",2"));
    }
    channel.send("DONE");
    return command;
  }

  /// The next line that is OK, a point or a SUGGEST.
  std::string_view next_answer(Channel& channel, const std::string& command) {
    while (true) {
      const std::string_view line = channel.receive();
      if (first_word(line) == "OK" || first_word(line) == "SUGGEST" || is_move(line)) return line;
      note(channel, line, command);
    }
  }

  /// Deals with a line that is not the answer to `command`.
  void note(Channel& channel, std::string_view line, const std::string& command) {
    const std::string word = first_word(line);
    if (word == "ERROR")
      throw ProtocolViolation("the engine refused " + command + " with " + quote(line));
    if (word == "MESSAGE") {
      take_word(line);
      if (!trim(line).empty()) info_.set("text", std::string(trim(line)));
    } else if (is_about(line)) {
      answers_about_ = true;
    } else if (word != "DEBUG" && word != "OK") {
      channel.ignore(line);
    }
  }

  Fields options_;
  Limits limits_;
  std::vector<std::string> stones_;
  std::size_t known_ = 0;  // Stones on the engine's own board.
  Fields info_;

  std::string size_;   // Of the last START; empty before the first.
  std::string about_;  // The engine's answer, if that has no name in quotes.
  bool answers_about_ = false;
  std::optional<bool> restarts_;  // Whether RESTART worked the last time.
  bool knows_memory_ = false;
  bool has_just_moved_ = false;
};

}  // namespace

std::unique_ptr<Dialect> make_gomocup_dialect(const Fields& options) {
  return std::make_unique<GomocupDialect>(options);
}

}  // namespace vmakni
