#include "common/codes/polar/polar.h"

#include <fmt/format.h>

#include "common/codes/export_formats.h"
#include "common/codes/polar/construction.h"
#include "common/codes/polar/decoder.h"
#include "common/codes/polar/encoder.h"
#include "common/codes/polar/list.h"
#include "common/spec/numbers.h"
#include "common/support/lazy.h"

namespace noisewire {
namespace {

/// The most that n times `list` may be. Each thread's decoder holds as many LLRs.
constexpr std::size_t kMaxListLlrs = 1 << 25;

struct Settings {
  Shape shape;
  std::size_t list = 1;
  std::optional<CrcRule> crc;
  std::optional<polar::Design> design;  ///< Absent while the channel is not settled.

  std::size_t crc_bits() const { return crc ? crc->bits : 0; }
};

class Polar final : public Code {
 public:
  explicit Polar(const Settings& settings) : settings_(settings), layout_([this] { return construct(); }) {}

  Shape shape() const override { return settings_.shape; }
  std::unique_ptr<Encoder> make_encoder() const override { return polar::make_encoder(*layout_); }
  Decoder make_decoder() const override { return polar::make_decoder(*layout_, settings_.list); }

  std::vector<Convention> conventions() const override {
    const auto& [shape, list, crc, design] = settings_;
    std::vector<Convention> all = {
        {"transform", "x = uG, where G is a Kronecker power of [1 0; 1 1], without bit reversal"},
        {"frozen set", fmt::format("{} inputs of u are 0, chosen for {}", shape.n - shape.k - settings_.crc_bits(),
                                   design ? design->text() : "the channel in use")},
        {"bit order", "systematic: the places of x that are not frozen in u hold the data, in rising order"},
        {"decoder",
         list == 1 ? "min-sum successive cancellation"
                   : fmt::format("min-sum successive cancellation with a list of {}{}", crc ? "up to " : "", list)}};
    if (crc) {
      all.push_back({"crc", fmt::format("{} bits after the data, by polynomial {:#x}{}", crc->bits, crc->polynomial,
                                        crc->inverted ? ", starting from ones and ending inverted" : "")});
    }
    return all;
  }

  std::vector<Export> exports() const override {
    return {{"frozen", "the frozen inputs, counted from 0, one a line",
             [this] { return format_indices(layout_->frozen()); }}};
  }

 private:
  polar::Layout construct() const {
    const auto& [shape, list, crc, design] = settings_;
    if (!design) throw BadInput("polar is built for a channel, and none is named; give one, as in design=awgn:2.5");
    return {polar::choose_free_inputs(shape, settings_.crc_bits(), *design), crc};
  }

  Settings settings_;
  Lazy<polar::Layout> layout_;
};

std::shared_ptr<const Code> make_polar(Params& given, const CodeContext& context) {
  const std::size_t n = given.count("n"), list = given.count("list"), crc = parse_count(given.choice("crc")).value();
  if (!std::has_single_bit(n))
    throw BadInput("polar: n must be a power of two, such as {} or {}, not {}", std::bit_floor(n), std::bit_ceil(n), n);
  if (crc >= n) throw BadInput("polar: crc={} leaves no room for data in n={}; raise n or lower crc", crc, n);
  given.default_to("k", std::to_string(std::min(n / 2, n - crc)));
  const std::size_t k = given.count("k");
  if (k + crc > n) throw BadInput("polar: k may be {} at most with n={} and crc={}, not {}", n - crc, n, crc, k);
  if (n * list > kMaxListLlrs)
    throw BadInput("polar: list may be {} at most with n={}, not {}", kMaxListLlrs / n, n, list);

  Settings settings{.shape = {.k = k, .n = n}, .list = list};
  if (crc > 0) settings.crc = standard_crc(crc);
  if (given.has("design")) {
    settings.design = polar::Design::parse(given.choice("design"));
  } else if (context.source != CodeContext::kChannel) {
    settings.design = polar::Design::for_outer_code(settings.shape.rate());
  } else if (context.channel != nullptr) {
    settings.design = polar::Design::suited_to(*context.channel, settings.shape.rate());
  }
  if (settings.design) given.respell("design", settings.design->text());
  return std::make_shared<Polar>(settings);
}

}  // namespace

CodeEntry polar_entry() {
  return {.about = {.name = "polar",
                    .help = "A polar code, built for the channel in use. With a list and a CRC it is strong in short "
                            "frames.",
                    .example = "polar:n=1024,k=496,list=8,crc=16",
                    .params = {{.key = "n",
                                .help = "channel bits in a frame, a power of two",
                                .initial = "1024",
                                .min = polar::kMinLength,
                                .max = polar::kMaxLength},
                               {.key = "k",
                                .help = "information bits in a frame, without the CRC; n/2 unless given",
                                .min = 1,
                                .max = polar::kMaxLength,
                                .second_positional = true},
                               {.key = "list",
                                .help = "the most paths that the decoder follows",
                                .initial = "1",
                                .min = 1,
                                .max = polar::kMaxList},
                               {.key = "crc",
                                .help = "bits of a check that picks from the list, and flags failed frames",
                                .kind = Param::kChoice,
                                .initial = "0",
                                .choices = {"0", "8", "16", "24", "32"}},
                               {.key = "design",
                                .help = "the channel to build for, such as awgn:2.5, bsc:0.05 or bec:0.3; the one in "
                                        "use unless given",
                                .kind = Param::kText}}},
          .make = make_polar};
}

}  // namespace noisewire
