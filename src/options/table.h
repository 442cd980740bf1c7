// The one table of options. It defines the fields of SmeltOptions, their defaults, the flags and their help.
// Include it after defining
//
//     OPTION(NAME, field, default, KIND, TOPIC, flag, arguments, help)
//
// NAME is the SMELT_OPTION_ constant. KIND says how the flag sets the field: a SWITCH to the opposite of its default,
// a NUMBER from decimal, a MASK from hexadecimal, a FLOAT to the bits of its argument, and a CHOICE to the position
// of its argument among the alternatives. Flags that fill lists or set strings are in flags.c.

// clang-format off
OPTION(MSL_VERSION, msl_version, 0, NUMBER, TARGET, "--msl-version", "N",
       "The Metal version, as major * 10000 + minor * 100. By default, the lowest from 1.2 up that can express the "
       "shader.")
OPTION(IOS, ios, 0, SWITCH, TARGET, "--msl-ios", "",
       "Target iOS instead of macOS.")
OPTION(IOS_SUPPORT_BASE_VERTEX_INSTANCE, ios_support_base_vertex_instance, 1, SWITCH, TARGET,
       "--msl-ios-no-base-vertex-instance", "",
       "Target iOS devices that lack the base vertex and base instance.")
OPTION(IOS_USE_SIMDGROUP_FUNCTIONS, ios_use_simdgroup_functions, 0, SWITCH, TARGET,
       "--msl-ios-use-simdgroup-functions", "",
       "On iOS, make a subgroup a SIMD-group instead of a quad.")

OPTION(FORCE_TEMPORARY, force_temporary, 0, SWITCH, CODE, "--force-temporary", "",
       "Give every value a variable instead of folding expressions.")
OPTION(FLATTEN_MULTIDIMENSIONAL_ARRAYS, flatten_multidimensional_arrays, 0, SWITCH, CODE,
       "--flatten-multidimensional-arrays", "",
       "Has nothing to do: every Metal version has arrays of arrays.")
OPTION(EMIT_LINE_DIRECTIVES, emit_line_directives, 0, SWITCH, CODE, "--emit-line-directives", "",
       "Write #line directives from the module's source lines.")
OPTION(FORCE_ZERO_INITIALIZED_VARIABLES, force_zero_initialized_variables, 0, SWITCH, CODE,
       "--force-zero-initialized-variables", "",
       "Start variables without an initializer, and undefined values, at zero.")
OPTION(RELAX_NAN_CHECKS, relax_nan_checks, 0, SWITCH, CODE, "--relax-nan-checks", "",
       "Let comparisons, min, max and clamp assume that there are no NaNs.")
OPTION(RELAXED_AS_HALF, relaxed_as_half, 0, SWITCH, CODE, "--relaxed-as-half", "",
       "Store, compute and sample in half what is marked RelaxedPrecision. The interface is unchanged.")
OPTION(RELAXED_VARYINGS_AS_HALF, relaxed_varyings_as_half, 0, SWITCH, CODE, "--relaxed-varyings-as-half", "",
       "The same, and pass such varyings to the fragment stage as half. Both stages need the flag.")
OPTION(ROBUST_BUFFER_ACCESS, robust_buffer_access, 0, SWITCH, CODE, "--robust-buffer-access", "",
       "Keep every buffer and array access inside its object.")
OPTION(BOUND_LOOPS, bound_loops, 0, SWITCH, CODE, "--bound-loops", "",
       "Count loop passes so that no loop is endless, which Metal leaves undefined.")
OPTION(EMULATE_SUBGROUPS, emulate_subgroups, 0, SWITCH, CODE, "--msl-emulate-subgroups", "",
       "Make each invocation a subgroup of its own.")
OPTION(FIXED_SUBGROUP_SIZE, fixed_subgroup_size, 0, NUMBER, CODE, "--msl-fixed-subgroup-size", "N",
       "Report N as the subgroup size instead of asking Metal.")
