#include "geometry/payload.h"

#include "base/keep.h"

// A vector, a matrix's column or a lone scalar.
typedef struct {
    size_t offset;
    Scalar scalar;
    uint32_t length, word;
} Piece;

typedef struct {
    Piece *items;
    size_t count;
    uint32_t next_word;
} Pieces;

static void add_pieces(Pieces *pieces, const MslType *type, size_t offset) { // NOLINT(misc-no-recursion)
    for (size_t i = 0; i < type->member_count; i++)
        add_pieces(pieces, type->members[i].type, offset + type->members[i].byte_offset);
    for (size_t i = 0; type->kind == MSL_ARRAY && i < type->length; i++)
        add_pieces(pieces, type->element, offset + i * type->element->size);
    for (size_t column = 0; column < type->columns; column++) {
        *KEEP_PUSH(pieces->items, pieces->count) =
            (Piece){offset + column * type->size / type->columns, port_scalar_of(type), type->rows, pieces->next_word};
        pieces->next_word += type->rows;
    }
}

static Pieces pieces_of(const MslType *type, const Section *section) {
    Pieces pieces = {.next_word = WORD_VARYINGS};
    add_pieces(&pieces, type, 0);
    uint32_t declared = 0;
    for_each_leaf (leaf, section->leaves)
        declared += leaf->variable ? leaf->length : 0;
    if (pieces.next_word - WORD_VARYINGS != declared)
        stop(EXIT_UNDECIDED,
             "the simulator cannot match the payload: it has %u scalars in the SPIR-V and %u in the MSL", declared,
             pieces.next_word - WORD_VARYINGS);
    return pieces;
}

void payload_read(const MslType *type, const Section *section, const uint8_t *bytes, Word *item) {
    Pieces pieces = pieces_of(type, section);
    for (const Piece *piece = pieces.items; piece != END_OF(pieces.items, pieces.count); piece++)
        words_load(piece->scalar, piece->length, bytes + piece->offset, item + piece->word);
}

void payload_write(const MslType *type, const Section *section, const Word *item, uint8_t *bytes) {
    Pieces pieces = pieces_of(type, section);
    for (const Piece *piece = pieces.items; piece != END_OF(pieces.items, pieces.count); piece++)
        words_store(piece->scalar, piece->length, bytes + piece->offset, item + piece->word);
}
