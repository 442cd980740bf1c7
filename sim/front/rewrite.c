// The order of the rewriting passes. Records come first, as the others ask what each brace opens.
#include "front/source.h"

void source_rewrite(MslSource *source) {
    source->attributes = NULL;
    source->attribute_count = 0;
    // Clang explains unbalanced brackets better than anything that could be made of them here.
    if (source->balanced) {
        rewrite_records(source);
        rewrite_words(source);
        rewrite_templates(source);
        rewrite_swizzles(source);
        rewrite_attributes(source);
        rewrite_function_constants(source);
        rewrite_spaces(source);
        rewrite_conditionals(source);
    }
    source->unit = source_print(source, false);
}
