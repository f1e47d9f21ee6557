// The judge as a Gomocup manager. Engines differ in what they print and when, so every wait skips
// what it does not know, and only ERROR ends one early.

#include <utility>

#include "judge/dialects/dialects.hpp"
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

class GomocupDialect : public Dialect {
 public:
  explicit GomocupDialect(Fields options) : options_(std::move(options)) {}

  /// The tournament's manager never sends ABOUT, so an engine may fail to answer it. A late
  /// answer is skipped on the way to START's OK.
  std::string greet(Channel& channel) override {
    constexpr double kPatienceMs = 1000;
    constexpr int kMostRemarks = 8;
    channel.send("ABOUT");
    for (int remarks = 0; remarks < kMostRemarks; ++remarks) {
      const auto line = channel.receive_optional(kPatienceMs);
      if (!line) break;
      std::string_view rest = *line;
      const std::string word = upper(take_word(rest));
      if (word != "MESSAGE" && word != "DEBUG") return name_in_about(*line);
    }
    return "";
  }

  void begin(Channel& channel, const GameStart& start) override {
    limits_ = start.limits;
    stones_ = gomoku::preset_stones(start.setup);
    known_ = 0;
    const std::string command = "START " + start.setup.get("size", "15");
    channel.send(command);
    while (upper(next_answer(channel, command)) != "OK") {
    }

    constexpr int kRules[] = {0, gomocup::kExactFive, gomocup::kRenju};
    constexpr int kAgainstEngine = 1;
    inform(channel, "rule", kRules[start.setup.choice("rule", {"freestyle", "standard", "renju"})]);
    inform(channel, "timeout_match", limits_.clock_ms.value_or(0));
    if (limits_.move_time_ms) inform(channel, "timeout_turn", *limits_.move_time_ms);
    if (limits_.nodes) inform(channel, "max_node", *limits_.nodes);
    inform(channel, "max_memory", std::int64_t{limits_.memory_mb} << 20);
    inform(channel, "game_type", kAgainstEngine);
    for (const auto& [key, value] : options_) channel.send("INFO " + key + " " + value);
  }

  void played(int /*seat*/, const std::string& move) override { stones_.push_back(move); }

  MoveReply ask(Channel& channel, const MoveRequest& request) override {
    if (!limits_.move_time_ms) inform(channel, "timeout_turn", request.deadline_ms);
    inform(channel, "time_left", limits_.clock_ms ? request.deadline_ms : gomocup::kUnlimitedMs);
    const std::string command = send_position(channel);
    known_ = stones_.size() + 1;
    message_.clear();

    MoveReply reply;
    while (reply.move.empty()) {
      std::string_view answer = next_answer(channel, command);
      reply.move = gomocup::point_text(answer);
      if (upper(take_word(answer)) == "SUGGEST") channel.send("PLAY " + std::string(trim(answer)));
    }
    if (!message_.empty()) reply.info.set("text", message_);
    return reply;
  }

  void quit(Channel& channel) override { channel.send("END"); }
  bool is_move(std::string_view line) const override { return !gomocup::point_text(line).empty(); }

 private:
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
      std::string_view rest = line;
      const std::string word = upper(take_word(rest));
      if (word == "OK") return line.substr(0, word.size());
      if (word == "SUGGEST" || is_move(line)) return line;
      if (word == "ERROR" || word == "ERROR:") {
        throw ProtocolViolation("the engine refused " + command + " with " + quote(line));
      }
      if (word == "MESSAGE") {
        message_ = trim(rest);
      } else if (word != "DEBUG" && name_in_about(line).empty()) {
        channel.ignore(line);
      }
    }
  }

  Fields options_;
  Limits limits_;
  std::vector<std::string> stones_;
  std::size_t known_ = 0;  // Stones on the engine's own board.
  std::string message_;
};

}  // namespace

std::unique_ptr<Dialect> make_gomocup_dialect(const Fields& options) {
  return std::make_unique<GomocupDialect>(options);
}

}  // namespace vmakni
