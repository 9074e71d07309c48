#pragma once

#include <map>
#include <set>
#include <string>

#include "usage/read/guarded_graph.hpp"
#include "usage/read/label.hpp"

namespace jackdaw::usage {

/// Adds one of GraphWalker's models, whose nodes go by ids of their own, to a graph.
class GraphBuilder {
public:
    explicit GraphBuilder(GuardedGraph& graph) : graph_(graph), scope_(graph.scopes++) {}

    void setUp(const std::string& code, const Place& place);
    void block(const std::string& id, const std::string& name);

    /// For what is drawn but is no state, such as a note.
    void ignore(const std::string& id) { blocked_.insert(id); }

    void addNode(const std::string& id, const std::string& name, const std::string& shared,
                 const std::string& action, const Place& place);

    /// False when the edge is left out.
    bool addEdge(const std::string& from, const std::string& to, const Label& label,
                 const Place& place);

    /// "v_Name SHARED:key INIT:x=1; REQTAG:a BLOCKED"
    void addLabelledNode(const std::string& id, std::string label, const Place& place);

    /// "e_Name [guard] / action; weight=0.3"
    void addLabelledEdge(const std::string& from, const std::string& to, std::string label,
                         const Place& place);

private:
    /// Removes comments and requirements, and says whether the element is blocked.
    bool takeKeywords(const std::string& id, std::string& label);

    GuardedGraph& graph_;
    unsigned scope_;
    std::map<std::string, std::size_t> nodes_;
    std::set<std::string> blocked_;
};

} // namespace jackdaw::usage
