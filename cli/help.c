#include "help.h"

#include "command.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { HELP_INDENT = 6, HELP_WIDTH = 80 };

#define EXAMPLES                                                                \
    "  smelt shader.spv -o shader.metal\n"                                      \
    "  smelt blur.hlsl --stage comp -o blur.metal --reflection blur.json\n"     \
    "  smelt shader.spv --msl-version 30000 --msl-ios --msl-argument-buffers\n" \
    "  smelt scene.vert.spv scene.frag.spv --out-dir metal\n"                   \
    "  smelt scene.vert scene.frag blur.comp -o shaders.metallib\n"             \
    "  smelt shaders/*.spv --out-dir metal -j 8 --depfile metal.d\n"

#define SUMMARY                                                                          \
    "An input is SPIR-V, DXIL or DXBC, - for standard input, or GLSL, HLSL, Slang or\n"  \
    "SPIR-V assembly, which smelt hands to glslangValidator, dxc, slangc or spirv-as.\n" \
    "Flags that SPIRV-Cross has keep its spelling. The last of a repeated flag wins.\n"

#define EXIT_STATUS \
    "0 on success, 1 if an input cannot be translated or an output\ncannot be written, 2 for wrong usage.\n"

static const char short_help[] = "smelt translates SPIR-V, DXIL and DXBC to the Metal Shading Language.\n\n"
                                 "usage: smelt INPUT [-o FILE] [flags]\n"
                                 "       smelt INPUT... --out-dir DIR [flags]\n"
                                 "       smelt INPUT... -o NAME.metallib [flags]\n\n" EXAMPLES "\n" SUMMARY "\n"
                                 "  -o FILE            write to FILE instead of standard output\n"
                                 "  --entry NAME       the entry point; by default the first\n"
                                 "  --stage STAGE      vert, tesc, tese, geom, frag, comp, task or mesh\n"
                                 "  --msl-version N    such as 20100; by default the lowest that works\n"
                                 "  --msl-ios          target iOS instead of macOS\n"
                                 "  --reflection FILE  also write slots, layouts and sizes as JSON\n"
                                 "  -D NAME, -I DIR    macros and include folders for source input\n"
                                 "  --help-all         list every flag; --help=WORD, those that mention WORD\n\n"
                                 "Exit status: " EXIT_STATUS;

// One way to lay out the list of flags.
typedef struct Layout {
    void (*heading)(const char *topic);
    void (*flag)(const SmeltFlag *flag);
} Layout;

// The help, and the default where the flag takes a value.
static Bytes full_help(const SmeltFlag *flag) {
    Bytes help = {0};
    bytes_print(&help, "%s", flag->help);
    if (*flag->arguments && flag->default_value && strspn(flag->default_value, "0") < strlen(flag->default_value))
        bytes_print(&help, " Default: %s.", flag->default_value);
    return help;
}

static void terminal_heading(const char *topic) {
    printf("\n%s\n", topic);
}

static void terminal_flag(const SmeltFlag *flag) {
    printf("  %s%s%s", flag->name, *flag->arguments ? " " : "", flag->arguments);
    Bytes help = full_help(flag);
    int column = HELP_WIDTH;
    for (const char *word = strtok(help.data, " "); word; word = strtok(NULL, " ")) {
        if (column + 1 + (int)strlen(word) > HELP_WIDTH)
            column = printf("\n%*s", HELP_INDENT - 1, "") - 1;
        column += printf(" %s", word);
    }
    putchar('\n');
    bytes_free(&help);
}

static void print_escaping(const char *text, char special) {
    for (; *text; text++) {
        if (*text == special)
            putchar('\\');
        putchar(*text);
    }
}

static void man_heading(const char *topic) {
    printf(".SS %s\n", topic);
}

static void man_flag(const SmeltFlag *flag) {
    Bytes text = {0}, help = full_help(flag);
    bytes_print(&text, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", flag->name, flag->arguments, help.data);
    print_escaping(text.data, '-');
    bytes_free(&text);
    bytes_free(&help);
}

static void markdown_heading(const char *topic) {
    printf("\n### %s\n\n| Flag | Meaning | `SMELT_OPTION_` |\n|---|---|---|\n", topic);
}

static void markdown_flag(const SmeltFlag *flag) {
    Bytes help = full_help(flag);
    printf("| `%s%s", flag->name, *flag->arguments ? " " : "");
    print_escaping(flag->arguments, '|');
    fputs("` | ", stdout);
    print_escaping(help.data, '|');
    if (flag->option_name)
        printf(" | `%s`%s |\n", flag->option_name,
               !*flag->arguments && strcmp(flag->default_value, "1") == 0 ? " = 0" : "");
    else
        fputs(" | |\n", stdout);
    bytes_free(&help);
}

static bool mentions(const char *text, const char *word) {
    for (;; text++) {
        size_t i = 0;
        while (word[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)word[i]))
            i++;
        if (!word[i] || !*text)
            return !word[i];
    }
}

static bool is_first_of_topic(size_t index) {
    for (size_t i = 0; i < index; i++)
        if (strcmp(command_flag_at(i)->topic, command_flag_at(index)->topic) == 0)
            return false;
    return true;
}

// Lists the flags that mention the word, and returns whether there are any.
static bool print_flags(Layout layout, const char *word) {
    const char *last_heading = NULL;
    const SmeltFlag *first, *flag;
    for (size_t i = 0; (first = command_flag_at(i)) != NULL; i++) {
        if (!is_first_of_topic(i))
            continue;
        for (size_t j = i; (flag = command_flag_at(j)) != NULL; j++) {
            bool wanted = mentions(flag->name, word) || mentions(flag->topic, word) || mentions(flag->help, word);
            if (!wanted || strcmp(flag->topic, first->topic) != 0)
                continue;
            if (last_heading != first->topic)
                layout.heading(first->topic);
            last_heading = first->topic;
            layout.flag(flag);
        }
    }
    return last_heading != NULL;
}

static void print_manual_page(void) {
    printf(".TH SMELT 1 \"\" \"smelt %s\"\n", smelt_version());
    print_escaping(".SH NAME\nsmelt - translate SPIR-V, DXIL and DXBC to the Metal Shading Language\n"
                   ".SH SYNOPSIS\n.B smelt\nINPUT [-o FILE] [flags]\n.br\n.B smelt\nINPUT... --out-dir DIR [flags]\n"
                   ".br\n.B smelt\nINPUT... -o NAME.metallib [flags]\n"
                   ".SH DESCRIPTION\n" SUMMARY ".SH EXAMPLES\n.nf\n" EXAMPLES ".fi\n.SH OPTIONS\n",
                   '-');
    print_flags((Layout){man_heading, man_flag}, "");
    fputs(".SH EXIT STATUS\n" EXIT_STATUS, stdout);
}

bool print_help(const char *topic) {
    if (!*topic)
        fputs(short_help, stdout);
    else if (strcmp(topic, "man") == 0)
        print_manual_page();
    else if (strcmp(topic, "markdown") == 0)
        print_flags((Layout){markdown_heading, markdown_flag}, "");
    else if (!print_flags((Layout){terminal_heading, terminal_flag}, strcmp(topic, "all") == 0 ? "" : topic))
        return usage_error("no flag mentions '%s'; `smelt --help-all` lists them all", topic);
    return true;
}
