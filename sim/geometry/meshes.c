// Runs object and mesh functions, and is the `mesh` and the `mesh_grid_properties` that they write to.
#include "geometry/meshes.h"

#include "base/keep.h"
#include "geometry/geometry.h"
#include "geometry/payload.h"
#include "runtime/memory.h"

#include <string.h>

enum { MAX_MESHES = 1 << 16, MAX_PRIMITIVES = 1 << 19 };

HOOK(void, hook_mesh_store, "smelt_sim_mesh_store", const Mesh *mesh, unsigned which, uint32_t index,
     const void *value) {
    static const char *const names[] = {
        [SIM_MESH_VERTICES] = "vertex", [SIM_MESH_PRIMITIVES] = "primitive", [SIM_MESH_INDICES] = "index"};
    const MeshArray *array = &mesh->arrays[which];
    if (index >= array->length)
        lane_fault(FAULT_BOUNDS, "%s %u is outside the mesh, which has room for %u", names[which], index,
                   array->length);
    memcpy(array->bytes + index * array->item_size, value, array->item_size);
}

HOOK(void, hook_mesh_count, "smelt_sim_mesh_count", Mesh *mesh, uint32_t count) {
    if (count > mesh->arrays[SIM_MESH_PRIMITIVES].length)
        lane_fault(FAULT_BOUNDS, "the mesh has room for %u primitives, not %u",
                   mesh->arrays[SIM_MESH_PRIMITIVES].length, count);
    mesh->primitive_count = count;
}

HOOK(void, hook_mesh_grid, "smelt_sim_mesh_grid", uint32_t *grid, uint32_t x, uint32_t y, uint32_t z) {
    memcpy(grid, (uint32_t[]){x, y, z}, 3 * sizeof *grid);
}

const MslType *payload_type(const Shader *shader) {
    for (size_t i = 0; shader && i < shader->entry->parameter_count; i++)
        if (msl_attribute(&shader->entry->parameters[i], "payload"))
            return shader->entry->parameters[i].type->element;
    return NULL;
}

// `output` is what the parameter of the library's class `output_class` stands for.
static Grid create_grid(MeshPass *pass, const Shader *shader, const char *output_class, void *output) {
    void **resources = render_begin_stage(pass->render, shader->stage);
    const MslVariable *object = entry_parameter_of_class(shader->entry, output_class);
    for (size_t i = 0; i < shader->entry->parameter_count; i++) {
        const MslVariable *parameter = &shader->entry->parameters[i];
        if (parameter != object && !msl_attribute(parameter, "payload"))
            continue;
        void **argument = KEEP(void *, 1);
        *argument = parameter == object ? output : pass->payload;
        resources[i] = (void *)argument;
    }
    bool is_native = shader->stage == STAGE_TASK || shader->stage == STAGE_MESH;
    const uint32_t *size =
        is_native ? shader->spirv->group_size : smelt_result_info(shader->reflection)->workgroup_size;
    return grid_create(shader->entry, resources, size, pass->render->scene->pipeline->group_count,
                       pass->render->machine.simd_width);
}

// A mesh's type is mesh<Vertex, Primitive, vertices, primitives, topology>.
static void create_mesh(MeshPass *pass) {
    const MslVariable *parameter = entry_parameter_of_class(pass->mesh_shader->entry, "mesh");
    if (!parameter)
        return;
    const MslType *type = parameter->type;
    uint32_t primitives = (uint32_t)type->value_arguments[1];
    MeshArray *arrays = pass->mesh.arrays;
    pass->corners = (unsigned)type->value_arguments[2] + 1;
    arrays[SIM_MESH_VERTICES] = (MeshArray){NULL, type->type_arguments[0]->size, (uint32_t)type->value_arguments[0]};
    arrays[SIM_MESH_PRIMITIVES] = (MeshArray){NULL, type->type_arguments[1]->size, primitives};
    arrays[SIM_MESH_INDICES] = (MeshArray){NULL, 1, primitives * pass->corners};
    for (MeshArray *array = arrays; array < arrays + SIM_MESH_ARRAYS; array++)
        array->bytes = KEEP(uint8_t, array->length * array->item_size);
}

