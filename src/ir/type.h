/* Types. All but structs are interned, so they compare by pointer. */
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "ir/metal.h"
#include "spirv/module.h"

typedef struct Shader Shader;
typedef struct IrInst IrInst;
typedef struct IrLayout IrLayout;
typedef struct IrType IrType;

typedef enum IrTypeKind {
    IR_TYPE_VOID,
    IR_TYPE_BOOL,
    IR_TYPE_INT,
    IR_TYPE_FLOAT,
    IR_TYPE_VECTOR,
    IR_TYPE_MATRIX,
    IR_TYPE_ARRAY,
    IR_TYPE_STRUCT,
    IR_TYPE_POINTER,
    IR_TYPE_IMAGE,
    IR_TYPE_SAMPLER,
    IR_TYPE_NAMED, /* any other Metal type, known by its spelling */
} IrTypeKind;

typedef enum IrSpace { IR_THREAD, IR_THREADGROUP, IR_DEVICE, IR_CONSTANT_SPACE, IR_OBJECT_DATA } IrSpace;

typedef enum IrQualifier {
    IR_CONST = 1 << 0,
    IR_VOLATILE = 1 << 1,
    IR_COHERENT = 1 << 2,
    IR_RESTRICT = 1 << 3,
    IR_MAY_ALIAS = 1 << 4, /* its target may also be reached as another type */
} IrQualifier;

typedef enum IrArrayForm {
    IR_ARRAY_VALUE,   /* smelt_array<T, N>: can be assigned, passed and returned */
    IR_ARRAY_PLAIN,   /* T name[N] */
    IR_ARRAY_HANDLES, /* metal::array<T, N> */
} IrArrayForm;

/* Metal's default, `sample`, also allows reads. */
typedef enum IrAccess { IR_ACCESS_SAMPLE, IR_ACCESS_READ, IR_ACCESS_WRITE, IR_ACCESS_READ_WRITE } IrAccess;

/* The Metal texture that stands for an image. Options can give it another shape than the image has. */
typedef struct IrTexture {
    bool is_chosen;
    uint8_t dim; /* SpvDim: 1D, 2D, 3D, Cube or Buffer */
    bool arrayed, is_depth;
    uint8_t access;            /* IrAccess */
    bool has_device_coherence; /* it is spelled with memory_coherence_device */

    /* These decide how it is used, and are no part of its spelling. */
    bool is_cast_to_depth; /* a color texture, whose descriptor is cast to a depth texture to be compared */
    bool is_coherent;      /* other threads must see its writes */
    bool is_fenced;        /* one thread may read what it wrote */
    bool is_in_buffer;     /* all its texels are reached through the buffer that takes its atomics */
    uint8_t conversion;    /* numbers its Y'CbCr conversion from 1; 0 for none */
} IrTexture;

/* OpTypeImage's operands, and what the `image_types` pass makes of them. */
typedef struct IrImage {
    uint8_t dim; /* SpvDim */
    uint8_t depth, arrayed, multisampled, sampled;
    uint8_t format;   /* SpvImageFormat */
    uint8_t combined; /* OpTypeSampledImage: a sampler travels with it */
    IrTexture metal;
} IrImage;

typedef struct IrMember {
    const IrType *type;
    const char *name;        /* the author's, or null; final after `print` */
    const SpirvNotes *notes; /* never null in a struct from the module */
    IrAttribute attribute;
} IrMember;

/* The one part of a type that passes may change. */
typedef struct IrStruct {
    const char *name; /* the author's, or null; final after `print` */
    LIST(IrMember) members;
    uint32_t id; /* in the module, or 0 */
    uint16_t depth;
    uint16_t kinds;                                            /* of its members: see ir_kinds_in */
    bool may_alias;                                            /* as IR_MAY_ALIAS */
    bool is_argument_list;                                     /* of a named type: see ir_named */
    bool is_named, is_announced, is_being_defined, is_defined; /* by the printer */
} IrStruct;

