#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "protocol/random.hpp"

namespace vmakni {

/// The keys of the positions since the last move that cannot be undone, for games in which a third
/// occurrence is a draw. There is no limit on their number, yet a copy allocates nothing: older
/// keys move, a batch at a time, to a list that copies share.
class Repetitions {
 public:
  /// Notes the next position. Seats must alternate.
  void add(std::uint64_t key) {
    occurrences_ = 1;
    for (int i = size() - 2; i >= 0; i -= 2) occurrences_ += (*this)[i] == key;
    if (occurrences_ > 1) hash_ += mix(key);
    if (recent_size_ == kBatch) shelve();
    recent_[recent_size_++] = key;
  }

  /// Whether the latest position stands for the third time.
  bool drawn() const { return occurrences_ >= 3; }
  /// Of the positions that have been repeated, since a return to one of those ends the game.
  std::uint64_t hash() const { return hash_; }

  int size() const { return older_size() + recent_size_; }
  /// Oldest first.
  std::uint64_t operator[](int index) const {
    return index < older_size() ? (*older_)[index] : recent_[index - older_size()];
  }

 private:
  using Keys = std::vector<std::uint64_t>;
  static constexpr int kBatch = 24;

  int older_size() const { return older_ ? static_cast<int>(older_->size()) : 0; }

  void shelve() {
    auto keys = older_ ? std::make_shared<Keys>(*older_) : std::make_shared<Keys>();
    keys->insert(keys->end(), recent_.begin(), recent_.end());
    older_ = std::move(keys);
    recent_size_ = 0;
  }

  std::shared_ptr<const Keys> older_;
  std::array<std::uint64_t, kBatch> recent_{};
  std::uint64_t hash_ = 0;
  int recent_size_ = 0;
  int occurrences_ = 0;
};

}  // namespace vmakni
