// Ids, types, constants and entry points as SPIRV-Cross's C++ API shows them.
#ifndef SPIRV_CROSS_COMMON_HPP
#define SPIRV_CROSS_COMMON_HPP

#ifdef SPIRV_CROSS_SPV_HEADER_NAMESPACE_OVERRIDE
#define SPIRV_CROSS_SPV_HEADER_NAMESPACE SPIRV_CROSS_SPV_HEADER_NAMESPACE_OVERRIDE
#define spv SPIRV_CROSS_SPV_HEADER_NAMESPACE_OVERRIDE
#include "spirv.hpp"
#undef spv
#else
#define SPIRV_CROSS_SPV_HEADER_NAMESPACE spv
#include "spirv.hpp"
#endif

#include "spirv_cross_containers.hpp"

namespace SPIRV_CROSS_NAMESPACE {
using namespace SPIRV_CROSS_SPV_HEADER_NAMESPACE;

// A SPIR-V id. The names below say what it stands for, and are all one type.
class ID {
  public:
    ID(uint32_t id = 0) : number(id) {
    }
    operator uint32_t() const {
        return number;
    }

  private:
    uint32_t number;
};
using VariableID = ID;
using TypeID = ID;
using ConstantID = ID;
using FunctionID = ID;

// The set and binding that stand for the push constants.
static const uint32_t ResourceBindingPushConstantDescriptorSet = UINT32_MAX;
static const uint32_t ResourceBindingPushConstantBinding = 0;

// An array or a pointer repeats all that is known of the type inside it: `float3[4]` has a `vecsize` of 3.
struct SPIRType {
    enum BaseType {
        Unknown,
        Void,
        Boolean,
        SByte,
        UByte,
        Short,
        UShort,
        Int,
        UInt,
        Int64,
        UInt64,
        AtomicCounter,
        Half,
        Float,
        Double,
        Struct,
        Image,
        SampledImage,
        Sampler,
        AccelerationStructure,
        RayQuery,
        CoopVecNV,
        // No module has the next four. They are here for the switches of clients.
        ControlPointArray,
        Interpolant,
        Char,
        MeshGridProperties,
        BFloat16,
        FloatE4M3,
        FloatE5M2,
        Tensor,
    };

    struct ImageType {
        TypeID type; // of a texel's components
        Dim dim;
        bool depth, arrayed, ms;
        uint32_t sampled; // 2 for a storage image
        ImageFormat format;
        AccessQualifier access;
    };

    TypeID self;        // the type that is left without arrays and pointers, which carries the decorations
    TypeID parent_type; // the element, column or component, or the target of a pointer
    Op op = OpNop;
    BaseType basetype = Unknown;
    uint32_t width = 0, vecsize = 1, columns = 1;

    // The innermost array comes first. A length that is not literal is the id of a specialization constant.
    SmallVector<uint32_t> array;
    SmallVector<bool> array_size_literal;

    bool pointer = false;
    uint32_t pointer_depth = 0;
    StorageClass storage = StorageClassGeneric;

    SmallVector<TypeID> member_types;
    ImageType image = {};
};

// To change a scalar before compiling, assign to `m.c[0].r[0]`.
struct SPIRConstant {
    union Constant {
        uint64_t u64;
        int64_t i64;
        double f64;
        uint32_t u32;
        int32_t i32;
        float f32;
    };
    struct ConstantVector {
        Constant r[4];
        uint32_t vecsize;
    };
    struct ConstantMatrix {
        ConstantVector c[4];
        uint32_t columns;
    };

    ConstantID self;
    TypeID constant_type;
    bool specialization = false;
    ConstantMatrix m = {};
    SmallVector<ConstantID> subconstants; // of an array or a struct

#define SMELT_SCALAR_GETTER(Value, name, member)              \
    Value name(uint32_t column = 0, uint32_t row = 0) const { \
        return static_cast<Value>(m.c[column].r[row].member); \
    }
    SMELT_SCALAR_GETTER(uint32_t, scalar, u32)
    SMELT_SCALAR_GETTER(int8_t, scalar_i8, u32)
    SMELT_SCALAR_GETTER(uint8_t, scalar_u8, u32)
    SMELT_SCALAR_GETTER(int16_t, scalar_i16, u32)
    SMELT_SCALAR_GETTER(uint16_t, scalar_u16, u32)
    SMELT_SCALAR_GETTER(int32_t, scalar_i32, i32)
    SMELT_SCALAR_GETTER(int64_t, scalar_i64, i64)
    SMELT_SCALAR_GETTER(uint64_t, scalar_u64, u64)
    SMELT_SCALAR_GETTER(float, scalar_f32, f32)
    SMELT_SCALAR_GETTER(double, scalar_f64, f64)
#undef SMELT_SCALAR_GETTER
    float scalar_f16(uint32_t column = 0, uint32_t row = 0) const;

    uint32_t vector_size() const {
        return m.c[0].vecsize;
    }
    uint32_t columns() const {
        return m.columns;
    }
};

struct SPIREntryPoint {
    struct WorkgroupSize {
        uint32_t x = 0, y = 0, z = 0;
        uint32_t id_x = 0, id_y = 0, id_z = 0; // the constants of LocalSizeId
        uint32_t constant = 0;                 // the one that is the built-in WorkgroupSize
    };

    FunctionID self;
    std::string name;      // after compiling, the name in the MSL
    std::string orig_name; // the one by which Compiler's functions know it
    ExecutionModel model = ExecutionModelMax;
    SmallVector<VariableID> interface_variables;
    Bitset flags; // its execution modes
    WorkgroupSize workgroup_size;
    uint32_t invocations = 0, output_vertices = 0, output_primitives = 0;
};

} // namespace SPIRV_CROSS_NAMESPACE

namespace std {
template <> struct hash<SPIRV_CROSS_NAMESPACE::ID> : hash<uint32_t> {};
} // namespace std

#endif
