#include "report/page/huffman_tree.h"

#include <algorithm>
#include <numeric>

#include "common/support/text.h"
#include "report/figures.h"
#include "report/page/pen.h"

namespace noisewire {
namespace {

constexpr std::size_t kMostLeaves = 40;
constexpr double kRowHeight = 19, kMargin = 6, kWidestLevel = 34, kWidestTree = 130, kGap = 12;

/// The symbols whose codewords share their first `depth` bits. They lie together in order of codeword.
struct Branch {
  std::span<const SymbolRow> symbols;
  std::size_t depth = 0;
  double share = 0;

  Branch(std::span<const SymbolRow> below, std::size_t bits) : symbols(below), depth(bits) {
    for (const SymbolRow& symbol : symbols) share += symbol.share;
  }

  /// Where the symbols with a 1 after those bits begin.
  std::size_t fork() const {
    return std::ranges::count(symbols, '0', [this](const SymbolRow& symbol) { return symbol.codeword[depth]; });
  }
  Branch zero() const { return {symbols.first(fork()), depth + 1}; }
  Branch one() const { return {symbols.subspan(fork()), depth + 1}; }

  std::string name() const {
    if (symbols.size() > 1) return format_count(symbols.size()) + " rarer";
    return fmt::format("{:.16}", printable(symbols[0].label));
  }
  std::string prefix() const { return symbols[0].codeword.substr(0, depth) + (symbols.size() > 1 ? "…" : ""); }
};

/// Opens the heaviest branch until all are single symbols, or there is no room for more.
std::vector<Branch> leaves_of(std::span<const SymbolRow> symbols) {
  std::vector<Branch> leaves = {{symbols, symbols.size() == 1 ? 1U : 0U}};
  while (leaves.size() < std::min(kMostLeaves, symbols.size())) {
    const auto heaviest = std::ranges::max_element(
        leaves, {}, [](const Branch& leaf) { return leaf.symbols.size() > 1 ? leaf.share : 0; });
    const Branch one = heaviest->one();
    *heaviest = heaviest->zero();
    leaves.insert(heaviest + 1, one);
  }
  return leaves;
}

class Drawing {
 public:
  explicit Drawing(std::vector<Branch> leaves) : leaves_(std::move(leaves)) {
    const std::size_t deepest = std::ranges::max(leaves_, {}, &Branch::depth).depth;
    level_width_ = std::min(kWidestLevel, kWidestTree / deepest);
    names_at_ = x_of(deepest) + kGap;
    prefixes_at_ = names_at_ + widest(&Branch::name) + kGap;
    width_ = prefixes_at_ + widest(&Branch::prefix) + kGap + text_width("00.00%");
  }

  Markup svg() {
    grow(0, leaves_.size(), 0);
    const double height = 2 * kMargin + kRowHeight * leaves_.size();
    return element("svg",
                   {{"class", "tree"},
                    {"role", "img"},
                    {"aria-label", "The Huffman tree"},
                    {"width", width_},
                    {"viewBox", fmt::format("0 0 {:.2f} {:.2f}", width_, height)}},
                   shapes_);
  }

 private:
  double x_of(std::size_t depth) const { return kMargin + level_width_ * depth; }

  double widest(std::string (Branch::*text)() const) const {
    double width = 0;
    for (const Branch& leaf : leaves_) width = std::max(width, text_width((leaf.*text)()));
    return width;
  }

  /// Draws the node at `depth` over these leaves, and returns its height.
  double grow(std::size_t first, std::size_t end, std::size_t depth) {
    if (leaves_[first].depth == depth) return write_leaf(first);
    std::size_t fork = first;
    while (fork < end && leaves_[fork].symbols[0].codeword[depth] == '0') ++fork;
    const double top = grow(first, fork, depth + 1), bottom = fork < end ? grow(fork, end, depth + 1) : top;
    const double left = x_of(depth), right = x_of(depth + 1);
    const std::string path = move_to(right, top) + line_to(left, top) + line_to(left, bottom) + line_to(right, bottom);
    shapes_ += in_colour(0, stroke(path, Line::kSolid, 1.5));
    return std::midpoint(top, bottom);
  }

  double write_leaf(std::size_t index) {
    const Branch& leaf = leaves_[index];
    const double y = kMargin + kRowHeight * (index + 0.5), baseline = y + kFontSize / 3;
    shapes_ += in_colour(kGrey, stroke(move_to(x_of(leaf.depth), y) + line_to(names_at_ - 4, y), Line::kDotted, 1));
    shapes_ += label(names_at_, baseline, "start", leaf.name()) + label(prefixes_at_, baseline, "start", leaf.prefix());
    shapes_ += label(width_, baseline, "end", format_fixed(100 * leaf.share, 2, "%"));
    return y;
  }

  std::vector<Branch> leaves_;
  double level_width_ = 0, names_at_ = 0, prefixes_at_ = 0, width_ = 0;
  Markup shapes_;
};

}  // namespace

void add_huffman_tree(const std::vector<SymbolRow>& table, Page& page) {
  std::vector<SymbolRow> symbols = table;
  std::ranges::sort(symbols, {}, &SymbolRow::codeword);
  page.add_heading("Huffman tree");
  page.add_style(fmt::format(".tree{{max-width:100%;fill:currentColor;font-size:{}px}}", kFontSize));
  page.add_figure(Drawing(leaves_of(symbols)).svg(),
                  "From the root at the left, a 0 turns up and a 1 turns down. Each leaf shows a symbol, its codeword "
                  "and its share: the commoner the symbol, the nearer the root.");
}

}  // namespace noisewire
