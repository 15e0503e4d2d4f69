#pragma once

#include "common/codes/algebraic/divider.h"
#include "common/codes/algebraic/syndromes.h"
#include "common/codes/code.h"
#include "common/support/lazy.h"

namespace noisewire::algebraic {

/// What the encoders and decoders of one code share.
struct Tables {
  explicit Tables(const Design& of) : design(of) {}

  Design design;
  Lazy<Field> field{[this] { return Field(design.polynomial); }};
  Lazy<Divider> divider{[this] { return Divider(design, *field); }};
  Lazy<Syndromes> syndromes{[this] { return Syndromes(design, *field); }};
  /// For errors alone, and for erasures too, which can make a locator twice as long.
  Lazy<Evaluator> error_search{[this] { return Evaluator(*field, design.order() - 1, design.t() + 1); }};
  Lazy<Evaluator> erasure_search{[this] { return Evaluator(*field, design.order() - 1, design.roots + 1); }};
};

std::unique_ptr<Encoder> make_encoder(const Tables& tables);
/// The parity of each word of data with a single bit set, for a code with under 64 bits of parity.
std::vector<std::uint64_t> unit_parities(const Tables& tables);

// These find the codeword with e errors and f erasures for which 2e + f is at most the count of roots. Where there
// is none they flag the frame, and give its data as it arrived.
std::unique_ptr<HardDecoder> make_error_decoder(const Tables& tables);
/// A symbol is erased if any of its bits has an LLR of zero. Of the others, only the signs count.
std::unique_ptr<SoftDecoder> make_erasure_decoder(const Tables& tables);

}  // namespace noisewire::algebraic
