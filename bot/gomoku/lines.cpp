#include "bot/gomoku/lines.hpp"

#include <algorithm>
#include <cassert>
#include <map>

namespace vmakni::gomoku {
namespace {

constexpr int kSpan = kReach - 1;

/// One colour's view of a ray: its stones, nearest in the lowest bit, and the room for a five.
struct Arm {
  unsigned stones = 0;
  int room = 0;

  /// From 1 to 31, without the fifth point.
  int code() const { return 1 << room | (stones & ((1 << room) - 1)); }
};

Arm arm_of(const std::array<Stone, kReach>& ray, Stone colour) {
  Arm arm;
  for (int i = 0; i < kReach && (ray[i] == colour || ray[i] == Stone::kEmpty); ++i) {
    arm.stones |= (ray[i] == colour) << i;
    arm.room = std::min(i + 1, kSpan);
  }
  return arm;
}

int unbroken(Arm back, Arm forward) {
  return __builtin_ctz(~back.stones) + 1 + __builtin_ctz(~forward.stones);
}

/// Finds a shape by trying each further stone.
class ShapeFinder {
 public:
  struct Finding {
    Shape shape = Shape::kNone;
    int completion = 0;
    bool known = false;
  };

  ShapeFinder(Rule rule, Stone colour)
      : overline_wins_(overline_wins(rule, colour)),
        has_fouls_(rule == Rule::kRenju && colour == Stone::kBlack) {}

  Finding find(Arm back, Arm forward) {
    const auto key = [](Arm arm) { return arm.code() * 2 + (arm.stones >> kSpan); };
    Finding& finding = findings_[key(back) * kArmKeys + key(forward)];
    if (!finding.known) finding = work_out(back, forward);
    finding.known = true;
    return finding;
  }

 private:
  static constexpr int kArmKeys = 64;

  Finding work_out(Arm back, Arm forward) {
    const int length = unbroken(back, forward);
    if (length == 5 || (length > 5 && overline_wins_)) return {Shape::kFive};
    if (length > 5) return {has_fouls_ ? Shape::kFoul : Shape::kNone};

    std::array<int, kShapes> reached{};
    int completion = 0;
    for (int offset = -back.room; offset <= forward.room; ++offset) {
      if (offset == 0) continue;
      std::array<Arm, 2> arms = {back, forward};
      const unsigned bit = 1U << (std::abs(offset) - 1);
      if (arms[offset > 0].stones & bit) continue;
      arms[offset > 0].stones |= bit;
      const Shape next = find(arms[0], arms[1]).shape;
      ++reached[static_cast<int>(next)];
      if (next == Shape::kFive) completion = offset;
    }
    const auto ways_to = [&](Shape shape) { return reached[static_cast<int>(shape)]; };
    if (ways_to(Shape::kFive) > 1) {
      return {has_fouls_ && length != 4 ? Shape::kFoul : Shape::kOpenFour, completion};
    }
    if (ways_to(Shape::kFive)) return {Shape::kFour, completion};
    if (ways_to(Shape::kOpenFour)) return {Shape::kOpenThree};
    if (ways_to(Shape::kFour)) return {Shape::kThree};
    return {ways_to(Shape::kOpenThree) ? Shape::kOpenTwo : Shape::kNone};
  }

