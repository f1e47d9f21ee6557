#pragma once
// The Swap2 opening: one side places three stones, and the other chooses its colour.

#include "bot/loops/gomoku_guest.hpp"

namespace vmakni {

/// With no stones on the board: three that the player finds level, Black first. With three or five:
/// White's move, or nothing if the player would rather take Black. It never adds two stones, since
/// that only hands the choice back.
std::vector<std::string> swap2_reply(GomokuGuest& guest, GuestPosition position,
                                     const Allowance& allowance);

}  // namespace vmakni
