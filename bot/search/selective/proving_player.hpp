#pragma once
// A player for a game that can be solved: it tries for a proof, and estimates if none comes in
// time.
//
//   class Prover {
//     Prover(const State& start, int table_bits);
//     void restart(const State& start);                 // Forgets everything.
//     Proof solve(const State& state, Effort& effort);  // What it learns is kept for later calls.
//   };

#include "bot/search/proof.hpp"
#include "bot/search/selective/player.hpp"

namespace vmakni::search {

template <class Traits, class Prover>
class ProvingPlayer : public SelectivePlayer<Traits> {
 public:
  /// With `exhaustive`, a budget with no limit is spent on the proof for as long as that takes.
  ProvingPlayer(const Settings& settings, bool exhaustive)
      : SelectivePlayer<Traits>(settings),
        proof_bits_(settings.integer("proof-bits")),
        proof_share_(settings.real("x-proof-share")),
        exhaustive_(exhaustive) {}

 private:
  void on_start() override {
    SelectivePlayer<Traits>::on_start();
    if (prover_) {
      prover_->restart(this->state());
    } else {
      prover_ = std::make_unique<Prover>(this->state(), proof_bits_);
    }
  }

  Decision think(Budget& budget) override {
    const bool endless = exhaustive_ && !budget.limited();
    Effort effort(budget, endless ? Effort::kEndless : this->kDefaultNodes, proof_share_);
    const Proof proof = prover_->solve(this->state(), effort);
    if (proof.lower < proof.upper && !proof.good_enough) {
      Decision estimate = SelectivePlayer<Traits>::think(budget);
      // A forced end that a selective search finds need not be the soonest, so it has no value
      // here.
      if (std::exchange(estimate.exact, false)) estimate.value.reset();
      return estimate;
    }
    Decision decision = this->decision_for(proof.move);
    decision.value = proof.lower;
    decision.exact = proof.lower == proof.upper;
    decision.depth = proof.depth;
    if (!decision.exact) decision.text = "proved to be worth at least this";
    return decision;
  }

  int proof_bits_;
  double proof_share_;
  bool exhaustive_;
  std::unique_ptr<Prover> prover_;
};

struct ProofDefaults {
  int bits;
  double share;
  bool exhaustive;
};
constexpr ProofDefaults kPlaying = {20, 0.5, false};
constexpr ProofDefaults kSolving = {22, 0.9, true};

template <class Traits, class Prover>
PlayerType proving_player(const char* name, const char* summary, ProofDefaults defaults) {
  constexpr int kTableBits = 17;
  std::vector<Setting> settings = selective_settings(kTableBits);
  settings.push_back(
      Setting::integer("proof-bits", defaults.bits, 18, 28, "the table of proofs has 2^N entries"));
  settings.push_back(Setting::real("x-proof-share", defaults.share, 0, 1,
                                   "share of a move's budget that a proof may take"));
  return {name, summary, settings, [defaults](const Settings& given) {
            return std::make_unique<ProvingPlayer<Traits, Prover>>(given, defaults.exhaustive);
          }};
}

}  // namespace vmakni::search
