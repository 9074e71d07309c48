#include "usage/csv_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "system/csv.hpp"

namespace jackdaw::usage {

std::string modelCsv(const Model& model) {
    const bool counted =
        std::ranges::all_of(model.arcs, [](const Arc& arc) { return arc.count > 0; });
    std::string csv = fmt::format("from,to,stimulus,probability{}\n", counted ? ",count" : "");
    const auto addRows = [&](StateId state) {
        for (const Arc& arc : model.arcsFrom(state)) {
            csv += fmt::format("{},{},{},{:.15g}", csvField(model.states[arc.from].name),
                               csvField(model.states[arc.to].name), csvField(arc.stimulus),
                               arc.probability);
            csv += counted ? fmt::format(",{}\n", arc.count) : "\n";
        }
    };
    addRows(model.source); // A reader takes the first row's state for the source.
    for (StateId state = 0; state < model.states.size(); ++state) {
        if (state != model.source) {
            addRows(state);
        }
    }
    return csv;
}

} // namespace jackdaw::usage
