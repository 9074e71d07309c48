#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "usage/certify/results.hpp"

namespace jackdaw::usage {

struct CertifyOptions {
    double target = 0.99;
    double confidence = 0.95;
    double priorPasses = 1; ///< Each arc's reliability starts as Beta(priorPasses, priorFailures).
    double priorFailures = 1;
};

struct ArcRecord {
    double passes = 0;
    double failures = 0;
    double reliability = 0;
};

struct Certificate {
    CertifyOptions options;
    double tests = 0; ///< Without the extra ones.
    double failures = 0;
    std::size_t extraTests = 0;
    std::size_t extraFailures = 0;
    std::vector<ArcRecord> arcs; ///< Of the drawn model.

    /// Miller's, for a single use. Unset where the tests are no sample of use.
    std::optional<double> reliability;
    std::optional<double> moreTests; ///< That must pass for `reliability` to reach the target.

    std::optional<double> lowerBound;
    std::string boundMethod; ///< How it was found, or why there is none.
    /// The size of a random suite whose bound reaches the target with no more failures than now.
    std::optional<double> testsForBound;

    std::vector<std::string> notes;
};

[[nodiscard]] Certificate certify(const UsageModel& model, std::span<const Outcome> outcomes,
                                  const CertifyOptions& options);

} // namespace jackdaw::usage
