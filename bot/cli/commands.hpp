#pragma once

#include <cstdint>
#include <string>

#include "bot/driver/budget.hpp"

namespace vmakni {

void analyse_requests(const std::string& spec, const Allowance& limits, std::uint32_t seed);
/// All games if `game` is empty.
void list_players(const std::string& game, bool as_json);
void run_bench(const std::string& game);

}  // namespace vmakni
