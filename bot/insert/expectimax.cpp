#include "bot/insert/expectimax.hpp"

#include <utility>

namespace vmakni::insert {
namespace {

constexpr std::size_t kCacheSize = 1 << 15;
constexpr int kPredictionNodes = 5;  // What a prediction costs, in nodes of the safe search.
constexpr int kMostRounds = 12;
/// The share of the last move's points that counts: it also takes tiles off the board.
constexpr double kLastMoveShare = 0.23;

/// How many moves are searched `rounds` deep.
int kept_at_root(int rounds) { return rounds == 1 ? kMoves : std::max(10 - 2 * rounds, 3); }
int kept_below_root(int rounds) { return rounds == 1 ? kMoves : std::max(5 - rounds, 2); }

}  // namespace

Expectimax::Expectimax(double tile_value) : tile_value_(tile_value) {}

Expectimax::Options Expectimax::to_options(LaneSet moves) {
  Options options;
  for (const Lane lane : Each{moves}) {
    options.best_first[options.size++] = {lane, 0};
  }
  return options;
}

/// Values the best `keep` options afresh and sorts them. If the budget runs out first, it returns
/// false; the first option is then still the best known, since the former best was valued first.
template <class Value>
bool Expectimax::rank(Options& options, int keep, Value value_of) {
  const int size = std::min(options.size, keep);
  for (int done = 0; done < size; ++done) {
    const Lane lane = options.best_first[done].lane;
    const double value = value_of(lane);
    if (budget_->exhausted()) return false;
    int place = done;
    for (; place > 0 && options.best_first[place - 1].value < value; --place) {
      options.best_first[place] = options.best_first[place - 1];
    }
    options.best_first[place] = {lane, value};
  }
  options.size = size;
  return true;
}

/// Moves with the same effect pool their chances in the distinct one.
PerMove Expectimax::chances(Prediction& prediction, const Bitboard& board) const {
  PerMove chances{};
  for (const WeightedModel& part : task_->forecast.models) {
    prediction.add_chances(part.model, part.weight, chances);
  }
  for (const Lane lane : Each{kAllMoves ^ distinct_moves(board)}) {
    chances[distinct_twin(board, lane)] += std::exchange(chances[lane], 0);
  }
  return chances;
}

double Expectimax::own_turn(const Node& node, int rounds) {
  if (task_->tiles_left(node.ply) == 0 || !budget_->spend()) return 0;
  const Tile tile = task_->tiles[node.ply];
  if (rounds == 0) {
    const double share = task_->tile_share(node.ply + 1);
    return share * tile_value_ * tile_count(node.board) +
           (1 - share * (1 - kLastMoveShare)) * calls_.most_points(node.board, tile);
  }
  Children children;
  calls_.expand(node.board, tile, children);
  Options options = to_options(distinct_moves(node.board));
  for (int now = 1; now <= rounds; ++now) {
    rank(options, kept_below_root(now), [&](Lane lane) {
      return children.points[lane] + opponents_turn({children.board(lane), node.ply + 1}, now);
    });
  }
  return options.best_first[0].value;
}

double Expectimax::opponents_turn(const Node& node, int rounds) {
  if (task_->tiles_left(node.ply) == 0) return 0;
  const std::uint64_t key = board_key(node.board);
  CacheEntry& cached = cache_[table_index(key, node.ply * kMostRounds + rounds, kCacheSize)];
  if (cached.key == key && cached.ply == node.ply && cached.rounds == rounds) return cached.value;
  if (!budget_->spend(kPredictionNodes)) return 0;

  Prediction prediction(calls_, task_->tiles, node);
  const Children& children = prediction.children();
  const PerMove chance = chances(prediction, node.board);
  LaneSet possible = 0;
  for (Lane lane = 0; lane < kMoves; ++lane) possible |= LaneSet{chance[lane] > 0} << lane;
  double value = 0;
  for (const Lane lane : Each{possible}) {
    const double later = own_turn({children.board(lane), node.ply + 1}, rounds - 1);
    value += chance[lane] * (later - children.points[lane]);
  }
  cached = {key, static_cast<float>(value), static_cast<std::uint16_t>(node.ply),
            static_cast<std::uint16_t>(rounds)};
  return cached.value;
}

Advice Expectimax::best_move(const ExploitTask& task, Budget& budget) {
  task_ = &task;
  budget_ = &budget;
  cache_.assign(kCacheSize, {});
  const Node& root = task.root;
  Children children;
  calls_.expand(root.board, task.tiles[root.ply], children);
  const double risk = task.risk(0);

  // The safest move comes first, and so is played if there is no time for anything else.
  Options options = to_options(task.root_moves);
  for (Option& option : options.best_first) option.value = task.safe_values[option.lane];
  std::stable_sort(options.best_first.begin(), options.best_first.begin() + options.size,
                   [](const Option& a, const Option& b) { return a.value > b.value; });

  Advice advice;
  advice.depth = 1;
  advice.value = options.best_first[0].value;
  const int depth = std::min({task.depth, task.tiles_left(root.ply), 2 * kMostRounds + 1});
  for (int rounds = 1; advice.depth < depth; ++rounds) {
    const bool finished = rank(options, kept_at_root(rounds), [&](Lane lane) {
      const double later = opponents_turn({children.board(lane), root.ply + 1}, rounds);
      return (1 - risk) * (children.points[lane] + later) + risk * task.safe_values[lane];
    });
    if (!finished) break;
    advice.depth = std::min(2 * rounds + 1, task.tiles_left(root.ply));
    // The tiles that are on the board already are not part of the news.
    const double share = task.tile_share(root.ply + advice.depth);
    advice.value =
        options.best_first[0].value - (1 - risk) * share * tile_value_ * tile_count(root.board);
    if (budget.saves_time() && budget.used() > 0.5) break;
  }

  const Lane best = options.best_first[0].lane;
  advice.line = {move_of(best)};
  if (task.tiles_left(root.ply) > 1) {
    Prediction prediction(calls_, task.tiles, {children.board(best), root.ply + 1});
    const PerMove chance = chances(prediction, children.board(best));
    advice.line.push_back(move_of(std::max_element(chance.begin(), chance.end()) - chance.begin()));
  }
  return advice;
}

}  // namespace vmakni::insert