OPTION(DISCARD_AS_DEMOTE, discard_as_demote, 0, SWITCH, CODE, "--discard-as-demote", "",
       "Let a discarded fragment go on as a helper, so that its neighbours keep their derivatives.")
OPTION(NO_SIGNED_WRAP, no_signed_wrap, 0, SWITCH, CODE, "--no-signed-wrap", "",
       "Promise that signed arithmetic never overflows, so that it needs no casts.")
OPTION(DECLARE_MAX_THREADS, declare_max_threads, 0, SWITCH, CODE, "--declare-max-threads", "",
       "State the workgroup's size as max_total_threads_per_threadgroup, so that Metal compiles for that many threads.")
OPTION(DOUBLES_AS_FLOAT, doubles_as_float, 0, SWITCH, CODE, "--doubles-as-float", "",
       "Do arithmetic on doubles in float instead of exactly. Buffers and the interface are unchanged.")
OPTION(EMULATE_64_BIT_ATOMICS, emulate_64_bit_atomics, 0, SWITCH, CODE, "--emulate-64-bit-atomics", "",
       "Do all 64-bit atomics under locks. For those on buffers, the host binds a table of locks.")

OPTION(ENABLE_DECORATION_BINDING, enable_decoration_binding, 0, SWITCH, BINDING, "--msl-decoration-binding", "",
       "Use each resource's Binding decoration as its Metal slot.")
OPTION(ARGUMENT_BUFFERS, argument_buffers, 0, SWITCH, BINDING, "--msl-argument-buffers", "",
       "Put each descriptor set in an argument buffer.")
OPTION(ARGUMENT_BUFFERS_TIER, argument_buffers_tier, 0, CHOICE, BINDING, "--msl-argument-buffer-tier", "0|1",
       "The argument buffer tier, numbered as in MTLArgumentBuffersTier: 0 is tier 1, and 1 is tier 2.")
OPTION(FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES, force_active_argument_buffer_resources, 0, SWITCH, BINDING,
       "--msl-force-active-argument-buffer-resources", "",
       "Keep unused resources in their argument buffer.")
OPTION(PAD_ARGUMENT_BUFFER_RESOURCES, pad_argument_buffer_resources, 0, SWITCH, BINDING,
       "--msl-pad-argument-buffer-resources", "",
       "Pad argument buffers to the set layout that the mapped bindings describe.")
OPTION(RUNTIME_ARRAY_RICH_DESCRIPTOR, runtime_array_rich_descriptor, 0, SWITCH, BINDING,
       "--msl-runtime-array-rich-descriptor", "",
       "Store a length beside each pointer in unsized arrays of storage buffers.")
OPTION(TYPED_BUFFERS_AS_RAW, typed_buffers_as_raw, 0, SWITCH, BINDING, "--typed-buffers-as-raw", "",
       "Bind typed buffers of a 32-bit scalar format as plain buffers instead of textures.")
OPTION(PLACE_LIKE_SPIRV_CROSS, place_like_spirv_cross, 0, SWITCH, BINDING, "--place-like-spirv-cross", "",
       "Follow SPIRV-Cross in the few cases where smelt puts a buffer or a header line elsewhere.")

OPTION(TEXTURE_BUFFER_NATIVE, texture_buffer_native, 0, SWITCH, TEXTURE, "--msl-texture-buffer-native", "",
       "Use texture_buffer for texel buffers instead of 2D textures.")
OPTION(TEXEL_BUFFER_TEXTURE_WIDTH, texel_buffer_texture_width, 4096, NUMBER, TEXTURE,
       "--msl-texel-buffer-texture-width", "N",
       "The width of the 2D textures that stand for texel buffers; 0 asks each texture.")
OPTION(R32UI_LINEAR_TEXTURE_ALIGNMENT, r32ui_linear_texture_alignment, 4, NUMBER, TEXTURE,
       "--msl-r32ui-linear-texture-align", "BYTES",
       "The row alignment of textures whose atomics go through a buffer.")
