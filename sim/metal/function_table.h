// Tables of visible functions. They can be checked but not run.
#pragma once

#include "language.h"

namespace metal {

template <class Function> struct __SMELT_SINCE(20300, 20300) visible_function_table {
    static_assert(__is_function(Function), "a visible function table holds functions");
    typedef Function *function_pointer_type;
    device void *__table;

    __SMELT_COPYABLE(visible_function_table)
    __SMELT_READER(function_pointer_type operator[](uint index))
    __SMELT_READER(uint size())
    __SMELT_READER(bool empty())
};

template <class Function> bool is_null_visible_function_table(visible_function_table<Function>);

} // namespace metal
