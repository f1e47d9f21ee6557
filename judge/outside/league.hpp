#pragma once
// Results as league tools want them: by bot and not by seat, with the data that bots tag on stderr.

#include <string>
#include <vector>

#include "judge/match/result.hpp"

namespace vmakni {

std::string psyleague_results(const std::vector<GameResult>& games);
std::string cgarena_result(const GameResult& game);

}  // namespace vmakni
