// A host that runs any compute shader once, knowing nothing about it but smelt's reflection. It makes an empty buffer,
// texture or sampler for each resource, and prints the first word of each buffer that the shader writes.
//
// NOT COMPILED HERE: this file has not yet been built or run on a Mac. It is meant for macOS 13 and later:
//
//     make -f tools/plain.mk
//     clang -fobjc-arc -Iinclude examples/host.m build/plain/libsmelt.a -framework Foundation -framework Metal -o host
//     ./host blur.comp.spv
//     ./host blur.comp.spv --msl-argument-buffers --msl-argument-buffer-tier 1 --msl-version 30000
#import <Metal/Metal.h>

#include "smelt.h"

enum { RUNTIME_ARRAY_BYTES = 4096 };

static id<MTLDevice> device;
static id<MTLComputeCommandEncoder> encoder;
static NSMutableArray<id<MTLBuffer>> *aux_buffers; // in the order of reflection's list
static NSMutableArray *alive;                      // nothing else retains what only an argument buffer points to

static void require(bool holds, const char *message) {
    if (!holds) {
        fprintf(stderr, "error: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static id<MTLComputePipelineState> make_pipeline(const SmeltResult *shader) {
    const SmeltShaderInfo *info = smelt_result_info(shader);
    MTLCompileOptions *options = [MTLCompileOptions new];
    options.languageVersion = (MTLLanguageVersion)(info->msl_version / 10000 << 16 | info->msl_version / 100 % 100);
    options.fastMathEnabled = info->fast_math; // from macOS 15 on, `mathMode` is preferred
    options.preserveInvariance = info->preserve_invariance;

    NSError *error = nil;
    id<MTLLibrary> library = [device newLibraryWithSource:@(smelt_result_msl(shader)) options:options error:&error];
    require(library != nil, error.localizedDescription.UTF8String);
    // With no values given, each specialization constant keeps its default.
    id<MTLFunction> function = [library newFunctionWithName:@(info->entry_point)
                                             constantValues:[MTLFunctionConstantValues new]
                                                      error:&error];
    require(function != nil, error.localizedDescription.UTF8String);
    id<MTLComputePipelineState> pipeline = [device newComputePipelineStateWithFunction:function error:&error];
    require(pipeline != nil, error.localizedDescription.UTF8String);
    return pipeline;
}

// ---- Filling a slot, which is either an argument of the function or some bytes in an auxiliary buffer

static void put_bytes(const SmeltSlot *slot, uint32_t element, const void *bytes, size_t size) {
    char *contents = aux_buffers[slot->container->number].contents;
    memcpy(contents + slot->offset + element * slot->stride, bytes, size);
}

static void put_buffer(const SmeltSlot *slot, uint32_t element, id<MTLBuffer> buffer) {
    if (slot->container) {
        uint64_t address = buffer.gpuAddress;
        put_bytes(slot, element, &address, sizeof address);
        [encoder useResource:buffer usage:MTLResourceUsageRead | MTLResourceUsageWrite];
        [alive addObject:buffer];
    } else {
        [encoder setBuffer:buffer offset:0 atIndex:slot->index + element];
    }
}

static void put_texture(const SmeltSlot *slot, uint32_t element, id<MTLTexture> texture) {
    if (slot->container) {
        MTLResourceID handle = texture.gpuResourceID;
        put_bytes(slot, element, &handle, sizeof handle);
        [encoder useResource:texture usage:MTLResourceUsageRead | MTLResourceUsageWrite];
        [alive addObject:texture];
    } else {
        [encoder setTexture:texture atIndex:slot->index + element];
    }
}

static void put_sampler(const SmeltSlot *slot, uint32_t element, id<MTLSamplerState> sampler) {
    if (slot->container) {
        MTLResourceID handle = sampler.gpuResourceID;
        put_bytes(slot, element, &handle, sizeof handle);
        [alive addObject:sampler];
    } else {
        [encoder setSamplerState:sampler atIndex:slot->index + element];
    }
}

// ---- Making resources. A real host looks up its own by `set` and `binding`, or by `name`.

static id<MTLBuffer> make_buffer(NSUInteger size) {
    return [device newBufferWithLength:MAX(size, 4) options:MTLResourceStorageModeShared];
}

static id<MTLTexture> make_texture(const SmeltImage *image) {
    require(image->type == SMELT_TEXTURE_2D && !image->depth, "this example makes only 2D color textures");
    MTLPixelFormat format = image->scalar == SMELT_SCALAR_UINT32  ? MTLPixelFormatR32Uint
                            : image->scalar == SMELT_SCALAR_INT32 ? MTLPixelFormatR32Sint
                                                                  : MTLPixelFormatR32Float;
    MTLTextureDescriptor *descriptor = [MTLTextureDescriptor texture2DDescriptorWithPixelFormat:format
                                                                                          width:64
                                                                                         height:64
                                                                                      mipmapped:NO];
    descriptor.usage = MTLTextureUsageShaderRead | MTLTextureUsageShaderWrite;
    return [device newTextureWithDescriptor:descriptor];
}

static id<MTLSamplerState> make_sampler(void) {
    MTLSamplerDescriptor *descriptor = [MTLSamplerDescriptor new];
    descriptor.supportArgumentBuffers = YES;
    return [device newSamplerStateWithDescriptor:descriptor];
}

// Returns the buffer, if the resource is one.
static id<MTLBuffer> bind_element(const SmeltResource *resource, uint32_t element) {
    require(!resource->atomic_buffer && !resource->planes[0], "this example has no atomic buffers or Y'CbCr planes");
    id<MTLBuffer> buffer = nil;
    switch (resource->slot->kind) {
    case SMELT_SLOT_BUFFER:
        buffer = make_buffer(resource->min_buffer_size + RUNTIME_ARRAY_BYTES);
        put_buffer(resource->slot, element, buffer);
        break;
    case SMELT_SLOT_TEXTURE: put_texture(resource->slot, element, make_texture(resource->image)); break;
    case SMELT_SLOT_SAMPLER: put_sampler(resource->slot, element, make_sampler()); break;
    default: require(false, "this example binds only buffers, textures and samplers");
    }
    if (resource->sampler)
        put_sampler(resource->sampler, element, make_sampler());
    // The other words, a swizzle and a dynamic offset, change nothing while they are zero.
    if (resource->size) {
        uint32_t size = (uint32_t)buffer.length;
        put_bytes(resource->size, element, &size, sizeof size);
    }
    return buffer;
}

// Returns the buffers that the shader writes, by name.
static NSDictionary<NSString *, id<MTLBuffer>> *bind_all(const SmeltResult *shader) {
    // An auxiliary buffer comes before those that it points to.
    const SmeltAuxBuffer *aux;
    for (size_t i = 0; (aux = smelt_result_aux_buffer_at(shader, i)) != NULL; i++) {
        [aux_buffers addObject:make_buffer(aux->size)];
        put_buffer(aux->slot, 0, aux_buffers.lastObject);
    }

    NSMutableDictionary<NSString *, id<MTLBuffer>> *written = [NSMutableDictionary new];
    const SmeltResource *resource;
    for (size_t i = 0; (resource = smelt_result_resource_at(shader, i)) != NULL; i++) {
        // An unsized array has the count 0, and gets one element. A sampler that is built into the MSL has no slot.
        for (uint32_t element = 0; resource->slot && element < MAX(resource->count, 1); element++) {
            id<MTLBuffer> buffer = bind_element(resource, element);
            if (buffer && element == 0 && resource->use & (SMELT_USE_WRITE | SMELT_USE_ATOMIC))
                written[@(resource->name)] = buffer;
        }
    }
    return written;
}

static void run(const SmeltResult *shader) {
    device = MTLCreateSystemDefaultDevice();
    require(device != nil, "there is no Metal device");
    aux_buffers = [NSMutableArray new];
    alive = [NSMutableArray new];
    id<MTLComputePipelineState> pipeline = make_pipeline(shader);
    id<MTLCommandBuffer> commands = [[device newCommandQueue] commandBuffer];
    encoder = [commands computeCommandEncoder];
    [encoder setComputePipelineState:pipeline];
    NSDictionary<NSString *, id<MTLBuffer>> *written = bind_all(shader);

    // SPIR-V states the size of a workgroup in the shader, and Metal wants it here.
    const uint32_t *size = smelt_result_info(shader)->workgroup_size;
    [encoder dispatchThreadgroups:MTLSizeMake(1, 1, 1) threadsPerThreadgroup:MTLSizeMake(size[0], size[1], size[2])];
    [encoder endEncoding];
    [commands commit];
    [commands waitUntilCompleted];
    require(commands.error == nil, commands.error.localizedDescription.UTF8String);
    for (NSString *name in written)
        printf("%s starts with 0x%08x\n", name.UTF8String, *(const uint32_t *)written[name].contents);
}

int main(int argc, const char **argv) {
    @autoreleasepool {
        require(argc >= 2, "usage: host SHADER.spv [smelt's flags]");
        NSData *spirv = [NSData dataWithContentsOfFile:@(argv[1])];
        require(spirv != nil, "cannot read the shader");

        SmeltError error;
        SmeltOptions *options = smelt_options_create(NULL, &error);
        require(options && smelt_options_parse(options, argc - 2, argv + 2, &error), error.message);
        SmeltModule *module = smelt_module_create(spirv.bytes, spirv.length / 4, NULL, &error);
        SmeltResult *shader = module ? smelt_compile(module, options, &error) : NULL;
        require(shader != NULL, error.message);
        require(smelt_result_info(shader)->stage == SMELT_STAGE_COMPUTE, "this example runs only compute shaders");

        run(shader);
        smelt_result_destroy(shader);
        smelt_module_destroy(module);
        smelt_options_destroy(options);
    }
    return EXIT_SUCCESS;
}
