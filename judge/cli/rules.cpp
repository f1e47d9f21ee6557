#include <cmath>

#include "judge/cli/commands.hpp"
#include "judge/cli/options.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

/// Knuth's estimate of a tree's largest level, from the branching along a few random lines.
double estimated_perft_work(const Game& game, int depth) {
  constexpr int kLines = 16;
  Random random(1);
  double total = 0;
  for (int line = 0; line < kLines; ++line) {
    const auto walker = game.clone();
    double width = 1;
    for (int ply = 0; ply < depth; ++ply) {
      const auto moves = walker->legal();
      if (moves.empty()) break;
      width *= moves.size();
      walker->play(moves[random.below(moves.size())]);
    }
    total += width;
  }
  return total / kLines;
}

std::uint64_t bounded_perft(const Game& game, const GameType& type, const Json& request) {
  const int depth = parse_integer(json_word(request, "\"perft\""), 0, 20, "\"perft\"");
  const double work = estimated_perft_work(game, depth);
  if (work > type.perft_limit) {
    throw InputError("perft " + std::to_string(depth) + " would count about 10^" +
                     number_text(std::round(std::log10(work))) + " sequences, and the limit is " +
                     number_text(type.perft_limit) + "; ask for a smaller depth");
  }
  return game.perft(depth);
}

Json rules_answer(const Json& request) {
  const Position position = requested_position(request);
  const GameType& type = find_game(position.game);
  const auto game = first_position(position);
  play_moves(*game, position.moves);

  Json answer = Json::object();
  answer["view"] = game->view(kSpectator);
  answer["to_move"] = game->to_move();
  answer["over"] = game->over();
  for (const double points : game->points()) answer["points"].push_back(json_number(points));
  answer["legal"] = game->legal();
  if (type.has_forbidden_moves) answer["forbidden"] = game->forbidden();
  if (game->over()) answer["reason"] = game->reason();
  if (request.contains("perft")) {
    answer["perft"] = bounded_perft(*game, type, request["perft"]);
  }
  return answer;
}

}  // namespace

void add_rules_command(CLI::App& app) {
  add_command(
      app, "rules", "The referee as a filter: one JSON request a line in, one answer a line out",
      {R"(echo '{"game":"insert","setup":{"deal":"AAAB"},"moves":["6","7"]}' | vmakni-judge rules)"})
      .callback([] {
        std::ios::sync_with_stdio(false);
        serve_requests(rules_answer);
      });
}

}  // namespace vmakni
