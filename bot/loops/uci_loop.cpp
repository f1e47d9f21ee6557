// One thread does it all: a search looks at the input whenever it looks at the clock.

#include <algorithm>
#include <cmath>
#include <deque>

#include "bot/driver/engine.hpp"
#include "bot/loops/input.hpp"
#include "protocol/error.hpp"
#include "protocol/games/chess/state.hpp"
#include "protocol/text.hpp"
#include "protocol/version.hpp"

namespace vmakni {
namespace {

/// The GUI's game, as moves from a position. Our rules draw without a claim where a GUI may play
/// on, so such a position becomes a new first one, with no past.
struct UciGame {
  Fields setup;
  std::vector<std::string> moves;
  chess::State state;

  explicit UciGame(const Fields& first = {}) : setup(first), state(first) { forget_draw(); }

  void play(const std::string& text) {
    const Move move = in_context("move " + quote(text), [&] { return state.parse_move(text); });
    moves.push_back(state.move_text(move));
    state.play(move);
    forget_draw();
  }

  void forget_draw() {
    if (!state.over()) return;
    constexpr int kQuietPliesField = 4;
    auto fen = words(state.view());
    fen[kQuietPliesField] = "0";
    setup = {{"fen", join(fen, " ")}};
    moves.clear();
    state = chess::State(setup);
  }
};

UciGame parse_uci_position(std::string_view text) {
  const auto all = words(text);
  if (all.empty() || (all[0] != "startpos" && all[0] != "fen")) {
    throw InputError("expected position startpos or position fen FEN, then any moves");
  }
  const auto moves = std::find(all.begin(), all.end(), "moves");
  UciGame game(all[0] == "fen" ? Fields{{"fen", join({all.begin() + 1, moves}, " ")}} : Fields{});
  if (moves != all.end()) {
    std::for_each(moves + 1, all.end(), [&](const std::string& move) { game.play(move); });
  }
  return game;
}

struct UciGo {
  Allowance allowance;
  bool infinite = false;
};

UciGo parse_uci_go(std::string_view rest, char colour) {
  UciGo go;
  Allowance& limits = go.allowance;
  for (std::string key(take_word(rest)); !key.empty(); key = take_word(rest)) {
    // Some GUIs let a clock go below zero.
    const auto number = [&](double most) {
      return std::clamp(parse_real(take_word(rest), -1e19, 1e19, key), 0.0, most);
    };
    constexpr double kHuge = 1e15;
    constexpr int kMostMoves = 1000;
    if (key == "infinite" || key == "ponder") go.infinite = true;
    if (key == "movetime") limits.deadline_ms = number(kHuge);
    if (key == colour + std::string("time")) limits.clock_ms = number(kHuge);
    if (key == colour + std::string("inc")) limits.increment_ms = number(kHuge);
    if (key == "movestogo") limits.moves_to_go = number(kMostMoves);
    if (key == "nodes") limits.nodes = number(kHuge);
    if (key == "depth") limits.depth = std::max<int>(number(kMostMoves), 1);
    if (key == "mate") limits.depth = std::max<int>(2 * number(kMostMoves), 1);
  }
  if (limits.moves_to_go == 0) limits.moves_to_go.reset();
  return go;
}

std::string uci_info(const Decision& decision, const Budget& spent) {
  const double ms = spent.elapsed_ms();
  std::string text = "info depth " + std::to_string(decision.depth);
  if (decision.extra.has("mate")) {
    text += " score mate " + decision.extra.get("mate");
  } else if (decision.value) {
    text += " score cp " + std::to_string(std::llround(*decision.value));
  }
  return text + " nodes " + std::to_string(spent.nodes()) + " nps " +
         std::to_string(std::llround(spent.nodes() * 1000.0 / std::max(ms, 1.0))) + " time " +
         std::to_string(std::llround(ms)) + " pv " +
         (decision.line.empty() ? decision.move : join(decision.line, " "));
}

std::string uci_option(const Setting& setting, const std::string& value) {
  const std::string start = "option name " + setting.name + " type ";
  if (setting.is_list || setting.type == Setting::Type::kReal) {
    return start + "string default " + (value.empty() ? "<empty>" : value);
  }
  if (setting.type == Setting::Type::kInteger) {
    return start + "spin default " + value + " min " + number_text(setting.least) + " max " +
           number_text(setting.most);
  }
  if (setting.type == Setting::Type::kFlag) {
    return start + "check default " + (value == "on" ? "true" : "false");
  }
  return start + "combo default " + value + " var " + join(setting.choices, " var ");
}

class UciSession {
 public:
  UciSession(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in,
             std::ostream& out)
      : rosters_(rosters), in_(in), out_(out) {
    use_player(spec);
  }

  void run() {
    while (out_ && (!waiting_.empty() || queue_line())) {
      const std::string line = std::move(waiting_.front());
      waiting_.pop_front();
      std::string_view rest = line;
      const std::string command = lower(take_word(rest));
      if (command == "quit") return;
      try {
        obey(command, rest);
      } catch (const InputError& error) {
        say("info string " + printable(command) + ": " + error.what());
      }
    }
  }

