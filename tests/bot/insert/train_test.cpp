#include <gtest/gtest.h>

#include <set>

#include "bot/insert/train/trainer.hpp"
#include "bot/insert/weights.hpp"

namespace vmakni::insert {
namespace {

Weights trained_on(int games, std::uint64_t seed) {
  Random random(seed);
  std::vector<Sample> samples = self_play(games, 4, random);
  Learner learner;
  learner.fit(samples, 1, random);
  return learner.rounded();
}

TEST(InsertTrainer, ASeedGivesTheSameWeightsEachTime) {
  EXPECT_EQ(trained_on(1, 2), trained_on(1, 2));
  EXPECT_NE(trained_on(1, 2), trained_on(1, 3));
}

TEST(InsertTrainer, LearnsToPredictUnseenGamesButLessWellThanTheBuiltInWeights) {
  Random random(9);
  const std::vector<Sample> unseen = self_play(3, 7, random);

  const double loss = loss_of(trained_on(3, 2), unseen);

  EXPECT_LT(loss, 0.4 * loss_of({}, unseen));
  EXPECT_LT(loss_of(kTrainedWeights, unseen), loss);
}

TEST(InsertEvaluation, RanksColoursByWhenTheyNextCome) {
  const Upcoming upcoming(to_tiles("ACCBCA"), 1);

  EXPECT_EQ(upcoming.colours, (std::array<Tile, kColours>{2, 1, 0, 3}));
  EXPECT_EQ(upcoming.pattern, Upcoming(to_tiles("AADA"), 0).pattern);
}

TEST(InsertEvaluation, AnyFourTilesHaveOneOfThePatterns) {
  std::set<int> patterns;
  for (int code = 0; code < 256; ++code) {
    std::vector<Tile> tiles;
    for (const int shift : {0, 2, 4, 6}) tiles.push_back(code >> shift & 3);
    patterns.insert(Upcoming(tiles, 0).pattern);
  }

  EXPECT_EQ(patterns.size(), kPatterns);
  EXPECT_EQ(*patterns.rbegin(), kPatterns - 1);
}

}  // namespace
}  // namespace vmakni::insert
