#include <fmt/format.h>

#include "bot/cli/commands.hpp"
#include "bot/cli/player_list.hpp"
#include "bot/driver/analysis.hpp"
#include "bot/driver/cpu.hpp"
#include "bot/driver/engine.hpp"

namespace vmakni {

void run_bench(const std::string& game) {
  fmt::print("cpu level: {}\n{:<9} {:<28} {:>10} {:>5}  {:<8} {:>8} {:>12}\n",
             use_avx2() ? "avx2" : "scalar", "game", "player", "nodes", "depth", "move", "ms",
             "nodes/s");
  std::uint64_t fingerprint = 0;
  for (const Roster& roster : rosters()) {
    if (!game.empty() && roster.game != game) continue;
    for (const BenchCase& work : roster.bench) {
      Engine engine(rosters(), roster.game, work.player);
      tell_position(engine.player(), {roster.game, work.setup, words(work.moves)}, 1);
      Allowance allowance;
      allowance.nodes = work.nodes;
      const Decision decision = engine.choose(allowance);
      const double ms = engine.spent().elapsed_ms();
      const std::int64_t nodes = engine.spent().nodes();
      fmt::print("{:<9} {:<28} {:>10} {:>5}  {:<8} {:>8.1f} {:>12.0f}\n", roster.game, work.player,
                 nodes, decision.depth, decision.move, ms, 1000.0 * nodes / ms);
      for (const char letter : fmt::format("{} {} {} {}", nodes, decision.depth, decision.move,
                                           decision.value.value_or(0))) {
        fingerprint = mix(fingerprint + letter);
      }
    }
  }
  fmt::print("fingerprint: {:016x}\n", fingerprint);
}

}  // namespace vmakni
