#pragma once
// Who holds what when a game begins.

#include "protocol/fields.hpp"
#include "protocol/games/doudizhu/table.hpp"
#include "protocol/random.hpp"

namespace vmakni::doudizhu {

struct Deal {
  Hands hands{};
  Cards extra = 0;
  int landlord = kNobody;  // Set for a position in which play starts at once.
};

/// Records depend on this order of drawing, so it must never change.
Deal shuffled_deal(Random& dealer);
/// From the keys `hands`, and `extra` or `landlord`. Throws an InputError on what cannot be.
Deal parse_deal(const Fields& setup);
/// As GameType::complete.
Fields complete_setup(const Fields& given, Random* dealer);

}  // namespace vmakni::doudizhu
