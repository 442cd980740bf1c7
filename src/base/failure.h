/* One way out of bad input. Each public call sets a jump point; arenas own everything, so nothing unwinds. */
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include "smelt.h"
#include <setjmp.h>
#include <stdarg.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
/* For the rare path of a hot function, which would otherwise save registers for it on every call. */
#define NOT_INLINED __attribute__((noinline))
/* The same for one that is seldom called at all: the code that leads to it moves out of the way. */
#define COLD __attribute__((cold, noinline))
/* For a test in a hot path that nearly always fails. */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* For a function that is worth a copy for each constant that it is called with. */
#define ALWAYS_INLINED __attribute__((always_inline)) inline
/* For a loop over a short constant table, which then folds into the code. */
#define UNROLLED _Pragma("GCC unroll 32")
#else
#define PRINTF_LIKE(format_at, first_at)
#define NOT_INLINED
#define COLD
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINED inline
#define UNROLLED
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct Failure {
    jmp_buf jump;
    SmeltErrorKind kind;
    uint32_t word_offset; /* of the instruction being worked on, or 0 */
    char message[512];
} Failure;

_Noreturn void fail(Failure *failure, SmeltErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void fail_with(Failure *failure, SmeltErrorKind kind, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

#endif
