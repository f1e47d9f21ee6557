// Any bytes as a record: they are refused with an InputError, or they can be summarised, and are
// written back as something that reads again.

#include "judge/record/format.hpp"
#include "judge/session/summary.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace vmakni;
  const auto lines = split({reinterpret_cast<const char*>(data), size}, '\n');
  std::optional<Run> run;
  std::optional<Tally> tally;
  std::vector<GameResult> games;
  try {
    run = parse_run_line(lines.front());
    tally.emplace(*run);
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const auto game = parse_game_line(lines[i], *run);
      if (game && tally->add(*game)) games.push_back(*game);
    }
  } catch (const InputError&) {
    if (!run) return 0;
  }
  summary_text(*run, *tally);
  summary_json(*run, *tally);
  parse_run_line(run_line(*run));
  for (const GameResult& game : games) parse_game_line(game_line(game), *run);
  return 0;
}
