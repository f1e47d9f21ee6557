#pragma once

#include <cstdint>

#include "bot/doudizhu/model.hpp"

namespace vmakni::doudizhu {

/// Fits the clues' weights, by maximum likelihood, to games that the model's policy plays against
/// itself.
void fit_clues(Model& model, std::int64_t games, std::uint64_t seed);

}  // namespace vmakni::doudizhu
