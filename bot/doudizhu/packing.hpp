#pragma once
// Weights as text that fits a contest's limit on characters.
//
// Weights come in rows of 32, and are rounded to a whole number of their row's step. A row starts
// with three bits for the parameter of its Rice code (7: all are zero, and nothing follows) and
// three for its step, as a multiple of its part's. The bits go 14 to a character, lowest first,
// from U+4E00 on: plain ideographs, which no editor or web form alters.

#include <string_view>
#include <vector>

#include "bot/doudizhu/model.hpp"

namespace vmakni::doudizhu {

constexpr int kPackedRow = 32;
constexpr int kRiceBits = 3;
constexpr int kStepBits = 3;
constexpr int kZeroRow = 7;
constexpr int kBitsPerCharacter = 14;
constexpr int kFirstCharacter = 0x4e00;

struct PackedPart {
  float* weights;
  int count;
  float step;
};

/// All of a model's weights, in the order in which they are packed.
std::vector<PackedPart> packed_parts(Model& model);
/// Fills in a `model` of zeros. `text` is UTF-8, and must come from the trainer.
Model unpack_model(Model model, std::string_view text);

}  // namespace vmakni::doudizhu
