#include "shifts.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    char letter;
    const char *glslang_name, *default_shift;
} classes[] = {{'b', "cbuffer", NULL}, {'t', "texture", "1000"}, {'u', "uav", "2000"}, {'s', "sampler", "3000"}};

// dxc takes only decimal numbers, and the library has checked these.
static const char *add_decimal(Strings *strings, const char *number) {
    bool is_hexadecimal = number[0] == '0' && tolower((unsigned char)number[1]) == 'x';
    return strcmp(number, "all") == 0 ? strings_add(strings, "all")
                                      : strings_add(strings, "%lu", strtoul(number, NULL, is_hexadecimal ? 16 : 10));
}

// The shifts of one class: a space or "all", and its amount. Of two for one space, the later counts.
typedef struct Shifts {
    Strings spaces, amounts;
} Shifts;

static const char *find_amount(const Shifts *shifts, const char *space) {
    for (size_t i = 0; i < shifts->spaces.count; i++)
        if (strcmp(shifts->spaces.items[i], space) == 0)
            return shifts->amounts.items[i];
    return NULL;
}

static void add_if_new(Shifts *shifts, const char *space, const char *amount) {
    Strings decimal = {0};
    if (!find_amount(shifts, add_decimal(&decimal, space))) {
        add_decimal(&shifts->spaces, space);
        add_decimal(&shifts->amounts, amount);
    }
    strings_free(&decimal);
}

static Shifts shifts_of_class(const Command *command, char letter) {
    Shifts shifts = {0};
    for (size_t end = command->shifts.count; end; end -= 3) {
        char *const *shift = command->shifts.items + end - 3;
        if (tolower((unsigned char)*shift[0]) == letter)
            add_if_new(&shifts, shift[2], shift[1]);
    }
    return shifts;
}

static void shifts_free(Shifts *shifts) {
    strings_free(&shifts->spaces);
    strings_free(&shifts->amounts);
}

static bool is_mixed(const Shifts *shifts) {
    return shifts->spaces.count > 1 && find_amount(shifts, "all");
}

bool has_mixed_shifts(const Command *command) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        Shifts shifts = shifts_of_class(command, classes[i].letter);
        found |= is_mixed(&shifts);
        shifts_free(&shifts);
    }
    return found;
}

// dxc refuses "all" beside another shift, and glslang lets it win over a shift of 0. So it is spelled out for each
// space that the source names.
static void spell_out_all(Shifts *shifts, const char *source) {
    const char *amount = find_amount(shifts, "all");
    add_if_new(shifts, "0", amount);
    for (const char *at = source; (at = strstr(at, "space")) != NULL;) {
        at += strlen("space");
        char number[12];
        snprintf(number, sizeof number, "%.*s", (int)strspn(at, "0123456789"), at);
        if (*number && strtoul(number, NULL, 10) <= INT32_MAX)
            add_if_new(shifts, number, amount);
    }
}

// Unshifted, b0, t0 and u0 all get binding 0. The D3D layouts tell them apart by row, and decoration binding wants
// the numbers as they are, but any other model would make them views of one buffer. Callers who number bindings
// through the front end's own flags have seen to that, and dxc would refuse ours beside theirs.
static bool wants_default_shifts(const Command *command) {
    for (size_t i = 0; i < command->front_end_flags.count; i++) {
        const char *flag = command->front_end_flags.items[i];
        if ((starts_with(flag, "-fvk-") && ends_with(flag, "-shift")) || starts_with(flag, "-fvk-bind-register"))
            return false;
    }
    return !command->shifts.count && !smelt_options_get(command->options, SMELT_OPTION_D3D_LAYOUT) &&
           !smelt_options_get(command->options, SMELT_OPTION_ENABLE_DECORATION_BINDING);
}

static void add_shift(Strings *arguments, FrontEnd front_end, size_t row, const char *amount, const char *space) {
    if (front_end == FRONT_END_GLSLANG)
        strings_add(arguments, "--shift-%s-binding", classes[row].glslang_name);
    else
        strings_add(arguments, "-fvk-%c-shift", classes[row].letter);
    strings_add(arguments, "%s", amount);
    if (front_end != FRONT_END_GLSLANG || strcmp(space, "all") != 0)
        strings_add(arguments, "%s", space);
}

void add_shifts(Strings *arguments, FrontEnd front_end, const SourceRequest *request) {
    for (size_t row = 0; row < COUNT_OF(classes); row++) {
        if (classes[row].default_shift && wants_default_shifts(request->command))
            add_shift(arguments, front_end, row, classes[row].default_shift, "all");
        Shifts shifts = shifts_of_class(request->command, classes[row].letter);
        bool spells_out = is_mixed(&shifts) && request->text;
        if (spells_out)
            spell_out_all(&shifts, request->text);
        for (size_t i = 0; i < shifts.spaces.count; i++)
            if (!spells_out || strcmp(shifts.spaces.items[i], "all") != 0)
                add_shift(arguments, front_end, row, shifts.amounts.items[i], shifts.spaces.items[i]);
        shifts_free(&shifts);
    }
}