OPTION(R32UI_ALIGNMENT_CONSTANT_ID, r32ui_alignment_constant_id, 65535, NUMBER, TEXTURE,
       "--msl-r32ui-linear-texture-align-constant-id", "ID",
       "The function constant that overrides that alignment.")
OPTION(TEXTURE_1D_AS_2D, texture_1d_as_2d, 0, SWITCH, TEXTURE, "--msl-texture-1d-as-2d", "",
       "Declare 1D images as 2D textures of height 1.")
OPTION(EMULATE_CUBEMAP_ARRAY, emulate_cubemap_array, 0, SWITCH, TEXTURE, "--msl-emulate-cube-array", "",
       "Declare cube arrays as 2D texture arrays.")
OPTION(SWIZZLE_TEXTURE_SAMPLES, swizzle_texture_samples, 0, SWITCH, TEXTURE, "--msl-swizzle-texture-samples", "",
       "Swizzle what is sampled, as the swizzle buffer says.")
OPTION(FRAMEBUFFER_FETCH_SUBPASS, framebuffer_fetch_subpass, 0, SWITCH, TEXTURE, "--msl-framebuffer-fetch", "",
       "Read subpass inputs from the framebuffer instead of textures.")
OPTION(ARRAYED_SUBPASS_INPUT, arrayed_subpass_input, 0, SWITCH, TEXTURE, "--msl-arrayed-subpass-input", "",
       "Declare subpass inputs as texture arrays, indexed by the layer.")
OPTION(INPUT_ATTACHMENT_IS_DS_ATTACHMENT, input_attachment_is_ds_attachment, 0, SWITCH, TEXTURE,
       "--msl-input-attachment-is-ds-attachment", "",
       "Write the depth even where the shader does not, as an input attachment is also the depth attachment.")
OPTION(ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION, enable_storage_image_qualifier_deduction, 1, SWITCH, TEXTURE,
       "--disable-storage-image-qualifier-deduction", "",
       "Take a storage image's access from its decorations instead of its use.")

OPTION(FIXUP_DEPTH_CONVENTION, fixup_depth_convention, 0, SWITCH, STAGE, "--fixup-clipspace", "",
       "Map clip-space depth from OpenGL's [-w, w] to Metal's [0, w].")
OPTION(FLIP_VERTEX_Y, flip_vertex_y, 0, SWITCH, STAGE, "--flip-vert-y", "",
       "Negate the position's Y.")
OPTION(EMULATE_REVERSED_DEPTH_VIEWPORT, emulate_reversed_depth_viewport, 0, SWITCH, STAGE,
       "--msl-emulate-reversed-depth-viewport", "",
       "Invert clip-space Z for the viewports that a buffer marks.")
OPTION(ENABLE_BASE_INDEX_ZERO, enable_base_index_zero, 0, SWITCH, STAGE, "--msl-base-index-zero", "",
       "Count the vertex and instance index from zero, without the draw's base, as D3D does.")
OPTION(ENABLE_POINT_SIZE_BUILTIN, enable_point_size_builtin, 1, SWITCH, STAGE, "--msl-disable-point-size-builtin", "",
       "Drop the point size output.")
OPTION(ENABLE_POINT_SIZE_DEFAULT, enable_point_size_default, 0, SWITCH, STAGE, "--msl-enable-point-size-default", "",
       "Write the default point size where the shader writes none.")
OPTION(DEFAULT_POINT_SIZE, default_point_size, 0x3f800000, FLOAT, STAGE, "--msl-default-point-size", "SIZE",
       "The point size to write where the shader writes none. The flag also turns that on.")
OPTION(ENABLE_CLIP_DISTANCE_USER_VARYING, enable_clip_distance_user_varying, 1, SWITCH, STAGE,
       "--msl-no-clip-distance-user-varying", "",
       "Do not pass clip distances on to the fragment stage.")
