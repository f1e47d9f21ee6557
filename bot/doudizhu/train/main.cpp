// Learns the strong player's weights from nothing but its own play, and writes them as source.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <fstream>

#include "bot/doudizhu/train/clue_fit.hpp"
#include "bot/doudizhu/train/export.hpp"
#include "bot/doudizhu/train/self_play.hpp"

namespace vmakni::doudizhu {
namespace {

/// What a submission of 100,000 characters has left beside the code.
constexpr int kRoomForWeights = 44000;

struct Course {
  std::int64_t games = 2250000;
  std::int64_t settling_games = 500000;
  std::int64_t clue_games = 100000;
  std::uint64_t seed = 1;
};

void play_stage(SelfPlay& self_play, std::int64_t games) {
  constexpr int kReports = 10;
  for (int report = 1; report <= kReports; ++report) {
    while (self_play.games() < games * report / kReports) self_play.train_batch();
    fmt::print(stderr, "{} of {} games\n", self_play.games(), games);
  }
}

Model train(const Course& course) {
  Model model;
  SelfPlay first(model, first_stage(course.games), course.seed);
  play_stage(first, course.games);
  SelfPlay second(model, second_stage(course.settling_games), course.seed + 1);
  play_stage(second, course.settling_games);
  second.finish();
  fit_clues(model, course.clue_games, course.seed);
  return model;
}

int run_trainer(int argc, char** argv) {
  Course course;
  std::string path;
  const CLI::Range game_counts(std::int64_t{1}, std::int64_t{10000000000});
  CLI::App app("Trains Dou Dizhu's strong player by self-play.");
  app.option_defaults()->always_capture_default();
  app.add_option("--out", path, "the source file to write")->required();
  app.add_option("--games", course.games, "games of the first stage")->check(game_counts);
  app.add_option("--settling-games", course.settling_games, "games of the second")
      ->check(game_counts);
  app.add_option("--clue-games", course.clue_games, "games for the clues")->check(game_counts);
  app.add_option("--seed", course.seed, "the same seed gives the same weights");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  // Appending finds a bad path before the long wait, and harms no file if the run is stopped.
  if (std::ofstream(path, std::ios::app)) {
    const std::string command =
        fmt::format("train-doudizhu --games {} --settling-games {} --clue-games {} --seed {}",
                    course.games, course.settling_games, course.clue_games, course.seed);
    const std::string source = weights_source(pack_model(train(course), kRoomForWeights), command);
    if (std::ofstream(path) << source << std::flush) return 0;
  }
  fmt::print(stderr, "train-doudizhu: cannot write {}\n", path);
  return 2;
}

}  // namespace
}  // namespace vmakni::doudizhu

int main(int argc, char** argv) {
  try {
    return vmakni::doudizhu::run_trainer(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "train-doudizhu: %s\n", error.what());
    return 2;
  }
}
