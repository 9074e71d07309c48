#include <fmt/format.h>

#include "report/formats.hpp"
#include "report/line_coverage.hpp"
#include "report/text.hpp"

namespace jackdaw::report {
namespace {

std::string functionRecords(const UnitReport& unit, const LineCoverage& coverage) {
    std::string places;
    std::string counts;
    for (const auto& [goal, tests] : coverage.functions) {
        const std::string& name = unit.program.functions[goal->function].name;
        places += fmt::format("FN:{},{}\n", goal->line, name);
        counts += fmt::format("FNDA:{},{}\n", tests, name);
    }
    return fmt::format("{}{}FNF:{}\nFNH:{}\n", places, counts, coverage.functions.size(),
                       countHit(coverage.functions));
}

std::string branchRecords(const LineCoverage& coverage) {
    std::string text;
    std::size_t found = 0;
    std::size_t hit = 0;
    for (const auto& [number, line] : coverage.lines) {
        for (std::size_t i = 0; i < line.branches.size(); ++i) {
            text += fmt::format("BRDA:{},0,{},{}\n", number, i,
                                line.tests == 0 ? "-" : std::to_string(line.branches[i].tests));
        }
        found += line.branches.size();
        hit += countHit(line.branches);
    }
    return fmt::format("{}BRF:{}\nBRH:{}\n", text, found, hit);
}

/// LCOV tells the groups of a line apart only by size, so a line's decisions make one group.
/// It wants a record for each sense, and an independence pair shows both.
std::string mcdcRecords(const UnitReport& unit, const LineCoverage& coverage) {
    std::string text;
    std::size_t found = 0;
    std::size_t hit = 0;
    for (const auto& [number, line] : coverage.lines) {
        for (std::size_t i = 0; i < line.conditions.size(); ++i) {
            const auto& [goal, tests] = line.conditions[i];
            for (const char sense : {'t', 'f'}) {
                text +=
                    fmt::format("MCDC:{},{},{},{},{},{}\n", number, line.conditions.size(), sense,
                                tests, i, oneLine(unit.program.conditions[goal->subject].text));
            }
        }
        found += 2 * line.conditions.size();
        hit += 2 * countHit(line.conditions);
    }
    return found == 0 ? "" : fmt::format("{}MCF:{}\nMCH:{}\n", text, found, hit);
}

std::string lineRecords(const LineCoverage& coverage) {
    std::string text;
    std::size_t hit = 0;
    for (const auto& [number, line] : coverage.lines) {
        text += fmt::format("DA:{},{}\n", number, line.tests);
        hit += line.tests != 0 ? 1 : 0;
    }
    return fmt::format("{}LF:{}\nLH:{}\n", text, coverage.lines.size(), hit);
}

} // namespace

std::string lcovReport(const Results& results) {
    std::string text;
    for (const UnitReport& unit : results.units) {
        if (!unit.goals.empty() && !unit.program.hasSteps()) {
            const LineCoverage coverage = lineCoverageOf(unit);
            text += fmt::format("TN:\nSF:{}\n{}{}{}{}end_of_record\n",
                                replaced(results.repository.pathOf(unit.file), "\n", " "),
                                functionRecords(unit, coverage), branchRecords(coverage),
                                mcdcRecords(unit, coverage), lineRecords(coverage));
        }
    }
    return text;
}

} // namespace jackdaw::report