OPTION(DISABLE_RASTERIZATION, disable_rasterization, 0, SWITCH, STAGE, "--msl-disable-rasterization", "",
       "Return nothing from the vertex function.")
OPTION(AUTO_DISABLE_RASTERIZATION, auto_disable_rasterization, 0, SWITCH, STAGE,
       "--msl-auto-disable-rasterization", "",
       "Return nothing from a vertex function that writes no position.")
OPTION(PAD_FRAGMENT_OUTPUT_COMPONENTS, pad_fragment_output_components, 0, SWITCH, STAGE,
       "--msl-pad-fragment-output", "",
       "Widen color outputs to the component count of their attachment, by default 4.")
OPTION(ENABLE_FRAG_OUTPUT_MASK, enable_frag_output_mask, 0xffffffff, MASK, STAGE,
       "--msl-enable-frag-output-mask", "HEX",
       "Keep only the color outputs whose location's bit is set.")
OPTION(ENABLE_FRAG_DEPTH_BUILTIN, enable_frag_depth_builtin, 1, SWITCH, STAGE, "--msl-disable-frag-depth-builtin", "",
       "Drop the depth output.")
OPTION(ENABLE_FRAG_STENCIL_REF_BUILTIN, enable_frag_stencil_ref_builtin, 1, SWITCH, STAGE,
       "--msl-disable-frag-stencil-ref-builtin", "",
       "Drop the stencil output.")
OPTION(ADDITIONAL_FIXED_SAMPLE_MASK, additional_fixed_sample_mask, 0xffffffff, MASK, STAGE,
       "--msl-additional-fixed-sample-mask", "HEX",
       "Combine this mask with the sample mask.")
OPTION(FORCE_SAMPLE_RATE_SHADING, force_sample_rate_shading, 0, SWITCH, STAGE, "--msl-force-sample-rate-shading", "",
       "Run the fragment function once for each sample.")
OPTION(MULTIVIEW, multiview, 0, SWITCH, STAGE, "--msl-multiview", "",
       "Draw several views through instancing and the view mask buffer.")
OPTION(MULTIVIEW_LAYERED_RENDERING, multiview_layered_rendering, 1, SWITCH, STAGE,
       "--msl-multiview-no-layered-rendering", "",
       "With multiview, draw each view in a pass of its own instead of a layer.")
OPTION(VIEW_INDEX_FROM_DEVICE_INDEX, view_index_from_device_index, 0, SWITCH, STAGE,
       "--msl-view-index-from-device-index", "",
       "Use the device index as the view index.")
OPTION(DEVICE_INDEX, device_index, 0, NUMBER, STAGE, "--msl-device-index", "N",
       "The value of the DeviceIndex built-in.")
OPTION(DISPATCH_BASE, dispatch_base, 0, SWITCH, STAGE, "--msl-dispatch-base", "",
       "Add the dispatch's base to workgroup and invocation ids.")

OPTION(CAPTURE_OUTPUT_TO_BUFFER, capture_output_to_buffer, 0, SWITCH, TESSELLATION, "--msl-capture-output", "",
       "Write the stage's outputs to a buffer.")
OPTION(VERTEX_FOR_TESSELLATION, vertex_for_tessellation, 0, SWITCH, TESSELLATION, "--msl-vertex-for-tessellation", "",
       "Compile a vertex shader as the kernel that feeds tessellation.")
OPTION(VERTEX_INDEX_TYPE, vertex_index_type, 0, CHOICE, TESSELLATION, "--msl-vertex-index-type", "none|uint16|uint32",
       "The index buffer that such a kernel reads.")
OPTION(MULTI_PATCH_WORKGROUP, multi_patch_workgroup, 0, SWITCH, TESSELLATION, "--msl-multi-patch-workgroup", "",
       "Let a threadgroup of the control kernel handle several patches.")
OPTION(RAW_BUFFER_TESE_INPUT, raw_buffer_tese_input, 0, SWITCH, TESSELLATION, "--msl-raw-buffer-tese-input", "",
       "Read evaluation inputs from buffers instead of stage inputs.")
