#include "report/traceability.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "system/csv.hpp"

namespace jackdaw::report {

std::string traceabilityTable(std::span<const UnitReport> units) {
    constexpr std::array origins = {"recorded", "reviewed", "user"};
    std::multimap<std::string, std::string> rows;
    for (const UnitReport& unit : units) {
        for (const TestReport& test : unit.tests) {
            for (const std::string& id : test.requirements) {
                rows.emplace(id, fmt::format("{},{},{},{},{},{},{}", csvField(unit.file),
                                             csvField(test.function), csvField(test.name),
                                             csvField(test.file), test.line,
                                             origins[static_cast<std::size_t>(test.authorship)],
                                             test.failure.empty() ? "passed" : "failed"));
            }
        }
        for (const Requirement& requirement : unit.requirements) {
            if (std::ranges::none_of(unit.tests, [&](const TestReport& test) {
                    return std::ranges::count(test.requirements, requirement.id) != 0;
                })) {
                rows.emplace(requirement.id, fmt::format("{},{},,,,,untested", csvField(unit.file),
                                                         csvField(requirement.function)));
            }
        }
    }
    std::string text = "requirement,unit,function,test,file,line,origin,result\n";
    for (const auto& [id, rest] : rows) {
        text += fmt::format("{},{}\n", csvField(id), rest);
    }
    return text;
}

} // namespace jackdaw::report
