#pragma once

#include "judge/dialects/botzone_dialect.hpp"

namespace vmakni::botzone {

/// A seat of FightTheLandlord2.
std::unique_ptr<Seat> make_doudizhu_seat(const GameStart& start);

}  // namespace vmakni::botzone
