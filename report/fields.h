#pragma once

#include "report/results.h"

namespace noisewire {

// Each type's fields under their names in JSON, listed once for writing and for reading. `visit.always` writes an
// absent value as null; `visit.if_any` leaves it out.

void visit_fields(Estimate& it, auto& visit) {
  visit.always("value", it.value);
  visit.always("low", it.low);
  visit.always("high", it.high);
  visit.always("exact", it.exact);
}

void visit_fields(PacketResult& it, auto& visit) {
  visit.always("bytes", it.bytes);
  visit.always("sent", it.sent);
  visit.always("lost", it.lost);
  visit.always("undetected", it.undetected);
  visit.always("goodput", it.goodput);
}

void visit_fields(FileResult& it, auto& visit) {
  visit.always("name", it.name);
  visit.always("sent_as", it.sent_as);
  visit.if_any("picture", it.picture);
  visit.always("bytes", it.bytes);
  visit.always("intact", it.intact);
  visit.always("bytes_wrong", it.bytes_wrong);
  visit.always("compression", it.compression);
  visit.always("entropy", it.entropy);
  visit.always("bits_per_byte", it.bits_per_byte);
  visit.always("payload_bits", it.payload_bits);
  visit.always("codebook_bits", it.codebook_bits);
  visit.always("channel_uses", it.channel_uses);
  visit.always("least_channel_uses", it.least_channel_uses);
}

void visit_fields(RareResult& it, auto& visit) {
  visit.always("tilt", it.tilt);
  visit.always("effective_errors", it.effective_errors);
}

void visit_fields(LearnedValue& it, auto& visit) {
  visit.always("estimate", it.estimate);
  visit.always("actual", it.actual);
}

void visit_fields(LearnedResult& it, auto& visit) {
  visit.if_any("error_rate", it.error_rate);
  visit.if_any("esn0", it.esn0);
  visit.if_any("p", it.p);
  visit.if_any("r", it.r);
  visit.if_any("good", it.good);
  visit.if_any("bad", it.bad);
}

void visit_fields(Learned& it, auto& visit) {
  visit.always("uses", it.uses);
  visit.always("error_rate", it.error_rate);
  visit.always("esn0", it.esn0);
  visit.always("bursty_uses", it.bursty_uses);
  visit.always("to_bad", it.to_bad);
  visit.always("to_good", it.to_good);
  visit.always("good", it.good);
  visit.always("bad", it.bad);
}

void visit_fields(ErrorCount& it, auto& visit) {
  visit.always("trials", it.trials);
  visit.always("errors", it.errors);
  visit.always("groups", it.groups);
  visit.always("groups_hit", it.groups_hit);
  visit.always("errors_squared", it.errors_squared);
  visit.always("errors_by_size", it.errors_by_size);
  visit.always("sizes_squared", it.sizes_squared);
}

void visit_fields(PacketCount& it, auto& visit) {
  visit.always("lost", it.lost);
  visit.always("undetected", it.undetected);
  visit.always("tail_wrong", it.tail.wrong);
  visit.always("tail_flagged", it.tail.flagged);
}

void visit_fields(WeightedCount& it, auto& visit) {
  visit.always("log_largest", it.log_largest);
  visit.always("frames", it.frames);
  visit.always("frames_squared", it.frames_squared);
  visit.always("bits", it.bits);
  visit.always("bits_squared", it.bits_squared);
}

void visit_fields(Detail& it, auto& visit) {
  visit.always("stretches", it.stretches);
  visit.always("stepped_bits", it.stepped_bits);
  visit.always("errors_after", it.errors_after);
}

void visit_fields(Checkpoint& it, auto& visit) {
  visit.always("batches", it.batches);
  visit.always("seconds", it.seconds);
  visit.always("bits", it.tally.bits);
  visit.always("frames", it.tally.frames);
  visit.always("frames_flagged", it.tally.frames_flagged);
  visit.always("frames_undetected", it.tally.frames_undetected);
  visit.always("channel_bits", it.tally.channel_bits);
  visit.always("channel_errors", it.tally.channel_errors);
  visit.always("iterations", it.tally.iterations);
  visit.always("packets", it.tally.packets);
  visit.always("weighted", it.tally.weighted);
  visit.always("detail", it.tally.detail);
  visit.always("learned", it.tally.learned);
}

void visit_fields(PointResult& it, auto& visit) {
  visit.always("code", it.code);
  visit.always("channel", it.channel);
  visit.always("assume", it.assume);
  visit.if_any("ebn0", it.ebn0);
  visit.if_any("esn0", it.esn0);
  visit.always("n", it.n);
  visit.always("k", it.k);
  visit.always("rate", it.rate);
  visit.always("delay_bits", it.delay_bits);
  visit.always("capacity", it.capacity);
  visit.always("capacity_interleaved", it.capacity_interleaved);
  visit.if_any("capacity_uniform", it.capacity_uniform);
  visit.if_any("capacity_basis", it.capacity_basis);
  visit.always("share_of_capacity", it.share_of_capacity);
  visit.always("below_capacity", it.below_capacity);
  visit.always("ber_floor", it.ber_floor);
  visit.always("info_bits", it.info_bits);
  visit.always("bit_errors", it.bit_errors);
  visit.always("frames", it.frames);
  visit.always("frame_errors", it.frame_errors);
  visit.always("frames_flagged", it.frames_flagged);
  visit.always("frames_undetected", it.frames_undetected);
  visit.always("channel_bits", it.channel_bits);
  visit.always("channel_errors", it.channel_errors);
  visit.always("raw_error_rate", it.raw_error_rate);
  visit.always("ber", it.ber);
  visit.always("fer", it.fer);
  visit.if_any("mean_iterations", it.mean_iterations);
  visit.if_any("packet_loss", it.packet_loss);
  visit.if_any("packets", it.packets);
  visit.if_any("file", it.file);
  visit.if_any("rare", it.rare);
  visit.if_any("learned", it.learned);
  visit.always("stopped_by", it.stopped_by);
  visit.always("seconds", it.seconds);
  visit.always("bits_per_second", it.bits_per_second);
  visit.if_any("problem", it.problem);
  visit.if_any("detail", it.detail);
  visit.if_any("checkpoint", it.checkpoint);
}

void visit_fields(Curve& it, auto& visit) {
  visit.always("code", it.code);
  visit.always("channel", it.channel);
  visit.always("key", it.key);
  visit.always("of_channel", it.of_channel);
  visit.always("by_formula", it.by_formula);
  visit.always("points", it.points);
  visit.always("values", it.values);
  visit.always("skipped", it.skipped);
  visit.always("crossing", it.crossing);
  visit.always("crossing_is_bound", it.crossing_is_bound);
  visit.if_any("best", it.best);
  visit.always("limit", it.limit);
  visit.always("gap", it.gap);
  visit.always("share_of_capacity", it.share_of_capacity);
}

void visit_fields(Target& it, auto& visit) {
  visit.always("measure", it.measure);
  visit.always("value", it.value);
}

void visit_fields(Results& it, auto& visit) {
  visit.always("format", it.format);
  visit.always("version", it.version);
  visit.always("revision", it.revision);
  visit.always("seed", it.seed);
  visit.if_any("command", it.command);
  visit.if_any("error", it.error);
  visit.always("points", it.points);
  visit.if_any("curves", it.curves);
  if (!it.curves.empty()) visit.always("target", it.target);
}

}  // namespace noisewire
