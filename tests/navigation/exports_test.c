/* One keep as two tools write it: a yard, a deck in the shape of an L, and a ramp. y is up. */
#include <stdio.h>

#include "document/obj/obj.h"
#include "navigation/scene.h"
#include "support/test.h"

static const char *const paths[] = {SOURCE_ROOT "/tests/navigation/meshes/blender.obj",
                                    SOURCE_ROOT "/tests/navigation/meshes/godot.obj"};

static void build_from(Scene *scene, const char *path) {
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
    ck_assert_uint_eq(mesh.indices.count, 3 * 30);
    scene->desc.has_mesh = true;
    scene->desc.is_z_up = false;
    scene->desc.vertices.items = mesh.vertices.items;
    scene->desc.vertices.count = mesh.vertices.count;
    scene->desc.indices.items = mesh.indices.items;
    scene->desc.indices.count = mesh.indices.count;
    scene->query.level = scene->level = LEVELS->build(&scene->desc, &scene->fault);
    ck_assert_ptr_nonnull(scene->level);
    deem_diagnostics_destroy(diagnostics);
    deem_arena_free(&arena);
}

TEST_LOOP(an_exported_mesh_can_be_walked, COUNT_OF(paths)) {
    Scene *scene = scene_create(0, 0);
    build_from(scene, paths[_i]);
    ck_assert_float_eq(way_length(scene, AT(-8, 0, 0), AT(8, 0, 0)), 16);
    /* 2 to the ramp, 8.54 up it, 4.8 to the deck's inner corner and 10.4 on from there. */
    ck_assert_float_eq_tol(way_length(scene, AT(-8, 0, -6), AT(8, 3, 6)), 25.7f, 0.4f);
    ck_assert(!LEVELS->can_stand(&scene->query, AT(5, 3, -2)));
    scene_destroy(scene);
}
