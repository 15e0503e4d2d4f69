#include "report/columns.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "common/support/text.h"
#include "report/capacity_notes.h"
#include "report/figures.h"

namespace noisewire {
namespace {

/// Collects the columns that have something to say of at least one point.
class Columns {
 public:
  using P = const PointResult&;
  using Cell = std::function<std::string(P)>;

  explicit Columns(std::span<const PointResult> points) : points_(points) {}

  std::vector<Column> all() && {
    add_settings();
    add_source();
    add_limits();
    add_learning();
    add_errors();
    add_delivery();
    add_effort();
    return std::move(columns_);
  }

 private:
  void add_settings() {
    setting("file", of_file([](const FileResult& file) { return file.name; }));
    setting("sent as",
            of_file([](const FileResult& file) { return file.sent_as + (file.picture ? ", " + *file.picture : ""); }));
    setting("bytes", of_file([](const FileResult& file) { return format_count(file.bytes); }));
    setting("code", [](P point) { return point.code; });
    setting("channel", [](P point) { return point.channel; });
    setting("each mark is", [](P point) { return point.capacity_basis ? meaning_of_a_mark(point.channel) : ""; });
    setting("assumed", [](P point) { return point.assume == point.channel ? "" : point.assume; });
    setting("Eb/N0", [](P point) { return format_fixed(point.ebn0, 2, " dB"); });
    setting("Es/N0", [](P point) { return format_fixed(point.esn0, 2, " dB"); });
  }

  void add_source() {
    setting("entropy", of_file([](const FileResult& file) { return format_fixed(file.entropy, 4, " bits a byte"); }));
    setting("compressed", of_file([](const FileResult& file) {
              return format_fixed(file.bits_per_byte, 4, " bits a byte (" + file.compression + ")");
            }));
    setting("codebook",
            of_file([](const FileResult& file) { return format_count(file.codebook_bits) + " bits, sent clean"; }));
  }

  void add_limits() {
    setting("rate", [](P point) { return format_fixed(point.rate, 4); });
    setting("capacity", [](P point) { return format_fixed(point.capacity, 4) + capacity_label(point.capacity_basis); });
    setting("if bits are equally likely", [](P point) { return format_fixed(point.capacity_uniform, 4); });
    setting("if interleaved", [](P point) {
      return point.capacity_interleaved == point.capacity ? "" : format_fixed(point.capacity_interleaved, 4);
    });
    add("share of capacity", [](P point) { return format_percent(point.share_of_capacity); });
    add("below capacity", [](P point) { return point.below_capacity ? "yes" : "no"; });
    add("least BER",
        [](P point) { return point.below_capacity || point.capacity_basis ? "" : format_rate(point.ber_floor); });
  }

  void add_learning() {
    add_learned("error rate", &LearnedResult::error_rate);
    add_learned("Es/N0 in dB", &LearnedResult::esn0);
    add_learned("p", &LearnedResult::p);
    add_learned("r", &LearnedResult::r);
    add_learned("good", &LearnedResult::good);
    add_learned("bad", &LearnedResult::bad);
  }

  void add_learned(const std::string& name, std::optional<LearnedValue> LearnedResult::* parameter) {
    const auto shown = [=](std::optional<double> LearnedValue::* side) {
      return [=](P point) -> std::string {
        const std::optional<LearnedValue> both = point.learned.value_or(LearnedResult()).*parameter;
        if (!both) return "";
        const std::optional<double> value = (*both).*side;
        if (!value) return "none";
        return parameter == &LearnedResult::esn0 ? format_fixed(value, 2) : format_rate(value);
      };
    };
    add("learned " + name, shown(&LearnedValue::estimate));
    beside("actual", shown(&LearnedValue::actual));
  }

  void add_errors() {
    add("raw error rate", [](P point) { return format_rate(point.raw_error_rate); });
    add_estimate("BER", [](P point) { return point.ber; });
    add_estimate("FER", [](P point) { return point.fer; });
    add("frames", [](P point) { return format_count(point.frames); });
    beside("wrong", [](P point) { return format_count(point.frame_errors); });
    beside("flagged", [](P point) { return format_count(point.frames_flagged); });
    beside("undetected", [](P point) { return format_count(point.frames_undetected); });
    add("tilt", [](P point) { return point.rare ? format_fixed(point.rare->tilt, 3) : ""; });
    beside("effective errors", [](P point) { return point.rare ? format_fixed(point.rare->effective_errors, 0) : ""; });
  }

  void add_delivery() {
    add_estimate("packet loss", [](P point) { return point.packet_loss; });
    add("bad packets undetected", [](P point) { return point.packets ? format_count(point.packets->undetected) : ""; });
    add("goodput", [](P point) { return point.packets ? format_fixed(point.packets->goodput, 4) : ""; });
    add("channel uses", of_file([](const FileResult& file) { return format_count(file.channel_uses); }));
    beside("fewest for independent bytes", of_file([](const FileResult& file) {
             const double least = file.least_channel_uses.value_or(1e300);
             return least < 1e18 ? format_count(std::llround(least)) : "no limit";
           }));
    add("arrived", of_file([](const FileResult& file) { return file.intact ? "whole" : "damaged"; }));
    beside("bytes wrong", of_file([](const FileResult& file) { return format_count(file.bytes_wrong); }));
  }

  void add_effort() {
    setting("delay in bits", [](P point) { return format_count(point.delay_bits); });
    add("iterations", [](P point) { return format_fixed(point.mean_iterations, 2); });
    add("speed", [](P point) { return format_speed(point.bits_per_second); });
    setting("stopped by", [](P point) { return point.file ? "" : point.stopped_by; });
  }

  void add_estimate(const std::string& heading, const std::function<std::optional<Estimate>(P)>& of) {
    const auto shown = [&](std::string (*format)(const Estimate&)) {
      return [&of, format](P point) { return of(point) ? format(*of(point)) : ""; };
    };
    add(heading, shown(format_estimate));
    beside("95% interval", shown(format_interval));
    beside("exact", shown(format_exact));
  }

  static Cell of_file(const std::function<std::string(const FileResult&)>& cell) {
    return [cell](P point) { return point.file ? cell(*point.file) : ""; };
  }

  void setting(std::string heading, const Cell& cell) {
    fill({.heading = std::move(heading), .is_setting = true}, cell);
  }
  void add(std::string heading, const Cell& cell) { fill({.heading = std::move(heading)}, cell); }
  void beside(std::string heading, const Cell& cell) { fill({.heading = std::move(heading), .continues = true}, cell); }

  void fill(Column column, const Cell& cell) {
    for (const PointResult& point : points_) column.cells.push_back(printable(cell(point)));
    if (!std::ranges::all_of(column.cells, &std::string::empty)) columns_.push_back(std::move(column));
  }

  std::span<const PointResult> points_;
  std::vector<Column> columns_;
};

}  // namespace

bool Column::constant() const { return std::ranges::adjacent_find(cells, std::not_equal_to()) == cells.end(); }

std::vector<Column> columns_of(std::span<const PointResult> points) { return Columns(points).all(); }

}  // namespace noisewire
