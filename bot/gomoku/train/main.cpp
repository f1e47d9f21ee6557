// train-gomoku: learns the network's weights by self-play, and makes balanced openings.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <set>

#include "bot/gomoku/learned.hpp"
#include "bot/gomoku/train/learner.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {
namespace {

struct Lessons {
  std::string from;
  std::string out;
  std::string games_file;
  std::uint64_t seed = 1;
  int rounds = 10;
  int games = 500;
  int nodes = 1000;
  int steps = 400;
  std::size_t window = 150000;
  double lambda = 0.7;
  double first_rate = 0.004;
  double last_rate = 0.001;
};

struct OpeningOrder {
  std::string rule = "freestyle";
  int size = 15;
  int count = 50;
  int nodes = 100000;
  std::uint64_t seed = 1;
};

std::vector<TrainingGame> play_round(const Weights& weights, const Lessons& lessons,
                                     Random& random) {
  constexpr std::array kRota = {Rule::kFreestyle, Rule::kRenju, Rule::kFreestyle, Rule::kRenju,
                                Rule::kStandard};
  std::array networks = {Network(weights, Rule::kFreestyle), Network(weights, Rule::kStandard),
                         Network(weights, Rule::kRenju)};
  std::vector<TrainingGame> games;
  for (int i = 0; i < lessons.games; ++i) {
    const Rule rule = kRota[i % kRota.size()];
    games.push_back(play_game(networks[static_cast<int>(rule)], rule, lessons.nodes, random));
  }
  return games;
}

void check_written(std::ostream& file, const std::string& path) {
  if (!file.flush()) throw InputError("cannot write " + path);
}

void print_loss(const char* label, const Loss& loss) {
  if (loss.policies == 0) return;
  fmt::print("; {}: value loss {:.4f}, policy loss {:.3f}, first choice right {:.1f}%", label,
             loss.value / loss.values, loss.policy / loss.policies,
             100.0 * loss.hits / loss.policies);
}

void learn(const Lessons& lessons) {
  Random random(lessons.seed);
  Learner learner(lessons.from.empty() ? random_weights(random) : read_weights_header(lessons.from),
                  lessons.window, lessons.lambda);
  learner.add_games(read_games(lessons.games_file));
  if (learner.positions() == 0 && lessons.games == 0) {
    throw InputError(lessons.games_file + " holds no games; give --games above 0");
  }
  std::ofstream games_file(lessons.games_file, std::ios::app);
  check_written(games_file, lessons.games_file);
  for (int round = 0; round < lessons.rounds; ++round) {
    const auto games = play_round(learner.weights(), lessons, random);
    for (const TrainingGame& game : games) write_game(games_file, game);
    check_written(games_file, lessons.games_file);
    const Loss unseen = learner.add_games(games);
    Loss fitted;
    for (int step = 0; step < lessons.steps; ++step) {
      const double done = (1.0 * round * lessons.steps + step) / lessons.rounds / lessons.steps;
      learner.step(lessons.first_rate * (1 - done) + done * lessons.last_rate, random, fitted);
    }
    std::ofstream out(lessons.out);
    check_written(out << weights_header(learner.weights()), lessons.out);
    fmt::print("round {}: {} positions", round + 1, learner.positions());
    print_loss("new games", unseen);
    print_loss("fitted", fitted);
    fmt::print("\n");
    std::fflush(stdout);
  }
}

/// Whether searches of a hundredth, a tenth and all of `nodes` find the position level.
bool is_level(const State& state, const Network& network, int nodes) {
  constexpr int kMostTilt = kLogit * 2 / 5;  // Between 40% and 60% of the points.
  constexpr std::size_t kTableBytes = 16 << 20;
  Search search(ThreatBoard(state), network, {}, kTableBytes);
  for (const int divisor : {100, 10, 1}) {
    Allowance allowance;
    allowance.nodes = nodes / divisor;
    Budget budget(allowance);
    if (std::abs(search.think(budget, kMaxDepth).value) > kMostTilt) return false;
  }
  return true;
}

void print_openings(const OpeningOrder& order) {
  constexpr int kTries = 8;
  const auto rule = static_cast<Rule>(parse_choice(order.rule, rule_names(), "rule"));
  const State empty = empty_state(rule, order.size);
  Network network(*decode_weights(kLearnedWeights), rule);
  Random random(order.seed);
  for (std::set<std::uint64_t> printed; std::ssize(printed) < order.count;) {
    State state = empty;
    std::vector<std::string> offsets;
    for (const Point point : random_opening(network, empty, kTries, random)) {
      state.play(move_at(point));
      offsets.push_back(point_text(point.step({1, 1}, -(order.size / 2))));
    }
    if (is_level(state, network, order.nodes) && printed.insert(state.hash()).second) {
      fmt::print("{}\n", join(offsets, ", "));
    }
  }
}

void add_learn_command(CLI::App& app, Lessons& lessons) {
  CLI::App* command = app.add_subcommand("learn", "play rounds of games, and fit after each");
  command->add_option("--out", lessons.out, "the weights, as bot/gomoku/learned.hpp")->required();
  command->add_option("--games-file", lessons.games_file, "games so far; new ones are added")
      ->required();
  command->add_option("--from", lessons.from, "weights to start from; otherwise random ones");
  command->add_option("--seed", lessons.seed);
  command->add_option("--rounds", lessons.rounds)->check(CLI::PositiveNumber);
  command->add_option("--games", lessons.games, "a round")->check(CLI::NonNegativeNumber);
  command->add_option("--nodes", lessons.nodes, "a move")->check(CLI::PositiveNumber);
  command->add_option("--steps", lessons.steps, "batches a round")->check(CLI::NonNegativeNumber);
  command->add_option("--window", lessons.window, "positions kept")->check(CLI::PositiveNumber);
  command->add_option("--lambda", lessons.lambda, "of TD(lambda)")->check(CLI::Range(0.0, 1.0));
  command->add_option("--first-rate", lessons.first_rate)->check(CLI::Range(0.0, 1.0));
  command->add_option("--last-rate", lessons.last_rate)->check(CLI::Range(0.0, 1.0));
  command->callback([&] { learn(lessons); });
}

void add_openings_command(CLI::App& app, OpeningOrder& order) {
  constexpr int kLeastSize = 9;  // Room to scatter stones.
  CLI::App* command = app.add_subcommand("openings", "print level openings, in offset notation");
  command->add_option("--rule", order.rule);
  command->add_option("--size", order.size)->check(CLI::Range(kLeastSize, kMaxSize));
  command->add_option("--count", order.count)->check(CLI::Range(1, 100000));
  command->add_option("--nodes", order.nodes, "to judge each")->check(CLI::PositiveNumber);
  command->add_option("--seed", order.seed);
  command->callback([&] { print_openings(order); });
}

int run_trainer(int count, char** arguments) {
  CLI::App app("Trains the Gomoku network on its own games.");
  app.require_subcommand(1);
  app.option_defaults()->always_capture_default();
  Lessons lessons;
  OpeningOrder order;
  add_learn_command(app, lessons);
  add_openings_command(app, order);
  try {
    app.parse(count, arguments);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
}

}  // namespace
}  // namespace vmakni::gomoku

int main(int count, char** arguments) {
  try {
    return vmakni::gomoku::run_trainer(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "train-gomoku: %s\n", error.what());
    return 2;
  }
}
