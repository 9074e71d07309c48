#include "report/files.hpp"

#include "report/formats.hpp"

namespace jackdaw::report {

std::map<std::string, std::string> allFiles(std::span<const UnitReport> units, const Run& run) {
    const Results results{units, run, {}, mergedGoals(units)};
    return {{"report.json", jsonReport(results)},
            {"report.html", htmlReport(results)},
            {"junit.xml", junitReport(results)},
            {"cobertura.xml", coberturaReport(results)},
            {"lcov.info", lcovReport(results)},
            {"report.sarif", sarifReport(results)},
            {"code-quality.json", codeQualityReport(results)}};
}

} // namespace jackdaw::report
