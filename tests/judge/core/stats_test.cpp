#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "judge/stats/ratings.hpp"
#include "judge/stats/sprt.hpp"
#include "protocol/error.hpp"
#include "protocol/random.hpp"
#include "tests/support/data.hpp"

namespace vmakni {
namespace {

void expect_figure(const std::optional<double>& found, const std::string& cell, double tolerance) {
  const auto expected = to_real(cell);
  ASSERT_EQ(found.has_value(), expected.has_value()) << cell;
  if (expected) {
    EXPECT_NEAR(*found, *expected, tolerance);
  }
}

int draw_outcome(const std::vector<double>& shares, Random& random) {
  double left = random.unit();
  int outcome = 0;
  while (outcome + 1 < std::ssize(shares) && (left -= shares[outcome]) > 0) ++outcome;
  return outcome;
}

void expect_reference_rows(const std::string& path) {
  for (const auto& row : test::read_table(path)) {
    SCOPED_TRACE(row.at("id"));
    Counts counts;
    for (const auto& count : split(row.at("counts"), ',')) counts.push_back(std::stoll(count));
    const Estimate figures = estimate(counts);
    const double llr = log_likelihood_ratio(
        counts, parse_sprt(row.at("elo0") + "," + row.at("elo1"), row.at("model")));

    expect_figure(figures.elo, row.at("elo"), 0.001);
    expect_figure(figures.elo_error, row.at("elo_err95"), 0.001);
    expect_figure(figures.nelo, row.at("nelo"), 0.001);
    expect_figure(figures.nelo_error, row.at("nelo_err95"), 0.001);
    expect_figure(figures.los ? std::optional(100 * *figures.los) : std::nullopt, row.at("los_pct"),
                  0.01);
    expect_figure(llr, row.at("llr_converged"), 0.001);
    EXPECT_EQ(verdict_name(verdict_of(counts, llr)), row.at("verdict"));
  }
}

TEST(Statistics, AgreeWithASeparateCalculation) {
  expect_reference_rows("tests/data/sprt/reference.tsv");
}

TEST(Statistics, AgreeWithFastchess) {
  SKIP_WITHOUT_PUBLIC_DATA();
  expect_reference_rows(test::public_data("judge/sprt.tsv"));
}

TEST(Sprt, ErrsAboutOneTimeInTwentyUnderEitherHypothesis) {
  constexpr int kTests = 400;
  const Sprt sprt{0, 50, EloModel::kLogistic};
  Random random(1);
  for (const double elo : {sprt.elo0, sprt.elo1}) {
    // A pair is two games, a fifth of which are drawn.
    const double win = 1 / (1 + std::pow(10, -elo / 400)) - 0.1;
    const std::vector<double> game = {0.8 - win, 0.2, win};
    int errors = 0;
    for (int test = 0; test < kTests; ++test) {
      Counts counts(5);
      Verdict verdict = Verdict::kContinue;
      while (verdict == Verdict::kContinue) {
        ++counts[draw_outcome(game, random) + draw_outcome(game, random)];
        verdict = verdict_of(counts, log_likelihood_ratio(counts, sprt));
      }
      errors += verdict == (elo == sprt.elo0 ? Verdict::kH1 : Verdict::kH0);
    }
    RecordProperty("errors_at_" + number_text(elo), errors);
    EXPECT_NEAR(1.0 * errors / kTests, 0.05, 0.03) << elo;
  }
}

TEST(Sprt, IsFiniteAndLeansTheRightWayOnLopsidedCounts) {
  for (const std::size_t size : {3, 5, 13, 25}) {
    for (const char* model : {"normalized", "logistic"}) {
      for (const char* bounds : {"0,5", "-200,200", "150,200", "-200,-150"}) {
        for (const std::int64_t samples : {1LL, 150LL, 1'000'000'000'000LL}) {
          SCOPED_TRACE(testing::Message()
                       << size << " " << model << " " << bounds << " " << samples);
          const auto llr_if_all = [&](std::size_t outcome) {
            Counts counts(size);
            counts[outcome] = samples;
            return log_likelihood_ratio(counts, parse_sprt(bounds, model));
          };
          for (std::size_t outcome = 0; outcome < size; ++outcome) {
            ASSERT_TRUE(std::isfinite(llr_if_all(outcome))) << outcome;
          }
          EXPECT_LT(llr_if_all(0), 0);
          EXPECT_GT(llr_if_all(size - 1), 0);
        }
      }
    }
  }
}

TEST(Sprt, RefusesBoundsThatItCannotTest) {
  for (const char* bounds : {"-1500,-500", "5,5", "5,0", "0", "0,nan", "0,1e-9"}) {
    EXPECT_THROW(parse_sprt(bounds, "normalized"), InputError) << bounds;
  }
}

TEST(Statistics, AFewCleanPairsAreNoClearLead) {
  EXPECT_EQ(clear_lead({0, 0, 0, 0, 3}), 0);
  EXPECT_EQ(clear_lead({0, 0, 0, 0, 4}), 1);
  EXPECT_EQ(clear_lead({40, 0, 9, 0, 20}), -1);
  EXPECT_EQ(clear_lead({0, 0, 50, 0, 0}), 0);
}

TEST(Statistics, MeanHasStudentsStandardError) {
  Mean mean;
  for (const double sample : {1, 2, 3, 6}) mean.add(sample);
  EXPECT_DOUBLE_EQ(mean.value().value(), 3);
  EXPECT_NEAR(mean.error().value(), kZ95 * std::sqrt(14.0 / 3 / 4), 1e-12);
}

TEST(Ratings, IntervalsCoverTheTruthAndIgnoreOrder) {
  const std::vector<double> truth = {-150, 0, 30, 120};
  constexpr int kTournaments = 200;
  Random random(2);
  int covered = 0;
  for (int tournament = 0; tournament < kTournaments; ++tournament) {
    std::vector<Encounter> encounters;
    for (int first = 0; first < 4; ++first) {
      for (int second = first + 1; second < 4; ++second) {
        const double win = 1 / (1 + std::pow(10, (truth[second] - truth[first]) / 400));
        Counts& counts = encounters.emplace_back(Encounter{first, second, Counts(5)}).counts;
        // Both games of a pair go the same way, so an interval over single games would be too
        // narrow.
        for (int pair = 0; pair < 60; ++pair) ++counts[random.unit() < win ? 4 : 0];
      }
    }
    const auto ratings = bradley_terry(4, encounters);
    random.shuffle(encounters);
    const auto reordered = bradley_terry(4, encounters);
    for (int bot = 0; bot < 4; ++bot) {
      covered += std::abs(ratings[bot].elo - truth[bot]) < ratings[bot].error.value();
      ASSERT_NEAR(ratings[bot].elo, reordered[bot].elo, 1e-6);
    }
  }
  EXPECT_NEAR(covered / (4.0 * kTournaments), 0.95, 0.025);
}

TEST(Ratings, ASweepIsFiniteAndStrangersAreUnrated) {
  const std::vector<Encounter> sweep = {{0, 1, {0, 0, 0, 0, 5}}};
  const auto ratings = bradley_terry(2, sweep);
  EXPECT_NEAR(ratings[0].elo - ratings[1].elo, 400 * std::log10(10.5 / 0.5), 1e-6);
  EXPECT_TRUE(bradley_terry(3, sweep).empty());
}

}  // namespace
}  // namespace vmakni
