#include "common/codes/conv/conv.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "common/codes/conv/decoder.h"
#include "common/codes/conv/encoder.h"

namespace noisewire {
namespace {

/// DVB's patterns: a 1 for each step at which an output is sent.
struct Puncturing {
  std::string_view rate, first, second;
};
constexpr std::array<Puncturing, 4> kPuncturings = {
    {{"2/3", "10", "11"}, {"3/4", "101", "110"}, {"5/6", "10101", "11010"}, {"7/8", "1000101", "1111010"}}};

std::string in_octal(const std::vector<std::uint32_t>& polynomials) {
  return fmt::format("{:o}", fmt::join(polynomials, "/"));
}

class Convolutional final : public Code {
 public:
  Convolutional(conv::Trellis trellis, std::size_t k) : trellis_(std::move(trellis)), k_(k) {}

  Shape shape() const override { return {.k = k_, .n = trellis_.sent_bits(k_ + trellis_.memory)}; }
  std::unique_ptr<Encoder> make_encoder() const override { return conv::make_encoder(trellis_, k_); }
  Decoder make_decoder() const override { return conv::make_decoder(trellis_, k_); }

  std::vector<Convention> conventions() const override {
    const conv::Windows windows(trellis_, k_);
    return {
        {"polynomials", in_octal(trellis_.polynomials) + " in octal, with the current input in the highest bit"},
        {"constraint length", std::to_string(trellis_.memory + 1)},
        {"free distance", std::to_string(trellis_.free_distance())},
        {"bit order", "step by step, in the order of the polynomials, none inverted"},
        {"puncturing", puncturing()},
        {"tail", fmt::format("{} zeros, sent as the data are", trellis_.memory)},
        {"decoder", windows.starts.size() == 1 ? "Viterbi, over the whole frame"
                                               : fmt::format("Viterbi, in {} windows of {} steps with margins of {}",
                                                             windows.starts.size(), windows.steps, windows.margin)}};
  }

 private:
  std::string puncturing() const {
    if (trellis_.period() == 1) return "none";
    std::vector<std::string> rows(trellis_.polynomials.size());
    for (const std::uint32_t sent : trellis_.sent)
      for (std::size_t row = 0; row < rows.size(); ++row) rows[row] += ((sent >> row) & 1) != 0 ? '1' : '0';
    return fmt::format("{}, where 1 is sent; it starts afresh in each frame", fmt::join(rows, " and "));
  }

  conv::Trellis trellis_;
  std::size_t k_;
};

std::vector<std::uint32_t> parse_polynomials(const std::string& typed) {
  const std::string text = normal_name(typed);
  std::vector<std::uint32_t> polynomials;
  for (std::size_t first = 0, end = 0; first <= text.size(); first = end + 1) {
    end = std::min(text.find('/', first), text.size());
    std::uint32_t value = 0;
    if (std::from_chars(text.data() + first, text.data() + end, value, 8).ptr != text.data() + end || value == 0)
      throw BadInput("conv: polys cannot be '{}'; they are octal numbers from 1 to 777, as in polys=171/133", typed);
    polynomials.push_back(value);
  }
  if (polynomials.size() < 2 || polynomials.size() > conv::kMaxPolynomials) {
    throw BadInput("conv: polys takes 2 to {} polynomials, as in polys=171/133, but has {}", conv::kMaxPolynomials,
                   polynomials.size());
  }
  return polynomials;
}

std::vector<std::uint32_t> outputs_sent(const std::string& rate, std::size_t polynomials) {
  if (rate == fmt::format("1/{}", polynomials)) return {static_cast<std::uint32_t>(low_bits(polynomials))};
  const auto* const pattern = std::ranges::find(kPuncturings, rate, &Puncturing::rate);
  if (pattern == kPuncturings.end() || polynomials != 2) {
    throw BadInput("conv: rate={} needs {} polynomials, but polys has {}; polys=171/133/165, say, has rate 1/3", rate,
                   pattern == kPuncturings.end() ? rate.substr(2) : "2", polynomials);
  }
  std::vector<std::uint32_t> sent(pattern->first.size());
  for (std::size_t step = 0; step < sent.size(); ++step)
    sent[step] = (pattern->first[step] - '0') + 2 * (pattern->second[step] - '0');
  return sent;
}

std::shared_ptr<const Code> make_convolutional(Params& given, const CodeContext& /*context*/) {
  const std::vector<std::uint32_t> polynomials = parse_polynomials(given.choice("polys"));
  const std::string spelling = in_octal(polynomials);
  given.respell("polys", spelling);
  const std::size_t constraint = std::bit_width(std::ranges::max(polynomials));
  if (constraint < conv::kMinConstraint || constraint > conv::kMaxConstraint) {
    throw BadInput("conv: polys={} has constraint length {}; it may be from {}, as in 7/5, to {}, as in 753/561",
                   spelling, constraint, conv::kMinConstraint, conv::kMaxConstraint);
  }
  given.default_to("rate", fmt::format("1/{}", polynomials.size()));
  conv::Trellis trellis{polynomials, outputs_sent(given.choice("rate"), polynomials.size()), constraint - 1};
  if (trellis.catastrophic()) {
    throw BadInput(
        "conv: polys={} is catastrophic at rate {}: a few flips can cause endless errors; 171/133 suits 1/2 and every "
        "punctured rate",
        spelling, given.choice("rate"));
  }
  return std::make_shared<Convolutional>(std::move(trellis), given.count("k"));
}

}  // namespace

CodeEntry conv_entry() {
  const Param k = {.key = "k", .help = "information bits in a frame", .initial = "1024", .min = 1, .max = 1 << 20};
  const Param polys = {.key = "polys",
                       .help = "2 to 8 generators in octal, of constraint length 3 to 9",
                       .kind = Param::kText,
                       .initial = "171/133"};
  Param rate = {
      .key = "rate", .help = "before the tail; 1/n for n generators, unless two are punctured", .kind = Param::kChoice};
  for (std::size_t n = 2; n <= conv::kMaxPolynomials; ++n) rate.choices.push_back(fmt::format("1/{}", n));
  for (const Puncturing& pattern : kPuncturings) rate.choices.emplace_back(pattern.rate);
  return {.about = {.name = "conv",
                    .help = "A terminated convolutional code, with a soft Viterbi decoder.",
                    .example = "conv:k=1024,polys=171/133",
                    .params = {k, polys, rate}},
          .make = make_convolutional};
}

}  // namespace noisewire
