// Botzone's Gomoku, or with rule=renju its Renju-Official.

#include "bot/loops/botzone_loop.hpp"
#include "bot/loops/gomoku_guest.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/botzone.hpp"

namespace vmakni {
namespace {

class GomokuTranslator : public BotzoneTranslator {
 public:
  GomokuTranslator(Engine& engine, const Fields& setup) : guest_(engine) {
    setup.allow_only({"rule"});
    renju_ = setup.choice("rule", {"freestyle", "renju"}) == 1;
  }

  void begin(const JsonValue& envelope) override {
    rule_ = renju_ || envelope["rule"].text == "renju" ? "renju" : "freestyle";
    stones_.clear();
    guest_.forget();
  }

  void request(const JsonValue& message) override {
    if (!stones_.empty() || botzone::point_text(message) != botzone::kNoPoint) response(message);
  }

  void response(const JsonValue& message) override {
    const std::string point = botzone::point_text(message);
    stones_.push_back(gomoku::point_text(gomoku::parse_point(point, botzone::kBoardSize)));
  }

  Decision choose(const Allowance& allowance) override {
    const Fields setup = {{"rule", rule_}, {"size", std::to_string(botzone::kBoardSize)}};
    return guest_.choose({setup, stones_, {}, rule_ == "renju"}, allowance);
  }

  std::string spell(const std::string& move) const override { return botzone::point_json(move); }

  JsonValue from_simple(const std::string& line) const override {
    if (words(line).size() != 2) throw InputError("a point is like '7 7', not " + quote(line));
    return JsonValue::parse(botzone::point_json(join(words(line), ",")));
  }
  std::string to_simple(const std::string& move) const override {
    return join(split(move, ','), " ");
  }

 private:
  GomokuGuest guest_;
  bool renju_;  // Whatever an envelope says.
  std::string rule_;
  std::vector<std::string> stones_;
};

}  // namespace

void run_botzone_gomoku(const std::vector<Roster>& rosters, const std::string& spec,
                        std::istream& in, std::ostream& out, const Fields& setup) {
  Engine engine(rosters, "gomoku", spec);
  GomokuTranslator game(engine, setup);
  run_botzone(engine, game, in, out);
}

}  // namespace vmakni
