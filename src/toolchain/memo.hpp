#pragma once

#include <map>
#include <mutex>

namespace jackdaw::toolchain {

/// Values that are each computed once, for all threads.
template <class Key, class Value> class Memo {
public:
    template <class Compute> const Value& get(const Key& key, Compute compute) {
        const std::scoped_lock lock(mutex_);
        const auto found = known_.find(key);
        return found != known_.end() ? found->second : known_.emplace(key, compute()).first->second;
    }

private:
    std::mutex mutex_;
    std::map<Key, Value> known_;
};

} // namespace jackdaw::toolchain
