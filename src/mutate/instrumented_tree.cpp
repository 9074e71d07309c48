#include "mutate/instrumented_tree.hpp"

#include <semaphore.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>

namespace jackdaw::mutate {
namespace {

constexpr std::array endingSignals = {SIGINT, SIGTERM, SIGHUP};
sem_t signalOrEnd;
std::atomic<int> caughtSignal = 0;

std::array<struct sigaction, endingSignals.size()> earlierActions;

void noteSignal(int signal) {
    caughtSignal = signal;
    sem_post(&signalOrEnd);
}

void setHandlers(void (*handler)(int)) {
    for (const int signal : endingSignals) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

/// Each has a process group of its own, which Ctrl-C does not reach.
void endOwnCommands() {
    std::error_code ignored;
    for (const auto& thread : fs::directory_iterator("/proc/self/task", ignored)) {
        std::ifstream children(thread.path() / "children");
        for (pid_t child = 0; children >> child;) {
            kill(-child, SIGKILL);
        }
    }
}

bool isBinaryHolding(const fs::path& file, const std::string& mark) {
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return (start == "\177ELF" || start == "!<ar") &&
           readFile(file).find(mark) != std::string::npos;
}

} // namespace

InstrumentedTree::InstrumentedTree(const std::vector<fs::path>& targets) {
    session_.setTargets(targets);
    for (const fs::path& target : targets) {
        dates_[target] = fs::last_write_time(target);
    }
    sem_init(&signalOrEnd, 0, 0);
    signalWatcher_ = std::thread([this] { restoreOnSignal(); });
    for (std::size_t i = 0; i < endingSignals.size(); ++i) {
        sigaction(endingSignals[i], nullptr, &earlierActions[i]);
    }
    setHandlers(noteSignal);
    for (const fs::path& target : targets) {
        std::error_code readOnly;
        fs::last_write_time(target, start_, readOnly);
    }
}

InstrumentedTree::~InstrumentedTree() {
    std::call_once(restored_, [this] { restore(); });
    setHandlers(SIG_DFL);
    sem_post(&signalOrEnd);
    signalWatcher_.join();
    for (std::size_t i = 0; i < endingSignals.size(); ++i) {
        sigaction(endingSignals[i], &earlierActions[i], nullptr);
    }
}

void InstrumentedTree::restoreOnSignal() {
    while (sem_wait(&signalOrEnd) != 0) {
    }
    if (caughtSignal != 0) {
        endOwnCommands();
        std::call_once(restored_, [this] { restore(); });
        setHandlers(SIG_DFL);
        std::raise(caughtSignal);
    }
}

void InstrumentedTree::restore() {
    std::error_code ignored;
    std::vector<fs::path> candidates = session_.outputs();
    // From now on the wrappers of a build that still runs are plain compilers.
    fs::remove_all(folder_.path(), ignored);
    for (const auto& [target, date] : dates_) {
        // A later date means that the user has saved the file since.
        if (fs::last_write_time(target, ignored) <= start_) {
            fs::last_write_time(target, date, ignored);
        }
    }
    // Archives and copies are made without the compiler. Some file systems keep coarse dates.
    const auto since = start_ - std::chrono::seconds(2);
    for (fs::recursive_directory_iterator
             entry(".", fs::directory_options::skip_permission_denied, ignored),
         end;
         entry != end; entry.increment(ignored)) {
        if (entry->is_regular_file(ignored) && entry->last_write_time(ignored) >= since) {
            candidates.push_back(entry->path());
        }
    }
    for (const fs::path& file : candidates) {
        if (fs::is_regular_file(fs::symlink_status(file, ignored)) &&
            isBinaryHolding(file, session_.tablePath().string())) {
            fs::remove(file, ignored);
        }
    }
}

} // namespace jackdaw::mutate
