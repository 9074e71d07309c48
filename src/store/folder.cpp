#include "store/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include <fmt/format.h>

#include "support/error.hpp"
#include "system/input_file.hpp"
#include "system/interrupt.hpp"

namespace jackdaw::store {
namespace {

/// An update is written into `staged`. Renaming that to `committed` decides it.
constexpr const char* staged = ".jackdaw-staged";
constexpr const char* committed = ".jackdaw-update";

constexpr std::uint64_t largestKeptMebibytes = 1024;

bool wasRemoved(const Descriptor& folder) {
    struct stat status{};
    return fstat(folder.number(), &status) == 0 && status.st_nlink == 0;
}

int openLocked(const fs::path& path, const fs::path& name) {
    for (bool hasWaited = false;; hasWaited = true) {
        std::error_code error;
        fs::create_directories(path, error);
        const Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        if (folder.number() < 0) {
            throw InputError({name},
                             "cannot be used as a folder: " +
                                 (error ? error.message() : std::strerror(errno)),
                             "name another with -o");
        }
        // The run before may have removed its empty folder just after this one opened it.
        if ((flock(folder.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            !wasRemoved(folder)) {
            return fcntl(folder.number(), F_DUPFD_CLOEXEC, 0);
        }
        if (!hasWaited) {
            fmt::print(stderr, "Waiting for another Jackdaw that is using {}\n", name.string());
        }
        awaitReadable(-1, 100);
    }
}

/// Removes what a run that was killed had not finished writing.
void removeUnfinished(const fs::path& folder) {
    std::error_code ignored;
    fs::remove_all(folder / staged, ignored);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".jackdaw-partial") {
            fs::remove(entry, ignored);
        }
    }
}

/// Writes all of `changes` where the next `finishUpdate` finds them, or else leaves no trace.
void commit(const fs::path& folder, const fs::path& name,
            const std::map<std::string, std::string>& changes) {
    try {
        for (const auto& [file, contents] : changes) {
            writeFile(folder / staged / file, contents);
        }
        fs::rename(folder / staged, folder / committed);
    } catch (const std::runtime_error& error) {
        removeUnfinished(folder);
        throw InputError({name}, "this folder could not be updated, and stays as it was",
                         error.what());
    }
}

} // namespace

Folder::Folder(const fs::path& name)
    : name_(name), path_(fs::weakly_canonical(fs::absolute(name / "x")).parent_path()),
      isNew_(!fs::exists(path_)), lock_(openLocked(path_, name)) {
    removeUnfinished(path_);
    finishUpdate();
    if (fs::exists(path_ / keptFileName)) {
        kept_ =
            decodeKept(readText(largestKeptMebibytes, path_ / keptFileName), nameOf(keptFileName));
    }
}

Folder::~Folder() {
    if (isNew_) {
        rmdir(path_.c_str()); // Fails unless nothing came of the run.
    }
}

bool Folder::wrote(const std::string& file, std::string_view text) const {
    const auto written = kept_.files.find(file);
    return written != kept_.files.end() && written->second.hash == hashOfContents(text);
}

bool Folder::isEdited(const std::string& file) const {
    return fs::exists(path_ / file) && !wrote(file, readFile(path_ / file));
}

void Folder::requireUnedited(const std::string& file) const {
    if (!isEdited(file)) {
        return;
    }
    const auto written = kept_.files.find(file);
    if (written == kept_.files.end()) {
        throw InputError({nameOf(file)},
                         fmt::format("Jackdaw needs this name, and {} has no record of the file; "
                                     "nothing was changed",
                                     keptFileName),
                         "move it away, or name another folder with -o");
    }
    const std::string& stem = written->second.unit;
    throw InputError({nameOf(file)},
                     "this file was edited, and now has to be written again; nothing was changed",
                     (stem.empty() ? "save your changes elsewhere"
                                   : fmt::format("move your changes to user_{}.c", stem)) +
                         ", delete the file and run gen again");
}

void Folder::update(Kept next, const std::map<std::string, NewFile>& files,
                    const std::set<std::string>& renewed) {
    std::map<std::string, std::string> changes; // Empty text removes a file.
    next.files = kept_.files;
    for (const auto& [file, written] : kept_.files) {
        if (!files.contains(file) && (written.unit.empty() || renewed.contains(written.unit))) {
            next.files.erase(file);
            if (isEdited(file)) {
                fmt::print(stderr, "{} is no longer needed, but it was edited, so it stays\n",
                           nameOf(file));
            } else {
                changes[file] = "";
            }
        }
    }
    for (const auto& [file, wanted] : files) {
        next.files[file] = {hashOfContents(wanted.text), wanted.unit};
        const bool exists = fs::exists(path_ / file);
        if (exists && hashOfContents(readFile(path_ / file)) == next.files[file].hash) {
            continue;
        }
        if (exists && wrote(file, wanted.text)) {
            fmt::print(stderr, "{} was edited, and is left as it is\n", nameOf(file));
            continue;
        }
        requireUnedited(file);
        changes[file] = wanted.text;
    }
    std::string text = encodeKept(next);
    requireAtMost(largestKeptMebibytes, text.size(), nameOf(keptFileName));
    if (!fs::exists(path_ / keptFileName) ||
        hashOfContents(readFile(path_ / keptFileName)) != hashOfContents(text)) {
        changes[keptFileName] = std::move(text);
    }
    if (!changes.empty()) {
        commit(path_, name_, changes);
        finishUpdate();
    }
    kept_ = std::move(next);
}

void Folder::finishUpdate() const {
    if (!fs::is_directory(fs::symlink_status(path_ / committed))) {
        return;
    }
    const std::vector<fs::path> files(fs::recursive_directory_iterator(path_ / committed), {});
    for (const fs::path& file : files) {
        const fs::path place = path_ / file.lexically_relative(path_ / committed);
        if (fs::is_directory(file)) {
            fs::create_directories(place);
        } else if (fs::is_empty(file)) {
            fs::remove(place);
            fs::remove(file);
        } else {
            fs::rename(file, place);
        }
    }
    fs::remove_all(path_ / committed);
}

} // namespace jackdaw::store
