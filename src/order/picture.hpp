#pragma once

#include <string>
#include <vector>

#include "order/digraph.hpp"
#include "order/plan.hpp"

namespace jackdaw::order {

/// Rows of boxes, and arrows between the boxes.
struct Picture {
    struct Row {
        unsigned firstLayer = 0;
        unsigned lastLayer = 0;
        std::vector<Node> boxes;
    };
    struct Arrow {
        Node from = 0;
        Node to = 0;
        unsigned interfaces = 0;
        bool indirect = true;
    };

    std::vector<Row> rows;
    std::vector<std::vector<Node>> boxes; ///< The steps in each, counted from 0 and rising.
    std::vector<Arrow> arrows;
    bool folded = false;
};

/// A box for each function, and an arrow for each interface.
[[nodiscard]] Picture fullPicture(const Plan& plan);

/// Folds layers into rows and a crowded row's functions by file, and keeps each box's main arrows.
[[nodiscard]] Picture foldedPicture(const Plan& plan);

} // namespace jackdaw::order
