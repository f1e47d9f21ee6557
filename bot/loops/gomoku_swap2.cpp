#include "bot/loops/gomoku_swap2.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/error.hpp"

namespace vmakni {
namespace {

struct Proposal {
  std::vector<std::string> stones;
  double tilt = HUGE_VAL;  // How far from level it is, if it has been searched.
};

/// Black has a stone more, so a level opening keeps its two apart or near the edge.
Proposal random_proposal(int size, Random& random) {
  constexpr int kArea = 8;
  Proposal proposal;
  while (proposal.stones.size() < 3) {
    const int x = random.below(std::min(kArea, size));
    const std::string point =
        gomoku::point_text({x, static_cast<int>(random.below(std::min(kArea, size)))});
    if (std::count(proposal.stones.begin(), proposal.stones.end(), point) == 0) {
      proposal.stones.push_back(point);
    }
  }
  return proposal;
}

/// Searches many proposals briefly, and the most level of them for longer.
std::vector<std::string> level_opening(GomokuGuest& guest, GuestPosition position,
                                       const Allowance& allowance) {
  constexpr std::array kProposalsByRound = {48, 12, 3};
  constexpr int kMovesOnTheClock = 10;
  constexpr double kSearchShare = 0.8;  // The rest is for starting the player anew each time.
  const double total_ms =
      kSearchShare * std::min(allowance.deadline_ms.value_or(HUGE_VAL),
                              allowance.clock_ms.value_or(HUGE_VAL) / kMovesOnTheClock);
  const Budget whole(allowance);
  // Under a node limit a game must repeat; otherwise an opponent could prepare for our opening.
  Random random(allowance.nodes ? 1 : allowance.start.time_since_epoch().count());
  std::vector<Proposal> proposals(kProposalsByRound[0]);
  for (Proposal& proposal : proposals) proposal = random_proposal(position.state().size(), random);

  for (const int count : kProposalsByRound) {
    proposals.resize(count);
    const int shares = count * static_cast<int>(kProposalsByRound.size());
    for (Proposal& proposal : proposals) {
      if (whole.elapsed_ms() > total_ms) break;
      Allowance share;
      share.deadline_ms = total_ms / shares;
      if (allowance.nodes) share.nodes = *allowance.nodes / shares;
      share.depth = allowance.depth;
      share.interrupted = allowance.interrupted;
      position.stones = proposal.stones;
      proposal.tilt = std::abs(guest.choose(position, share).value.value_or(0));
    }
    std::stable_sort(proposals.begin(), proposals.end(),
                     [](const Proposal& a, const Proposal& b) { return a.tilt < b.tilt; });
  }
  return proposals.front().stones;
}

}  // namespace

std::vector<std::string> swap2_reply(GomokuGuest& guest, GuestPosition position,
                                     const Allowance& allowance) {
  const std::size_t stones = position.stones.size();
  if (stones == 0) return level_opening(guest, std::move(position), allowance);
  if (stones != 3 && stones != 5) {
    throw InputError("Swap2 has 0, 3 or 5 stones on the board, not " + std::to_string(stones));
  }
  const Decision decision = guest.choose(position, allowance);
  if (decision.value.value_or(0) < 0) return {};
  return {decision.move};
}

}  // namespace vmakni
