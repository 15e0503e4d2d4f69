#pragma once

// Noisewire as a library. Link `Noisewire::noisewire`. Specs are those of the command line, and whatever is refused
// throws std::runtime_error with the same message. An object is for one thread at a time.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace noisewire::api {

/// One bit per element: 0 or 1.
using Bits = std::vector<std::uint8_t>;

/// What left a channel.
class Received {
 public:
  /// The likelier value of each bit on its own.
  Bits bits() const;
  /// log P(0)/P(1) of each bit on its own.
  std::vector<float> llrs() const;

 private:
  friend class Channel;
  friend class Codec;
  struct State;
  std::shared_ptr<State> state_;
};

/// One unbroken channel: each call goes on where the last one ended.
class Channel {
 public:
  /// `rate` is that of the code in use, which only `ebn0` needs.
  explicit Channel(const std::string& spec, std::uint64_t seed = 1, std::optional<double> rate = {});

  const std::string& spec() const;
  double capacity() const;
  Received damage(std::span<const std::uint8_t> bits);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

struct Decoding {
  Bits info;
  Bits flags;  ///< One per frame: whether the decoder knows that it failed.
};

/// A code, or a chain of them, with its decoder.
class Codec {
 public:
  /// The decoder assumes `channel`.
  Codec(const std::string& spec, const std::string& channel);

  const std::string& spec() const;
  /// The bits of one block, before and after encoding. For a plain code, those of a frame.
  std::size_t k() const;
  std::size_t n() const;
  double rate() const;

  /// These take any number of whole blocks.
  Bits encode(std::span<const std::uint8_t> info);
  Decoding decode(const Received& received);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// As the options of `noisewire run`, with the same defaults.
struct RunOptions {
  std::optional<std::uint64_t> bits{}, errors{};
  std::optional<double> seconds{};
  std::uint64_t seed = 1;
  std::optional<std::size_t> threads{};
};

struct ErrorRate {
  std::uint64_t errors = 0, trials = 0;
  double value = 0, low = 0, high = 0;  ///< With its 95% interval.
  std::optional<double> exact;
};

struct PointReport {
  ErrorRate ber, fer;
  double rate = 0, capacity = 0;
  std::optional<std::string> problem;  ///< Set if the counts contradict theory.
  std::string json;                    ///< All of it, as `--json` prints it and `noisewire report` reads it.
};

/// Measures a code on a channel, on every core, with the counts that `noisewire run` gives.
PointReport run_point(const std::string& code, const std::string& channel, const RunOptions& options = {});

/// A code of your own. Its functions handle one frame, and are called from several threads at once.
struct OwnCode {
  std::size_t k = 0, n = 0;
  std::function<void(std::span<const std::uint8_t> info, std::span<std::uint8_t> coded)> encode;
  /// Returns false to flag the frame.
  std::function<bool(std::span<const float> llrs, std::span<std::uint8_t> info)> decode;
};

using Settings = std::map<std::string, double>;

/// Adds `name` to this process's catalogue, so that specs and chains can use it. `defaults` gives its keys. Call it
/// while no other thread is using the library.
void add_code(const std::string& name, const Settings& defaults, std::function<OwnCode(const Settings&)> make);

}  // namespace noisewire::api
#pragma GCC visibility pop
