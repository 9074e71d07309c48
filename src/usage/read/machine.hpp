#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "usage/read/statechart.hpp"

namespace jackdaw::usage {

struct Configuration {
    std::set<VertexId> active;                        ///< With the states around them.
    std::map<RegionId, std::vector<VertexId>> memory; ///< What history vertices would restore.

    friend bool operator<(const Configuration& left, const Configuration& right) {
        return std::tie(left.active, left.memory) < std::tie(right.active, right.memory);
    }
};

struct Step {
    Configuration next;
    std::string stimulus;
    std::string condition;
    double probability = 1;
    unsigned line = 0;
};

/// The behaviour of a completed statechart. Inner transitions override outer ones with the same
/// trigger, and orthogonal regions react to a trigger together. A fork may also put several
/// states of one region to work, as sketches often have it.
class Machine {
public:
    explicit Machine(const Statechart& chart);

    [[nodiscard]] std::vector<Step> firstSteps();

    /// Each step runs on through choices for as long as it has just one stimulus.
    [[nodiscard]] std::vector<Step> stepsFrom(const Configuration& now);

    [[nodiscard]] std::vector<VertexId> innermost(const Configuration& now) const;
    [[nodiscard]] bool hasEnded(const Configuration& now) const;

    [[nodiscard]] bool wasEntered(VertexId vertex) const { return entered_[vertex]; }
    [[nodiscard]] bool wasFired(std::size_t transition) const { return fired_[transition]; }

private:
    struct Option {
        const Transition* transition;
        double probability;
    };

    /// Counts a step that is being made, and throws InputError past the limit.
    void spendOn(const Configuration& now, unsigned line);
    void leave(Configuration& now, VertexId vertex) const;
    void fire(Configuration& now, std::span<const VertexId> sources,
              std::span<const VertexId> targets);
    void fire(Configuration& now, const Transition& transition);
    [[nodiscard]] bool isComplete(const Configuration& now, VertexId state) const;
    [[nodiscard]] bool isEnabled(const Configuration& now, const Transition& transition) const;
    [[nodiscard]] std::vector<Option> options(const Configuration& now) const;
    void weigh(std::span<Option*> options, VertexId state, double share) const;
    [[nodiscard]] std::vector<Step> passThrough(const Configuration& now, VertexId vertex);
    /// Lets the regions that have not `moved` take the chosen trigger too, in each way that their
    /// guards allow.
    void react(Step step, const Transition& chosen, std::span<const Option> others,
               std::vector<VertexId> moved, std::vector<Step>& steps);
    void settle(Step step, unsigned passes, unsigned branchings, std::vector<Step>& steps);

    const Statechart& chart_;
    std::vector<std::vector<const Transition*>> outgoing_;
    std::vector<std::vector<const Transition*>> incoming_;
    std::vector<std::vector<RegionId>> regions_;
    std::vector<std::map<VertexKind, VertexId>> specialVertices_; ///< For each region.
    std::vector<bool> entered_;
    std::vector<bool> fired_;
    std::size_t effort_ = 0;
};

} // namespace jackdaw::usage
