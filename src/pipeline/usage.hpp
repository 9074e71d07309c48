#pragma once

#include <string>

#include "usage/certify/certificate.hpp"
#include "usage/read/options.hpp"
#include "usage/suite.hpp"

namespace jackdaw {

struct UsageOptions {
    std::string model;
    usage::ReadOptions read;
    std::string format = "text";

    usage::SuiteOptions suite;
    std::string plot; ///< Where to write the convergence plot, if anywhere.

    std::string results;
    usage::CertifyOptions certify;
};

// Each prints its result to standard output, and the rules that it applied to standard error.

void runUsageAnalyze(const UsageOptions& options);
void runUsageGen(const UsageOptions& options);
void runUsageCertify(const UsageOptions& options);

} // namespace jackdaw
