#include <CLI/CLI.hpp>
#include <iostream>

#include "bot/cli/commands.hpp"
#include "bot/cli/player_list.hpp"
#include "bot/driver/cpu.hpp"
#include "bot/driver/engine.hpp"
#include "bot/loops/loops.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/version.hpp"

namespace vmakni {
namespace {

/// The game is not known until `new`, so a player need only suit one. If it suits none, the error
/// comes from a game that has a player of that name.
void check_player(const std::string& spec, const std::string& game) {
  if (!game.empty()) return static_cast<void>(Engine(rosters(), game, spec));
  const std::string name = player_name(spec);
  std::vector<std::string> names;
  std::string first_error;
  for (const Roster& roster : rosters()) {
    for (const PlayerType& type : roster.players) {
      if (std::find(names.begin(), names.end(), type.name) == names.end()) {
        names.push_back(type.name);
      }
      if (type.name != name) continue;
      try {
        return static_cast<void>(Engine(rosters(), roster.game, spec));
      } catch (const InputError& error) {
        if (first_error.empty()) first_error = roster.game + " " + error.what();
      }
    }
  }
  parse_choice(name, names, "player");
  throw InputError(first_error);
}

void play(const std::string& protocol, const std::string& game, const std::string& spec,
          const std::vector<std::string>& setup) {
  for (const std::string& pair : setup) {
    if (Fields::parse(pair).empty()) throw InputError("--set takes KEY=VALUE, not " + quote(pair));
  }
  run_protocol(find_protocol(protocol, game), rosters(), spec, Fields::parse(join(setup, " ")));
}

int run(int argc, char** argv) {
  std::string spec = "strong";
  std::string protocol = kOwnProtocol;
  std::string game;
  std::string move_time;
  std::string nodes;
  std::string seed = "1";
  std::string top;
  std::vector<std::string> setup;
  bool as_json = false;

  CLI::App app("Plays games on stdin and stdout.", "vmakni-bot");
  app.set_version_flag("--version", std::string("vmakni-bot ") + version());
  app.add_option("PLAYER", spec, "A player with its settings (default: strong)");
  app.add_option("--protocol", protocol,
                 "One of " + join(protocol_names(), ", ") + " (default: " + protocol + ")");
  app.add_option("--game", game, "The game, if the protocol has several");
  app.add_option("--set", setup, "KEY=VALUE that the protocol does not send, such as rule=renju")
      ->allow_extra_args(false);
  app.footer("Examples:\n  vmakni-bot classic:k=2,depth=5\n  vmakni-bot --protocol uci");
  app.require_subcommand(0, 1);

  CLI::App* analyse = app.add_subcommand("analyse", "Find a move for each JSON request on stdin");
  analyse->add_option("PLAYER", spec, "A player with its settings (default: strong)");
  auto* time_option = analyse->add_option("--move-time", move_time, "Milliseconds a position");
  analyse->add_option("--nodes", nodes, "Nodes a position")->excludes(time_option);
  analyse->add_option("--seed", seed, "For the player's random choices (default: 1)");
  analyse->add_option("--top", top, "Also list this many best moves, with their values");
  analyse->footer(R"(Example:
  echo '{"game":"insert","setup":{"deal":"AAAB"},"moves":["6"]}' | vmakni-bot analyse solver)");

  CLI::App* players = app.add_subcommand("players", "List the games, players and settings");
  players->add_flag("--json", as_json, "As one JSON object");
  players->add_option("--game", game, "Only this game");
  auto* check = players->add_option("--check", spec, "Only check this player and its settings");
  players->footer("Example:\n  vmakni-bot players --game insert");

  CLI::App* bench = app.add_subcommand("bench", "Fixed work: a fingerprint, and speeds");
  bench->add_option("--game", game, "Only this game");
  bench->footer("Example:\n  VMAKNI_CPU=scalar vmakni-bot bench --game insert");

  CLI::App* submission =
      app.add_subcommand("submission", "Print the main() that vmakni-judge submit bundles");
  submission->add_option("PLAYER", spec, "A player with its settings (default: strong)");
  submission->add_option("--game", game, "Its game")->required();
  submission->add_option("--protocol", protocol, "The protocol that it is to speak");
  submission->add_option("--set", setup, "KEY=VALUE that the protocol does not send")
      ->allow_extra_args(false);
  submission->footer("Example:\n  vmakni-bot submission classic --game insert");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    throw InputError(printable(error.what()) + "; vmakni-bot --help lists what is allowed");
  }
  use_avx2();  // A bad VMAKNI_CPU is refused now, not in the middle of a game.
  if (!game.empty()) game = find_game(game).name;
  if (*check || !(*players || *bench)) check_player(spec, game);

  if (*analyse) {
    AnalysisOptions options;
    Allowance& limits = options.limits;
    if (!move_time.empty()) limits.deadline_ms = parse_real(move_time, 1, 864e5, "--move-time");
    if (!nodes.empty()) limits.nodes = parse_integer(nodes, 1, 1'000'000'000'000'000, "--nodes");
    options.seed = parse_integer(seed, 0, 0xffffffff, "--seed");
    if (analyse->count("--top")) options.top = parse_integer(top, 1, 1000, "--top");
    analyse_requests(spec, options);
  } else if (*players) {
    if (!*check) list_players(game, as_json);
  } else if (*submission) {
    print_submission_main(game, spec, protocol, Fields::parse(join(setup, " ")));
  } else if (*bench) {
    run_bench(game);
  } else {
    play(protocol, game, spec, setup);
  }
  return 0;
}

}  // namespace
}  // namespace vmakni

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  try {
    return vmakni::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "vmakni-bot: " << error.what() << '\n';
    return 2;
  }
}