 private:
  void say(const std::string& line) { out_ << line << std::endl; }

  bool queue_line() {
    std::string line;
    if (read_line(in_, line)) waiting_.push_back(line);
    return !in_.fail();
  }

  void obey(const std::string& command, std::string_view rest) {
    if (command == "uci") {
      introduce();
    } else if (command == "isready") {
      if (!told_) tell_player();  // Tables are allocated now, off the clock.
      say("readyok");
    } else if (command == "ucinewgame") {
      game_ = UciGame();
      told_.reset();
    } else if (command == "setoption") {
      set_option(words(rest));
    } else if (command == "position") {
      game_ = parse_uci_position(rest);
    } else if (command == "go") {
      go(parse_uci_go(rest, game_.state.to_move() == 0 ? 'w' : 'b'));
    } else if (!command.empty() && command != "stop" && command != "debug") {
      throw InputError("unknown command; try uci, position, go, stop or quit");
    }
  }

  void use_player(const std::string& spec) {
    engine_ = std::make_unique<Engine>(rosters_, "chess", spec);
    engine_->player().on_progress = [this](const Decision& decision, const Budget& spent) {
      say(uci_info(decision, spent));
    };
    spec_ = spec.find(':') == std::string::npos ? spec + ":" : spec;
    told_.reset();
  }

  void introduce() {
    say("id name Vmakni " + std::string(version()));
    say("id author the Vmakni project");
    const std::size_t colon = spec_.find(':');
    for (const Roster& roster : rosters_) {
      for (const PlayerType& type : roster.players) {
        if (roster.game != "chess" || type.name != lower(trim(spec_.substr(0, colon)))) continue;
        const Settings values(type.settings, spec_.substr(colon + 1));
        for (const Setting& setting : type.settings) {
          if (setting.name.substr(0, 2) != "x-")
            say(uci_option(setting, values.text(setting.name)));
        }
      }
    }
    say("uciok");
  }

  /// The options are the player's settings, of which the last given counts.
  void set_option(const std::vector<std::string>& all) {
    const auto value = std::find(all.begin(), all.end(), "value");
    if (value == all.end() || all[0] != "name") throw InputError("expected name NAME value VALUE");
    use_player(spec_ + "," + join({all.begin() + 1, value}, " ") + "=" +
               join({value + 1, all.end()}, " "));
  }

  /// Goes on with the player's game if it can, so that its table stays warm.
  void tell_player() {
    Player& player = engine_->player();
    const bool continues =
        told_ && told_->setup.wire_text() == game_.setup.wire_text() &&
        told_->state.to_move() == game_.state.to_move() &&
        told_->moves.size() <= game_.moves.size() &&
        std::equal(told_->moves.begin(), told_->moves.end(), game_.moves.begin());
    if (!continues) player.start(game_.state.to_move(), 1, game_.setup);
    for (std::size_t i = continues ? told_->moves.size() : 0; i < game_.moves.size(); ++i) {
      player.played((game_.state.to_move() + game_.moves.size() - i) % 2, game_.moves[i]);
    }
    told_ = game_;
  }

  void go(UciGo request) {
    stopped_ = false;
    std::string move = "0000";
    if (!game_.state.over()) {
      tell_player();
      if (request.infinite) request.allowance = {};
      request.allowance.interrupted = [&] {
        // What follows another command is meant for later, unless only a stop can end this search.
        while (!stopped_ && (request.infinite || waiting_.empty()) && input_ready(in_)) {
          if (!listen(request.infinite)) break;
        }
        return stopped_;
      };
      const Decision decision = engine_->choose(request.allowance);
      say(uci_info(decision, engine_->spent()));
      move = decision.move;
    } else if (const auto moves = chess::all_moves(game_.state.board()); !moves.empty()) {
      move = game_.state.move_text(moves[0]);  // Too little material to mate: any move draws.
    }
    while (request.infinite && !stopped_) listen(true);
    say("bestmove " + move);
  }

  /// Takes one line during a search; false at the end of input.
  bool listen(bool infinite) {
    if (!queue_line()) {
      stopped_ = infinite;
      return false;
    }
    const std::string command = lower(waiting_.back());
    stopped_ = command == "stop" || command == "ponderhit" || command == "quit";
    if (command == "isready") say("readyok");
    if (command.empty() || command == "isready" || (stopped_ && command != "quit")) {
      waiting_.pop_back();
    }
    return true;
  }

  const std::vector<Roster>& rosters_;
  std::istream& in_;
  std::ostream& out_;
  std::string spec_;
  std::unique_ptr<Engine> engine_;
  UciGame game_;
  std::optional<UciGame> told_;      // What the player knows.
  std::deque<std::string> waiting_;  // Read, but not yet obeyed.
  bool stopped_ = false;
};

}  // namespace

void run_uci(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in,
             std::ostream& out, const Fields& /*setup*/) {
  UciSession(rosters, spec, in, out).run();
}

}  // namespace vmakni
