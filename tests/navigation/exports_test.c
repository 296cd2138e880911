/* One keep as Blender and Godot export it: a yard with a crate, a deck in the shape of an L, and a
 * ramp. meshes/export.sh writes the files. */
#include <stdio.h>

#include "document/obj/obj.h"
#include "navigation/scene.h"
#include "support/test.h"

#define MESH(name) SOURCE_ROOT "/tests/navigation/meshes/" name ".obj"

static const struct {
    const char *path;
    bool is_z_up;
    uint32_t triangle_count;
} exports[] = {{MESH("blender"), false, 42},
               {MESH("blender_z_up"), true, 42},
               {MESH("godot"), false, 52},
               {MESH("godot_through_blender"), false, 52}};

static void build_from(Scene *scene, int index) {
    const char *path = exports[index].path;
    static char text[1 << 14];
    static jmp_buf escape;
    FILE *stream = fopen(path, "rb");
    ck_assert_ptr_nonnull(stream);
    SourceFile file = {path, .text = text};
    file.length = (uint32_t)fread(text, 1, sizeof text - 1, stream);
    text[file.length] = '\0';
    ck_assert_int_eq(fclose(stream), 0);
    Arena arena = {.escape = &escape};
    deem_source_measure(&arena, &file);
    deem_diagnostics *diagnostics = deem_diagnostics_create(&arena.allocator, &escape);
    ObjMesh mesh = deem_obj_read(&arena, &file, diagnostics);
    ck_assert_uint_eq(mesh.indices.count, 3 * exports[index].triangle_count);
    scene->desc.has_mesh = true;
    scene->desc.is_z_up = exports[index].is_z_up;
    scene->desc.vertices.items = mesh.vertices.items;
    scene->desc.vertices.count = mesh.vertices.count;
    scene->desc.indices.items = mesh.indices.items;
    scene->desc.indices.count = mesh.indices.count;
    scene->query.level = scene->level = LEVELS->build(&scene->desc, &scene->fault);
    ck_assert_ptr_nonnull(scene->level);
    deem_diagnostics_destroy(diagnostics);
    deem_arena_free(&arena);
}

/* From the axes in which y is up. */
static Point3 at(const Scene *scene, float x, float y, float z) {
    return scene->desc.is_z_up ? AT(x, -z, y) : AT(x, y, z);
}

TEST_LOOP(an_exported_mesh_can_be_walked, COUNT_OF(exports)) {
    Scene *scene = scene_create(0, 0);
    build_from(scene, _i);
    ck_assert_float_eq(way_length(scene, at(scene, -8, 0, 0), at(scene, 8, 0, 0)), 16);
    /* 2 to the ramp, 8.54 up it, 4.8 to the deck's inner corner and 10.4 on from there. */
    ck_assert_float_eq_tol(way_length(scene, at(scene, -8, 0, -6), at(scene, 8, 3, 6)), 25.7f,
                           0.4f);
    ck_assert(!LEVELS->can_stand(&scene->query, at(scene, 5, 3, -2)));
    const Point3 west = at(scene, -6, 0, 4), east = at(scene, 2, 0, 4);
    ck_assert_uint_eq(LEVELS->sight(&scene->query, west, east, NULL), BLOCKER_GROUND);
    ck_assert_float_eq_tol(way_length(scene, west, east), 8.7f, 0.2f);
    scene_destroy(scene);
}
