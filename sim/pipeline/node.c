#include "pipeline/node.h"

#include "base/keep.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum { MAX_NESTING = 64 };

struct NodeFile {
    const char *path;
    yaml_document_t document;
};

void node_fail(Node node, const char *format, ...) {
    fprintf(stderr, "%s:%zu: error: ", node.file->path, node.line);
    if (node.key)
        fprintf(stderr, "%s: ", node.key);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

static yaml_node_t *value_of(Node node) {
    return yaml_document_get_node(&node.file->document, node.id);
}

static Node child(Node parent, int id, const char *key) {
    Node node = {.file = parent.file, .id = id, .key = key};
    node.line = value_of(node)->start_mark.line + 1;
    return node;
}

// LLVM's YAML reader skips a doubled comma in a list of numbers, and pipelines written for it have some.
static void drop_doubled_commas(char *text, size_t size) {
    for (size_t i = 2; i < size; i++)
        if (text[i] == ',' && text[i - 1] == ',' && isalnum((unsigned char)text[i - 2]))
            text[i] = ' ';
}

// The nearest key at or above a line, to name in a syntax error.
static const char *key_near(const char *text, size_t line) {
    const char *key = NULL;
    for (; *text && line; line--) {
        text += strspn(text, " \t-{");
        size_t length = strcspn(text, ": \t\r\n#");
        if (length && text[length] == ':')
            key = keep_format("%.*s", (int)length, text);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return key;
}

// libyaml's time grows with the square of the depth, so a file that is too deep must not be read to its end.
static void limit_nesting(Node root, const char *text, size_t size) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    int depth = 0;
    yaml_event_t event;
    for (bool more = true; more && depth <= MAX_NESTING && yaml_parser_parse(&parser, &event);) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        more = event.type != YAML_DOCUMENT_END_EVENT && event.type != YAML_STREAM_END_EVENT;
        root.line = event.start_mark.line + 1;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    if (depth > MAX_NESTING)
        node_fail(root, "lists and mappings nest more than %d deep", MAX_NESTING);
}

Node node_open(const char *path) {
    Node root = {.file = KEEP(NodeFile, 1), .line = 1};
    root.file->path = path;
    size_t size;
    char *text = keep_file(path, &size);
    drop_doubled_commas(text, size);
    limit_nesting(root, text, size);

    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    bool loaded = yaml_parser_load(&parser, &root.file->document);
    const char *problem = parser.problem, *context = parser.context;
    size_t context_line = parser.context_mark.line + 1;
    root.line = parser.problem_mark.line + 1;
    for (size_t i = 0; parser.error == YAML_READER_ERROR && i < parser.problem_offset && i < size; i++)
        root.line += text[i] == '\n';
    yaml_parser_delete(&parser);

    if (!loaded) {
        root.key = key_near(text, root.line);
        node_fail(root, "%s%s", problem,
                  context ? keep_format(" %s that starts on line %zu", context, context_line) : "");
    }
    if (!yaml_document_get_root_node(&root.file->document))
        node_fail(root, "the file is empty");
    return child(root, 1, NULL);
}

void node_close(Node root) {
    yaml_document_delete(&root.file->document);
}

bool node_present(Node node) {
    return node.id != 0;
}

bool node_is_list(Node node) {
    return node_present(node) && value_of(node)->type == YAML_SEQUENCE_NODE;
}

static int find_word(const char *words, const char *word, int (*compare)(const char *, const char *, size_t)) {
    for (int position = 0; *words; position++) {
        size_t length = strcspn(words, " ");
        if (length == strlen(word) && compare(words, word, length) == 0)
            return position;
        words += length + (words[length] == ' ');
    }
    return -1;
}

void node_allow_keys(Node node, const char *keys) {
    if (!node_present(node))
        return;
    const yaml_node_t *mapping = value_of(node);
    if (mapping->type != YAML_MAPPING_NODE)
        node_fail(node, "expected keys and values (the keys here are: %s)", keys);
    uint64_t seen = 0;
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start; pair < mapping->data.mapping.pairs.top;
         pair++) {
        Node key = child(node, pair->key, node.key);
        key.key = node_text(key);
        int position = find_word(keys, key.key, strncmp);
        if (position < 0)
            node_fail(key, "unknown key (the keys here are: %s)", keys);
        if (seen >> position & 1)
            node_fail(key, "the key is given twice");
        seen |= UINT64_C(1) << position;
    }
}

Node node_find(Node mapping, const char *key) {
    Node absent = {.file = mapping.file, .key = key, .line = mapping.line};
    const yaml_node_t *value = value_of(mapping);
    if (!value || value->type != YAML_MAPPING_NODE)
        return absent;
    for (const yaml_node_pair_t *pair = value->data.mapping.pairs.start; pair < value->data.mapping.pairs.top; pair++) {
        if (strcmp(node_text(child(mapping, pair->key, key)), key) != 0)
            continue;
        Node found = child(mapping, pair->value, key);
        if (value_of(found)->type == YAML_SCALAR_NODE && value_of(found)->data.scalar.length == 0)
            found.id = 0;
        return found;
    }
    return absent;
}

size_t node_count(Node list) {
    if (!node_present(list))
        return 0;
    if (!node_is_list(list))
        node_fail(list, "expected a list");
    return (size_t)(value_of(list)->data.sequence.items.top - value_of(list)->data.sequence.items.start);
}

Node node_item(Node list, size_t index) {
    return child(list, value_of(list)->data.sequence.items.start[index], list.key);
}

const char *node_text(Node node) {
    if (!node_present(node))
        node_fail(node, "a value is required");
    if (value_of(node)->type != YAML_SCALAR_NODE)
        node_fail(node, "expected a single value");
    return keep_format("%s", (const char *)value_of(node)->data.scalar.value);
}

uint64_t node_scalar(Node node, Scalar scalar) {
    static const char *const kinds[] = {
        [SCALAR_HEX] = "an unsigned integer", [SCALAR_UINT] = "an unsigned integer", [SCALAR_INT] = "a signed integer",
        [SCALAR_FLOAT] = "a float",           [SCALAR_BOOL] = "a Boolean",
    };
    uint64_t bits;
    if (!scalar_parse(scalar, node_text(node), &bits))
        node_fail(node, "'%s' is not %s of %u bits", node_text(node), kinds[scalar.kind], 8 * scalar.size);
    return bits;
}

uint32_t node_uint(Node node) {
    return (uint32_t)node_scalar(node, (Scalar){SCALAR_UINT, 4});
}

uint32_t node_uint_or(Node node, uint32_t fallback) {
    return node_present(node) ? node_uint(node) : fallback;
}

double node_double_or(Node node, double fallback) {
    Scalar scalar = {SCALAR_FLOAT, 8};
    return node_present(node) ? scalar_to_double(scalar, node_scalar(node, scalar)) : fallback;
}

int node_choice_or(Node node, const char *names, int fallback) {
    if (!node_present(node) && fallback >= 0)
        return fallback;
    int position = find_word(names, node_text(node), strncasecmp);
    if (position < 0)
        node_fail(node, "'%s' is not one of: %s", node_text(node), names);
    return position;
}
