#pragma once
// Kalah(m,n), with the rules of Irving, Donkers and Uiterwijk, "Solving Kalah" (2000).
//
//              5  4  3  2  1  0              seat 1's holes
//     store 1                     store 0
//              0  1  2  3  4  5              seat 0's holes

#include <array>
#include <string>
#include <string_view>

#include "protocol/fields.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"

namespace vmakni::kalah {

constexpr int kMaxHoles = 15;
constexpr int kMaxSeedsASide = 127;  // So that a byte holds all the seeds.

/// A move is one sowing, named by its hole.
class State {
 public:
  static constexpr const char* kName = "kalah";
  static constexpr bool kScored = true;

  static Fields complete(const Fields& given, Random* dealer);
  explicit State(const Fields& setup = {});

  int to_move() const { return to_move_; }
  bool over() const { return over_; }
  MoveList<kMaxHoles> legal_moves() const;
  void play(Move hole);
  std::uint64_t hash() const;
  double points(int seat) const { return store(seat); }
  const char* reason() const { return "points"; }
  std::string view() const;
  std::string move_text(Move hole) const { return std::to_string(hole); }
  Move parse_move(std::string_view text) const;

  int holes() const { return holes_; }
  /// Whether the last seed is captured even when the hole opposite is empty.
  bool always_captures() const { return always_captures_; }
  int seeds(int seat, int hole) const { return sides_[seat][hole]; }
  int store(int seat) const { return sides_[seat][holes_]; }
  int seeds_in_row(int seat) const;

 private:
  using Side = std::array<std::uint8_t, kMaxHoles + 1>;  // The holes, then the store.

  void capture(int hole);
  void finish();

  std::array<Side, 2> sides_{};
  int holes_;
  int to_move_ = 0;
  bool always_captures_;
  bool over_ = false;
};

GameType game_type();

}  // namespace vmakni::kalah
