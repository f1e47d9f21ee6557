#include "protocol/games/kalah.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::kalah {

Fields State::complete(const Fields& given, Random* /*dealer*/) {
  given.allow_only({"holes", "seeds", "capture"});
  const State state(given);
  return {{"holes", std::to_string(state.holes())},
          {"seeds", std::to_string(state.seeds(0, 0))},
          {"capture", state.always_captures() ? "always" : "nonempty"}};
}

State::State(const Fields& setup)
    : holes_(setup.integer("holes", 6, 1, kMaxHoles)),
      always_captures_(setup.choice("capture", {"always", "nonempty"}) == 0) {
  const int seeds = in_context("with " + std::to_string(holes_) + " holes", [&] {
    return setup.integer("seeds", 4, 1, kMaxSeedsASide / holes_);
  });
  for (Side& side : sides_) std::fill_n(side.begin(), holes_, seeds);
}

int State::seeds_in_row(int seat) const {
  return std::accumulate(sides_[seat].begin(), sides_[seat].begin() + holes_, 0);
}

MoveList<kMaxHoles> State::legal_moves() const {
  MoveList<kMaxHoles> moves;
  for (int hole = 0; hole < holes_; ++hole) {
    if (seeds(to_move_, hole) > 0) moves.push_back(hole);
  }
  return moves;
}

void State::play(Move hole) {
  int side = to_move_;
  int place = hole;
  for (int left = std::exchange(sides_[side][hole], 0); left > 0; --left) {
    const int last_place = side == to_move_ ? holes_ : holes_ - 1;  // Skips the other store.
    if (++place > last_place) {
      side = 1 - side;
      place = 0;
    }
    ++sides_[side][place];
  }
  if (place != holes_) {
    if (side == to_move_ && seeds(side, place) == 1) capture(place);
    to_move_ = 1 - to_move_;
  }
  if (seeds_in_row(0) == 0 || seeds_in_row(1) == 0) finish();
}

void State::capture(int hole) {
  Side& own = sides_[to_move_];
  std::uint8_t& opposite = sides_[1 - to_move_][holes_ - 1 - hole];
  if (opposite == 0 && !always_captures_) return;
  own[holes_] += std::exchange(own[hole], 0) + std::exchange(opposite, 0);
}

void State::finish() {
  for (Side& side : sides_) {
    for (int hole = 0; hole < holes_; ++hole) side[holes_] += std::exchange(side[hole], 0);
  }
  over_ = true;
}

std::uint64_t State::hash() const {
  std::uint64_t packed[sizeof sides_ / sizeof(std::uint64_t)];
  std::memcpy(packed, sides_.data(), sizeof packed);
  std::uint64_t hash = mix(to_move_ + 1);
  for (const std::uint64_t word : packed) hash = mix(hash + word);
  return hash;
}

std::string State::view() const {
  std::string text;
  for (const Side& side : sides_) {
    if (!text.empty()) text += '/';
    for (int hole = 0; hole < holes_; ++hole) text += std::to_string(side[hole]) + ',';
    text += std::to_string(side[holes_]);
  }
  return text;
}

Move State::parse_move(std::string_view text) const {
  const auto hole = static_cast<Move>(parse_integer(text, 0, holes_ - 1, "a hole"));
  if (seeds(to_move_, hole) == 0) throw InputError("hole " + move_text(hole) + " is empty");
  return hole;
}

}  // namespace vmakni::kalah
