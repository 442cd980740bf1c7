// The simulator's reader of pipeline files. It exits on a mistake, so the linker routes exit() here.
#include "pipeline/pipeline.h"
#include "base/keep.h"
#include "fuzz.h"
#include "pipeline/structure.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>
#include <yaml.h>

static jmp_buf after_exit;
static bool reading;
static yaml_document_t *document; // which an exit leaves open

_Noreturn void __real_exit(int status);
int __real_yaml_parser_load(yaml_parser_t *parser, yaml_document_t *loaded);

_Noreturn void __wrap_exit(int status) {
    if (!reading)
        __real_exit(status);
    if (status != EXIT_USAGE && status != EXIT_UNDECIDED)
        abort();
    longjmp(after_exit, 1);
}

int __wrap_yaml_parser_load(yaml_parser_t *parser, yaml_document_t *loaded) {
    document = loaded;
    return __real_yaml_parser_load(parser, loaded);
}

// A file may ask for huge buffers. They are then out of memory, as on a small machine.
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1:max_allocation_size_mb=32";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("pipeline", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    document = NULL;
    reading = true;
    if (!setjmp(after_exit))
        pipeline_read(keep_format("/proc/self/fd/%d", file));
    reading = false;
    if (document)
        yaml_document_delete(document);
    structure_forget_handles();
    arena_free(&kept);
    close(file);
    return 0;
}
