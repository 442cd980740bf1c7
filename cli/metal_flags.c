#include "metal_flags.h"

#include <string.h>

// The first release of each system that can load a version of the language.
static const struct {
    uint32_t msl_version;
    const char *macos, *ios;
} systems[] = {
    {10000, "10.11", "8.0"},  {10100, "10.11", "9.0"},  {10200, "10.12", "10.0"}, {20000, "10.13", "11.0"},
    {20100, "10.14", "12.0"}, {20200, "10.15", "13.0"}, {20300, "11.0", "14.0"},  {20400, "12.0", "15.0"},
    {30000, "13.0", "16.0"},  {30100, "14.0", "17.0"},  {30200, "15.0", "18.0"},  {40000, "26.0", "26.0"},
    {40100, "27.0", "27.0"},
};

// From 3.0 on, one language serves all platforms.
static void add_language(Strings *arguments, const SmeltShaderInfo *info) {
    unsigned major = info->msl_version / 10000, minor = info->msl_version / 100 % 100;
    strings_add(arguments, "-std=%smetal%u.%u", major >= 3 ? "" : info->ios ? "ios-" : "macos-", major, minor);
}

// Without this flag, a library would not load on any system older than the SDK that made it.
static void add_oldest_system(Strings *arguments, bool ios, uint32_t msl_version) {
    size_t row = COUNT_OF(systems) - 1;
    while (row && systems[row].msl_version > msl_version)
        row--;
    if (ios)
        strings_add(arguments, "-mios-version-min=%s", systems[row].ios);
    else
        strings_add(arguments, "-mmacosx-version-min=%s", systems[row].macos);
}

void add_metal_flags(Strings *arguments, const Function *function, uint32_t library_version) {
    const SmeltShaderInfo *info = &function->info;
    add_language(arguments, info);
    add_oldest_system(arguments, info->ios, library_version);
    // Every Xcode knows these two, whereas -fmetal-math-mode is recent.
    strings_add_words(arguments, info->fast_math ? "-ffast-math" : "-fno-fast-math");
    // Even without fast math, Metal fuses a product and a sum in one statement. Where only single operations forbid
    // that, fast math stays on and the MSL itself keeps them apart.
    if (!info->fast_math && !(info->fast_math_mask & SMELT_FAST_MATH_CONTRACT))
        strings_add_words(arguments, "-ffp-contract=off");
    if (info->preserve_invariance)
        strings_add_words(arguments, "-fpreserve-invariance");
    // Without this flag, a shader that prints would compile and stay silent.
    if (strstr(function->texts[PRODUCT_MSL].data, "os_log_default"))
        strings_add_words(arguments, "-fmetal-enable-logging");
    // Nobody can act on a warning about something unused in generated code.
    strings_add_words(arguments, "-Wno-unused");
}
