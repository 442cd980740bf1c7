/* Copies helpers from support/ into the output, each after the helpers that it uses. */
#include "msl/printer.h"
#include "msl/support.h"
#include <stdlib.h>

static int compare_file(const void *name, const void *file) {
    return strcmp(name, ((const MslSupportFile *)file)->strings);
}

static const char *string_after(const char *string) {
    return string + strlen(string) + 1;
}

void print_helper(Printer *p, const char *name) {
    const MslSupportFile *file = bsearch(name, msl_support_files, msl_support_file_count, sizeof *file, compare_file);
    if (!file)
        ir_bug(p->shader, "there is no helper smelt_%s", name);
    if (p->has_support[file - msl_support_files])
        return;
    p->has_support[file - msl_support_files] = true;
    const char *used = string_after(file->strings);
    for (; *used; used = string_after(used))
        print_helper(p, used);
    text_put(&p->support, string_after(used));
    text_char(&p->support, '\n');
}