static void load_vertex(const MeshPass *pass, uint32_t index, Record *record) {
    const MeshArray *vertices = &pass->mesh.arrays[SIM_MESH_VERTICES];
    ports_load_record(pass->render->stages->outputs, vertices->bytes + index * vertices->item_size, record);
}

static void load_primitive(const MeshPass *pass, uint32_t index, Record *record) {
    const MeshArray *primitives = &pass->mesh.arrays[SIM_MESH_PRIMITIVES];
    for (unsigned corner = 0; corner < pass->corners; corner++)
        record->words[WORD_INDICES + corner].u =
            pass->mesh.arrays[SIM_MESH_INDICES].bytes[index * pass->corners + corner];
    record->words[WORD_PRIMITIVE_ID].u = index;
    ports_load_record(pass->render->stages->primitive_outputs, primitives->bytes + index * primitives->item_size,
                      record);
}

static void keep_mesh(const MeshPass *pass, uint32_t group, bool doubt) {
    Record record = {0};
    record.words[WORD_PRIMITIVE_COUNT].u = pass->mesh.primitive_count;
    render_keep(pass->render, KEPT_THREADGROUPS, group, 0, &record, doubt);
    for (uint32_t i = 0; i < pass->mesh.arrays[SIM_MESH_VERTICES].length; i++) {
        load_vertex(pass, i, &record);
        render_keep(pass->render, KEPT_VERTICES, group, i, &record, doubt);
    }
    record = (Record){0};
    for (uint32_t i = 0; i < pass->mesh.primitive_count; i++) {
        load_primitive(pass, i, &record);
        render_keep(pass->render, KEPT_PRIMITIVES, group, i, &record, doubt);
    }
}

// Each corner gets a copy of its primitive's outputs, so the rasteriser need not tell them from a vertex's.
static void assemble_mesh(const MeshPass *pass) {
    if (pass->render->primitive_count > MAX_PRIMITIVES)
        stop(EXIT_UNDECIDED, "the simulator draws at most %d primitives of meshes", MAX_PRIMITIVES);
    for (uint32_t i = 0; i < pass->mesh.primitive_count; i++) {
        Record shared = {0};
        load_primitive(pass, i, &shared);
        Assembled primitive = {.id = shared.words[WORD_PRIMITIVE_ID].u, .layer = shared.words[WORD_LAYER].u};
        for (unsigned corner = 0; corner < pass->corners && !shared.words[WORD_CULLED].u; corner++) {
            uint32_t index = shared.words[WORD_INDICES + corner].u;
            if (index >= pass->mesh.arrays[SIM_MESH_VERTICES].length)
                break;
            Record *vertex = KEEP(Record, 1);
            *vertex = shared;
            load_vertex(pass, index, vertex);
            primitive.vertices[primitive.count++] = vertex;
        }
        if (primitive.count == pass->corners)
            render_add_primitive(pass->render, primitive);
    }
}

// Primitives are drawn in the order of their threadgroups, so those run forwards under every schedule.
bool run_meshes(MeshPass *pass, bool task_doubt) {
    Render *render = pass->render;
    const uint32_t *grid = pass->meshes.group_count;
    if ((double)grid[0] * grid[1] * grid[2] > (double)(MAX_MESHES - pass->mesh_count)) {
        render->machine.fault = (Fault){.kind = FAULT_LIMIT, .message = "the tasks ask for too many meshes"};
        return render_fail_at(render, "the simulator runs %d", MAX_MESHES);
    }
    for (uint64_t group = 0; group < grid_group_count(&pass->meshes); group++, pass->mesh_count++) {
        grid_enter(&pass->meshes, group, SCHEDULE_FORWARD);
        pass->mesh.primitive_count = 0;
        for (const MeshArray *array = pass->mesh.arrays; pass->corners && array < pass->mesh.arrays + SIM_MESH_ARRAYS;
             array++)
            memset(array->bytes, UNSET_BYTE, array->length * array->item_size);
        bool doubt = false;
        if (!render_lanes(render, pass->mesh_shader->stage, pass->meshes.lanes, pass->meshes.thread_count, &doubt))
            return render_fail_at(render, "thread %zu of mesh %u", render->machine.fault.lane, (unsigned)group);
        if (render->stages->programs[STAGE_FRAGMENT] || pass->mesh_shader->stage == STAGE_GEOMETRY)
            assemble_mesh(pass);
        else
            keep_mesh(pass, (uint32_t)group, doubt || task_doubt);
    }
    return true;
}

