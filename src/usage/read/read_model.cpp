#include "usage/read/read_model.hpp"

#include "usage/read/csv_arcs.hpp"
#include "usage/read/formats.hpp"
#include "usage/read/graphwalker.hpp"
#include "usage/read/plantuml.hpp"
#include "usage/read/xmi.hpp"

namespace jackdaw::usage {
namespace {

/// A GraphWalker model goes into `graph`, and any other is returned.
std::optional<Draft> readModelFile(const fs::path& path, const ReadOptions& options,
                                   GuardedGraph& graph) {
    constexpr std::uint64_t mostMebibytes = 256;
    ByteStream stream(path);
    stream.limitTo(mostMebibytes);
    const TextFormat format = formatOf(stream);
    if (format == TextFormat::Table) {
        return readCsvModel(stream, options);
    }
    if (options.order != 0) {
        throw InputError({stream.name()}, "--order needs sample paths, and this is a diagram",
                         "give a table with a column \"path\"");
    }
    if (format == TextFormat::PlantUml) {
        return readPlantUml(stream, options);
    }
    const std::string text = stream.rest();
    if (format == TextFormat::Json) {
        addGraphWalkerJson(graph, stream.name(), text);
    } else if (format == TextFormat::Dot) {
        addDot(graph, stream.name(), text);
    } else if (const XmlElement root = parseXml(stream.name(), text); root.name == "graphml") {
        addGraphMl(graph, stream.name(), root);
    } else {
        return readXmi(stream.name(), root, options);
    }
    return std::nullopt;
}

} // namespace

Model readModel(const fs::path& path, const ReadOptions& options) {
    GuardedGraph graph{.file = path.string()};
    std::optional<Draft> draft = readModelFile(path, options, graph);
    for (const std::string& other : options.with) {
        if (draft || readModelFile(other, options, graph)) {
            throw InputError({draft ? path.string() : other},
                             "--with joins only GraphWalker's models",
                             "put the whole model into one file");
        }
    }
    if (draft) {
        return finish(std::move(*draft), options);
    }
    ReadOptions rest = options;
    rest.source.clear(); // The exploration starts there.
    return finish(explore(graph, options), rest);
}

} // namespace jackdaw::usage
