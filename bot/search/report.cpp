#include "bot/search/report.hpp"

#include <cassert>
#include <cstdio>

#include "bot/search/toolkit.hpp"
#include "protocol/text.hpp"

namespace vmakni::search {

void report_forced_end(Decision& decision, int plies) {
  assert(plies != 0);
  const int sign = plies > 0 ? 1 : -1;
  decision.value = sign * kWin - plies;
  decision.extra.set("mate", std::to_string((plies + sign) / 2));
}

void log_depth(const Decision& decision, const Budget& budget) {
  const std::string line = "depth=" + std::to_string(decision.depth) + " move=" + decision.move +
                           " value=" + number_text(decision.value.value_or(0)) +
                           " nodes=" + std::to_string(budget.nodes()) + decision.extra.wire_text();
  std::fprintf(stderr, "%s ms=%.1f\n", line.c_str(), budget.elapsed_ms());
}

}  // namespace vmakni::search
