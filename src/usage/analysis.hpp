#pragma once

#include <optional>
#include <vector>

#include "usage/usage_model.hpp"

namespace jackdaw::usage {

/// What one use is like, beyond what UsageModel tells. The lists follow the drawn model.
struct Analysis {
    double lengthVariance = 0;
    double entropyOfStep = 0; ///< In bits.
    double entropyOfUse = 0;
    std::vector<double> stateChances; ///< Of occurring in a use at all.
    std::vector<double> visitVariances;
    std::vector<double> arcChances;
    /// Unset when those three are exact. With too few walks they are NaN.
    std::optional<std::size_t> estimatedFromWalks;
    std::optional<double> testedDiscriminant; ///< Of the tests that the file counts.
};

[[nodiscard]] Analysis analyze(const UsageModel& model);

} // namespace jackdaw::usage
