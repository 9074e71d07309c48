#include "pipeline/gen/report_files.hpp"

#include <fmt/format.h>

#include "pipeline/version.hpp"
#include "report/files.hpp"
#include "report/traceability.hpp"

namespace jackdaw::gen {

std::map<std::string, std::string> reportFiles(std::span<const UnitReport> units,
                                               const Options& options) {
    report::Run run{std::string(version()), options.out};
    if (std::ranges::any_of(units, [](const UnitReport& unit) { return unit.searchSeconds > 0; })) {
        run.settings.emplace_back("Seed", std::to_string(options.seed));
        run.settings.emplace_back("Budget", options.seconds > 0
                                                ? fmt::format("{} s for each unit", options.seconds)
                                                : "a repeatable amount of work");
    } else {
        run.settings.emplace_back("Search", "none: the kept tests were run");
    }
    if (options.seeks(GoalKind::Mcdc)) {
        run.settings.emplace_back(
            "MC/DC", options.flavour == McdcFlavour::Masking ? "masking" : "unique-cause");
    }
    if (!options.functions.empty()) {
        run.settings.emplace_back("Only these functions",
                                  fmt::format("{}", fmt::join(options.functions, ", ")));
    }
    std::map<std::string, std::string> files = report::allFiles(units, run);
    files["traceability.csv"] = report::traceabilityTable(units);
    return files;
}

} // namespace jackdaw::gen
