#include "sender/source_file.h"

#include <spdlog/spdlog.h>

#include "common/compression/coders.h"
#include "common/picture/picture_file.h"
#include "common/support/text.h"

namespace noisewire {
namespace {

/// Where pixels are to be sent, puts them in place of the file's bytes.
std::optional<PictureFormat> unpack_picture(InputFile& input, Sending::Form form) {
  if (form == Sending::kBytes || (form == Sending::kPixelsIfPicture && !starts_like_picture(input)))
    return std::nullopt;
  try {
    Picture picture = read_picture(input);
    input.replace_contents(std::move(picture.samples));
    return picture.format;
  } catch (const BadInput& cause) {
    if (form == Sending::kPixels)
      throw BadInput("{} cannot be sent as pixels: {}; use --as bytes", input.name(), cause.what());
    spdlog::warn("{} starts like a picture but is sent as bytes: {}", printable(input.name()), printable(cause.what()));
    return std::nullopt;
  }
}

}  // namespace

SourceFile::SourceFile(InputFile opened, const Sending& sending, std::size_t threads) : input(std::move(opened)) {
  const std::optional<PictureFormat> picture = unpack_picture(input, sending.form);
  const SourceCoderEntry usual = picture ? uncompressed_entry() : huffman_entry();
  const SourceCoderEntry& compression = sending.compression != nullptr ? *sending.compression : usual;
  counts = count_file(input, threads);
  coder = compression.fit(counts);
  header = {input.size(), compression.about.name, coder->codebook(), input.identity(), picture};
}

}  // namespace noisewire
