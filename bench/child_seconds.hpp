#pragma once

#include <sys/resource.h>

namespace jackdaw::bench {

/// The CPU time of the processes that have ended, such as workers and the solver.
[[nodiscard]] inline double childSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace jackdaw::bench
