#include "judge/formats/gomoku_rule.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "protocol/error.hpp"
#include "protocol/games/gomoku/openings.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {

std::optional<std::string> rule_in_name(std::string_view name) {
  std::string spaced = " " + lower(name) + " ";
  std::ranges::replace_if(
      spaced, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  const auto shows = [&](const char* part) { return spaced.find(part) != std::string::npos; };
  for (const char* lacking : {" pente", " keryo", " ninuki", " connect6", " connect 6", " omok",
                              " continuous", " misere"}) {
    if (shows(lacking)) throw InputError(unknown_rule_text(name));
  }
  // The first that fits counts. The last five are Renju's opening rules.
  constexpr std::pair<const char*, const char*> kNames[] = {
      {"caro6", "caro6"},          {"caro", "caro"},          {"freestyle", "freestyle"},
      {"free style", "freestyle"}, {"fastgame", "freestyle"}, {"renju", "renju"},
      {"standard", "standard"},    {" rif ", "renju"},        {"soosyrv", "renju"},
      {"taraguchi", "renju"},      {"yamaguchi", "renju"},    {"sakata", "renju"}};
  for (const auto& [part, rule] : kNames) {
    if (shows(part)) return rule;
  }
  return std::nullopt;
}

std::string unknown_rule_text(std::string_view name) {
  return "the rule " + quote(name) + " is not one of ours (" + join(rule_names(), ", ") +
         "); to read the moves by one of those, add --set rule=RULE";
}

std::size_t moves_before_end(const Fields& setup, const std::vector<PlayedMove>& moves) {
  State state(setup);
  std::size_t count = 0;
  for (; count < moves.size() && !state.over(); ++count)
    state.play(state.parse_move(moves[count].move));
  return count;
}

std::string guess_rule(Fields setup, const std::vector<PlayedMove>& moves) {
  for (const std::string& rule : rule_names()) {
    setup.set("rule", rule);
    if (moves_before_end(setup, moves) == moves.size()) return rule;
  }
  return rule_names().front();
}

std::string already_over_text(const std::string& rule) {
  return "by the " + rule +
         " rule the game is already over; if it was played by another, name that with --set "
         "rule=RULE";
}

std::vector<PlayedMove> all_stones(const ForeignGame& game) {
  std::vector<PlayedMove> stones;
  for (const std::string& point : preset_stones(game.setup)) {
    stones.emplace_back().move = point;
    stones.back().opening = true;
  }
  stones.insert(stones.end(), game.moves.begin(), game.moves.end());
  return stones;
}

}  // namespace vmakni::gomoku
