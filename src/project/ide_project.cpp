#include "project/ide_project.hpp"

#include <algorithm>
#include <map>

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/xml.hpp"

namespace jackdaw {
namespace {

using Words = std::vector<std::string>;

/// The element at a path such as "Groups/Group", or an empty one.
const XmlElement& elementAt(const XmlElement& root, std::string_view path) {
    static const XmlElement nothing;
    const XmlElement* element = &root;
    for (const std::string_view name : split(path, '/')) {
        element = element != nullptr ? element->child(name) : nullptr;
    }
    return element != nullptr ? *element : nothing;
}

std::string textAt(const XmlElement& root, std::string_view path) {
    return std::string(trimmed(elementAt(root, path).text));
}

/// The `element` of `list` whose `key` is `name`. Without a name, the first.
const XmlElement& chosenConfiguration(const XmlElement& list, std::string_view element,
                                      std::string_view key, const std::string& name,
                                      const fs::path& file) {
    Words names;
    for (const XmlElement& child : list.children) {
        if (child.name == element && names.emplace_back(textAt(child, key)) == name) {
            return child;
        }
    }
    if (!name.empty()) {
        throw InputError({file.string()}, "there is no target or configuration \"" + name + "\"",
                         suggestion(name, names));
    }
    return elementAt(list, element);
}

/// What the two formats share: options turn into flags, and files into sources.
class IdeSources {
public:
    IdeSources(const fs::path& project, std::string compiler)
        : folder_(fs::absolute(project).parent_path()), compiler_(std::move(compiler)) {}

    [[nodiscard]] std::string pathOf(std::string_view text) const {
        constexpr std::string_view variable = "$PROJ_DIR$";
        text = trimmed(text);
        text = text.size() > 1 && text[0] == '"' ? text.substr(1, text.size() - 2) : text;
        text.remove_prefix(text.starts_with(variable) ? variable.size() : 0);
        const bool isAbsolute = text.starts_with('/') && fs::exists(text);
        return asOnWindows((isAbsolute ? "" : folder_.string() + "/") + std::string(text));
    }

    void add(std::string_view path, const Words& flags) {
        if (lowerCase(path).ends_with(".c")) {
            sources.push_back(sourceFileFrom(pathOf(path), folder_, flags));
            sources.back().compiler = compiler_;
        }
    }

