#include "sender/sender_stage.h"

#include <algorithm>

#include "common/bits/bit_ops.h"

namespace noisewire {

SenderStage::SenderStage(const Point& point, const Code& code, FileStream* file)
    : point_(point), file_(file), encoder_(code.make_encoder()) {}

std::optional<Batch> SenderStage::make(BatchId id) {
  const Shape& shape = point_.spec.shape;
  Batch batch{.id = id};
  Bits info = info_.take(id.blocks * shape.block_info_bits());
  if (file_ == nullptr) {
    point_.draw_data(id.number, info);
  } else {
    const Bits filled = info.slice(0, file_->fill(id.number, info, batch.chunks));
    if (filled.size == 0 && batch.chunks.empty()) return std::nullopt;
    batch.id.blocks = std::max<std::uint64_t>(1, divide_up(filled.size, shape.block_info_bits()));
    info.size = batch.id.blocks * shape.block_info_bits();
    // Zeros pad the file's last block.
    clear_tail(filled);
    std::ranges::fill(info.bytes().subspan(filled.bytes().size()), 0);
    batch.clean = info.bytes();
  }
  const Bits coded = coded_.take(batch.id.blocks * shape.block_channel_bits());
  encoder_->encode(info, coded);
  clear_tail(coded);
  batch.payload = coded.bytes();
  return batch;
}

}  // namespace noisewire
