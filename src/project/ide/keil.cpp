#include <algorithm>

#include "project/command_words.hpp"
#include "project/ide/sources.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/input_file.hpp"

namespace jackdaw::ide {
namespace {

void addKeilWords(Words& flags, const std::string& option, std::string text) {
    if (!option.empty()) {
        std::ranges::replace(text, ',', ' ');
    }
    for (const std::string& word : windowsWordsOf(withPlainSpaces(text))) {
        flags.push_back(option + word);
    }
}

/// Groups and files add to the options of their target.
Words withKeilControls(Words flags, const XmlElement& controls, const Sources& project) {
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

} // namespace

std::vector<SourceFile> keilSources(const fs::path& file, const XmlElement& root,
                                    const std::string& name) {
    Sources project(file, "armclang");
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

} // namespace jackdaw::ide
