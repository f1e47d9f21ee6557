// The bot's side of our line protocol. A message that cannot be followed is an InputError that
// names its line.

#include <istream>
#include <ostream>

#include "bot/driver/engine.hpp"
#include "bot/loops/input.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

Allowance parse_go(std::string_view arguments) {
  constexpr double kLongestMs = 1e12;
  Allowance allowance;
  allowance.deadline_ms = parse_real(take_word(arguments), 0, kLongestMs, "the time after go");
  const Fields fields = Fields::parse(arguments);
  if (fields.has("clock")) {
    allowance.clock_ms = parse_real(fields.get("clock"), 0, kLongestMs, "clock");
    allowance.increment_ms = parse_real(fields.get("inc", "0"), 0, kLongestMs, "inc");
  }
  if (fields.has("nodes")) {
    allowance.nodes = parse_integer(fields.get("nodes"), 0, std::int64_t{1} << 59, "nodes");
  }
  return allowance;
}

std::string answer_text(const Decision& decision, std::int64_t nodes) {
  std::string info;
  if (decision.depth > 0) info += " depth=" + std::to_string(decision.depth);
  if (decision.value) info += " value=" + number_text(*decision.value);
  if (nodes > 0) info += " nodes=" + std::to_string(nodes);
  if (!decision.line.empty()) info += " line=" + join(decision.line, ";");
  info += decision.extra.wire_text();
  if (!decision.text.empty()) info += " text=" + decision.text;
  return (info.empty() ? "" : "info" + info + "\n") + "move " + decision.move + "\n";
}

class LineSession {
 public:
  LineSession(const std::vector<Roster>& rosters, const std::string& spec)
      : rosters_(rosters), spec_(spec) {}

  /// The answer to one message; empty if it needs none.
  std::string answer(const std::string& command, std::string_view rest) {
    if (command == "played") {
      const int seat = parse_seat(take_word(rest));
      engine().player().played(seat, std::string(take_word(rest)));
    } else if (command == "go") {
      const Decision decision = engine().choose(parse_go(rest));
      return answer_text(decision, engine().spent().nodes());
    } else if (command == "new") {
      begin(rest);
      return "ready\n";
    } else if (command == "shown") {
      engine().player().shown(Fields::parse(rest));
    } else if (command == "hello") {
      return "ready name=" + join(words(spec_), "") + "\n";
    }
    return "";
  }

 private:
  static int parse_seat(std::string_view text) {
    return static_cast<int>(parse_integer(text, 0, 7, "a seat"));
  }

  void begin(std::string_view rest) {
    const std::string game = lower(take_word(rest));
    const int seat = parse_seat(take_word(rest));
    const auto seed = parse_integer(take_word(rest), 0, 0xffffffff, "the seed");
    if (!engine_ || engine_->game() != game) {
      engine_ = std::make_unique<Engine>(rosters_, game, spec_);
    }
    engine_->player().start(seat, static_cast<std::uint32_t>(seed), Fields::parse(rest));
  }

  Engine& engine() {
    if (!engine_) throw InputError("no game has begun; send new GAME SEAT SEED first");
    return *engine_;
  }

  const std::vector<Roster>& rosters_;
  const std::string& spec_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

void run_line_protocol(const std::vector<Roster>& rosters, const std::string& spec,
                       std::istream& in, std::ostream& out, const Fields& /*setup*/) {
  LineSession session(rosters, spec);
  std::string line;
  for (std::int64_t number = 1; read_line(in, line); ++number) {
    std::string_view rest = line;
    const std::string command = lower(take_word(rest));
    if (command == "quit") return;
    try {
      const std::string answer = session.answer(command, rest);
      if (!answer.empty()) out << answer << std::flush;
    } catch (const InputError& error) {
      throw InputError("input line " + std::to_string(number) + ": " + error.what());
    }
  }
}

}  // namespace vmakni
