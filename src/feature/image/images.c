/* Turns image instructions into methods of Metal's textures. This file sorts them and shapes their results.
 *
 *     texture(albedo, uv)   ->   albedo.sample(companion(albedo), uv)
 *
 * The companion stands for the sampler, which the `bind` phase will find. */
#include "feature/image/image.h"
#include "feature/passes.h"

static SpvOp dense_twin(SpvOp op) {
    if (op >= SpvOpImageSparseSampleImplicitLod && op <= SpvOpImageSparseDrefGather)
        return op - SpvOpImageSparseSampleImplicitLod + SpvOpImageSampleImplicitLod;
    return op == SpvOpImageSparseRead ? SpvOpImageRead : op;
}

static IrInst *fit_color(IrBuilder *b, const IrInst *inst, const IrType *type, IrInst *color) {
    ir_expect(b->shader, inst, ir_is_scalar_or_vector(type), "a result that is no color");
    return ir_convert(b, type, ir_components(b, color, 0, type->count));
}

/* A sparse instruction gives a residency code beside the color: here 1 if all its texels are resident, else 0. */
static IrInst *look_up(IrBuilder *b, const IrInst *inst, SpvOp op) {
    Shader *shader = b->shader;
    ImageResidency residency = {op != inst->op, NULL};
    if (residency.wanted) {
        bool is_pair = inst->type->kind == IR_TYPE_STRUCT && ir_part_count(inst->type) == 2 &&
                       ir_part_type(shader, inst->type, 0)->kind == IR_TYPE_INT;
        ir_expect(shader, inst, is_pair, "a result that is not a residency code and a color");
    }
    bool reads = op == SpvOpImageFetch || op == SpvOpImageRead;
    IrInst *color = reads ? image_read(b, inst, &residency) : image_sample(b, inst, op, &residency);
    if (!residency.wanted)
        return fit_color(b, inst, inst->type, color);
    IrInst *resident = residency.resident ? residency.resident : ir_bool(shader, true);
    IrInst *code = ir_convert(b, ir_part_type(shader, inst->type, 0), resident);
    return ir_construct(b, inst->type, IR_ARGS(code, fit_color(b, inst, ir_part_type(shader, inst->type, 1), color)));
}

static IrInst *query_size(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    IrInst *image = ir_checked_operand(shader, inst, 0);
    if (image->type->kind == IR_TYPE_POINTER && image_is_in_memory(image))
        return image_raw_length(b, image);
    if (image->type->image.dim == SpvDimBuffer && image->type->image.metal.dim == SpvDim2D)
        ir_warn(shader, "the length of a texel buffer is that of the 2D texture which holds it, rounded up to whole "
                        "rows; use --msl-texture-buffer-native for the exact one");
    IrInst *level = inst->op == SpvOpImageQuerySizeLod ? ir_number_operand(shader, inst, 1) : NULL;
    IrInst *size = image_size(b, image_texture_operand(shader, inst), level);
    if (size->op == IR_CONSTRUCT && inst->type->kind == IR_TYPE_VECTOR && inst->type->count == size->type->count)
        size->type = inst->type; /* the constructor converts its parts */
    return size;
}

static IrInst *query_count(IrBuilder *b, const IrInst *inst) {
    IrInst *texture = image_texture_operand(b->shader, inst);
    IrImage image = texture->type->image;
    if (inst->op == SpvOpImageQuerySamples)
        return image.multisampled ? image_ask(b, texture, "get_num_samples", NULL) : ir_uint(b->shader, 1);
    bool has_levels = !image.multisampled && image.dim != SpvDimBuffer;
    return has_levels ? image_ask(b, texture, "get_num_mip_levels", NULL) : ir_uint(b->shader, 1);
}

static void lower_instruction(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    SpvOp op = dense_twin(inst->op);
    if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageRead) {
        ir_replace(inst, look_up(&b, inst, op));
        return;
    }
    switch (op) {
    case SpvOpImageWrite:
        image_write(&b, inst);
        ir_remove(inst);
        break;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: ir_replace_converted(&b, inst, query_size(&b, inst)); break;
    case SpvOpImageQueryLevels:
    case SpvOpImageQuerySamples: ir_replace_converted(&b, inst, query_count(&b, inst)); break;
    case SpvOpImageQueryLod: ir_replace_converted(&b, inst, image_query_lod(&b, inst)); break;
    case SpvOpImageSparseTexelsResident: ir_replace_converted(&b, inst, ir_operand_as(&b, inst, 0, IR_BOOL, 1)); break;
    case SpvOpSampledImage:
    case SpvOpImage: break; /* `companions` takes these apart */
    default: ir_refuse_op(shader, inst);
    }
}

/* A texel with one channel has been padded to four, of which most shaders take the first again. */
static void skip_padding(Shader *shader, IrInst *extract) {
    IrInst *color = ir_operand(extract, 0);
    if (color->op != IR_CONSTRUCT || color->type->kind != IR_TYPE_VECTOR || color->operand_count != 4)
        return;
    IrBuilder b = ir_before(shader, extract);
    ir_replace(extract, ir_extract(&b, color, extract->index));
}

void feature_images(Shader *shader) {
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (ir_class(inst) == SPIRV_CLASS_IMAGE)
                lower_instruction(shader, inst);
            else if (inst->op == IR_EXTRACT)
                skip_padding(shader, inst);
        }
    }
}
