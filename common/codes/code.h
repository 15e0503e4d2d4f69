#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/bits/bits.h"
#include "common/codes/shape.h"
#include "common/noise/channel_model.h"

namespace noisewire {

// Encoders and decoders work on any number of whole blocks, packed end to end. They own their scratch space, so they
// do not allocate for each batch: make one per thread. They refer to their code, which must outlive them.

class Encoder {
 public:
  virtual ~Encoder() = default;
  virtual void encode(ConstBits info, Bits coded) = 0;
};

/// Where a decoder puts its answers.
struct Decoded {
  Bits info;                     ///< The best guess, even for a frame that is flagged.
  Bits flags;                    ///< One per frame, zero on entry: set it if the frame is known to be undecodable.
  std::uint64_t iterations = 0;  ///< An iterative decoder adds those of every frame.
};

/// What a frame decodes to never depends on the other frames in the call.
template <typename Input>
class DecoderOf {
 public:
  virtual ~DecoderOf() = default;
  virtual void decode(Input received, Decoded& out) = 0;
  /// Whether one frame fills its vectors, so that nothing is gained by giving it many at once.
  virtual bool takes_frames_singly() const { return false; }
};
using HardDecoder = DecoderOf<ConstBits>;
using SoftDecoder = DecoderOf<Llrs>;
using Decoder = std::variant<std::unique_ptr<HardDecoder>, std::unique_ptr<SoftDecoder>>;

/// Decodes a step at a time, so that the caller can watch it, or revise the channel's LLRs between steps.
class SteppedDecoder {
 public:
  virtual ~SteppedDecoder() = default;

  /// How many blocks to start together: enough to fill its vectors, few enough for its state to stay in cache.
  virtual std::size_t preferred_blocks() const = 0;
  /// Forgets the frames before.
  virtual void start(std::size_t blocks) = 0;
  /// One iteration of each frame that has not stopped; false once all have. `out` is the same at each step, and holds
  /// the best guesses so far. Unless `extrinsic` is empty, it gets what the code and the other bits say of each
  /// code bit, in the unit of `received` and within `Llrs::kMax`; a stopped frame keeps its last values there.
  virtual bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) = 0;
  /// As many steps as are worth taking between two revisions of the LLRs. `extrinsic` is of use only if more follow,
  /// and keeps older values for a frame that stopped on the way.
  virtual bool advance(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) {
    return step(received, out, {}) && step(received, out, extrinsic);
  }
};

/// Error rates from a formula, precise down to 1e-300. Each is absent where no formula is known.
struct ExactRates {
  std::optional<double> ber, fer;
  /// How far, as a share of them, a faultless simulation may stray because samples are rounded to a byte.
  double rounding = 0;
};

/// Something that another implementation must do alike to send the same bits, or to get the same error rates.
struct Convention {
  std::string label;  ///< A lower-case word or two: "bit order".
  std::string text;
};

/// A table that `noisewire list SPEC --export NAME` writes. See export_formats.h.
struct Export {
  std::string name;                   ///< "matrix", "permutation", "frozen".
  std::string help;                   ///< What it holds, and in what format.
  std::function<std::string()> make;  ///< May refer to its code.
};

/// A code with all its parameters settled. Immutable, and cheap to make: tables are built on first use.
class Code {
 public:
  virtual ~Code() = default;

  virtual Shape shape() const = 0;
  /// The channel bits that an interleaver keeps together, as the decoder counts errors in them as one. Divides n.
  virtual std::size_t symbol_bits() const { return 1; }
  virtual std::unique_ptr<Encoder> make_encoder() const = 0;
  virtual Decoder make_decoder() const = 0;
  /// Null unless this code's decoder can say what it believes of its code bits.
  virtual std::unique_ptr<SteppedDecoder> make_stepped_decoder() const { return nullptr; }

  /// The rates of this code and its decoder when a frame's symbols are `spacing` symbols apart: 1, unless interleaved.
  virtual ExactRates exact_rates(const ChannelModel& /*channel*/, std::size_t /*spacing*/) const { return {}; }

  virtual std::vector<Convention> conventions() const { return {}; }
  virtual std::vector<Export> exports() const { return {}; }
};

}  // namespace noisewire
