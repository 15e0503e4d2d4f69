#include "common/codes/algebraic/settings.h"

#include <algorithm>
#include <charconv>
#include <functional>

#include "common/bits/bits.h"

namespace noisewire::algebraic {
namespace {

constexpr std::size_t kMaxLength = low_bits(kMaxDegree);

const char* name_of(Family family) { return family == Family::kBch ? "bch" : "rs"; }
std::string hexadecimal(std::uint32_t polynomial) { return fmt::format("0x{:X}", polynomial); }

/// In hexadecimal after 0x, and otherwise in decimal.
std::uint32_t typed_polynomial(Family family, const std::string& typed) {
  const std::string text = normal_name(typed);
  const bool hex = text.starts_with("0x");
  const char* const end = text.data() + text.size();
  std::uint32_t polynomial = 0;
  const auto [stop, error] = std::from_chars(text.data() + (hex ? 2 : 0), end, polynomial, hex ? 16 : 10);
  if (error == std::errc() && stop == end && polynomial >> kMinDegree > 0 && polynomial >> kMaxDegree <= 1)
    return polynomial;
  throw BadInput("{}: poly cannot be '{}'; it has a degree from {} to {}, and is written as 0x11D or 285",
                 name_of(family), typed, kMinDegree, kMaxDegree);
}

std::uint32_t nearest_primitive(std::uint32_t polynomial) {
  for (std::uint32_t distance = 0;; ++distance) {
    for (const std::uint32_t other : {polynomial + distance, polynomial - distance})
      if (std::bit_width(other) == std::bit_width(polynomial) && is_primitive(other)) return other;
  }
}

std::uint32_t chosen_polynomial(Family family, Params& given) {
  if (!given.has("poly")) return usual_polynomial(given.has("m") ? given.count("m") : std::bit_width(given.count("n")));
  const std::uint32_t polynomial = typed_polynomial(family, given.choice("poly"));
  if (given.has("m") && polynomial >> given.count("m") != 1) {
    throw BadInput("{}: poly {} does not have degree m = {}, as {} does", name_of(family), hexadecimal(polynomial),
                   given.count("m"), hexadecimal(usual_polynomial(given.count("m"))));
  }
  if (const std::uint32_t nearest = nearest_primitive(polynomial); nearest != polynomial) {
    throw BadInput("{}: poly {} is not primitive; the nearest that is, is {}", name_of(family), hexadecimal(polynomial),
                   hexadecimal(nearest));
  }
  return polynomial;
}

/// The first of `designs` for which `measure`, which rises or falls along them, gives the value of `key`.
template <typename Measure>
Design design_with(Family family, const std::vector<Design>& designs, const Params& given, const char* key,
                   Measure measure) {
  const std::size_t wanted = given.count(key);
  std::size_t below = 0, above = 0;
  for (const Design& design : designs) {
    const std::size_t value = std::invoke(measure, design);
    if (value == wanted) return design;
    if (value < wanted) below = std::max(below, value);
    if (value > wanted && (above == 0 || value < above)) above = value;
  }
  throw BadInput(
      "{}: {} cannot be {}; with n = {} and m = {} the nearest {}", name_of(family), key, wanted, designs[0].n,
      designs[0].degree(),
      below > 0 && above > 0 ? fmt::format("are {} and {}", below, above) : fmt::format("is {}", below + above));
}

Design chosen_size(Family family, const std::vector<Design>& designs, const Params& given) {
  if (given.has("k")) {
    const Design design = design_with(family, designs, given, "k", &Design::k);
    if (given.has("t") && given.count("t") != design.t()) {
      throw BadInput("{}: t cannot be {}; with n = {} and k = {} it is {}", name_of(family), given.count("t"), design.n,
                     design.k, design.t());
    }
    return design;
  }
  if (given.has("t")) return design_with(family, designs, given, "t", &Design::t);
  const double usual_k = designs[0].n * (family == Family::kBch ? 131.0 : 223.0) / 255;
  return std::ranges::min(designs, {}, [&](const Design& design) {
    return std::pair(design.t() == 0, std::abs(static_cast<double>(design.k) - usual_k));
  });
}

}  // namespace

std::vector<Param> design_params(Family family) {
  const bool binary = family == Family::kBch;
  const std::string symbols = binary ? "bits" : "symbols";
  return {{.key = "n",
           .help = symbols + " in a frame: 2^m - 1, or fewer for a shortened code",
           .initial = "255",
           .min = 3,
           .max = kMaxLength},
          {.key = "k",
           .help = fmt::format("data {} in a frame; by default, the nearest to {} in 255", symbols, binary ? 131 : 223),
           .min = 1,
           .max = kMaxLength - 1,
           .second_positional = true},
          {.key = "t",
           .help = "wrong " + symbols + " that it corrects; may be given in place of k",
           .min = binary ? 1.0 : 0.0,
           .max = kMaxLength >> 1},
          {.key = "m",
           .help = std::string(binary ? "the field is GF(2^m)" : "bits in a symbol") + "; by default, the least for n",
           .min = kMinDegree,
           .max = kMaxDegree},
          {.key = "poly", .help = "the field's primitive polynomial, such as 0x11D", .kind = Param::kText},
          {.key = "root",
           .help = "the power of alpha that is the generator's first root",
           .initial = "1",
           .min = 0,
           .max = kMaxLength - 1}};
}

Design chosen_design(Family family, Params& given) {
  Design design = {
      .polynomial = chosen_polynomial(family, given), .n = given.count("n"), .first_root = given.count("root")};
  design.symbol_bits = family == Family::kBch ? 1 : design.degree();
  if (design.n > design.order()) {
    throw BadInput("{}: n cannot be {}; with m = {} it is {} at most, so take m = {}", name_of(family), design.n,
                   design.degree(), design.order(), std::bit_width(design.n));
  }
  if (design.first_root >= design.order()) {
    throw BadInput("{}: root cannot be {}; with m = {} it is from 0 to {}", name_of(family), design.first_root,
                   design.degree(), design.order() - 1);
  }
  const std::vector<Design> designs = designs_like(design);
  if (designs.empty()) {
    throw BadInput("{}: with m = {} and root = {}, n = {} leaves no room for data; take root = 1 and n from {} up",
                   name_of(family), design.degree(), design.first_root, design.n, design.degree() + 1);
  }
  design = chosen_size(family, designs, given);
  given.default_to("k", std::to_string(design.k));
  given.default_to("t", std::to_string(design.t()));
  given.default_to("m", std::to_string(design.degree()));
  given.respell("poly", hexadecimal(design.polynomial));
  return design;
}

}  // namespace noisewire::algebraic
