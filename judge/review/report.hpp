#pragma once

#include <string>

#include "judge/replay/paint.hpp"
#include "judge/review/review.hpp"

namespace vmakni {

/// For a person: the worst moves, each seat's totals, and the position before the worst move.
std::string review_text(const Run& run, const GameResult& game, const Review& review, Paint paint);
/// One JSON object a line, for each move.
std::string review_json(const Review& review);

}  // namespace vmakni
