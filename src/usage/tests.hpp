#pragma once

#include <span>
#include <vector>

#include "usage/model.hpp"

namespace jackdaw::usage {

/// Walks from the source to the sink of a chain, stored end to end.
struct Tests {
    std::vector<ArcId> arcs;
    std::vector<std::size_t> ends;

    [[nodiscard]] std::size_t size() const { return ends.size(); }

    [[nodiscard]] std::span<const ArcId> operator[](std::size_t test) const {
        return {arcs.data() + (test == 0 ? 0 : ends[test - 1]), arcs.data() + ends[test]};
    }

    /// Makes a test of the arcs that were appended since the last one.
    std::span<const ArcId> close() {
        ends.push_back(arcs.size());
        return (*this)[size() - 1];
    }
};

} // namespace jackdaw::usage