OPTION(TESS_DOMAIN_ORIGIN_LOWER_LEFT, tess_domain_origin_lower_left, 0, SWITCH, TESSELLATION,
       "--msl-domain-lower-left", "",
       "Put the domain's origin at the lower left, as OpenGL does.")
OPTION(PATCH_DOMAIN, patch_domain, 0, CHOICE, TESSELLATION, "--msl-patch-domain", "auto|triangle|quad",
       "The domain of a tessellation shader that declares none, as GLSL control shaders do not.")
OPTION(PATCH_CONTROL_POINTS, patch_control_points, 0, NUMBER, TESSELLATION, "--msl-patch-control-points", "N",
       "The control points in each patch, for an evaluation shader that does not declare them.")
OPTION(SHADER_INPUT_WORKGROUP_INDEX, shader_input_workgroup_index, 0, NUMBER, TESSELLATION,
       "--msl-shader-input-workgroup-index", "N",
       "The threadgroup memory slot of the control kernel's inputs.")

OPTION(FEEDS_GEOMETRY, feeds_geometry, 0, SWITCH, GEOMETRY, "--msl-feeds-geometry", "",
       "Compile a vertex or evaluation shader as the stage before a geometry shader.")
OPTION(GEOMETRY_AS_MESH, geometry_as_mesh, 0, SWITCH, GEOMETRY, "--msl-geometry-as-mesh", "",
       "Make a geometry shader a mesh function, and the vertex shader before it an object function.")
OPTION(TRANSFORM_FEEDBACK, transform_feedback, 0, SWITCH, GEOMETRY, "--msl-transform-feedback", "",
       "Compile a vertex or evaluation shader that declares transform feedback as the kernels that capture it.")
OPTION(RASTERIZED_STREAM, rasterized_stream, 0, CHOICE, GEOMETRY, "--msl-rasterized-stream", "0|1|2|3",
       "The stream of a geometry shader that is drawn.")
OPTION(PRIMITIVE_ID_VARYING, primitive_id_varying, 0, SWITCH, GEOMETRY, "--msl-primitive-id-varying", "",
       "Pass the primitive id with each vertex: from an evaluation kernel, and to a geometry or fragment shader.")

OPTION(SWIZZLE_BUFFER_INDEX, swizzle_buffer_index, 30, NUMBER, AUXILIARY, "--msl-swizzle-buffer-index", "N",
       "The slot of the texture swizzles.")
OPTION(INDIRECT_PARAMS_BUFFER_INDEX, indirect_params_buffer_index, 29, NUMBER, AUXILIARY,
       "--msl-indirect-params-buffer-index", "N",
       "The slot of the indirect parameters.")
OPTION(SHADER_OUTPUT_BUFFER_INDEX, shader_output_buffer_index, 28, NUMBER, AUXILIARY,
       "--msl-shader-output-buffer-index", "N",
       "The slot of the per-vertex outputs.")
OPTION(SHADER_PATCH_OUTPUT_BUFFER_INDEX, shader_patch_output_buffer_index, 27, NUMBER, AUXILIARY,
       "--msl-shader-patch-output-buffer-index", "N",
       "The slot of the per-patch outputs.")
OPTION(SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX, shader_tess_factor_output_buffer_index, 26, NUMBER, AUXILIARY,
       "--msl-shader-tess-factor-output-buffer-index", "N",
       "The slot of the tessellation factors.")
OPTION(BUFFER_SIZE_BUFFER_INDEX, buffer_size_buffer_index, 25, NUMBER, AUXILIARY,
       "--msl-buffer-size-buffer-index", "N",
       "The slot of the buffer sizes.")
OPTION(VIEW_MASK_BUFFER_INDEX, view_mask_buffer_index, 24, NUMBER, AUXILIARY, "--msl-view-mask-buffer-index", "N",
       "The slot of the view range.")
