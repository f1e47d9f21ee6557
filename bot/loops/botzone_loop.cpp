#include "bot/loops/botzone_loop.hpp"

#include <algorithm>
#include <cctype>

#include "bot/loops/input.hpp"
#include "bot/loops/remark.hpp"
#include "protocol/error.hpp"
#include "protocol/wire/botzone.hpp"

namespace vmakni {
namespace {

/// For a C++ bot. An envelope may lower these, but its units are not documented, so never raise
/// them.
constexpr double kBotzoneTurnMs = 1000;
constexpr double kBotzoneMemoryMb = 256;
/// The rest of a turn is for starting and ending the process, which the site counts too.
constexpr double kThinkingShare = 0.85;

bool input_ends(std::istream& in) {
  constexpr int kClosingMs = 10;  // An instant reply can overtake the writer's closing of its pipe.
  while (input_ready(in, kClosingMs)) {
    if (!std::isspace(in.peek())) return in.eof();
    in.get();
  }
  return false;
}

class BotzoneSession {
 public:
  BotzoneSession(Engine& engine, BotzoneTranslator& game) : engine_(engine), game_(game) {}

  std::string answer(const std::string& line, std::istream& in) {
    Allowance allowance;
    if (!begun_) simple_ = to_integer(line).has_value();
    const JsonValue input = !simple_ ? JsonValue::parse(line)
                            : begun_ ? game_.from_simple(line)
                                     : simple_envelope(line, in);
    if (input["requests"].is_list()) {
      replay(input);
    } else if (begun_) {
      game_.request(input);
    } else {
      throw InputError(R"(the first input must be like {"requests":[...],"responses":[...]})");
    }

    allowance.deadline_ms = turn_ms_ * kThinkingShare;
    const Decision decision = game_.choose(allowance);
    const std::string response = game_.spell(decision.move);
    game_.response(JsonValue::parse(response));
    constexpr std::size_t kLongestDebug = 900;
    const std::string debug = remark(decision, engine_.spent()).substr(0, kLongestDebug);
    if (simple_) return game_.to_simple(decision.move);
    return "{\"response\":" + response + ",\"debug\":" + json_string(debug) + "}";
  }

 private:
  /// The turn's number, then requests and responses by turns.
  JsonValue simple_envelope(const std::string& count, std::istream& in) const {
    std::vector<std::string> lists[2];
    const int messages = 2 * parse_integer(count, 1, 1000, "the turn number") - 1;
    std::string line;
    for (int i = 0; i < messages; ++i) {
      read_line(in >> std::ws, line);
      lists[i % 2].push_back(game_.from_simple(in ? line : "").dump());
    }
    return JsonValue::parse("{\"requests\":[" + join(lists[0], ",") + "],\"responses\":[" +
                            join(lists[1], ",") + "]}");
  }

  void replay(const JsonValue& envelope) {
    const auto& requests = envelope["requests"].items;
    const auto& responses = envelope["responses"].items;
    if (requests.size() != responses.size() + 1) {
      throw InputError("there must be one more request than responses");
    }
    const auto limit = [&](const char* key, double scale, double most) {
      const double told = to_real(envelope[key].text).value_or(0) * scale;
      return told > 0 ? std::min(told, most) : most;
    };
    turn_ms_ = limit("time_limit", 1000, kBotzoneTurnMs);
    engine_.player().limit_memory(limit("memory_limit", 1, kBotzoneMemoryMb) * (1 << 20));
    game_.begin(envelope);
    for (std::size_t i = 0; i < requests.size(); ++i) {
      const std::string number = std::to_string(i + 1);
      in_context("request " + number, [&] { game_.request(requests[i]); });
      if (i < responses.size())
        in_context("response " + number, [&] { game_.response(responses[i]); });
    }
    begun_ = true;
  }

  Engine& engine_;
  BotzoneTranslator& game_;
  bool begun_ = false;
  bool simple_ = false;
  double turn_ms_ = kBotzoneTurnMs;
};

}  // namespace

JsonValue BotzoneTranslator::from_simple(const std::string& /*line*/) const {
  throw InputError("this game has no simple interaction; send JSON");
}

void run_botzone(Engine& engine, BotzoneTranslator& game, std::istream& in, std::ostream& out) {
  BotzoneSession session(engine, game);
  bool first = true;
  for (std::string line; out && read_line(in >> std::ws, line); first = false) {
    out << session.answer(line, in) << std::endl;
    // Where the mode is not ticked the input ends, and the extra line would spoil the reply.
    if (first && input_ends(in)) return;
    out << botzone::kKeepRunning << std::endl;
  }
}

}  // namespace vmakni
