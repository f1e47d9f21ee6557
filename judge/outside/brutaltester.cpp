#include "judge/outside/brutaltester.hpp"

#include <algorithm>

#include "judge/match/referee.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

class BrutaltesterWorker : public Worker {
 public:
  BrutaltesterWorker(const OutsideReferee& referee, const Run& run,
                     const std::vector<BotSetup>& bots)
      : referee_(referee), run_(run) {
    for (const BotSetup& bot : bots) commands_.push_back(unquoted_command(bot.program.words));
  }

  GameResult play(const Fixture& fixture) override {
    GameResult result = blank_result(fixture);
    result.seeds.clear();
    result.setup = run_.setup;
    const std::string output = referee_.call(arguments_for(fixture, result.setup), "");
    result.points = scores_in(output);
    result.ranks = ranks_by_score(result.points);
    result.reason = "referee";

    // A negative score marks a bot that failed. If all did, none is to blame more than another.
    const auto [worst, best] = std::minmax_element(result.points.begin(), result.points.end());
    if (*worst < 0 && *best >= 0) {
      result.reason = "fault";
      result.fault = Fault{static_cast<int>(worst - result.points.begin()), FaultKind::kCrash,
                           "failed, says the referee (score " + number_text(*worst) + ")", ""};
    }
    return result;
  }

 private:
  /// These referees split a command at spaces and know no quotes, so a word with a space in it has
  /// to hide in a script.
  std::string unquoted_command(const std::vector<std::string>& words) const {
    if (join_command(words) == join(words, " ")) return join(words, " ");
    const auto script = scratch_.path() / ("bot" + std::to_string(commands_.size()));
    write_file(script, "exec " + join_command(words) + "\n");
    return "/bin/sh " + script.string();
  }

  std::vector<std::string> arguments_for(const Fixture& fixture, Fields& setup) const {
    std::vector<std::string> arguments;
    for (std::size_t seat = 0; seat < fixture.seats.size(); ++seat) {
      arguments.insert(arguments.end(),
                       {"-p" + std::to_string(seat + 1), commands_[fixture.seats[seat]]});
    }
    const std::string seed = std::to_string(fixture.deal_seed >> 33);  // Fits any referee's int.
    if (referee_.seed_flag == OutsideReferee::SeedFlag::kData) setup.set("seed", seed);
    std::vector<std::string> properties;
    for (const auto& [key, value] : setup) properties.push_back(key + "=" + value);
    if (!properties.empty()) arguments.insert(arguments.end(), {"-d", join(properties, "\n")});
    if (referee_.seed_flag == OutsideReferee::SeedFlag::kSeed) {
      setup.set("seed", seed);
      arguments.insert(arguments.end(), {"-seed", seed});
    }
    return arguments;
  }

  /// Warnings of the JVM may come before the scores, and the game's parameters after.
  std::vector<double> scores_in(const std::string& output) const {
    std::vector<double> scores;
    for (const std::string& line : split(output, '\n')) {
      for (const std::string& word : words(line)) {
        const auto score = to_integer(word);
        if (!score) break;
        scores.push_back(static_cast<double>(*score));
        if (std::ssize(scores) == referee_.seats) return scores;
      }
    }
    referee_.blame("did not print " + std::to_string(referee_.seats) + " scores, but " +
                   quote(trim(output)));
  }

  const OutsideReferee& referee_;
  const Run& run_;
  ScratchFolder scratch_;
  std::vector<std::string> commands_;
};

}  // namespace

std::unique_ptr<Worker> make_brutaltester_worker(const OutsideReferee& referee, const Run& run,
                                                 const std::vector<BotSetup>& bots) {
  return std::make_unique<BrutaltesterWorker>(referee, run, bots);
}

}  // namespace vmakni
