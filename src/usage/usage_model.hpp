#pragma once

#include <optional>
#include <span>
#include <vector>

#include "usage/chain_solver.hpp"
#include "usage/model.hpp"

namespace jackdaw::usage {

/// A solved model, seen in two ways. Tests walk the `chain`, in which values and history states
/// split a state of the diagram into several. Coverage and reports speak of the `drawn` model,
/// which joins those again and gives each arc its long-run probability. Mostly they are the same.
class UsageModel {
public:
    explicit UsageModel(Model chain);

    [[nodiscard]] const Model& chain() const { return chain_; }
    [[nodiscard]] const Model& drawn() const { return joined_ ? *joined_ : chain_; }
    [[nodiscard]] bool isSplit() const { return joined_.has_value(); }
    [[nodiscard]] ArcId drawnArc(ArcId arc) const { return drawnArcs_[arc]; }

    [[nodiscard]] const ChainSolver& solver() const { return solver_; }

    /// The expected visits to each state in one use.
    [[nodiscard]] std::span<const double> chainVisits() const { return chainVisits_; }
    [[nodiscard]] std::span<const double> drawnVisits() const { return drawnVisits_; }

    /// The expected number of arcs in one use.
    [[nodiscard]] double expectedLength() const { return expectedLength_; }

    /// A drawn state's share in the stationary distribution, once the sink leads to the source.
    [[nodiscard]] double occupancy(StateId state) const {
        return drawnVisits_[state] / (expectedLength_ + 1);
    }

    /// How often one use is expected to take a drawn arc.
    [[nodiscard]] double timesTaken(ArcId arc) const {
        return drawnVisits_[drawn().arcs[arc].from] * drawn().arcs[arc].probability;
    }

private:
    Model joinStates();

    Model chain_;
    ChainSolver solver_;
    std::vector<double> chainVisits_;
    std::vector<double> drawnVisits_;
    std::vector<ArcId> drawnArcs_;
    std::optional<Model> joined_;
    double expectedLength_ = 0;
};

} // namespace jackdaw::usage
