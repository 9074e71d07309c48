#include "pipeline/gen/report_files.hpp"

#include <fmt/format.h>

#include "pipeline/version.hpp"
#include "report/files.hpp"
#include "report/traceability.hpp"

namespace jackdaw::gen {

std::map<std::string, std::string> reportFiles(std::span<const UnitReport> units,
                                               const Options& options) {
    report::Run run{
        std::string(version()),
        options.out,
        {{"Seed", std::to_string(options.seed)},
         {"Budget", options.seconds > 0 ? fmt::format("{} s for each unit", options.seconds)
                                        : "a repeatable amount of work"}}};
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
