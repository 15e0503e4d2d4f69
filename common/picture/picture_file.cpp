#include "common/picture/picture_file.h"

#include "common/picture/png.h"
#include "common/picture/pnm.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxFileBytes = std::uint64_t{1} << 29, kSignatureBytes = 8;

std::string first_bytes(const InputFile& input, std::uint64_t most) {
  std::string text(std::min(input.size(), most), '\0');
  input.read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
  return text;
}

}  // namespace

bool starts_like_picture(const InputFile& input) {
  const std::string start = first_bytes(input, kSignatureBytes);
  return starts_like_png(start) || starts_like_pnm(start);
}

Picture read_picture(const InputFile& input) {
  if (!starts_like_picture(input)) throw BadInput("it is neither PNG nor PNM");
  if (input.size() > kMaxFileBytes) throw BadInput("a picture's file may have {} MiB at most", kMaxFileBytes >> 20);
  const std::string file = first_bytes(input, kMaxFileBytes);
  return starts_like_png(file) ? read_png(file) : read_pnm(file);
}

std::string picture_file(const Picture& picture, const std::filesystem::path& name) {
  const std::string ending = normal_name(name.extension().string());
  const bool pnm = ending == ".pnm" || ending == ".pbm" || ending == ".pgm" || ending == ".ppm";
  return ending == ".png" || (picture.format.from_png && !pnm) ? write_png(picture) : write_pnm(picture);
}

}  // namespace noisewire
