#include "system/graphviz.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace jackdaw {

std::string dotQuoted(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '\n') {
            quoted += "\\n";
        } else if (c == '&') {
            quoted += "&amp;"; // Graphviz decodes entities even in plain labels.
        } else if (c == '"' || c == '\\') {
            quoted += {'\\', c};
        } else {
            quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return quoted + '"';
}

std::string dotToSvg(std::string_view dot, double limitSeconds) {
    if (findProgram("dot").empty()) {
        throw InputError({}, "a picture needs Graphviz's dot, which is not installed",
                         "install the package graphviz, or ask for the format dot");
    }
    const TemporaryDirectory folder;
    writeFile(folder.path() / "graph.dot", dot);
    CommandResult result = run({.words = {"dot", "-Tsvg", "graph.dot"},
                                .directory = folder.path(),
                                .limitSeconds = limitSeconds});
    if (result.timedOut) {
        throw InputError({}, fmt::format("dot did not lay the graph out in {} s", limitSeconds),
                         "ask for the format dot, and draw it with Graphviz's sfdp");
    }
    if (result.status != 0) {
        throw std::runtime_error("dot failed: " + result.errors);
    }
    return std::move(result.output);
}

} // namespace jackdaw
