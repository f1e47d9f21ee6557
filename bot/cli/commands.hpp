#pragma once

#include <cstdint>
#include <string>

#include "bot/driver/budget.hpp"
#include "protocol/fields.hpp"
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
/// The C++ file with main() from which the bundler makes a submission. `spec` has been checked.
void print_submission_main(const std::string& game, const std::string& spec,
                           const std::string& protocol, const Fields& setup);
void run_bench(const std::string& game);

}  // namespace vmakni
