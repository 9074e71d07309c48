#include <algorithm>
#include <map>

#include "project/ide/sources.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace jackdaw::ide {
namespace {

using IarOptions = std::map<std::string, Words>;

/// The options of a group or a file replace those above it.
IarOptions withIarOptions(IarOptions options, const XmlElement& configuration) {
    for (const XmlElement& tool : configuration.children) {
        if (textAt(tool, "name") != "General" && textAt(tool, "name") != "ICCARM") {
            continue;
        }
        for (const XmlElement& option : elementAt(tool, "data").children) {
            Words& states = options[textAt(option, "name")] = {};
            for (const XmlElement& state : option.children) {
                if (state.name == "state" && !trimmed(state.text).empty()) {
                    states.emplace_back(trimmed(state.text));
                }
            }
        }
    }
    return options;
}

Words iarFlags(IarOptions options, const Sources& project) {
    static const std::map<std::string, std::string> cores = {
        {"34", "cortex-m0"}, {"35", "cortex-m0plus"}, {"39", "cortex-m4"}, {"40", "cortex-m4"},
        {"41", "cortex-m7"}, {"58", "cortex-m23"},    {"59", "cortex-m33"}};
    const auto value = [&](const char* name) {
        return options[name].empty() ? "" : options[name].front();
    };
    const auto known =
        cores.find(value("GBECoreSlave").empty() ? value("CoreVariant") : value("GBECoreSlave"));
    const std::string core = known != cores.end() ? known->second : "cortex-m3";
    Words flags = {"-mcpu=" + core, "-mthumb", "-fshort-enums"};
    if (!value("FPU2").empty() && value("FPU2") != "0" && core != "cortex-m3") {
        addFloatUnit(flags, core, value("FPU2") == "7");
    }
    if (value("CCSignedPlainChar") == "0") {
        flags.emplace_back("-fsigned-char");
    }
    if (value("GEndianMode") == "1") {
        flags.emplace_back("-mbig-endian");
    }
    for (const std::string& macro : options["CCDefines"]) {
        flags.push_back("-D" + macro);
    }
    for (const auto& [name, option] :
         {std::pair("CCIncludePath2", "-I"), std::pair("PreInclude", "-include")}) {
        for (const std::string& path : options[name]) {
            if (!path.starts_with("$TOOLKIT_DIR$")) {
                flags.push_back(option + project.pathOf(path));
            }
        }
    }
    return flags;
}

void addIarSources(Sources& project, const XmlElement& node, const std::string& configuration,
                   IarOptions options) {
    if (std::ranges::count(elementAt(node, "excluded").children, configuration,
                           &XmlElement::text) != 0) {
        return;
    }
    for (const XmlElement& child : node.children) {
        if (child.name == "configuration" && textAt(child, "name") == configuration) {
            options = withIarOptions(std::move(options), child);
        }
    }
    if (node.name == "file") {
        project.add(textAt(node, "name"), iarFlags(options, project));
    }
    for (const XmlElement& child : node.children) {
        if (child.name == "group" || child.name == "file") {
            addIarSources(project, child, configuration, options);
        }
    }
}

} // namespace

std::vector<SourceFile> iarSources(const fs::path& file, const XmlElement& root,
                                   const std::string& name) {
    const XmlElement& chosen = chosenConfiguration(root, "configuration", "name", name, file);
    if (const std::string tools = textAt(chosen, "toolchain/name"); tools != "ARM") {
        throw InputError({file.string()},
                         tools.empty() ? "this is not an IAR project: it names no toolchain"
                                       : "this project is for " + tools,
                         "Jackdaw reads those of Embedded Workbench for Arm");
    }
    Sources project(file, "iccarm");
    addIarSources(project, root, textAt(chosen, "name"), {});
    return std::move(project.sources);
}

} // namespace jackdaw::ide
