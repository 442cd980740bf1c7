#include "retroarch.h"

#include "encoding.h"
#include "files.h"

#include <errno.h>
#include <string.h>

enum { DEEPEST_INCLUDE = 32, MOST_INCLUDES = 10000 };

typedef struct Extraction {
    Job *job;
    SmeltStage wanted, section; // the section is SMELT_STAGE_ANY before the first `#pragma stage`
    bool found_wanted;
    unsigned depth;
    Bytes glsl;
} Extraction;

static bool add_lines(Extraction *extraction, const char *path, const char *text);

// Makes the front end's messages name the line in the user's file.
static void mark_line(Extraction *extraction, const char *path, unsigned number) {
    bytes_print(&extraction->glsl, "#line %u \"%.*s\"\n", number, (int)strcspn(path, "\"\n"), path);
}

static bool add_included_file(Extraction *extraction, const char *includer, const char *line, bool is_optional) {
    Job *job = extraction->job;
    const char *quote = line + strcspn(line, "\"\n");
    if (*quote != '"')
        return job_error(job, "an #include in %s does not give its file in quotes", includer);
    if (extraction->depth == DEEPEST_INCLUDE || job->includes.count == MOST_INCLUDES)
        return job_error(job, "includes nest more than %d deep or number more than %d; does %s include itself?",
                         DEEPEST_INCLUDE, MOST_INCLUDES, includer);
    Bytes path = {0}, content = {0};
    int folder_length = quote[1] == '/' ? 0 : (int)(base_name(includer) - includer);
    bytes_print(&path, "%.*s%.*s", folder_length, includer, (int)strcspn(quote + 1, "\"\n"), quote + 1);
    if (read_file(path.data, &content)) {
        strings_add(&job->includes, "%s", path.data);
        make_plain_utf_8(&content);
        mark_line(extraction, path.data, 1);
        extraction->depth++;
        add_lines(extraction, path.data, content.data);
        extraction->depth--;
    } else if (!is_optional) {
        job_error(job, "cannot read %s, which %s includes: %s", path.data, includer, strerror(errno));
    }
    bytes_free(&path);
    bytes_free(&content);
    return !job->failed;
}

static bool start_section(Extraction *extraction, const char *name) {
    name += strspn(name, " \t");
    if (!starts_with(name, "vertex") && !starts_with(name, "fragment"))
        return job_error(extraction->job, "`#pragma stage` takes vertex or fragment, not '%.*s'",
                         (int)strcspn(name, "\r\n"), name);
    extraction->section = starts_with(name, "vertex") ? SMELT_STAGE_VERTEX : SMELT_STAGE_FRAGMENT;
    extraction->found_wanted |= extraction->section == extraction->wanted;
    return true;
}

static bool is_in_wanted_section(const Extraction *extraction) {
    return extraction->section == SMELT_STAGE_ANY || extraction->section == extraction->wanted;
}

// The lines of the other stage, and RetroArch's own pragmas, are left empty so that the rest keep their numbers.
static bool add_lines(Extraction *extraction, const char *path, const char *text) {
    static const char stage_pragma[] = "#pragma stage ";
    for (unsigned number = 1; *text; number++) {
        const char *line = text;
        size_t length = strcspn(line, "\n");
        text += length + (line[length] == '\n');
        bool is_optional = starts_with(line, "#pragma include_optional");
        if (is_optional || starts_with(line, "#include")) {
            if (!add_included_file(extraction, path, line, is_optional))
                return false;
            mark_line(extraction, path, number + 1);
            continue;
        }
        if (starts_with(line, stage_pragma) && !start_section(extraction, line + strlen(stage_pragma)))
            return false;
        bool is_for_the_host = starts_with(line, stage_pragma) || starts_with(line, "#pragma parameter ");
        bytes_add(&extraction->glsl, line, is_in_wanted_section(extraction) && !is_for_the_host ? length : 0);
        bytes_add(&extraction->glsl, "\n", 1);
        if (starts_with(line + strspn(line, " \t"), "#version")) {
            bytes_print(&extraction->glsl, "#extension GL_GOOGLE_cpp_style_line_directive : require\n");
            mark_line(extraction, path, number + 1);
        }
    }
    return true;
}

bool extract_retroarch_stage(Job *job, Bytes *source, SmeltStage stage) {
    if (stage == SMELT_STAGE_ANY)
        return job_error(job, "this is GLSL in RetroArch's form, which holds two stages; add --stage vert or frag");
    Extraction extraction = {.job = job, .wanted = stage};
    if (add_lines(&extraction, job->input, source->data) && extraction.section != SMELT_STAGE_ANY &&
        !extraction.found_wanted)
        job_error(job, "no `#pragma stage` in this file starts the stage %s", smelt_stage_name(stage));
    bytes_free(source);
    *source = extraction.glsl;
    return !job->failed;
}