static void keep_task(const MeshPass *pass, uint32_t group, bool doubt) {
    const Section *section = &pass->render->scene->table->sections[KEPT_THREADGROUPS];
    Word *item = KEEP(Word, (size_t)section->span * RECORD_WORDS);
    memcpy(item + WORD_MESH_GRID, pass->mesh_grid, sizeof pass->mesh_grid);
    if (payload_type(pass->task_shader))
        payload_read(payload_type(pass->task_shader), section, pass->payload, item);
    render_keep(pass->render, KEPT_THREADGROUPS, group, 0, (const Record *)item, doubt);
}

bool run_tasks(MeshPass *pass) {
    Render *render = pass->render;
    for (uint64_t group = 0; group < grid_group_count(&pass->tasks); group++) {
        grid_enter(&pass->tasks, group, SCHEDULE_FORWARD);
        memset(pass->payload, UNSET_BYTE, pass->payload_size);
        memset(pass->mesh_grid, 0, sizeof pass->mesh_grid);
        bool doubt = false;
        if (!render_lanes(render, pass->task_shader->stage, pass->tasks.lanes, pass->tasks.thread_count, &doubt))
            return render_fail_at(render, "thread %zu of task %u", render->machine.fault.lane, (unsigned)group);
        if (!pass->mesh_shader) {
            keep_task(pass, (uint32_t)group, doubt);
            continue;
        }
        machine_finish_pass(&render->machine);
        memcpy(pass->meshes.group_count, pass->mesh_grid, sizeof pass->mesh_grid);
        if (!run_meshes(pass, doubt))
            return false;
    }
    return true;
}

static size_t payload_size(const Shader *shader) {
    return payload_type(shader) ? payload_type(shader)->size : 0;
}

MeshPass *mesh_pass_create(Render *render, const Shader *task_shader, const Shader *mesh_shader) {
    MeshPass *pass = KEEP(MeshPass, 1);
    *pass = (MeshPass){.render = render, .task_shader = task_shader, .mesh_shader = mesh_shader};
    pass->payload_size =
        payload_size(payload_size(task_shader) > payload_size(mesh_shader) ? task_shader : mesh_shader);
    pass->payload = allocate_unset("the payload", pass->payload_size);
    memory_watch(pass->payload, NULL);
    if (mesh_shader) {
        create_mesh(pass);
        pass->meshes = create_grid(pass, mesh_shader, "mesh", &pass->mesh);
    }
    if (task_shader)
        pass->tasks = create_grid(pass, task_shader, "mesh_grid_properties", pass->mesh_grid);
    return pass;
}

bool shade_meshes(Render *render) {
    const Shader *const *shaders = render->stages->chain->shaders;
    MeshPass *pass = mesh_pass_create(render, shaders[STAGE_TASK], shaders[STAGE_MESH]);
    if (pass->task_shader)
        return run_tasks(pass);
    const Table *table = render->scene->table;
    if (payload_type(pass->mesh_shader) && table && table->sections[GIVEN_PAYLOADS].groups)
        payload_write(payload_type(pass->mesh_shader), &table->sections[GIVEN_PAYLOADS],
                      (const Word *)render_record(render, GIVEN_PAYLOADS, 0, 0), pass->payload);
    return run_meshes(pass, false);
}
