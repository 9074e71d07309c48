#include "project/project.hpp"

#include <map>
#include <set>

#include "project/compile_database.hpp"
#include "project/cross/target.hpp"
#include "project/ide_project.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/input_file.hpp"

namespace jackdaw {
namespace {

void requireCFile(const fs::path& file) {
    (void)readAtMost(largestSourceMebibytes, file);
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".cpp" || extension == ".cc" || extension == ".cxx" || extension == ".hpp" ||
        extension == ".c++") {
        throw InputError({file.string()}, "this is C++, and Jackdaw tests C", "name a .c file");
    }
    if (extension != ".c") {
        throw InputError({file.string()}, "this is not a C source file",
                         extension == ".json" ? "pass a compile database with -p"
                                              : "name a .c file");
    }
}

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
}

} // namespace

Project loadProject(const ProjectOptions& options) {
    const SourceFile given = sourceFileFrom({}, fs::current_path(), options.flags);
    if (!options.configuration.empty() && !isIdeProject(options.database)) {
        throw InputError({"--configuration"}, "only a Keil or IAR project has configurations",
                         "give -p a .uvprojx or an .ewp file");
    }
    Project project;
    std::map<fs::path, std::size_t> indexOf;
    if (!options.database.empty()) {
        for (SourceFile& source : isIdeProject(options.database)
                                      ? readIdeProject(options.database, options.configuration)
                                      : readCompileDatabase(options.database)) {
            if (indexOf.try_emplace(source.path, project.sources.size()).second) {
                append(source.flags, given.flags);
                append(source.targetFlags, given.targetFlags);
                append(source.droppedFlags, given.droppedFlags);
                completeTarget(source);
                project.sources.push_back(std::move(source));
            }
        }
    }
    std::set<std::size_t> named;
    for (const std::string& file : options.files) {
        requireCFile(file);
        const fs::path path = fs::canonical(file);
        const auto [known, isNew] = indexOf.try_emplace(path, project.sources.size());
        if (isNew) {
            if (!options.database.empty()) {
                throw InputError(
                    {file}, "this file is not in " + options.database,
                    "record the database again, or give the flags after -- without -p");
            }
            project.sources.push_back(given);
            project.sources.back().path = path;
            completeTarget(project.sources.back());
        }
        if (named.insert(known->second).second) {
            project.units.push_back(project.sources[known->second]);
        }
    }
    if (options.files.empty()) {
        project.units = project.sources;
    }
    if (project.units.empty()) {
        throw InputError({options.database}, "there is no C file to work on",
                         "name a .c file, or pass -p with a compile_commands.json that lists some");
    }
    return project;
}

} // namespace jackdaw
