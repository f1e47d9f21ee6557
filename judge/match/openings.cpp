#include "judge/match/openings.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <optional>

#include "protocol/error.hpp"
#include "protocol/games/position.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::unique_ptr<Game> after_move(const Game& game, const std::string& move) {
  auto next = game.clone();
  next->play(move);
  return next;
}

/// Plays a random move that does not end the game; empty if there is none.
std::optional<std::string> play_random_move(std::unique_ptr<Game>& game, Random& random) {
  for (auto moves = game->legal(); !moves.empty(); moves.pop_back()) {
    std::swap(moves[random.below(static_cast<int>(moves.size()))], moves.back());
    auto next = after_move(*game, moves.back());
    if (next->over()) continue;
    game = std::move(next);
    return moves.back();
  }
  return std::nullopt;
}

bool can_end_at_once(const Game& game) {
  return std::ranges::any_of(game.legal(),
                             [&](auto& move) { return after_move(game, move)->over(); });
}

}  // namespace

// The text of an opening is "KEY=VALUE<tab>" for each key, the moves, a line end, and the place.
void Book::add(const Opening& opening) {
  constexpr std::size_t kMostUnwritten = 1 << 20;
  std::string line;
  for (const auto& [key, value] : opening.setup) line += key + "=" + value + "\t";
  line += join(opening.moves, " ") + "\n";
  digest_.add(line);
  unwritten_ += line + opening.place;
  ends_.push_back(written_ + unwritten_.size());
  if (unwritten_.size() > kMostUnwritten) write_out();
}

void Book::write_out() {
  if (!file_) {
    const ScratchFolder folder;  // The open file outlives its name.
    file_ = Descriptor(open((folder.path() / "book").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  }
  if (!file_ || !write_all(file_.get(), unwritten_)) {
    throw_system_error("keep the openings in a temporary file (see TMPDIR)");
  }
  written_ += unwritten_.size();
  unwritten_.clear();
}

Opening Book::at(std::int64_t index) const {
  assert(index >= 0 && index < size());
  const std::uint64_t start = index == 0 ? 0 : ends_[index - 1];
  std::string text(ends_[index] - start, '\0');
  if (start >= written_) {
    unwritten_.copy(text.data(), text.size(), start - written_);
  } else if (pread(file_.get(), text.data(), text.size(), static_cast<off_t>(start)) !=
             std::ssize(text)) {
    throw_system_error("read the openings back from their temporary file");
  }
  const std::size_t line_end = text.find('\n');
  auto parts = split(text.substr(0, line_end), '\t');
  Opening opening{{}, words(parts.back()), text.substr(line_end + 1)};
  parts.pop_back();
  for (const std::string& pair : parts) {
    opening.setup.set(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
  }
  return opening;
}

std::vector<std::string> play_opening(const std::vector<std::string>& moves, Game& game) {
  auto spellings = play_moves(game, moves);
  if (game.over()) {
    throw InputError(fmt::format("the opening ends the game ({}); {} it", game.reason(),
                                 moves.empty() ? "remove" : "shorten"));
  }
  return spellings;
}

std::vector<std::string> random_opening(const Game& start, int moves, std::uint64_t seed) {
  constexpr int kChoosyTries = 20;
  constexpr int kTries = 500;
  Random random(seed);
  for (int tries = 0; tries < kTries; ++tries) {
    auto game = start.clone();
    std::vector<std::string> line;
    while (std::ssize(line) < moves) {
      const auto move = play_random_move(game, random);
      if (!move) break;
      line.push_back(*move);
    }
    if (std::ssize(line) == moves && (tries >= kChoosyTries || !can_end_at_once(*game)))
      return line;
  }
  throw InputError(fmt::format(
      "--openings random:{0}: the game is over before {0} random moves are played; choose fewer",
      moves));
}

}  // namespace vmakni
