#pragma once

// Tails and quantiles. Shapes and degrees are real, from 1e-3 to 1e18, and probabilities run from 0 to 1. Nothing here
// throws: a quantile beyond the range of a double is the end of its distribution's support.

namespace noisewire {

/// Q(x): the chance that a standard Gaussian exceeds `x`.
double gaussian_tail(double x);
double gaussian_tail_inverse(double p);

/// The value with probability `p` below it.
double beta_quantile(double a, double b, double p);
/// The value with probability `tail` above it; unlike `1 - tail`, a small tail keeps its precision.
double beta_upper_quantile(double a, double b, double tail);

/// These two have scale 1.
double gamma_quantile(double shape, double p);
double gamma_upper_quantile(double shape, double tail);

double student_upper_quantile(double degrees, double tail);

/// The natural logarithm of the binomial coefficient; minus infinity unless `k` is from 0 to `n`.
double log_choose(double n, double k);

}  // namespace noisewire