/* So many bytes of the name of a scalar, vector or matrix can be read. */
enum { IR_NUMERIC_NAME_SIZE = 16 };

struct IrType {
    IrTypeKind kind;
    uint32_t count; /* components, columns or elements; 1 for a scalar, 0 for a runtime array */
    /* A vector's scalar, a matrix's column, an array's element, a pointer's pointee, an image's texel scalar.
     * Never null: any other type is its own. */
    const IrType *element;
    const IrType *scalar; /* of a vector or matrix; any other type is its own */
    const char *name;     /* Metal's spelling of a scalar, vector, matrix, image, sampler or named type */
    uint8_t name_length;  /* of a scalar, vector or matrix */
    uint8_t basic;        /* scalar or vector: IrScalar */
    uint8_t bits;         /* of `scalar` */
    bool is_signed;       /* of `scalar` */
    bool packed;          /* vector */
    uint8_t array_form;   /* IrArrayForm */
    uint8_t space;        /* pointer: IrSpace */
    uint8_t qualifiers;   /* pointer: IrQualifier bits */
    IrImage image;
    uint16_t depth;
    uint32_t id;                /* named type or physical pointer: the module's type that it stands for, or 0 */
    IrInst *length;             /* array sized by a specialization constant; `count` is then its default */
    const IrLayout *layout;     /* pointer: how the pointee lies in memory, or null if as its type says */
    const IrType *pointers;     /* the first of the pointers to this type that have no layout */
    const IrType *next_pointer; /* pointer: the next to the same type or layout */
    const IrLayout *leaf;       /* what ir_declare_leaf gave */
    IrStruct *record;           /* struct */
};

typedef enum IrScalar {
    IR_VOID,
    IR_BOOL,
    IR_CHAR,
    IR_UCHAR,
    IR_SHORT,
    IR_USHORT,
    IR_INT,
    IR_UINT,
    IR_LONG,
    IR_ULONG,
    IR_HALF,
    IR_BFLOAT,
    IR_FLOAT,
    IR_DOUBLE, /* in the MSL, its bits in a ulong */
    IR_SCALAR_COUNT
} IrScalar;

/* A count of 1 gives the scalar itself. */
const IrType *ir_basic(Shader *shader, IrScalar scalar, uint32_t count);
const IrType *ir_vector(Shader *shader, const IrType *scalar, uint32_t count);
const IrType *ir_packed_vector(Shader *shader, const IrType *vector);
const IrType *ir_matrix(Shader *shader, const IrType *column, uint32_t columns);
const IrType *ir_integer(Shader *shader, uint32_t bits, bool is_signed, uint32_t count);
/* An integer type as wide and as long as a scalar or vector type. */
const IrType *ir_with_sign(Shader *shader, const IrType *type, bool is_signed);

const IrType *ir_array(Shader *shader, const IrType *element, uint32_t count, IrArrayForm form);
/* An array as long as another, by literal or by specialization constant. */
const IrType *ir_array_like(Shader *shader, const IrType *other, const IrType *element, IrArrayForm form);

const IrType *ir_pointer(Shader *shader, const IrType *pointee, IrSpace space, uint32_t qualifiers);
const IrType *ir_pointer_to_layout(Shader *shader, const IrLayout *layout, IrSpace space, uint32_t qualifiers);

/* The type of a step from a pointer; `member` counts only for a struct. */
const IrType *ir_step_type(Shader *shader, const IrType *pointer, uint32_t member);
/* A pointer to the same target. */
const IrType *ir_pointer_like(Shader *shader, const IrType *pointer, IrSpace space, uint32_t qualifiers);
/* The pointer type with these qualifiers added. */
const IrType *ir_qualified(Shader *shader, const IrType *pointer, uint32_t qualifiers);

