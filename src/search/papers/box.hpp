#pragma once

#include "search/archive.hpp"
#include "search/draft.hpp"
#include "search/papers/landscape.hpp"

namespace jackdaw::search {

/// The numbers of one input, each between two bounds: the space that the published algorithms
/// search. A parameter has the range that the user gave it. Any other number gets 4, 8, 16 or 32
/// bits around zero, drawn anew for each box, since no one width suits all code. Of a scenario's
/// arguments, it has only the open ones.
class Box {
public:
    Box(const Program& program, const Traced& start, Random& random, const Scenario& scenario = {});

    [[nodiscard]] std::vector<unsigned> bits() const;

    /// The input at a point. It holds until the next call.
    Draft& at(const Point& point);

private:
    struct Axis {
        Cell slot;
        double low = 0;
        double high = 0;
        unsigned bits = 0;
    };

    [[nodiscard]] Axis axisOf(const Cell& slot, unsigned width, const OpenArgument* open) const;

    const Program& program_;
    Draft draft_;
    std::vector<Axis> axes_;
};

} // namespace jackdaw::search
