#pragma once

namespace noisewire {

/// What a learning receiver made of its batches: the sum of each estimate, weighted by channel uses.
struct Learned {
  double uses = 0;  ///< In the batches that gave an estimate.
  double error_rate = 0, esn0 = 0;
  double bursty_uses = 0;  ///< In those that showed memory, over which the rest are summed.
  double to_bad = 0, to_good = 0, good = 0, bad = 0;

  void add(const Learned& other) {
    for (double Learned::* sum : {&Learned::uses, &Learned::error_rate, &Learned::esn0, &Learned::bursty_uses,
                                  &Learned::to_bad, &Learned::to_good, &Learned::good, &Learned::bad})
      this->*sum += other.*sum;
  }

  bool operator==(const Learned&) const = default;
};

}  // namespace noisewire
