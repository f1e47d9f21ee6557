#include "protocol/games/chess/attacks.hpp"

namespace vmakni::chess {
namespace {

/// The places, of 8 in a row, that a slider on `place` reaches.
constexpr Bitboard slide(int place, Bitboard occupied) {
  Bitboard reached = 0;
  for (int step = -1; step <= 1; step += 2) {
    for (int next = place + step; next >= 0 && next < 8; next += step) {
      reached |= bit(next);
      if (occupied & bit(next)) break;
    }
  }
  return reached;
}

constexpr Bitboard stood_upright(Bitboard row) {
  Bitboard file = 0;
  for (int place = 0; place < 8; ++place) file |= (row >> place & 1) << 8 * place;
  return file;
}

constexpr AttackTables make_attack_tables() {
  AttackTables tables{};
  for (int square = 0; square < 64; ++square) {
    const Bitboard near = west(bit(square)) | east(bit(square));
    const Bitboard far = west(west(bit(square))) | east(east(bit(square)));
    tables.knight[square] = near << 16 | near >> 16 | far << 8 | far >> 8;
    tables.king[square] = grown(bit(square)) ^ bit(square);
  }
  for (int place = 0; place < 8; ++place) {
    for (Bitboard inner = 0; inner < 64; ++inner) {
      const Bitboard reached = slide(place, inner << 1);
      tables.across[place][inner] = reached * kFileA;
      tables.upright[place][upright_index(stood_upright(inner << 1))] = stood_upright(reached);
    }
  }
  return tables;
}

}  // namespace

constexpr AttackTables kAttacks = make_attack_tables();

}  // namespace vmakni::chess