OPTION(DYNAMIC_OFFSETS_BUFFER_INDEX, dynamic_offsets_buffer_index, 23, NUMBER, AUXILIARY,
       "--msl-dynamic-offsets-buffer-index", "N",
       "The slot of the dynamic offsets.")
OPTION(SHADER_INPUT_BUFFER_INDEX, shader_input_buffer_index, 22, NUMBER, AUXILIARY,
       "--msl-shader-input-buffer-index", "N",
       "The slot of the per-vertex inputs.")
OPTION(SHADER_INDEX_BUFFER_INDEX, shader_index_buffer_index, 21, NUMBER, AUXILIARY,
       "--msl-shader-index-buffer-index", "N",
       "The slot of the index buffer.")
OPTION(SHADER_PATCH_INPUT_BUFFER_INDEX, shader_patch_input_buffer_index, 20, NUMBER, AUXILIARY,
       "--msl-shader-patch-input-buffer-index", "N",
       "The slot of the per-patch inputs.")
OPTION(DRAW_ID_BUFFER_INDEX, draw_id_buffer_index, 19, NUMBER, AUXILIARY, "--msl-draw-id-buffer-index", "N",
       "The slot of the draw index.")
OPTION(REVERSED_DEPTH_VIEWPORT_BUFFER_INDEX, reversed_depth_viewport_buffer_index, 18, NUMBER, AUXILIARY,
       "--msl-reversed-depth-viewport-buffer-index", "N",
       "The slot of the mask of reversed-depth viewports.")
OPTION(RAY_DISPATCH_BUFFER_INDEX, ray_dispatch_buffer_index, 3, NUMBER, AUXILIARY, "--ray-dispatch-buffer-index", "N",
       "The slot of a ray-tracing pipeline's dispatch arguments, unless a set or a binding is placed there.")
OPTION(LOCK_BUFFER_INDEX, lock_buffer_index, 17, NUMBER, AUXILIARY, "--msl-lock-buffer-index", "N",
       "The slot of the locks for 64-bit atomics.")

OPTION(D3D_LAYOUT, d3d_layout, 0, CHOICE, D3D, "--d3d-layout", "none|linear|root",
       "Bind as Apple's Metal Shader Converter does: one descriptor after another, or by a root signature.")
OPTION(D3D_LINK_BY_SEMANTIC, d3d_link_by_semantic, 0, SWITCH, D3D, "--d3d-link-by-semantic", "",
       "Name varyings by their HLSL semantic instead of their location.")
OPTION(D3D_VERTEX_ATTRIBUTES, d3d_vertex_attributes, 0, SWITCH, D3D, "--d3d-vertex-attributes", "",
       "Number and name vertex attributes as the converter does, from 11.")
OPTION(D3D_DUAL_SOURCE_BLENDING, d3d_dual_source_blending, 0, SWITCH, D3D, "--d3d-dual-source-blending", "",
       "Make SV_Target1 the second blend source of color 0.")
OPTION(D3D_FORCE_TEXTURE_ARRAYS, d3d_force_texture_arrays, 0, SWITCH, D3D, "--d3d-force-texture-arrays", "",
       "Declare 1D, 2D, multisampled and cube textures as array types.")
OPTION(D3D_SAMPLER_LOD_BIAS, d3d_sampler_lod_bias, 0, SWITCH, D3D, "--d3d-sampler-lod-bias", "",
       "Apply the LOD bias in a sampler's descriptor, or a static sampler's mipLODBias.")
OPTION(D3D_MIN_LOD_CLAMP, d3d_min_lod_clamp, 0, SWITCH, D3D, "--d3d-min-lod-clamp", "",
       "Sample no level below the minimum LOD in a texture's descriptor.")
OPTION(D3D_AUTO_BINDING_SPACE, d3d_auto_binding_space, 0, NUMBER, D3D, "--d3d-auto-binding-space", "N",
       "The space of resources whose HLSL states no register, as with dxc's -auto-binding-space.")

