#include "usage/cover.hpp"

#include <algorithm>
#include <limits>

namespace jackdaw::usage {
namespace {

constexpr ArcId noArc = std::numeric_limits<ArcId>::max();

/// For each state, the first arc of a shortest way to the sink.
std::vector<ArcId> waysToSink(const Model& chain) {
    const ArcsInto into(chain);
    std::vector<ArcId> way(chain.states.size(), noArc);
    std::vector<StateId> queue{chain.sink};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const ArcId arc : into[queue[i]]) {
            if (const StateId from = chain.arcs[arc].from; way[from] == noArc) {
                way[from] = arc;
                queue.push_back(from);
            }
        }
    }
    return way;
}

/// Breadth-first searches that share their memory.
class ArcSearch {
public:
    explicit ArcSearch(const Model& chain) : chain_(chain), via_(chain.states.size(), noArc) {}

    /// The nearest arc that is `wanted`, among those of the nearest `mostStates`, or `noArc`.
    template <class Wanted> ArcId find(StateId start, std::size_t mostStates, Wanted wanted) {
        for (const StateId state : queue_) {
            via_[state] = noArc;
        }
        queue_.assign(1, start);
        for (std::size_t i = 0; i < std::min(queue_.size(), mostStates); ++i) {
            for (ArcId arc = chain_.firstArc[queue_[i]]; arc < chain_.firstArc[queue_[i] + 1];
                 ++arc) {
                if (wanted(arc)) {
                    return arc;
                }
                if (const StateId to = chain_.arcs[arc].to; to != start && via_[to] == noArc) {
                    via_[to] = arc;
                    queue_.push_back(to);
                }
            }
        }
        return noArc;
    }

    /// The way from the last search's start through `arc`.
    [[nodiscard]] std::vector<ArcId> wayThrough(ArcId arc) const {
        std::vector<ArcId> way;
        for (; arc != noArc; arc = via_[chain_.arcs[arc].from]) {
            way.push_back(arc);
        }
        std::ranges::reverse(way);
        return way;
    }

private:
    const Model& chain_;
    std::vector<ArcId> via_;
    std::vector<StateId> queue_;
};

} // namespace

std::size_t coverRemaining(const UsageModel& model, std::vector<bool> taken, Tests& tests,
                           std::size_t mostSteps) {
    auto left = static_cast<std::size_t>(std::count(taken.begin(), taken.end(), false));
    if (left == 0) {
        return 0;
    }
    const Model& chain = model.chain();
    const auto isNew = [&](ArcId arc) { return !taken[model.drawnArc(arc)]; };
    std::vector<ArcId> nearestFirst;
    ArcSearch fromSource(chain);
    fromSource.find(chain.source, chain.states.size(), [&](ArcId arc) {
        nearestFirst.push_back(arc);
        return false;
    });
    const std::vector<ArcId> toSink = waysToSink(chain);

    StateId state = chain.source;
    const auto take = [&](ArcId arc) {
        left -= isNew(arc) ? 1 : 0;
        taken[model.drawnArc(arc)] = true;
        tests.arcs.push_back(arc);
        state = chain.arcs[arc].to;
    };
    const std::size_t lookAhead = std::max<std::size_t>(1000, 10'000'000 / left);
    ArcSearch onward(chain);
    for (const ArcId first : nearestFirst) {
        if (!isNew(first) || tests.arcs.size() >= mostSteps) {
            continue;
        }
        std::ranges::for_each(fromSource.wayThrough(first), take);
        for (ArcId arc = 0; (arc = onward.find(state, lookAhead, isNew)) != noArc;) {
            std::ranges::for_each(onward.wayThrough(arc), take);
        }
        while (state != chain.sink) {
            take(toSink[state]);
        }
        tests.close();
    }
    return left;
}

} // namespace jackdaw::usage
