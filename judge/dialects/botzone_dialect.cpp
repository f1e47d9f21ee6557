// The judge as Botzone. A bot is started afresh for each turn and given the whole game, unless it
// follows its reply with the keep-running line; then it is only sent the next request.

#include <algorithm>
#include <optional>
#include <utility>

#include "judge/dialects/botzone_seat.hpp"
#include "judge/dialects/dialects.hpp"
#include "protocol/error.hpp"
#include "protocol/games/gomoku/openings.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/botzone.hpp"
#include "protocol/wire/json_scan.hpp"

namespace vmakni {
namespace {

/// Follows the brackets of JSON that arrives line by line.
class BracketCounter {
 public:
  void read(std::string_view line) {
    for_each_outside_strings(line, [&](char letter) { depth_ += bracket_step(letter); });
  }
  bool open() const { return depth_ > 0; }

 private:
  int depth_ = 0;
};

class BotzoneDialect : public Dialect {
 public:
  BotzoneDialect(const std::string& game, const Fields& options) {
    Fields known;
    for (const auto& [key, value] : options) {
      parse_choice(key, {"keep-running", "io"}, "botzone option");
      known.set(lower(key), value);
    }
    mode_ = static_cast<Mode>(known.choice("keep-running", {"auto", "on", "off"}));
    simple_io_ = known.choice("io", {"json", "simple"}) == 1;
    if (simple_io_ && game != "gomoku") throw InputError("io=simple is for gomoku only");
    if (simple_io_ && mode_ == Mode::kUnknown) mode_ = Mode::kRestart;
  }

  std::string greet(Channel& /*channel*/) override {
    unused_process_ = true;
    return "";
  }

  void begin(Channel& /*channel*/, const GameStart& start) override {
    start_ = start;
    seat_ = botzone::make_seat(start);
    requests_.clear();
    responses_.clear();
    data_ = {};
    kept_ = false;
    int mover = 0;
    for (const std::string& stone : gomoku::preset_stones(start.setup)) played(mover++ % 2, stone);
  }

  void played(int seat, const std::string& move) override {
    if (seat != start_.seat) return seat_->other_move(seat, move);
    // An opening's move is told as if the bot had been asked for it.
    if (requests_.size() == responses_.size()) requests_.push_back(seat_->request());
    responses_.push_back(seat_->own_move(move));
  }

  void shown(const Fields& news) override { seat_->shown(news); }

  MoveReply ask(Channel& channel, const MoveRequest& request) override {
    seat_->see(request.game);
    requests_.push_back(seat_->request());
    send_turn(channel, request);
    const JsonValue output = receive_output(channel, request.deadline_ms);
    if (!output["data"].is_null()) data_ = output["data"];
    if (!output["globaldata"].is_null()) global_data_ = output["globaldata"];

    MoveReply reply;
    const JsonValue& debug = output["debug"];
    if (!debug.is_null()) reply.info.set("text", debug.items.empty() ? debug.text : debug.dump());
    const bool wrapped = std::count(output.keys.begin(), output.keys.end(), "response") > 0;
    const JsonValue& response = wrapped ? output["response"] : output;
    try {
      reply.move = seat_->move_of(response);
    } catch (const InputError& error) {
      // No rules accept this text, so it is scored as the illegal move that it is.
      reply.move = response.dump() + ": " + error.what();
    }
    return reply;
  }

 private:
  /// kRestart closes the bot's input after the request, as some bots need and a kept one cannot
  /// have.
  enum class Mode { kUnknown, kMayKeep, kRestart };

  static std::string simple_text(const std::string& point) {
    return join(split(botzone::point_text(JsonValue::parse(point)), ','), " ");
  }

  void send_turn(Channel& channel, const MoveRequest& request) {
    if (kept_) return channel.send(simple_io_ ? simple_text(requests_.back()) : requests_.back());
    if (!std::exchange(unused_process_, false)) channel.restart();
    if (simple_io_) {
      channel.send(std::to_string(requests_.size()));
      for (std::size_t i = 0; i < requests_.size(); ++i) {
        channel.send(simple_text(requests_[i]));
        if (i < responses_.size()) channel.send(simple_text(responses_[i]));
      }
    } else {
      channel.send(envelope(request));
    }
    if (mode_ == Mode::kRestart) channel.close_input();
  }

