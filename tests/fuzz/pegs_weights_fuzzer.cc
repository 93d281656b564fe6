// Lists of weights: whatever is read survives being written out plainly and read again.
#include <cstdlib>
#include <string>

#include "server/base/error.h"
#include "server/games/pegs/formats/weights_text.h"
#include "server/games/pegs/rules/weights.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using pegbox::pegs::Weights;
  Weights weights = Weights::Unit(1);
  try {
    weights = pegbox::pegs::ParseWeights({reinterpret_cast<const char*>(data), size});
  } catch (const pegbox::Error&) {
    return 0;
  }
  std::string plain;
  for (const int32_t weight : weights.values()) plain += std::to_string(weight) + ' ';
  if (pegbox::pegs::ParseWeights(plain) != weights) std::abort();
  return 0;
}
