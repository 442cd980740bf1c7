/* How a value lies in memory, and the Metal type that puts each byte there.
 *
 * smelt never asks which standard a buffer follows: it reads offsets, strides and majorness. Each node takes the
 * first form that fits its alignment and room. Loads and stores convert between `storage` and `value`. */
#ifndef IR_LAYOUT_H
#define IR_LAYOUT_H

#include "ir/type.h"

typedef enum IrLayoutForm {
    IR_LAYOUT_NATURAL,    /* stored as its value type */
    IR_LAYOUT_CAST,       /* as another scalar or vector: packed, or short for bool */
    IR_LAYOUT_TRANSPOSED, /* a row-major matrix, as the transposed matrix */
    IR_LAYOUT_ELEMENTS,   /* an array, matrix or vector, as a plain array of elements, columns, rows or scalars */
    IR_LAYOUT_PADDED,     /* the same, with each element in a struct that fills the stride */
    IR_LAYOUT_MEMBERS,    /* a struct, as another struct with padding */
    IR_LAYOUT_BYTES,      /* as plain bytes: parts are found by offset and a cast. This always fits. */
    IR_LAYOUT_COLUMN,     /* a column of a row-major matrix, which only its matrix can reach */
    IR_LAYOUT_BUFFERS,    /* an array of descriptors, each pointing to an `element` */
} IrLayoutForm;

typedef struct IrLayoutMember {
    const IrLayout *layout;
    uint32_t offset;
    uint32_t field; /* its index in the storage struct */
} IrLayoutMember;

struct IrLayout {
    /* What the module declares. */
    const IrType *value;
    const IrLayout *element; /* of an array; a matrix's column or row; a vector's scalar */
    IrLayoutMember *members;
    uint32_t stride;          /* between elements */
    uint32_t extent;          /* up to the end of the last scalar; a runtime array counts as empty */
    uint32_t least_alignment; /* that of its widest scalar */
    bool row_major;

    /* What placing decides. */
    IrLayoutForm form;
    const IrType *storage;
    uint32_t size, alignment;   /* of `storage` */
    uint32_t assumed_alignment; /* by any part: bytes have none of their own, but what they hold does */
    bool has_gaps;              /* `storage` covers bytes that are not the value's */
    bool open_ended;            /* a specialization constant may make it longer */
    const IrLayout *column;     /* of a row-major matrix */
    const IrLayout *declared;   /* the layout that this one places */

    const IrLayout *roomiest;     /* a declared layout's placement where nothing constrains it, once that is known */
    const SmeltLayout *described; /* a declared layout as reflection shows it, once that is made */
    const IrType *pointers;       /* see IrType */
};

enum { IR_ANY_ALIGNMENT = 32, IR_ANY_ROOM = INT32_MAX };

/* Declared layouts. */
const IrLayout *ir_declare_leaf(Shader *shader, const IrType *type); /* a scalar, vector or pointer */
const IrLayout *ir_declare_matrix(Shader *shader, const IrType *matrix, uint32_t stride, bool row_major);
const IrLayout *ir_declare_array(Shader *shader, const IrType *array, const IrLayout *element, uint32_t stride);
const IrLayout *ir_declare_struct(Shader *shader, const IrType *type, IrLayoutMember *members);

/* The layout at an address that is a multiple of `alignment`, with `room` bytes before the next object. */
const IrLayout *ir_place_layout(Shader *shader, const IrLayout *layout, uint32_t alignment, uint32_t room);
/* The layout of an array of buffers. */
const IrLayout *ir_buffers_layout(Shader *shader, const IrType *array, const IrLayout *buffer);
/* How a type is held in threadgroup memory. It is null, as are the layouts of its parts, where nothing changes. */
const IrLayout *ir_threadgroup_layout(Shader *shader, const IrType *type);

/* An array as a C array. */
const IrLayout *ir_plain_array_layout(Shader *shader, const IrType *type);

/* The type that a pointer's target has in the MSL. */
static inline const IrType *ir_stored_type(const IrType *pointer) {
    return pointer->layout ? pointer->layout->storage : pointer->element;
}

#endif
