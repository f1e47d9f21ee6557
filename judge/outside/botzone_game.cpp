#include "judge/outside/botzone_game.hpp"

#include <map>
#include <mutex>

#include "judge/dialects/dialects.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

class BotzoneGame : public Game {
 public:
  BotzoneGame(const OutsideReferee& referee, Json initdata)
      : referee_(referee), points_(referee.seats) {
    input_["log"] = Json::array();
    input_["initdata"] = std::move(initdata);
    consult();
  }

  /// As the judge has completed it.
  const Json& initdata() const { return input_["initdata"]; }

  std::unique_ptr<Game> clone() const override { return std::make_unique<BotzoneGame>(*this); }
  int to_move() const override { return over() ? 0 : requests_.begin()->first; }
  bool over() const override { return requests_.empty(); }
  std::vector<std::string> legal() const override { return {}; }
  std::uint64_t perft(int /*depth*/) const override { return 0; }
  std::vector<double> points() const override { return points_; }
  std::vector<double> points_after_fault(int /*seat*/) const override { return points_; }
  std::string reason() const override { return "referee"; }
  std::string view(int seat) const override {
    return requests_.count(seat) ? requests_.at(seat) : "";
  }
  Fields setup_for(int /*seat*/) const override { return {}; }

  /// Seats that are asked at once answer in turn, and the judge hears them all together.
  std::string play(const std::string& move) override {
    const Json response = parse_json_object(R"({"response":)" + move + "}")["response"];
    responses_[std::to_string(to_move())] = {{"verdict", "OK"}, {"response", response}};
    requests_.erase(requests_.begin());
    if (requests_.empty()) {
      input_["log"].push_back(std::exchange(responses_, {}));
      consult();
    }
    return move;
  }

 private:
  void consult() {
    constexpr std::size_t kMostTurns = 20'000;
    if (input_["log"].size() > 2 * kMostTurns)
      referee_.blame("did not end the game in 20000 turns");
    const std::string text = referee_.call({}, json_line(input_) + "\n");
    try {
      read_output(parse_json_object(trim(text)));
    } catch (const InputError& error) {
      referee_.blame(std::string("broke Botzone's protocol: ") + error.what());
    }
  }

  void read_output(const Json& output) {
    const bool finished = output.value("command", Json()) == "finish";
    const Json content = output.value("content", Json());
    if ((!finished && output.value("command", Json()) != "request") || !content.is_object() ||
        content.empty()) {
      throw InputError(R"(expected "command" and "content", not )" + quote(json_line(output)));
    }
    for (auto entry = content.begin(); entry != content.end(); ++entry) {
      const auto seat = parse_integer(entry.key(), 0, referee_.seats - 1, "a seat (see --seats)");
      if (finished) {
        points_[seat] = parse_real(json_word(*entry, "a score"), -1e15, 1e15, "a score");
      } else {
        requests_[static_cast<int>(seat)] = json_line(*entry);
      }
    }
    if (input_["log"].empty() && output.contains("initdata"))
      input_["initdata"] = output["initdata"];
    input_["log"].push_back({{"output", output}});
  }

  const OutsideReferee& referee_;
  Json input_;
  std::map<int, std::string> requests_;  // Of the seats that have yet to answer.
  Json responses_;
  std::vector<double> points_;
};

Json initdata_for(const OutsideReferee& referee, const Run& run, const Fixture& fixture) {
  Json initdata = Json::object();
  for (const auto& [key, value] : run.setup) {
    const auto number = to_real(value);
    initdata[key] = number ? json_number(*number) : Json(value);
  }
  if (referee.seed_flag != OutsideReferee::SeedFlag::kNone)
    initdata["seed"] = fixture.deal_seed >> 33;
  return initdata.empty() ? Json("") : initdata;  // The site sends an empty string for none.
}

/// A judge may ignore the seed and deal by the clock, so the games of a group are all copies of
/// one start.
struct RecentStarts {
  std::mutex mutex;
  std::map<std::int64_t, BotzoneGame> by_group;
};

}  // namespace

Dealer botzone_dealer(const OutsideReferee& referee, const Run& run) {
  return [&referee, &run, starts = std::make_shared<RecentStarts>()](const Fixture& fixture) {
    constexpr std::size_t kGroupsKept = 512;
    const std::lock_guard lock(starts->mutex);
    if (starts->by_group.size() > kGroupsKept) starts->by_group.erase(starts->by_group.begin());
    const BotzoneGame& start =
        starts->by_group.try_emplace(fixture.group, referee, initdata_for(referee, run, fixture))
            .first->second;
    return Deal{kOutsideGame, {{"initdata", json_line(start.initdata())}}, start.clone()};
  };
}

}  // namespace vmakni
