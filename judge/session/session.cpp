#include "judge/session/session.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <numeric>

#include "judge/formats/opening_files.hpp"
#include "judge/outside/brutaltester.hpp"
#include "judge/record/format.hpp"
#include "judge/record/journal.hpp"
#include "judge/record/merge.hpp"
#include "judge/session/bot_worker.hpp"
#include "judge/session/commentary.hpp"

#include "judge/dialects/dialects.hpp"
#include "judge/system/digest.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/games/position.hpp"

namespace vmakni {
namespace {

bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code ignored;
  const auto route = weakly_canonical(absolute(file), ignored)
                         .lexically_relative(weakly_canonical(absolute(folder), ignored));
  return !route.empty() && *route.begin() != "..";
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// The part of a complete setup that every game of the run has.
Fields shared_setup(const GameType& type, const Fields& given, const Fields& complete) {
  Fields shared;
  for (const auto& [key, value] : complete) {
    if (given.has(key) || std::ranges::count(type.dealt_keys, key) == 0) shared.set(key, value);
  }
  return shared;
}

/// Tuning starts many matches with one book, so the last is kept and not read again.
Openings load_openings(const std::string& text, const GameType& type, const Fields& setup) {
  static std::pair<std::string, Openings> last;
  const std::string key = type.name + setup.wire_text() + "\n" + text;
  if (key != last.first) {
    OpeningsSource source = parse_openings_source(text);
    source.path = path_or_sample(source.path);
    last = {key, read_openings(source, type, setup)};
  }
  return last.second;
}

class Session {
 public:
  explicit Session(const MatchRequest& request) : request_(request), run_(request.run) {
    if (run_.referee.empty()) {
      prepare_game();
    } else {
      prepare_outside_game();
    }
    run_.group_size = Schedule(run_, seatings_, {}).group_size();
    const std::int64_t most_rounds = kMaxGames / Schedule(run_, seatings_, {}).total_games(1);
    games_ = std::min(request.games, most_rounds * run_.group_size);
    if (games_ < request.games && !run_.sprt) {
      throw InputError(fmt::format("--games may be at most {} for these bots", games_));
    }
    prepare_bots();
    if (run_.sandbox) check_sandbox();
  }

  MatchOutcome play() {
    if (!request_.log.empty()) {
      if (!request_.out.empty() && lies_within(request_.log, request_.out)) {
        throw InputError("--log and --out name the same file; give each its own");
      }
      std::error_code ignored;
      if (std::filesystem::is_regular_file(request_.log, ignored) &&
          std::ifstream(request_.log).peek() == '{') {
        throw InputError(quote(request_.log) +
                         " looks like a record, which --log would spoil; did you mean --out?");
      }
      refuse_input_as_log(request_.log, request_.openings, bots_, referee_program());
      log_.emplace(request_.log);
    }
    if (!request_.seed_given) run_.seed = fresh_seed();
    MatchOutcome outcome{{}, Tally(run_)};
    if (!request_.out.empty()) open_record(outcome.tally);
    outcome.run = run_;

    const Schedule schedule(run_, seatings_, openings_.book ? openings_.book->size() : 0);
    Workload workload;
    workload.first =
        request_.first_round * schedule.total_games(1) + request_.only_game.value_or(0);
    workload.end = workload.first + (request_.only_game ? 1 : schedule.total_games(games_));
    workload.concurrency = request_.concurrency;
    workload.make_worker = [&] {
      return dealer_ ? make_bot_worker(dealer_, run_.limits, bots_, log_ ? &*log_ : nullptr)
                     : make_brutaltester_worker(*referee_, run_, bots_);
    };
    workload.store = [&](const GameResult& game) {
      if (record_) record_->append(game_line(game));
    };
    Commentary commentary(request_, run_, outcome.tally,
                          request_.only_game ? 1 : schedule.games_in_shard(workload.end));
    workload.report = [&](const GameResult& game) {
      if (!request_.quiet) commentary.after(game);
      if (request_.on_game) request_.on_game(game);
    };
    if (!request_.quiet) {
      commentary.before();
      warn_of_twins(run_, bots_);
      warn_of_crowding();
    }
    try {
      play_games(schedule, workload, outcome.tally);
    } catch (const Interrupted& interrupt) {
      outcome.interrupted_by = interrupt.signal;
    }
    if (!request_.quiet) show_progress("");
    return outcome;
  }

 private:
  void prepare_game() {
    type_ = &find_game(run_.game);
    run_.game = type_->name;
    run_.rules_version = type_->rules_version;
    if (bots_a_game(run_) > type_->seats) {
      throw InputError(fmt::format("{} has {} seats, so a match takes no more bots; use tournament",
                                   run_.game, type_->seats));
    }
    const Fields setup = sample_setup(*type_, run_.setup);
    run_.setup = shared_setup(*type_, run_.setup, setup);
    if (!request_.openings.empty()) openings_ = load_openings(request_.openings, *type_, setup);
    run_.openings_hash = openings_.hash;
    dealer_ = rules_dealer(*type_, request_.run.setup, openings_);
    seatings_ =
        seatings(type_->seats, bots_a_game(run_), lone_seats(*type_->start(setup), type_->seats));
  }