  bool overline_wins_;
  bool has_fouls_;
  std::vector<Finding> findings_ = std::vector<Finding>(kArmKeys * kArmKeys);
};

/// Numbers the pairs of arm codes. All with no room for a five share 0, and all fives share 1.
std::vector<std::array<int, 32>> number_patterns() {
  const auto arm = [](unsigned code) {
    const int room = 31 - __builtin_clz(code);
    return Arm{code ^ 1U << room, room};
  };
  std::vector<std::array<int, 32>> numbers(32);
  int count = 2;
  for (int a = 1; a < 32; ++a) {
    for (int b = 1; b <= a; ++b) {
      const bool cramped = arm(a).room + arm(b).room < kSpan;
      numbers[a][b] = numbers[b][a] = cramped ? 0 : unbroken(arm(a), arm(b)) >= 5 ? 1 : count++;
    }
  }
  assert(count == kPatterns);
  return numbers;
}

Threats threats_of(Shapes shapes, bool has_fouls) {
  std::array<int, kShapes> counts{};
  for (int d = 0; d < 4; ++d) ++counts[static_cast<int>(shape_in(shapes, 0, d))];
  const auto count = [&](Shape shape) { return counts[static_cast<int>(shape)]; };
  if (count(Shape::kNone) == 4) return 0;
  if (count(Shape::kFive)) return kLive | kFive;
  const int fours = count(Shape::kFour) + count(Shape::kOpenFour);
  const int threes = count(Shape::kOpenThree);
  if (has_fouls && (count(Shape::kFoul) || fours > 1)) return kLive | kMaybeFoul;

  Threats threats = kLive | (threes ? kThree : 0) | (fours ? kFour : 0);
  if (fours && (count(Shape::kNone) < 3 || count(Shape::kOpenFour))) threats |= kFourPlus;
  if (has_fouls && threes > 1) return threats | kMaybeFoul;
  if (fours > 1 || count(Shape::kOpenFour)) threats |= kOpenFour;
  return threes && threes + fours > 1 ? threats | kFork : threats;
}

/// Walls off whatever cannot matter to the ray's point.
std::array<Stone, kReach> simplified(std::array<Stone, kReach> ray, Rule rule) {
  Stone owner = Stone::kEmpty;
  bool closed = false;
  for (Stone& stone : ray) {
    if (owner == Stone::kEmpty) owner = stone;
    closed = closed || stone == Stone::kWall || (stone != Stone::kEmpty && stone != owner);
    if (closed) stone = Stone::kWall;
  }
  if (ray.back() == Stone::kEmpty || overline_wins(rule, ray.back())) ray.back() = Stone::kWall;
  return ray;
}

}  // namespace

const LineTable& LineTable::of(Rule rule) {
  if (rule == Rule::kFreestyle) {
    static const LineTable kFreestyle(rule);
    return kFreestyle;
  }
  if (rule == Rule::kStandard) {
    static const LineTable kStandard(rule);
    return kStandard;
  }
  static const LineTable kRenju(rule);
  return kRenju;
}

LineTable::LineTable(Rule rule) : rule_(rule) {
  list_rays();
  describe_lines();
  for (int colour = 0; colour < 2; ++colour) {
    for (Shapes shapes = 0; shapes < std::size(threats_[colour]); ++shapes) {
      threats_[colour][shapes] = threats_of(shapes, rule == Rule::kRenju && colour == 0);
    }
  }
}

int LineTable::ray_index(Ray ray) const {
  return std::find(rays_.begin() + 1, rays_.end(), simplified(ray, rule_)) - rays_.begin();
}

Line LineTable::empty_line(int room_back, int room_forward) const {
  // list_rays() puts the empty rays first, shortest first.
  return (1 + std::min(room_back, kSpan)) << kRayBits | (1 + std::min(room_forward, kSpan));
}

void LineTable::list_rays() {
  Ray empty;
  empty.fill(Stone::kWall);
  rays_.push_back(empty);  // Stands for a taken point, which no stone changes.
  for (Stone& stone : empty) {
    rays_.push_back(empty);
    stone = Stone::kEmpty;
  }
  for (std::size_t from = 1; from < rays_.size(); ++from) {
    for (int colour = 0; colour < 2; ++colour) {
      for (int i = 0; i < kReach; ++i) {
        Ray ray = rays_[from];
        if (ray[i] != Stone::kEmpty && i < kSpan) continue;
        ray[i] = static_cast<Stone>(colour);
        const std::size_t to = ray_index(ray);
        if (to == rays_.size()) rays_.push_back(simplified(ray, rule_));
        flips_[colour][i][from] = from ^ to;
      }
    }
  }
  assert(rays_.size() <= kRays);
}

void LineTable::describe_lines() {
  const auto patterns = number_patterns();
  ShapeFinder finders[] = {{rule_, Stone::kBlack}, {rule_, Stone::kWhite}};
  std::map<int, int> index_of_key;
  for (std::size_t back = 1; back < rays_.size(); ++back) {
    for (std::size_t forward = 1; forward < rays_.size(); ++forward) {
      const int line = back << kRayBits | forward;
      LineKind kind{};
      int key = 0;
      for (int colour = 0; colour < 2; ++colour) {
        const Arm behind = arm_of(rays_[back], static_cast<Stone>(colour));
        const Arm ahead = arm_of(rays_[forward], static_cast<Stone>(colour));
        const auto finding = finders[colour].find(behind, ahead);
        kind.shape[colour] = finding.shape;
        kind.pattern[colour] = patterns[behind.code()][ahead.code()];
        shapes_[line] |= static_cast<Shapes>(finding.shape) << 16 * colour;
        completions_[colour][line] = finding.completion;
        key = (key * kPatterns + kind.pattern[colour]) * kShapes + static_cast<int>(finding.shape);
      }
      const auto [place, is_new] = index_of_key.emplace(key, kinds_.size());
      if (is_new) kinds_.push_back(kind);
      kind_indexes_[line] = place->second;
    }
  }
}

}  // namespace vmakni::gomoku
