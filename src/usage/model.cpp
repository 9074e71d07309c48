#include "usage/model.hpp"

#include <algorithm>
#include <numeric>

namespace jackdaw::usage {

void Model::indexArcs() {
    firstArc.assign(states.size() + 1, 0);
    for (const Arc& arc : arcs) {
        ++firstArc[arc.from + 1];
    }
    std::partial_sum(firstArc.begin(), firstArc.end(), firstArc.begin());
    if (std::ranges::is_sorted(arcs, {}, &Arc::from)) {
        return;
    }
    std::vector<ArcId> next = firstArc;
    std::vector<Arc> sorted(arcs.size());
    for (Arc& arc : arcs) {
        const ArcId place = next[arc.from]++;
        sorted[place] = std::move(arc);
    }
    arcs = std::move(sorted);
}

void Model::note(std::string text) {
    if (std::ranges::find(notes, text) == notes.end()) {
        notes.push_back(std::move(text));
    }
}

ArcsInto::ArcsInto(const Model& model) : first_(model.states.size() + 1), arcs_(model.arcs.size()) {
    for (const Arc& arc : model.arcs) {
        ++first_[arc.to];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (auto arc = static_cast<ArcId>(arcs_.size()); arc-- > 0;) {
        arcs_[--first_[model.arcs[arc].to]] = arc;
    }
}

std::vector<StateId> reachFrom(const Model& model, StateId start, std::vector<bool>& seen) {
    std::vector<StateId> reached{start};
    seen[start] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const Arc& arc : model.arcsFrom(reached[i])) {
            if (!seen[arc.to]) {
                seen[arc.to] = true;
                reached.push_back(arc.to);
            }
        }
    }
    return reached;
}

std::string arcLabel(const Arc& arc) {
    return arc.condition.empty()
               ? arc.stimulus
               : arc.stimulus + (arc.stimulus.empty() ? "[" : " [") + arc.condition + "]";
}

std::string arcText(const Model& model, const Arc& arc) {
    const std::string label = arcLabel(arc);
    return model.states[arc.from].name + (label.empty() ? " " : " --" + label) + "--> " +
           model.states[arc.to].name;
}

} // namespace jackdaw::usage
