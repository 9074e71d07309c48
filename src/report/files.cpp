#include "report/files.hpp"

#include "report/json_report.hpp"

namespace jackdaw::report {

std::map<std::string, std::string> allFiles(std::span<const UnitReport> units, const Run& /*run*/) {
    return {{"report.json", jsonReport(units)}};
}

} // namespace jackdaw::report
