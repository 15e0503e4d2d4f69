#include "report/theory_result.h"

#include "common/codes/catalogue.h"
#include "common/noise/catalogue.h"
#include "common/theory/finite_length.h"
#include "common/theory/limit.h"
#include "common/theory/shannon.h"
#include "report/capacity_notes.h"
#include "report/crossing.h"
#include "report/figures.h"
#include "report/json_fields.h"
#include "report/text_layout.h"

namespace noisewire {
namespace {

void add_limits(double rate, TheoryResult& result) {
  result.rate = rate;
  if (result.capacity > 0) result.share_of_capacity = rate / result.capacity;
  result.ber_floor = ber_floor(rate, result.capacity);
  result.limit_key = noise_key(result.channel);
  if (result.capacity_basis) return;
  result.limit = limit_of(result.channel, result.limit_key, rate);
  if (result.limit && result.ebn0)
    result.limit_ebn0 = *result.limit + (result.limit_key == "ebn0" ? 0 : *result.ebn0 - *result.esn0);
}

std::string precise(std::optional<double> value) { return value ? fmt::format("{:.6g}", *value) : ""; }

}  // namespace

void visit_fields(TheoryResult& it, auto& visit) {
  visit.always("channel", it.channel);
  visit.if_any("ebn0", it.ebn0);
  visit.if_any("esn0", it.esn0);
  visit.always("raw_error_rate", it.raw_error_rate);
  visit.always("capacity", it.capacity);
  visit.always("capacity_interleaved", it.capacity_interleaved);
  visit.if_any("capacity_uniform", it.capacity_uniform);
  visit.if_any("capacity_basis", it.capacity_basis);
  if (it.rate) {
    visit.if_any("code", it.code);
    visit.always("rate", it.rate);
    visit.always("share_of_capacity", it.share_of_capacity);
    visit.always("ber_floor", it.ber_floor);
    visit.always("ber", it.ber);
    visit.always("fer", it.fer);
    visit.always("limit_key", it.limit_key);
    visit.always("limit", it.limit);
    if (it.ebn0) visit.always("limit_ebn0", it.limit_ebn0);
  }
  if (it.length) {
    visit.always("length", it.length);
    visit.always("target_fer", it.target_fer);
    visit.always("converse_bits", it.converse_bits);
    visit.always("normal_bits", it.normal_bits);
    visit.always("achievable_bits", it.achievable_bits);
  }
}

TheoryResult answer(const TheoryQuestion& question) {
  const std::optional<double> rate = question.code ? make_code(*question.code, nullptr)->shape().rate() : question.rate;
  const Made<ChannelModel> channel = make_channel(question.channel, rate);
  TheoryResult result{channel.spec, channel->capacity(), channel->interleaved_capacity(), channel->raw_error_rate()};
  result.capacity_uniform = capacity_uniform_of(*channel);
  result.capacity_basis = capacity_basis_of(*channel);
  if (const auto snr = channel->signal_to_noise()) {
    result.ebn0 = snr->ebn0;
    result.esn0 = snr->esn0;
  }
  if (rate) add_limits(*rate, result);
  if (question.code) {
    const Made<Code> code = make_code(*question.code, &*channel);
    const ExactRates exact = code->exact_rates(*channel, 1);
    result.code = code.spec;
    result.ber = exact.ber;
    result.fer = exact.fer;
  }
  if (question.length) {
    const FiniteLength bounds = finite_length(*channel, *question.length, question.fer);
    result.length = question.length;
    result.target_fer = question.fer;
    result.converse_bits = bounds.converse_bits;
    result.normal_bits = bounds.normal_bits;
    result.achievable_bits = bounds.achievable_bits;
  }
  return result;
}

std::string to_table(const TheoryResult& result) {
  const auto bits = [&](std::optional<double> count) {
    return count ? fmt::format("{:.1f} bits, rate {:.4f}", *count, *count / static_cast<double>(*result.length)) : "";
  };
  const std::string unknown = result.code ? "no formula; measure it with noisewire run" : "";
  const std::string limit =
      is_decibels(result.limit_key) ? format_fixed(result.limit, 3, " dB") : precise(result.limit);
  std::vector<std::pair<std::string, std::string>> rows = {
      {"channel", result.channel},
      {"each mark is", meaning_of_a_mark(result.channel)},
      {"Eb/N0", format_fixed(result.ebn0, 3, " dB")},
      {"Es/N0", format_fixed(result.esn0, 3, " dB")},
      {"raw error rate", precise(result.raw_error_rate)},
      {"capacity", precise(result.capacity) + " bits a use" + capacity_label(result.capacity_basis)},
      {"if bits are equally likely", precise(result.capacity_uniform)},
      {"if interleaved", result.capacity_interleaved == result.capacity ? "" : precise(result.capacity_interleaved)},
      {"code", result.code.value_or("")},
      {"rate", precise(result.rate)},
      {"share of capacity", format_percent(result.share_of_capacity)},
      {"least BER at this rate", result.capacity_basis ? "" : precise(result.ber_floor)},
      {"rate meets capacity at", result.limit ? result.limit_key + " = " + limit : ""},
      {"exact BER", result.ber ? precise(result.ber) : unknown},
      {"exact FER", result.fer ? precise(result.fer) : unknown},
      {"length", result.length ? fmt::format("{} uses, at FER {:g}", *result.length, *result.target_fer) : ""},
      {"no code carries over", bits(result.converse_bits)},
      {"the best carries about", bits(result.normal_bits)},
      {"some code carries", bits(result.achievable_bits)}};
  std::erase_if(rows, [](const auto& row) { return row.second.empty(); });
  return list_rows(rows);
}

std::string to_json(TheoryResult result) { return dump_json(JsonWriter::write(result)); }

}  // namespace noisewire
