#include "usage/read/plantuml.hpp"

#include <algorithm>

#include "usage/read/diagram_choice.hpp"

namespace jackdaw::usage {

Draft readPlantUml(ByteStream& stream, const ReadOptions& options) {
    const std::vector<PlantUmlDiagram> diagrams = readPlantUmlDiagrams(stream);
    std::vector<std::string> names;
    std::vector<DiagramKind> kinds;
    for (const PlantUmlDiagram& diagram : diagrams) {
        names.push_back(diagram.name.empty() ? diagram.title : diagram.name);
        kinds.push_back(diagram.kind());
    }
    auto usual = std::ranges::find(kinds, DiagramKind::UseCase);
    if (usual == kinds.end()) {
        usual = std::ranges::find_if(kinds,
                                     [](DiagramKind kind) { return kind != DiagramKind::Other; });
    }
    std::vector<std::string> notes;
    const std::size_t chosen =
        chooseDiagram(stream.name(), names, options.diagram,
                      usual == kinds.end() ? 0 : usual - kinds.begin(), notes);
    const PlantUmlDiagram& diagram = diagrams[chosen];
    diagram.refuseUnsupported();

    Statechart chart;
    switch (kinds[chosen]) {
    case DiagramKind::State:
        chart = parseStateDiagram(diagram);
        break;
    case DiagramKind::Sequence:
        chart = statechartOf(parseSequenceDiagram(diagram, notes), diagram.file);
        break;
    case DiagramKind::UseCase:
        notes.clear(); // The other diagrams are its scenarios.
        chart = statechartOf(parseUseCaseDiagram(diagram, diagrams, options, notes), diagram.file);
        break;
    case DiagramKind::Other:
        throw InputError(
            {diagram.file, diagram.line},
            "class, component, activity, timing and other such diagrams are not supported",
            "draw the use as a state, sequence or use-case diagram");
    }
    chart.notes.insert(chart.notes.end(), notes.begin(), notes.end());
    chart.notes.insert(chart.notes.end(), diagram.notes.begin(), diagram.notes.end());
    return flatten(std::move(chart), options);
}

} // namespace jackdaw::usage
