#pragma once

#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "mutate/session.hpp"

namespace jackdaw::mutate {

/// The user's project while it is built with mutants. The files under test look newly saved, so
/// that the build compiles them again. At the end, also after Ctrl-C, they get their dates back,
/// and every object, archive and program that holds mutants is removed. One may exist at a time.
class InstrumentedTree {
public:
    explicit InstrumentedTree(const std::vector<fs::path>& targets);
    ~InstrumentedTree();
    InstrumentedTree(const InstrumentedTree&) = delete;
    InstrumentedTree& operator=(const InstrumentedTree&) = delete;

    [[nodiscard]] const Session& session() const { return session_; }

private:
    void restore();
    void restoreOnSignal();

    TemporaryDirectory folder_;
    Session session_{folder_.path()};
    fs::file_time_type start_ = fs::file_time_type::clock::now();
    std::map<fs::path, fs::file_time_type> dates_;
    std::once_flag restored_;
    std::thread signalWatcher_;
};

} // namespace jackdaw::mutate
