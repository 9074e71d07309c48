#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace jackdaw::mining {

/// The features that an example has, sorted and counted from zero.
using Features = std::vector<int>;

/// A linear SVM that has learnt from positive and unlabelled examples.
class PuSvm {
public:
    /// The penalties are tuned by cross-validated recall² / share predicted positive.
    /// Neither list may be empty.
    PuSvm(std::span<const Features> positive, std::span<const Features> unlabelled,
          std::size_t featureCount);

    /// Above zero for an example that is predicted to be positive.
    [[nodiscard]] double score(const Features& example) const;

    /// The chance that an example with this score is positive.
    [[nodiscard]] double probability(double score) const;

private:
    std::vector<double> weights_; ///< The last is the bias.
    double slope_ = 0;
    double midpoint_ = 0;
};

} // namespace jackdaw::mining