  void prepare_outside_game() {
    const int seats = referee_.emplace(run_, request_.out).seats;
    if (!request_.openings.empty()) throw InputError("--openings needs one of our own games");
    dealer_ = referee_->dealer(run_);
    if (!dealer_ && !request_.log.empty()) {
      throw InputError("this kind of referee has no --log; the record of --out has every line");
    }
    if (run_.lineup_seats > 0) return;
    std::vector<int> every_seat(seats);
    std::iota(every_seat.begin(), every_seat.end(), 0);
    seatings_ = seatings(seats, bots_a_game(run_), every_seat);
  }

  void prepare_bots() {
    for (Entrant& entrant : run_.bots) {
      if (entrant.name.empty()) entrant.name = entrant.spec;
    }
    for (Entrant& entrant : run_.bots) {
      BotSetup bot;
      bot.program = request_.programs.empty() ? program_for(entrant.spec, run_, entrant.folder)
                                              : request_.programs.at(bots_.size());
      bot.name = display_name(run_, static_cast<int>(bots_.size()));
      bot.game = type_ ? run_.game : kOutsideGame;
      bot.options = entrant.options;
      bot.memory_mb = run_.limits.memory_mb;
      bot.restart = run_.restart;
      if (run_.sandbox) {
        bot.sandbox_reads.emplace(request_.sandbox_reads.begin(), request_.sandbox_reads.end());
      }
      if (bot.program.protocol == "human") {
        if (!type_ || request_.concurrency > 1) {
          throw InputError(
              "human plays one of our own games at a time: no --referee or --concurrency");
        }
      } else if (dealer_) {
        in_context("bot " + quote(entrant.spec), [&] { make_bot_contestant(bot); });
      }
      in_context("bot " + quote(entrant.spec), [&] { check_options(bot); });
      entrant.hash = bot.program.hash;
      entrant.commit = bot.program.commit;
      entrant.dirty = bot.program.dirty;
      bots_.push_back(std::move(bot));
    }
  }

  const Program* referee_program() const { return referee_ ? &referee_->program : nullptr; }

  void check_sandbox() const {
    require_sandbox_support();
    for (const std::string& path : request_.sandbox_reads) {
      if (access(path.c_str(), R_OK) != 0)
        throw InputError("--sandbox-read: cannot read " + quote(path));
    }
    for (const BotSetup& bot : bots_) {
      auto reads = *launch_of(bot).sandbox_reads;
      reads.insert(reads.end(), system_reads().begin(), system_reads().end());
      for (const auto& folder : reads) {
        for (const std::string& secret : {request_.out, request_.log}) {
          if (secret.empty() || !lies_within(secret, folder)) continue;
          throw InputError(quote(secret) + " lies within " + quote(folder.string()) +
                           ", which sandboxed bots may read; keep it elsewhere");
        }
      }
    }
  }

  void open_record(Tally& tally) {
    record_.emplace(request_.out);
    if (!record_->empty() && is_torn_run_line(request_.out)) record_->cut_at(0);
    if (record_->empty()) return record_->append(run_line(run_));

    RecordReader reader(request_.out);
    if (!request_.seed_given) run_.seed = reader.run().seed;
    const Run recorded = as_resumed(reader.run(), run_, bots_, referee_program(), request_.out);
    if (const auto difference = run_difference(recorded, run_); !difference.empty()) {
      throw InputError(printable(request_.out) + " holds a different run, and is left alone: " +
                       difference + "; choose another --out");
    }
    tally_record(reader, tally);
    if (reader.torn_at()) record_->cut_at(*reader.torn_at());
  }

  void warn_of_crowding() const {
    if (request_.concurrency <= usable_cores()) return;
    warn(
        fmt::format("--concurrency {} exceeds the {} cores here, so bots will think less than "
                    "their time suggests; --nodes is immune to that",
                    request_.concurrency, usable_cores()));
  }

  const MatchRequest& request_;
  Run run_;
  std::int64_t games_ = 0;
  const GameType* type_ = nullptr;  // Either this is set, or the referee.
  std::optional<OutsideReferee> referee_;
  Dealer dealer_;  // Empty if the referee runs the bots.
  std::vector<std::vector<int>> seatings_;
  Openings openings_;
  std::vector<BotSetup> bots_;
  std::optional<Journal> record_;
  std::optional<LineLog> log_;
};

}  // namespace

MatchOutcome run_match(const MatchRequest& request) {
  catch_interrupts();
  return Session(request).play();
}

}  // namespace vmakni