  std::string envelope(const MoveRequest& request) const {
    // Botzone knows no game clock, so a bot is told a share that will last.
    constexpr int kMovesToPlanFor = 40;
    const Limits& limits = start_.limits;
    const int share = request.deadline_ms / kMovesToPlanFor + limits.increment_ms;
    const int ms = limits.clock_ms ? std::min(share, request.deadline_ms) : request.deadline_ms;

    std::string text = "{\"requests\":[" + join(requests_, ",") + "],\"responses\":[" +
                       join(responses_, ",") + "],\"time_limit\":" + number_text(ms / 1000.0) +
                       ",\"memory_limit\":" + std::to_string(limits.memory_mb);
    if (!data_.is_null()) text += ",\"data\":" + data_.dump();
    if (!global_data_.is_null()) text += ",\"globaldata\":" + global_data_.dump();
    // Gomoku and Renju-Official have the same messages. Our own bot reads this key.
    if (start_.setup.get("rule") == "renju") text += R"(,"rule":"renju")";
    return text + "}";
  }

  /// A bot that stays silent with its input open may be waiting for the end of it. The wait that
  /// finds this out is off the clock, once; Botzone doubles the first turn's time too.
  std::string first_line(Channel& channel, int deadline_ms) {
    if (mode_ == Mode::kUnknown) {
      constexpr int kLongestWaitMs = 3000;
      const auto line = channel.receive_optional(std::min(deadline_ms, kLongestWaitMs));
      mode_ = line ? Mode::kMayKeep : Mode::kRestart;
      if (line) return std::string(*line);
      channel.close_input();
    }
    return std::string(channel.receive());
  }

  JsonValue receive_output(Channel& channel, int deadline_ms) {
    constexpr std::size_t kLongestOutput = 1 << 20;
    std::string text = first_line(channel, deadline_ms);
    BracketCounter brackets;
    for (brackets.read(text); brackets.open();) {
      if (text.size() > kLongestOutput) throw ProtocolViolation("a reply of more than 1 MB");
      const std::string_view line = channel.receive();
      brackets.read(line);
      text += line;
    }
    const std::size_t marker = text.rfind(botzone::kKeepRunning);
    const bool marked =
        marker != std::string::npos && marker + botzone::kKeepRunning.size() == text.size();
    if (marked) text.erase(marker);

    JsonValue output;
    try {
      output = JsonValue::parse(simple_io_ ? botzone::point_json(join(words(text), ",")) : text);
    } catch (const InputError& error) {
      throw ProtocolViolation("the reply " + quote(text) + " is " + error.what());
    }
    kept_ = mode_ == Mode::kMayKeep && (marked || asks_to_be_kept(channel));
    return output;
  }

  static bool asks_to_be_kept(Channel& channel) {
    constexpr double kPatienceMs = 250;
    constexpr int kMostLines = 4;  // Simple interaction has debug and data lines first.
    for (int lines = 0; lines < kMostLines; ++lines) {
      const auto line = channel.receive_optional(kPatienceMs);
      if (!line) break;
      if (*line == botzone::kKeepRunning) return true;
    }
    return false;
  }

  Mode mode_;
  bool simple_io_;
  bool unused_process_ = false;
  bool kept_ = false;
  GameStart start_;
  std::unique_ptr<botzone::Seat> seat_;
  std::vector<std::string> requests_;
  std::vector<std::string> responses_;
  JsonValue data_;
  JsonValue global_data_;
};

}  // namespace

std::unique_ptr<Dialect> make_botzone_gomoku_dialect(const Fields& options) {
  return std::make_unique<BotzoneDialect>("gomoku", options);
}
std::unique_ptr<Dialect> make_botzone_doudizhu_dialect(const Fields& options) {
  return std::make_unique<BotzoneDialect>("doudizhu", options);
}
std::unique_ptr<Dialect> make_botzone_outside_dialect(const Fields& options) {
  return std::make_unique<BotzoneDialect>("outside", options);
}

}  // namespace vmakni
