#pragma once

#include <optional>

namespace jackdaw::usage {

/// Clopper and Pearson's one-sided lower bound on the chance to pass.
[[nodiscard]] double binomialBound(double tests, double failures, double confidence);

/// Hoeffding's lower bound, in its relative-entropy form, on the mean of independent shares. It
/// assumes nothing about their distribution, so it also holds when none of them has a failure.
[[nodiscard]] double batchBound(double batches, double meanShare, double confidence);

/// The least whole number up to 10^13 that is `enough`, given that greater ones then are too.
template <class Enough> [[nodiscard]] std::optional<double> leastThatIs(Enough enough) {
    long long high = 0;
    for (; !enough(static_cast<double>(high)); high = 4 * high + 1) {
        if (high > 10'000'000'000'000) {
            return std::nullopt;
        }
    }
    for (long long low = high / 4; high - low > 1;) {
        const long long middle = low + (high - low) / 2;
        (enough(static_cast<double>(middle)) ? high : low) = middle;
    }
    return static_cast<double>(high);
}

} // namespace jackdaw::usage
