#include "usage/certify/bounds.hpp"

#include <cmath>

namespace jackdaw::usage {
namespace {

/// The greatest failure rate above `low` that is still `plausible`.
template <class Plausible> double highestRate(double low, Plausible plausible) {
    double high = 1;
    for (int i = 0; i < 64; ++i) {
        const double middle = (low + high) / 2;
        (plausible(middle) ? low : high) = middle;
    }
    return high;
}

/// The chance of at most `failures`, for a rate at which more are expected.
double binomialTail(double tests, double failures, double rate) {
    // Long doubles, since the logarithms of the factorials nearly cancel.
    const long double ways = std::lgammal(tests + 1.0L) - std::lgammal(failures + 1.0L) -
                             std::lgammal(tests - failures + 1.0L);
    double term = std::exp(static_cast<double>(ways) + failures * std::log(rate) +
                           (tests - failures) * std::log1p(-rate));
    double sum = 0;
    for (auto k = static_cast<long long>(failures); k >= 0 && term > sum * 1e-17; --k) {
        sum += term;
        term *= static_cast<double>(k) / (tests - static_cast<double>(k) + 1) * (1 - rate) / rate;
    }
    return sum;
}

} // namespace

double binomialBound(double tests, double failures, double confidence) {
    if (failures >= tests) {
        return 0;
    }
    return 1 - highestRate(failures / tests, [&](double rate) {
               return binomialTail(tests, failures, rate) > 1 - confidence;
           });
}

double batchBound(double batches, double meanShare, double confidence) {
    const double seen = 1 - meanShare;
    const auto part = [](double p, double q) { return p <= 0 ? 0 : p * std::log(p / q); };
    return 1 - highestRate(seen, [&](double rate) {
               return batches * (part(seen, rate) + part(1 - seen, 1 - rate)) <
                      -std::log(1 - confidence);
           });
}

} // namespace jackdaw::usage
