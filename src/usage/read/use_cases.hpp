#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "usage/read/draft.hpp"
#include "usage/read/plantuml_text.hpp"

namespace jackdaw::usage {

/// An actor or a use case.
struct UseCaseNode {
    std::string alias;
    std::string name;
    bool isActor = true;
    unsigned line = 0;
    double probability = unstated;
    std::string link; ///< The address in [[...]].
};

enum class Relation : std::uint8_t {
    Starts,     ///< An actor, a use case.
    TakesPart,  ///< An actor, a use case whose arrow points at it.
    Includes,   ///< A use case, one that it includes.
    ExtendedBy, ///< A use case, one that extends it.
    Inherits,   ///< An actor, its parent.
    HasKind,    ///< A use case, a special one.
    Precedes,   ///< A use case, one that a plain arrow leads to.
};

struct UseCaseLink {
    std::size_t from;
    std::size_t to;
    Relation relation;
    double probability;
    unsigned line;
};

struct UseCaseDiagram {
    std::vector<UseCaseNode> nodes;
    std::vector<UseCaseLink> links;
};

[[nodiscard]] UseCaseDiagram readUseCases(const PlantUmlDiagram& diagram,
                                          std::vector<std::string>& notes);

} // namespace jackdaw::usage