/* It has a name once `image.metal` is chosen. */
const IrType *ir_image(Shader *shader, const IrType *texel_scalar, IrImage image);
/* Whether two handles are one type to Metal. */
bool ir_is_same_handle(const IrType *left, const IrType *right);
const IrType *ir_sampler(Shader *shader);
/* In the spelling, "$0" stands for `argument`, which may be null. A type that needs more arguments takes a struct with
 * `is_argument_list` set, whose members' types are "$1" to "$9". */
const IrType *ir_named(Shader *shader, const char *spelling, const IrType *argument);

/* Each call makes a new, empty struct. Add members before it is used; the result is the member's index. */
const IrType *ir_struct(Shader *shader, const char *name);
uint32_t ir_add_member(Shader *shader, const IrType *type, IrMember member);

/* Interns any type but a struct, a pointer or a sampler. The prototype's unused fields are zero. */
const IrType *ir_intern_type(Shader *shader, const IrType *prototype);

SmeltScalar ir_public_scalar(const IrType *type);

/* How many parts a vector, matrix, array or struct has; 0 for other types. */
static inline uint32_t ir_part_count(const IrType *type) {
    if (type->kind == IR_TYPE_STRUCT)
        return type->record->members.count;
    return type->kind >= IR_TYPE_VECTOR && type->kind <= IR_TYPE_ARRAY ? type->count : 0;
}

_Noreturn void ir_refuse_part(Shader *shader, const IrType *type, uint32_t index);

static inline const IrType *ir_part_type(Shader *shader, const IrType *type, uint32_t index) {
    if (type->kind >= IR_TYPE_VECTOR && type->kind <= IR_TYPE_ARRAY)
        return type->element;
    if (type->kind != IR_TYPE_STRUCT || index >= type->record->members.count)
        ir_refuse_part(shader, type, index);
    return type->record->members.items[index].type;
}

static inline bool ir_is_scalar(const IrType *type) {
    return type->kind >= IR_TYPE_BOOL && type->kind <= IR_TYPE_FLOAT;
}

static inline bool ir_is_scalar_or_vector(const IrType *type) {
    return type->kind >= IR_TYPE_BOOL && type->kind <= IR_TYPE_VECTOR;
}

/* A double, or a vector or matrix of them. */
static inline bool ir_is_double(const IrType *type) {
    return type->scalar->basic == IR_DOUBLE;
}

static inline bool ir_is_aggregate(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_STRUCT;
}

static inline bool ir_is_handle(const IrType *type) {
    return type->kind >= IR_TYPE_IMAGE;
}

static inline bool ir_is_in_buffer(const IrType *pointer) {
    return pointer->kind == IR_TYPE_POINTER && (pointer->space == IR_DEVICE || pointer->space == IR_CONSTANT_SPACE);
}

/* A physical or variable pointer as the module declares it: its type does not depend on where it points. */
static inline bool ir_is_physical(const IrType *type) {
    return type->kind == IR_TYPE_POINTER && type->id;
}

/* How many levels of arrays, structs and logical pointers it has. */
static inline uint32_t ir_type_depth(const IrType *type) {
    return type->record ? type->record->depth : type->depth;
}

/* The type inside any number of arrays. */
static inline const IrType *ir_innermost(const IrType *type) {
    while (type->kind == IR_TYPE_ARRAY)
        type = type->element;
    return type;
}

/* A bit for the kind of a type, and for those of its elements and members at any depth. */
static inline uint32_t ir_kinds_in(const IrType *type) {
    const IrType *inner = ir_innermost(type);
    return 1U << type->kind | 1U << inner->kind | (inner->record ? inner->record->kinds : 0U);
}

static inline bool ir_holds(const IrType *type, IrTypeKind kind) {
    return ir_kinds_in(type) >> kind & 1;
}

/* A matrix is made by a constructor, and Apple's compiler cannot always run one before the shader starts. */
static inline bool ir_can_be_at_program_scope(const IrType *type) {
    return !ir_holds(type, IR_TYPE_MATRIX);
}

#endif
