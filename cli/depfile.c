#include "depfile.h"

#include "files.h"
#include "system.h"

#include <errno.h>
#include <string.h>

static size_t line_continuation_length(const char *at) {
    return starts_with(at, "\\\n") ? 2 : starts_with(at, "\\\r\n") ? 3 : 0;
}

static bool ends_path(const char *at, bool is_escaped) {
    return !*at || *at == '\n' || *at == '\r' || line_continuation_length(at) ||
           (*at == ' ' && (is_escaped || line_continuation_length(at + 1)));
}

void read_depfile(const char *depfile, bool is_escaped, Strings *paths) {
    Bytes rule = {0}, path = {0};
    const char *colon = read_file(depfile, &rule) ? strstr(rule.data, ": ") : NULL;
    for (const char *at = colon ? colon + 1 : ""; *at && *at != '\n' && *at != '\r';) {
        at += strspn(at, " ");
        for (path.size = 0; !ends_path(at, is_escaped); at++) {
            if (is_escaped && ((at[0] == '\\' && at[1] && strchr(" :#[]\\", at[1])) || starts_with(at, "$$")))
                at++;
            bytes_add(&path, at, 1);
        }
        if (path.size)
            strings_add(paths, "%s", path.data);
        at += strspn(at, " ");
        at += line_continuation_length(at);
    }
    bytes_free(&rule);
    bytes_free(&path);
}

static bool needs_backslash(const char *path, const char *at) {
    bool ends_drive = PATHS_HAVE_DRIVES && at == path + 1;
    return *at == ' ' || *at == '\t' || *at == '#' || (*at == ':' && !ends_drive);
}

static void add_path(Bytes *rules, const char *path) {
    if (!path || is_standard_stream(path))
        return;
    // Ninja reads these as they are, but Make has no way to escape them in both targets and prerequisites.
    if (strpbrk(path, ";=%|\n"))
        fprintf(stderr, "smelt: warning: Make may misread %s in the depfile; avoid ; = %% | and line breaks in paths\n",
                path);
    if (rules->size && rules->data[rules->size - 1] != '\n')
        bytes_add(rules, " ", 1);
    for (const char *at = path; *at; at++) {
        // Backslashes are doubled only where they come before an escaped character.
        if (*at == '$' || needs_backslash(path, at + strspn(at, "\\")))
            bytes_add(rules, *at == '$' ? "$" : "\\", 1);
        bytes_add(rules, at, 1);
    }
}

static void add_sources(Bytes *rules, const Job *job) {
    add_path(rules, job->input);
    for (size_t i = 0; i < job->includes.count; i++)
        add_path(rules, job->includes.items[i]);
}

static void end_rule(Bytes *rules, const Command *command) {
    add_path(rules, command->root_signature);
    add_path(rules, command->d3d_source);
    bytes_add(rules, "\n", 1);
}

static void add_job_rule(Bytes *rules, const Job *job, const Job *all_jobs) {
    for (size_t i = 0; i < job->function_count; i++)
        for (Product product = 0; product < PRODUCT_COUNT; product++)
            add_path(rules, job->functions[i].outputs[product]);
    bytes_add(rules, ":", 1);
    for (const Job *other = all_jobs; other < all_jobs + job->command->inputs.count; other++)
        if (other == job || (job->is_linked && other->is_linked)) // each stage of a pipeline depends on them all
            add_sources(rules, other);
    end_rule(rules, job->command);
}

static void add_library_rule(Bytes *rules, const Command *command, const Job *jobs) {
    for (Product product = 0; product < PRODUCT_COUNT; product++)
        add_path(rules, library_output(command, product));
    bytes_add(rules, ":", 1);
    for (size_t i = 0; i < command->inputs.count; i++)
        add_sources(rules, &jobs[i]);
    end_rule(rules, command);
}

bool write_depfile(const Command *command, const Job *jobs) {
    Bytes rules = {0};
    if (command->library)
        add_library_rule(&rules, command, jobs);
    for (size_t i = 0; i < command->inputs.count; i++)
        if (!jobs[i].failed && jobs[i].function_count && (command->out_dir || !command->library))
            add_job_rule(&rules, &jobs[i], jobs);
    system_hold_interrupts();
    bool written = !rules.size || write_file(command->depfile, rules.data, rules.size);
    if (!written)
        fprintf(stderr, "smelt: error: cannot write %s: %s\n", command->depfile, strerror(errno));
    system_release_interrupts();
    bytes_free(&rules);
    return written;
}
