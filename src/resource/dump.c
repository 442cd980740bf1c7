/* The resources as text, for --dump. */
#include "ir/dump.h"
#include "resource/passes.h"

void resource_dump(Shader *shader, Text *text) {
    static const char *const uses[] = {"read", "write", "atomic", "sample", "compare", "query"};
    resource_for_each (resource, shader) {
        text_format(text, "resource %%%u: %s, count %u", resource->variable->number,
                    resource_describe(shader, resource), resource->info.count);
        ir_dump_bits(text, resource->info.use, uses);
        text_char(text, '\n');
    }
}
