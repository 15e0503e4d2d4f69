#include "common/picture/png.h"

#include <png.h>

#include <memory>

#include "common/support/errors.h"

namespace noisewire {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";

/// libpng passes over these in silence, and they would be lost.
void refuse_more_than_a_picture(std::string_view file) {
  constexpr std::size_t kChunkFrame = 12;  // Its length, its type and its checksum.
  for (file.remove_prefix(kSignature.size()); file.size() >= kChunkFrame;) {
    const std::size_t size = kChunkFrame + png_get_uint_32(reinterpret_cast<png_const_bytep>(file.data()));
    const std::string_view type = file.substr(4, 4);
    if (type == "acTL") throw BadInput("it is an animation");
    if (type == "IEND" && size < file.size()) throw BadInput("other data follows the picture");
    if (type == "IEND") return;
    file.remove_prefix(std::min(size, file.size()));
  }
  throw BadInput("it ends too soon");
}

/// libpng's simplified reader mixes up the passes of such a picture as it reduces the samples to 8 bits.
void refuse_deep_and_interlaced(std::string_view file) {
  constexpr std::size_t kDepthAt = 24, kInterlaceAt = 28;
  if (file[kDepthAt] == 16 && file[kInterlaceAt] != 0) throw BadInput("it is interlaced, with 16-bit samples");
}

}  // namespace

bool starts_like_png(std::string_view file) { return file.starts_with(kSignature); }

Picture read_png(std::string_view file) {
  refuse_more_than_a_picture(file);
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&image, png_image_free);
  const auto check = [&](int done) {
    if (done == 0) throw BadInput("libpng says: {}", static_cast<const char*>(image.message));
  };
  check(png_image_begin_read_from_memory(&image, file.data(), file.size()));
  refuse_deep_and_interlaced(file);
  image.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Picture picture({.width = image.width,
                   .height = image.height,
                   .channels = PNG_IMAGE_SAMPLE_CHANNELS(image.format),
                   .from_png = true});
  check(png_image_finish_read(&image, nullptr, picture.samples.data(), 0, nullptr));
  return picture;
}

std::string write_png(const Picture& picture) {
  const PictureFormat& format = picture.format;
  if (format.max_value != UINT8_MAX) return write_png(picture.flattened());
  png_image image{
      .version = PNG_IMAGE_VERSION,
      .width = static_cast<png_uint_32>(format.width),
      .height = static_cast<png_uint_32>(format.height),
      .format = (format.channels > 2 ? PNG_FORMAT_FLAG_COLOR : 0) | (format.has_alpha() ? PNG_FORMAT_FLAG_ALPHA : 0),
      .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.samples.data(), 0, nullptr) == 0)
    throw Failure("cannot make a PNG file: {}", static_cast<const char*>(image.message));
  file.resize(size);
  return file;
}

}  // namespace noisewire
