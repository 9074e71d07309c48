#include "project/ide/sources.hpp"

#include "project/windows_path.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace jackdaw::ide {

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

void addFloatUnit(Words& flags, const std::string& core, bool isDouble) {
    flags.emplace_back("-mfloat-abi=hard");
    flags.emplace_back(isDouble              ? "-mfpu=fpv5-d16"
                       : core == "cortex-m4" ? "-mfpu=fpv4-sp-d16"
                                             : "-mfpu=fpv5-sp-d16");
}

std::string Sources::pathOf(std::string_view text) const {
    constexpr std::string_view variable = "$PROJ_DIR$";
    text = trimmed(text);
    text = text.size() > 1 && text[0] == '"' ? text.substr(1, text.size() - 2) : text;
    text.remove_prefix(text.starts_with(variable) ? variable.size() : 0);
    std::error_code ignored;
    const bool isAbsolute = text.starts_with('/') && fs::exists(text, ignored);
    return asOnWindows((isAbsolute ? "" : folder_.string() + "/") + std::string(text));
}

void Sources::add(std::string_view path, const Words& flags) {
    if (lowerCase(path).ends_with(".c")) {
        sources.push_back(sourceFileFrom(pathOf(path), folder_, flags));
        sources.back().compiler = compiler_;
    }
}

} // namespace jackdaw::ide