OPTION(MANUAL_HELPER_INVOCATION_UPDATES, manual_helper_invocation_updates, 1, SWITCH, WORKAROUND,
       "--msl-no-manual-helper-invocation-updates", "",
       "Trust simd_is_helper_thread() after a discard instead of keeping a flag.")
OPTION(CHECK_DISCARDED_FRAG_STORES, check_discarded_frag_stores, 0, SWITCH, WORKAROUND,
       "--msl-check-discarded-frag-stores", "",
       "Skip the stores and atomics of a discarded fragment.")
OPTION(FORCE_FRAGMENT_WITH_SIDE_EFFECTS_EXECUTION, force_fragment_with_side_effects_execution, 0, SWITCH, WORKAROUND,
       "--msl-force-frag-with-side-effects-execution", "",
       "Keep the side effects that come before an unconditional discard.")
OPTION(AGX_MANUAL_CUBE_GRAD_FIXUP, agx_manual_cube_grad_fixup, 0, SWITCH, WORKAROUND,
       "--msl-agx-manual-cube-grad-fixup", "",
       "Transform explicit cube gradients as Apple GPUs need.")
OPTION(SAMPLE_DREF_LOD_ARRAY_AS_GRAD, sample_dref_lod_array_as_grad, 0, SWITCH, WORKAROUND,
       "--msl-sample-dref-lod-array-as-grad", "",
       "Compare against depth arrays with a gradient instead of a level.")
OPTION(READWRITE_TEXTURE_FENCES, readwrite_texture_fences, 1, SWITCH, WORKAROUND,
       "--msl-no-readwrite-texture-fences", "",
       "Leave out the fence between a texture's writes and its reads.")
OPTION(REPLACE_RECURSIVE_INPUTS, replace_recursive_inputs, 0, SWITCH, WORKAROUND, "--msl-replace-recursive-inputs", "",
       "Take buffers of self-referring structs as untyped pointers.")
OPTION(FORCE_NATIVE_ARRAYS, force_native_arrays, 0, SWITCH, WORKAROUND, "--msl-force-native-arrays", "",
       "Use plain arrays instead of the wrapper that makes them values.")
OPTION(INVARIANT_FP_MATH, invariant_fp_math, 0, SWITCH, WORKAROUND, "--msl-invariant-float-math", "",
       "Keep Metal from fusing or reordering any float arithmetic.")
OPTION(THREADGROUP_BOOL_AS_SHORT, threadgroup_bool_as_short, 1, SWITCH, WORKAROUND,
       "--msl-no-threadgroup-bool-as-short", "",
       "Store bools in threadgroup memory as they are instead of as shorts.")
OPTION(ZERO_LOCAL_ARRAYS, zero_local_arrays, 0, SWITCH, WORKAROUND, "--msl-zero-local-arrays", "",
       "Start local arrays at zero.")
OPTION(BALLOT_WITH_SIMD_OR, ballot_with_simd_or, 0, SWITCH, WORKAROUND, "--msl-ballot-with-simd-or", "",
       "Build ballots and votes from simd_or, which does not see inactive lanes.")
OPTION(GUARD_LOOP_BREAKS, guard_loop_breaks, 0, SWITCH, WORKAROUND, "--msl-guard-loop-breaks", "",
       "Put a loop's only break under a test, so that lanes do not reconverge early.")
OPTION(COHERENT_DEVICE_STORES, coherent_device_stores, 0, SWITCH, WORKAROUND, "--msl-coherent-device-stores", "",
       "Mark buffers that are both read and written as coherent.")
OPTION(AVOID_VOLATILE_COHERENT, avoid_volatile_coherent, 0, SWITCH, WORKAROUND, "--msl-avoid-volatile-coherent", "",
       "Never mark a pointer both volatile and coherent.")
OPTION(SAFE_MATH, safe_math, 0, SWITCH, WORKAROUND, "--msl-safe-math", "",
       "Ask for Metal's safe math mode, whatever the shader allows.")
// clang-format on

#undef OPTION
