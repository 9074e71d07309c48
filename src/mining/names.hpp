#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jackdaw::mining {

/// Numbers texts from zero, in the order in which they first appear. Every line of a log goes
/// through here, so it probes one flat table, which std::unordered_map cannot.
class Names {
public:
    std::uint32_t add(std::string_view text) {
        const std::uint32_t hash = hashOf(text);
        Slot& slot = slots_[placeOf(text, hash)];
        if (slot.id != unused) {
            return slot.id;
        }
        const auto id = static_cast<std::uint32_t>(texts_.size());
        slot = {hash, id};
        texts_.emplace_back(text);
        if (texts_.size() * 2 > slots_.size()) {
            grow();
        }
        return id;
    }

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text) const {
        const std::uint32_t id = slots_[placeOf(text, hashOf(text))].id;
        return id == unused ? std::nullopt : std::optional(id);
    }

    [[nodiscard]] const std::string& operator[](std::size_t id) const { return texts_[id]; }
    [[nodiscard]] const std::vector<std::string>& all() const { return texts_; }
    [[nodiscard]] std::size_t size() const { return texts_.size(); }

private:
    static constexpr std::uint32_t unused = UINT32_MAX;

    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t id = unused;
    };

    static std::uint32_t hashOf(std::string_view text) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    }

    [[nodiscard]] std::size_t placeOf(std::string_view text, std::uint32_t hash) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = hash & mask;
        while (slots_[place].id != unused &&
               (slots_[place].hash != hash || texts_[slots_[place].id] != text)) {
            place = (place + 1) & mask;
        }
        return place;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.id != unused) {
                slots_[placeOf(texts_[slot.id], slot.hash)] = slot;
            }
        }
    }

    std::vector<std::string> texts_;
    std::vector<Slot> slots_ = std::vector<Slot>(64);
};

} // namespace jackdaw::mining
