#pragma once
// Nim. A move such as "b2" takes two from the second heap, and whoever takes the last wins.

#include <array>

#include "protocol/error.hpp"
#include "protocol/fields.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"
#include "protocol/text.hpp"

namespace vmakni::nim {

constexpr int kHeaps = 3;
constexpr int kLargestHeap = 9;

class State {
 public:
  static constexpr const char* kName = "nim";
  static constexpr bool kScored = false;

  static Fields complete(const Fields& given, Random* /*dealer*/) {
    given.allow_only({"size"});
    return {{"size", std::to_string(State(given).heaps_.back())}};
  }

  explicit State(const Fields& setup) {
    const int size = setup.integer("size", 5, kHeaps, kLargestHeap);
    heaps_ = {size - 2, size - 1, size};
  }

  int to_move() const { return to_move_; }
  bool over() const { return heaps_[0] + heaps_[1] + heaps_[2] == 0; }
  double points(int seat) const { return over() ? seat != to_move_ : 0.5; }
  const char* reason() const { return "last"; }
  std::uint64_t hash() const {
    return mix(mix(mix(mix(heaps_[0]) + heaps_[1]) + heaps_[2]) + to_move_);
  }

  MoveList<kHeaps * kLargestHeap> legal_moves() const {
    MoveList<kHeaps * kLargestHeap> moves;
    for (int heap = 0; heap < kHeaps; ++heap) {
      for (int taken = 1; taken <= heaps_[heap]; ++taken) moves.push_back(taken * kHeaps + heap);
    }
    return moves;
  }

  void play(Move move) {
    heaps_[move % kHeaps] -= move / kHeaps;
    to_move_ = 1 - to_move_;
  }

  std::string view() const {
    return join({std::to_string(heaps_[0]), std::to_string(heaps_[1]), std::to_string(heaps_[2])},
                ",");
  }

  std::string move_text(Move move) const {
    return static_cast<char>('a' + move % kHeaps) + std::to_string(move / kHeaps);
  }

  Move parse_move(std::string_view text) const {
    for (const Move move : legal_moves()) {
      if (move_text(move) == lower(trim(text))) return move;
    }
    throw InputError("a move is a heap and a number, like b2; the heaps hold " + view());
  }

  const std::array<int, kHeaps>& heaps() const { return heaps_; }

 private:
  std::array<int, kHeaps> heaps_{};
  int to_move_ = 0;
};

}  // namespace vmakni::nim
