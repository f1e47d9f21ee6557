#include "judge/replay/source.hpp"

#include <fmt/core.h>

#include "judge/formats/botzone_log.hpp"
#include "judge/system/console.hpp"
#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

constexpr std::size_t kLongestPsq = 1 << 20;
constexpr std::size_t kLongestBotzoneFile = 256 << 20;

/// Empty for a pipe, which can be read only once and so is taken for a record.
std::string head_of(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) return "";
  std::string head(1 << 16, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(file.read(head.data(), head.size()).gcount());
  return std::string(trim(head));
}

void require_rules(const Run& run) {
  if (!run.referee.empty()) return;
  const int version = find_game(run.game).rules_version;
  if (run.rules_version != version) {
    warn(fmt::format("recorded under version {} of the rules of {}; this judge has version {}",
                     run.rules_version, run.game, version));
  }
}

}  // namespace

GameSource::GameSource(const std::filesystem::path& path, const Fields& setup)
    : name_(printable(path.string())) {
  const std::string head = head_of(path);
  if (lower(path.extension().string()) == ".psq" || lower(head).starts_with("piskvorky")) {
    const std::string text = read_file(path, kLongestPsq);
    imported_ = in_context(name_, [&] { return import_psq(text, path.string(), setup); });
    return;
  }
  if (!setup.empty()) throw InputError("--set is for a .psq file; " + name_ + " has its setup");
  if (head.starts_with("<") || is_botzone_log(head)) {
    const std::string text = read_file(path, kLongestBotzoneFile);
    imported_ = in_context(name_, [&] { return import_botzone(text); });
    return;
  }
  record_.emplace(path);
  in_context(place(), [&] { require_rules(run()); });
}

std::optional<GameResult> GameSource::next() {
  if (record_) return record_->next();
  if (given_ == imported_.games.size()) return std::nullopt;
  return std::move(imported_.games[given_++]);
}

void refuse_empty(const GameSource& source) {
  throw InputError(source.name() + ": no game has been recorded yet");
}

Excerpt read_excerpt(GameSource& source, std::optional<std::int64_t> index) {
  constexpr std::size_t kMostHeld = 1000;
  const std::int64_t centre = index.value_or(0);
  std::int64_t lowest = INT64_MAX;
  std::int64_t highest = 0;
  Excerpt excerpt;
  auto& games = excerpt.games;
  for (; auto game = source.next(); ++excerpt.total) {
    const std::int64_t number = game->index;
    lowest = std::min(lowest, number);
    highest = std::max(highest, number);
    games.try_emplace(number, PlacedGame{std::move(*game), source.place()});
    if (games.size() > kMostHeld) {
      const std::int64_t first = games.begin()->first;
      const std::int64_t last = games.rbegin()->first;
      games.erase(centre - first > last - centre ? first : last);
    }
  }
  if (games.empty()) refuse_empty(source);
  excerpt.chosen = index.value_or(lowest);
  if (!games.contains(excerpt.chosen)) {
    throw InputError(fmt::format("{}: there is no game {}; it holds {}, numbered {} to {}",
                                 source.name(), excerpt.chosen, excerpt.total, lowest, highest));
  }
  return excerpt;
}

}  // namespace vmakni
