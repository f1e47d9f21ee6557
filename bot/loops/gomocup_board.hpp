#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vmakni {

/// The board of a Gomocup manager. Its stones have an owner, not a colour, and need not come in
/// playing order or in even numbers. Whatever cannot be is an InputError.
class GomocupBoard {
 public:
  GomocupBoard() = default;
  explicit GomocupBoard(int size) : size_(size) {}

  int size() const;
  /// In our own spelling.
  std::string point(std::string_view text) const;
  void add(std::string_view text, bool own);
  void remove(std::string_view text);

  /// A board of this size with the stones of these X,Y,OWNER lines.
  GomocupBoard with_lines(const std::vector<std::string>& lines) const;
  /// The same for X,Y lines in playing order, Black first.
  GomocupBoard with_moves(const std::vector<std::string>& moves, bool we_are_black) const;
  /// Black first, with us to move next. A side with too few stones begins with passes.
  std::vector<std::string> playing_order() const;

 private:
  struct OwnedStone {
    std::string point;
    bool own;
  };

  std::vector<OwnedStone>::const_iterator find(const std::string& point) const;

  int size_ = 0;
  std::vector<OwnedStone> stones_;
};

}  // namespace vmakni
