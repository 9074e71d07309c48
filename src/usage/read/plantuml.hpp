#pragma once

#include <span>

#include "usage/read/interaction.hpp"
#include "usage/read/plantuml_text.hpp"

namespace jackdaw::usage {

[[nodiscard]] Statechart parseStateDiagram(const PlantUmlDiagram& diagram);

[[nodiscard]] Operand parseSequenceDiagram(const PlantUmlDiagram& diagram,
                                           std::vector<std::string>& notes);

/// A choice of an actor, then of one of its use cases, then of one of that one's scenarios. Those
/// are the sequence diagrams that bear its name, among `others` or in a file beside the diagram.
[[nodiscard]] Operand parseUseCaseDiagram(const PlantUmlDiagram& diagram,
                                          std::span<const PlantUmlDiagram> others,
                                          const ReadOptions& options,
                                          std::vector<std::string>& notes);

[[nodiscard]] Draft readPlantUml(ByteStream& stream, const ReadOptions& options);

} // namespace jackdaw::usage
