#pragma once

#include <cstdint>
#include <string>

#include "bot/driver/budget.hpp"
#include "protocol/text.hpp"

namespace vmakni {

/// "classic" for "Classic:k=2".
inline std::string player_name(const std::string& spec) {
  return lower(trim(spec.substr(0, spec.find(':'))));
}

struct AnalysisOptions {
  Allowance limits;
  std::uint32_t seed = 1;
  int top = 0;  // How many moves to list.
};

void analyse_requests(const std::string& spec, const AnalysisOptions& options);
/// All games if `game` is empty.
void list_players(const std::string& game, bool as_json);
void run_bench(const std::string& game);

}  // namespace vmakni
