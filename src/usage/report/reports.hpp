#pragma once

#include <cstdio>
#include <string>

#include "usage/analysis.hpp"
#include "usage/certify/certificate.hpp"
#include "usage/suite.hpp"

namespace jackdaw::usage {

// Those that take a FILE write as they go, since models and suites can be large.

void printAnalysisText(std::FILE* out, const UsageModel& model, const Analysis& analysis);
void printAnalysisJson(std::FILE* out, const UsageModel& model, const Analysis& analysis);

/// The drawn model for Graphviz. The more an arc is used, the thicker it is.
[[nodiscard]] std::string modelDot(const UsageModel& model);

void printSuiteText(std::FILE* out, const UsageModel& model, const Suite& suite);
void printSuiteJson(std::FILE* out, const UsageModel& model, const Suite& suite);
[[nodiscard]] std::string suiteSummary(const UsageModel& model, const Suite& suite);

/// The discriminant and the Euclidean distance against the number of tests.
[[nodiscard]] std::string convergenceSvg(const Suite& suite);

void printCertificateText(std::FILE* out, const UsageModel& model, const Certificate& certificate);
void printCertificateJson(std::FILE* out, const UsageModel& model, const Certificate& certificate);

} // namespace jackdaw::usage
