#include "common/net/file_messages.h"

namespace noisewire {
namespace {

void to_wire(const PictureView& view, proto::PictureView& wire) {
  wire.set_left(view.left);
  wire.set_top(view.top);
  wire.set_step(view.step);
  wire.set_width(view.width);
  wire.set_height(view.height);
  wire.set_sent(view.sent);
  wire.set_undecoded(view.undecoded);
  wire.set_decoded(view.decoded);
  wire.set_undecoded_errors(view.undecoded_errors);
  wire.set_decoded_errors(view.decoded_errors);
}

void to_wire(const Passage& passage, proto::Passage& wire) {
  wire.set_offset(passage.offset);
  wire.set_sent(passage.sent);
  wire.set_undecoded(passage.undecoded);
  wire.set_decoded(passage.decoded);
}

void require(bool sizes_agree) {
  if (!sizes_agree) throw Failure("the receiver's glimpse of the file is malformed");
}

bool versions_have(const auto& wire, std::size_t bytes) {
  return wire.sent().size() == bytes && wire.undecoded().size() == bytes && wire.decoded().size() == bytes;
}

PictureView from_wire(const proto::PictureView& wire) {
  const std::uint64_t cells = wire.width() * wire.height();
  require(std::max(wire.width(), wire.height()) <= PictureView::kMaxSide && cells > 0 &&
          versions_have(wire, 3 * cells));
  require(wire.undecoded_errors().size() == cells && wire.decoded_errors().size() == cells);
  return {wire.left(),          wire.top(),     wire.step(),
          wire.width(),         wire.height(),  wire.sent(),
          wire.undecoded(),     wire.decoded(), wire.undecoded_errors(),
          wire.decoded_errors()};
}

Passage from_wire(const proto::Passage& wire) {
  require(versions_have(wire, wire.sent().size()));
  return {wire.offset(), wire.sent(), wire.undecoded(), wire.decoded()};
}

}  // namespace

void to_wire(const FileHeader& header, proto::FileHeader& wire) {
  wire.set_bytes(header.bytes);
  wire.set_compression(header.compression);
  wire.set_codebook(header.codebook);
  wire.set_identity(header.identity);
  wire.set_wants_glimpse(header.wants_glimpse);
  if (!header.picture) return;
  proto::PictureFormat& picture = *wire.mutable_picture();
  picture.set_width(header.picture->width);
  picture.set_height(header.picture->height);
  picture.set_channels(header.picture->channels);
  picture.set_sample_bits(header.picture->sample_bits);
  picture.set_max_value(header.picture->max_value);
  picture.set_from_png(header.picture->from_png);
}

FileHeader from_wire(const proto::FileHeader& wire) {
  FileHeader header{wire.bytes(),    wire.compression(), wire.codebook(),
                    wire.identity(), std::nullopt,       wire.wants_glimpse()};
  if (const auto& it = wire.picture(); wire.has_picture())
    header.picture = {it.width(), it.height(), it.channels(), it.sample_bits(), it.max_value(), it.from_png()};
  return header;
}

void to_wire(const std::vector<Glimpse>& glimpses, proto::Done& wire) {
  for (const Glimpse& glimpse : glimpses) {
    proto::Glimpse& added = *wire.add_glimpses();
    for (const PictureView& view : glimpse.views) to_wire(view, *added.add_views());
    for (const Passage& passage : glimpse.passages) to_wire(passage, *added.add_passages());
  }
}

std::vector<Glimpse> from_wire(const proto::Done& wire) {
  std::vector<Glimpse> glimpses;
  for (const proto::Glimpse& glimpse : wire.glimpses()) {
    Glimpse& added = glimpses.emplace_back();
    for (const proto::PictureView& view : glimpse.views()) added.views.push_back(from_wire(view));
    for (const proto::Passage& passage : glimpse.passages()) added.passages.push_back(from_wire(passage));
  }
  return glimpses;
}

}  // namespace noisewire