    std::vector<SourceFile> sources;

private:
    fs::path folder_;
    std::string compiler_;
};

void addKeilWords(Words& flags, const std::string& option, std::string text) {
    if (!option.empty()) {
        std::ranges::replace(text, ',', ' ');
    }
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> words;
    llvm::cl::TokenizeWindowsCommandLine(text, saver, words);
    for (const std::string word : words) {
        flags.push_back(option + word);
    }
}

/// Groups and files add to the options of their target.
Words withKeilControls(Words flags, const XmlElement& controls, const IdeSources& project) {
    addKeilWords(flags, "-D", textAt(controls, "Define"));
    addKeilWords(flags, "-U", textAt(controls, "Undefine"));
    addKeilWords(flags, "", textAt(controls, "MiscControls"));
    for (const std::string_view folder : split(elementAt(controls, "IncludePath").text, ';')) {
        if (!trimmed(folder).empty()) {
            flags.push_back("-I" + project.pathOf(folder));
        }
    }
    return flags;
}

void addFloatUnit(Words& flags, const std::string& core, bool isDouble) {
    flags.emplace_back("-mfloat-abi=hard");
    flags.emplace_back(isDouble              ? "-mfpu=fpv5-d16"
                       : core == "cortex-m4" ? "-mfpu=fpv4-sp-d16"
                                             : "-mfpu=fpv5-sp-d16");
}

Words keilProcessorFlags(const XmlElement& target, const Place& place) {
    const XmlElement& options = elementAt(target, "TargetOption/TargetArmAds");
    if (options.children.empty()) {
        throw InputError(place, "this project has no target that Arm's compiler builds",
                         "Jackdaw reads those of Keil MDK; C51 and C166 have a 16-bit int");
    }
    const std::string cpu = lowerCase(textAt(target, "TargetOption/TargetCommonOption/Cpu"));
    const std::size_t start = std::min(cpu.find("cortex-"), cpu.size());
    std::string core = cpu.substr(start, cpu.find_first_of("\") ", start) - start);
    core = core.empty() ? "cortex-m3" : core == "cortex-m0+" ? "cortex-m0plus" : core;
    const bool hasShortEnums = textAt(target, "uAC6") == "1"
                                   ? textAt(options, "Cads/vShortEn") != "0"
                                   : textAt(options, "Cads/EnumInt") != "1";
    Words flags = {"-mcpu=" + core, "-mthumb",
                   hasShortEnums ? "-fshort-enums" : "-fno-short-enums"};
    if (const std::string unit = textAt(options, "ArmAdsMisc/RvdsVP"); unit == "2" || unit == "3") {
        addFloatUnit(flags, core, unit == "3");
    }
    if (textAt(options, "Cads/PlainCh") == "1") {
        flags.emplace_back("-fsigned-char");
    }
    if (textAt(options, "ArmAdsMisc/BigEnd") == "1") {
        flags.emplace_back("-mbig-endian");
    }
    return flags;
}

std::vector<SourceFile> keilSources(const fs::path& file, const XmlElement& root,
                                    const std::string& name) {
    IdeSources project(file, "armclang");
    const XmlElement& target =
        chosenConfiguration(elementAt(root, "Targets"), "Target", "TargetName", name, file);
    const Words flags = withKeilControls(
        keilProcessorFlags(target, {file.string()}),
        elementAt(target, "TargetOption/TargetArmAds/Cads/VariousControls"), project);
    for (const XmlElement& group : elementAt(target, "Groups").children) {
        const Words groupFlags = withKeilControls(
            flags, elementAt(group, "GroupOption/GroupArmAds/Cads/VariousControls"), project);
        for (const XmlElement& entry : elementAt(group, "Files").children) {
            if (textAt(group, "GroupOption/CommonProperty/IncludeInBuild") != "0" &&
                textAt(entry, "FileOption/CommonProperty/IncludeInBuild") != "0") {
                project.add(
                    textAt(entry, "FilePath"),
                    withKeilControls(groupFlags,
                                     elementAt(entry, "FileOption/FileArmAds/Cads/VariousControls"),
                                     project));
            }
        }
    }
    return std::move(project.sources);
}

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

Words iarFlags(IarOptions options, const IdeSources& project) {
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

void addIarSources(IdeSources& project, const XmlElement& node, const std::string& configuration,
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

std::vector<SourceFile> iarSources(const fs::path& file, const XmlElement& root,
                                   const std::string& name) {
    const XmlElement& chosen = chosenConfiguration(root, "configuration", "name", name, file);
    if (const std::string tools = textAt(chosen, "toolchain/name"); tools != "ARM") {
        throw InputError({file.string()},
                         tools.empty() ? "this is not an IAR project: it names no toolchain"
                                       : "this project is for " + tools,
                         "Jackdaw reads those of Embedded Workbench for Arm");
    }
    IdeSources project(file, "iccarm");
    addIarSources(project, root, textAt(chosen, "name"), {});
    return std::move(project.sources);
}

} // namespace

bool isIdeProject(const fs::path& file) {
    const std::string extension = lowerCase(file.extension().string());
    return extension == ".uvprojx" || extension == ".uvproj" || extension == ".ewp";
}

std::vector<SourceFile> readIdeProject(const fs::path& file, const std::string& configuration) {
    const XmlElement root = parseXml(file.string(), readFile(file));
    return lowerCase(file.extension().string()) == ".ewp" ? iarSources(file, root, configuration)
                                                          : keilSources(file, root, configuration);
}

fs::path asOnWindows(std::string path) {
    std::ranges::replace(path, '\\', '/');
    fs::path found;
    for (const fs::path& part : fs::path(path).lexically_normal()) {
        fs::path match = part;
        std::error_code ignored;
        if (!fs::exists(found / part, ignored)) {
            for (const auto& entry : fs::directory_iterator(found, ignored)) {
                if (lowerCase(entry.path().filename().string()) == lowerCase(part.string())) {
                    match = entry.path().filename();
                }
            }
        }
        found /= match;
    }
    return found;
}

} // namespace jackdaw
