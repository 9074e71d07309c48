#include "project/compile_database.hpp"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/StringSaver.h>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/json.hpp"

namespace jackdaw {
namespace {

/// An entry's words, with response files read in and compiler launchers left out.
std::vector<std::string> wordsOf(const Json& entry, const fs::path& directory, const Place& place) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> words;
    if (entry.contains("arguments")) {
        for (const Json& word : entry.at("arguments")) {
            words.push_back(word.get_ref<const std::string&>().c_str());
        }
    } else {
        llvm::cl::TokenizeGNUCommandLine(entry.at("command").get<std::string>(), saver, words);
    }
    llvm::cl::ExpansionContext expansion(memory, llvm::cl::TokenizeGNUCommandLine);
    if (llvm::Error error = expansion.setCurrentDir(directory.c_str()).expandResponseFiles(words)) {
        throw InputError(place, llvm::toString(std::move(error)));
    }
    std::vector<std::string> result;
    for (const std::string_view word : words) {
        const fs::path name = fs::path(word).filename();
        if (word.starts_with('@')) {
            throw InputError(place, "the response file " + std::string(word) + " is missing",
                             "build the project once, so that it exists");
        }
        if (!result.empty() || (name != "ccache" && name != "sccache" && name != "distcc")) {
            result.emplace_back(word);
        }
    }
    return result;
}

} // namespace

std::vector<SourceFile> readCompileDatabase(const fs::path& location) {
    const fs::path file =
        fs::is_directory(location) ? location / "compile_commands.json" : location;
    const Place place{file.string()};
    std::vector<SourceFile> sources;
    try {
        for (const Json& entry : Json::parse(readFile(file)).get<Json::array_t>()) {
            const fs::path directory =
                fs::absolute(file).parent_path() / entry.at("directory").get<std::string>();
            const fs::path name = entry.at("file").get<std::string>();
            if (name.extension() == ".c") {
                const std::vector<std::string> words = wordsOf(entry, directory, place);
                sources.push_back(sourceFileFrom(name, directory, words));
                sources.back().compiler = words.empty() ? "" : words.front();
            }
        }
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(place,
                         "this is not a compile database: " +
                             std::string(trimmed(cause.substr(cause.find(']') + 1))),
                         "write one with CMAKE_EXPORT_COMPILE_COMMANDS=ON, or `bear -- make`");
    }
    return sources;
}

} // namespace jackdaw
