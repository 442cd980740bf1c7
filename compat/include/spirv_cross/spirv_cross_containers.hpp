// The two containers that appear in SPIRV-Cross's C++ API.
#ifndef SPIRV_CROSS_CONTAINERS_HPP
#define SPIRV_CROSS_CONTAINERS_HPP

#include "spirv_cross_error_handling.hpp"

// Clients count on these headers coming with the API, although it needs only a few of them.
#include <algorithm>
#include <assert.h>
#include <functional>
#include <iterator>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <stack>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace SPIRV_CROSS_NAMESPACE {

// The second parameter, a capacity that needs no allocation, is accepted and ignored.
template <typename T, size_t = 8> class SmallVector : public std::vector<T> {
  public:
    using std::vector<T>::vector;
};

// A set of decorations, execution modes or built-ins.
class Bitset {
  public:
    bool get(uint32_t bit) const {
        return bits.count(bit) != 0;
    }
    void set(uint32_t bit) {
        bits.insert(bit);
    }
    void clear(uint32_t bit) {
        bits.erase(bit);
    }
    void reset() {
        bits.clear();
    }
    bool empty() const {
        return bits.empty();
    }
    void merge_or(const Bitset &other) {
        bits.insert(other.bits.begin(), other.bits.end());
    }
    // Bits 0 to 63 as a mask.
    uint64_t get_lower() const {
        uint64_t mask = 0;
        for (uint32_t bit : bits)
            mask |= bit < 64 ? uint64_t(1) << bit : 0;
        return mask;
    }
    // In rising order.
    template <typename Visit> void for_each_bit(const Visit &visit) const {
        for (uint32_t bit : bits)
            visit(bit);
    }
    bool operator==(const Bitset &other) const {
        return bits == other.bits;
    }
    bool operator!=(const Bitset &other) const {
        return bits != other.bits;
    }

  private:
    std::set<uint32_t> bits;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
