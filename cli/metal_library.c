#include "metal_library.h"

#include "files.h"
#include "metal_flags.h"
#include "metal_tools.h"
#include "parallel.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Member {
    const Job *job;
    const Function *function;
    Bytes messages;
    bool is_compiled;
} Member;

typedef struct Library {
    const Command *command;
    MetalTools tools;
    uint32_t msl_version; // the highest among the members
    size_t count;
    Member *members;
    Bytes *airs; // one for each member
    Bytes messages;
} Library;

static void add_member(Library *library, const Job *job, const Function *function) {
    size_t index = library->count++;
    library->members = resize_block(library->members, library->count * sizeof *library->members);
    library->airs = resize_block(library->airs, library->count * sizeof *library->airs);
    library->members[index] = (Member){.job = job, .function = function};
    library->airs[index] = (Bytes){0};
    if (library->msl_version < function->info.msl_version)
        library->msl_version = function->info.msl_version;
}

static const char *way_out_of_clash(const Member *first, const Member *second) {
    if (first->job == second->job)
        return "rename one with --rename-entry-point";
    bool files_are_alike = strcmp(base_name(first->job->input), base_name(second->job->input)) == 0;
    if (files_are_alike || (first->function->is_named_after_file && second->function->is_named_after_file))
        return "rename one of the files, or make two libraries";
    return "add --name-after-file, or rename one";
}

// Apple's linker would refuse these too, but without naming the files or a way out.
static bool has_distinct_names(Library *library) {
    bool distinct = true;
    for (const Member *member = library->members; member < library->members + library->count; member++) {
        const char *name = member->function->name.data;
        const Member *first = library->members;
        while (strcmp(first->function->name.data, name) != 0)
            first++;
        if (first != member)
            bytes_print(&library->messages, "%s: error: the library has a function %s already, from %s; %s\n",
                        job_input_name(member->job), name, job_input_name(first->job), way_out_of_clash(first, member));
        distinct &= first == member;
    }
    return distinct;
}

static void compile_member(void *context, size_t index) {
    Library *library = context;
    Member *member = &library->members[index];
    Strings flags = {0};
    add_metal_flags(&flags, member->function, library->msl_version);
    for (size_t i = 0; i < library->command->metal_flags.count; i++)
        strings_add(&flags, "%s", library->command->metal_flags.items[i]);
    member->is_compiled =
        metal_compile(&library->tools, member->job, member->function, &flags, &library->airs[index], &member->messages);
    strings_free(&flags);
}

static bool compile_members(Library *library) {
    run_in_parallel(library->command->threads, library->count, compile_member, library);
    bool compiled = true;
    for (const Member *member = library->members; member < library->members + library->count; member++) {
        bytes_add(&library->messages, member->messages.data, member->messages.size);
        compiled &= member->is_compiled;
    }
    return compiled;
}

// The reflection of a library is a JSON array of that of its functions.
static void collect_reflection(const Library *library, Product product, Bytes *json) {
    for (size_t i = 0; i < library->count; i++) {
        const Bytes *text = &library->members[i].function->texts[product];
        bytes_print(json, "%s\n", i ? "," : "[");
        bytes_add(json, text->data, text->size - ends_with(text->data, "\n"));
    }
    bytes_print(json, "\n]\n");
}

static bool link_and_write(Library *library) {
    Bytes contents[PRODUCT_COUNT] = {0};
    const char *paths[PRODUCT_COUNT];
    for (Product product = 0; product < PRODUCT_COUNT; product++) {
        paths[product] = library_output(library->command, product);
        if (paths[product] && product != PRODUCT_MSL)
            collect_reflection(library, product, &contents[product]);
    }
    bool linked =
        metal_link(&library->tools, library->airs, library->count, &contents[PRODUCT_MSL], &library->messages);
    const char *unwritten = linked ? write_files(paths, contents, PRODUCT_COUNT) : NULL;
    if (unwritten)
        bytes_print(&library->messages, "smelt: error: cannot write %s: %s\n", unwritten, strerror(errno));
    for (Product product = 0; product < PRODUCT_COUNT; product++)
        bytes_free(&contents[product]);
    return linked && !unwritten;
}

bool write_metal_library(const Command *command, const Job *jobs) {
    Library library = {.command = command};
    for (const Job *job = jobs; job < jobs + command->inputs.count; job++)
        for (size_t i = 0; i < job->function_count; i++)
            add_member(&library, job, &job->functions[i]);

    bool ios = smelt_options_get(command->options, SMELT_OPTION_IOS) != 0;
    bool written = has_distinct_names(&library) && metal_tools_find(&library.tools, ios, &library.messages) &&
                   compile_members(&library) && link_and_write(&library);
    if (library.messages.size)
        fputs(library.messages.data, stderr);

    for (size_t i = 0; i < library.count; i++) {
        bytes_free(&library.members[i].messages);
        bytes_free(&library.airs[i]);
    }
    bytes_free(&library.messages);
    free(library.members);
    free(library.airs);
    return written;
}
