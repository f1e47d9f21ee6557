#include "judge/outside/league.hpp"

#include "judge/match/bot_result.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

/// A line such as "[PDATA][12] depth = 7".
struct Tag {
  enum class Scope { kGame, kPlayer, kPlayerSum } scope;
  int bot;
  std::optional<std::int64_t> turn;
  std::string name;
  std::string value;
};

std::optional<Tag> parse_tag(std::string_view line, int bot) {
  int scope = 0;
  for (const std::string_view prefix : {"[TDATA]", "[PDATA]", "[PDATA+]"}) {
    const std::size_t equals = line.find('=');
    if (line.starts_with(prefix) && equals != std::string_view::npos) {
      std::string_view name = trim(line.substr(prefix.size(), equals - prefix.size()));
      std::optional<std::int64_t> turn;
      if (const auto close = name.find(']'); name.starts_with('[') && close != name.npos) {
        turn = to_integer(name.substr(1, close - 1));
        name = trim(name.substr(close + 1));
      }
      return Tag{static_cast<Tag::Scope>(scope), bot, turn, std::string(name),
                 std::string(trim(line.substr(equals + 1)))};
    }
    ++scope;
  }
  return std::nullopt;
}

/// With sums added up, and each bot's points among them.
std::vector<Tag> tags_of(const GameResult& game) {
  std::vector<Tag> tags;
  for (const BotResult& own : bot_results(game)) {
    tags.push_back({Tag::Scope::kPlayer, own.bot, {}, "points", number_text(own.points)});
  }
  for (const PlayedMove& move : game.moves) {
    for (const std::string& line : split(move.stderr_text, '\n')) {
      auto tag = parse_tag(trim(line), game.seats[move.seat]);
      if (!tag) continue;
      const auto same = std::find_if(tags.begin(), tags.end(), [&](const Tag& other) {
        return other.scope == tag->scope && other.name == tag->name && other.turn == tag->turn &&
               (other.bot == tag->bot || tag->scope == Tag::Scope::kGame);
      });
      if (same == tags.end()) {
        tags.push_back(*tag);
      } else if (tag->scope == Tag::Scope::kPlayerSum) {
        same->value =
            number_text(to_real(same->value).value_or(0) + to_real(tag->value).value_or(0));
      } else {
        same->value = tag->value;
      }
    }
  }
  return tags;
}

Json ranks_and_errors(const GameResult& game) {
  const auto results = bot_results(game);
  std::vector<double> scores;
  std::vector<int> errors;
  for (const BotResult& own : results) {
    double& score = scores.emplace_back();
    for (const BotResult& other : results) score += &own == &other ? 0 : half_points(own, other);
    errors.push_back(own.faulted);
  }
  Json result = Json::object();
  result["ranks"] = ranks_by_score(scores);
  result["errors"] = errors;
  return result;
}

}  // namespace

std::string psyleague_results(const std::vector<GameResult>& games) {
  Json results = Json::array();
  for (const GameResult& game : games) {
    Json result = ranks_and_errors(game);
    result["test_data"] = Json::object();
    for (const Tag& tag : tags_of(game)) {
      const auto number = to_real(tag.value);
      Json& data =
          tag.scope == Tag::Scope::kGame ? result["test_data"] : result["player_data"][tag.bot];
      data[tag.name] = number ? json_number(*number) : Json(tag.value);
    }
    results.push_back(result);
  }
  return json_line(results) + "\n";
}

std::string cgarena_result(const GameResult& game) {
  Json result = ranks_and_errors(game);
  for (const Tag& tag : tags_of(game)) {
    Json attribute = Json::object();
    attribute["name"] = tag.name;
    if (tag.scope != Tag::Scope::kGame) attribute["player"] = tag.bot;
    if (tag.turn) attribute["turn"] = *tag.turn;
    attribute["value"] = tag.value;  // It reads only strings, whatever its manual shows.
    result["attributes"].push_back(attribute);
  }
  return json_line(result) + "\n";
}

}  // namespace vmakni
