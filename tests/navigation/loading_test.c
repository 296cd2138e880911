/* Levels and their meshes as the loader and the linter take them. */
#include <deem/world.h>

#include "lint/linting.h"
#include "support/project.h"

#define WALKERS                               \
    "up: z\n"                                 \
    "actions: {eat: {do: {move_to: bowl}}}\n" \
    "agents: {cat: {actions: eat}}\n"         \
    "entities: {bowl: {position: [6, 0]}}\n"
#define YARD(walls) "levels: {yard: {size: [20, 20], walls: [" walls "]}}\n"
#define CAT_AT(place) "scenarios: {dusk: {level: yard, spawn: {agent: cat, position: " place "}}}\n"
#define SHORT "{from: [2, -5], to: [2, 5]}"
#define DOOR(condition) "{from: [2, -10], to: [2, 10], while: '" condition "'}"

#define DRAINED_BY(function)                                                                    \
    "variables: {far: {type: float, external: true, rate: 'far - " function "(self, bowl)'}}\n" \
    "actions: {rest: {requires: far > 1}, nap: {priority: 0.1}}\n"                              \
    "agents: {dog: {actions: [rest, nap]}}\n"

static const Linted levels[] = {
    {"", YARD(SHORT) CAT_AT("[1.7, 0]")},
    {"", "up: z\n" YARD(DOOR("time() < 5")) CAT_AT("[2, 0]")},
    {"blocked-spawn", YARD(SHORT) CAT_AT("[2, 0]"), "inside the wall from (2, -5) to (2, 5)"},
    {"blocked-spawn", YARD(SHORT) CAT_AT("[12, 0]"), "off the ground"},
    {"blocked-spawn",
     YARD(
         SHORT) "tests: {t: {level: yard, spawn: {position: [2, 1]}, run: 1, expect: {did: eat}}}"},
    {"unreachable-place", YARD("{from: [2, -10], to: [2, 10]}") CAT_AT("[0, 0]"), "no `cat` can"},
    {"unreachable-place",
     YARD("{from: [2, -10], to: [2, -0.3]}, {from: [2, 0.3], to: [2, 10]}") CAT_AT("[0, 0]")},
    {"", YARD("{from: [2, -10], to: [2, 10]}") CAT_AT("[4, 0]")},
    {"", "levels: {yard: {size: [8, 8], center: [9, 2]}}\n" CAT_AT("[12, 5]")},
    {"blocked-spawn", "levels: {yard: {size: [8, 8], center: [9, 2]}}\n" CAT_AT("[0, 0]")},
    {"unreachable-place",
     "levels: {yard: {size: [20, 20], center: [0, 0, -5]}}\n" CAT_AT("[0, 0, -5]"),
     "too far above"},
    {"unreachable-place", "levels: {yard: {size: [8, 8]}}\n" CAT_AT("[0, 0]"),
     "where there is ground"},
    {"blocked-spawn", YARD(SHORT) CAT_AT("[0, 0, 5], spread: 8"), "too far above"},
    {"blocked-spawn", YARD(SHORT) CAT_AT("[15, 0], spread: 3"), "off the ground"},
    {"", YARD(SHORT) CAT_AT("[2, 0], spread: 3")},
    {"leaky-wall", YARD("{from: [2, -5, 4], to: [2, 5, 4]}") CAT_AT("[0, 0]"),
     "is 4 above the ground"},
    {"leaky-wall", YARD("{from: [2, -5, -5], to: [2, 5, 0]}") CAT_AT("[0, 0]"),
     "below the ground, so agents walk over it"},
    {"", YARD("{from: [2, -5, -1], to: [2, 5, 1]}, {from: [4, -5], to: [4, 5], height: 0.2}")
             CAT_AT("[0, 0]")},
    {"leaky-wall",
     "levels: {yard: {size: [20, 20], max_climb: 45, walls: " SHORT "}}\n" CAT_AT("[0, 0]"),
     "below `max_climb`"},
    {"leaky-wall",
     "levels: {yard: {size: [20, 20], eye_height: 160, walls: " SHORT "}}\n" CAT_AT("[0, 0]"),
     "so agents see over it"},
    {"out-of-range", "levels: {yard: {size: [8, 8], center: [1e9, 2]}}", "b.yaml:1:31"},
    {"slow-rate", DRAINED_BY("path_length")},
    {"", DRAINED_BY("distance")},
    {"conflicting-keys", "up: y\n" YARD(SHORT), "in another file"},
    {"out-of-range", YARD(SHORT ",\n  {from: [1, 1], to: [1, 1]}"), "b.yaml:2:3"},
    {"out-of-range", "levels: {yard: {size: [0.5, 9]}}", "narrower than an agent"},
    {"out-of-range", YARD("{from: [1e9, 1], to: [1, 1]}"), "million times"},
    {"missing-key", "levels: {yard: {eye_height: 1}}", "`size` or `mesh`"},
    {"missing-key", YARD("{from: [1, 1]}"), "`to`"},
    {"unknown-name", YARD(SHORT) "scenarios: {dusk: {level: yarn}}", "`yard`"},
    {"unreadable", "levels: {yard: {mesh: yard.fbx}}", "Wavefront"},
    {"unreadable", "levels: {yard: {mesh: ../yard.obj}}", "outside"},
    {"unreadable", "levels: {yard: {mesh: yard.obj}}", "not among the sources"},
    {"misplaced", YARD(DOOR("visible(bowl, bowl)")), "cannot use `visible`"},
    {"misplaced", YARD(DOOR("doing(bowl, eat())")), "cannot use `doing`"},
    {"misplaced", YARD(DOOR("random(0, 1) < 0.5")), "`random`"},
    {"misplaced", "methods: {shut: bool}\n" YARD(DOOR("shut()")), "cannot call a method"},
    {"misplaced", YARD(DOOR("position.x > 0"))},
};

TEST_LOOP(a_level_is_checked, COUNT_OF(levels)) {
    assert_linted(WALKERS, levels[_i]);
}

static const Linted plains[] = {
    {"type-mismatch", "entities: {well: {position: [1, 2]}}", "list of 3"},
    {"type-mismatch", "entities: {well: {position: 'vec3(1, 2)'}}", "takes 3 arguments"},
    {"may-idle", "sensors: {eyes: {occluded: true}}\n"
                 "actions: {a: {target: {sensor: eyes}, requires: 'visible(self, target)'}}\n"
                 "agents: {cat: {sensors: eyes, actions: a}}"},
    /* Projects had these names before there were levels. */
    {"may-idle",
     "variables: {levels: {type: int, external: true}, up: {type: bool, external: true}}\n"
     "methods: {visible: {returns: bool, params: entity}}\n"
     "expressions: {path_length: levels * 2}\n"
     "actions: {level: {requires: [up, visible(self), path_length > 2]}}\n"
     "agents: {occluded: {actions: level}}\n"
     "scenarios: {levels: {seed: 1}, level: {seed: 2}, up: {seed: 3}}"},
};

TEST_LOOP(a_project_without_levels_is_as_it_was, COUNT_OF(plains)) {
    assert_linted("", plains[_i]);
}

#define SQUARE(far) \
    "v -" far " 0 -" far "\nv " far " 0 -" far "\nv " far " 0 " far "\nv -" far " 0 " far "\n"

static const Linted meshes[] = {
    {"", SQUARE("5") "f 1 2 3 4\n"},
    {"", SQUARE("5") "f -4 -3 -2\nf -4 -2 -1\n"},
    {"", "mtllib a.mtl\r\no A\r\nv 0 0 0\r\nv 9 0 0\r\nv 0 0 9\r\nusemtl B\r\nf 1 2 3\r\n"
         "o B\r\nv 9 0 9\r\nf 2 4 3\r\n"},
    {"", SQUARE("5") "f 1 2 3 4\nf 1 1 2\nf 1 1 1\n"},
    {"", SQUARE("3000") "f 1 2 3 4\n"},
    {"out-of-range", SQUARE("1e7") "f 1 2 3 4\n", "a.yaml:1:17"},
    {"out-of-range", SQUARE("5") "f 1 1 2\n", "no faces with any area"},
    {NULL, SQUARE("5"), "yard.obj:"},
    {NULL, SQUARE("5") "f 1 2 9\n", "yard.obj:5:7"},
};

static deem_status load_mesh(const char *mesh, LoadAids aids, Load *load) {
    const char *yaml = "levels: {yard: {mesh: art/yard.obj}}";
    const deem_source sources[] = {{"a.yaml", yaml, strlen(yaml)},
                                   {"art/yard.obj", mesh, strlen(mesh)}};
    const deem_load_desc desc = {sizeof desc, .sources = sources, .source_count = 2};
    deem_registry *registry = registry_with_levels();
    const deem_status status = deem_load_open_with(registry, &desc, aids, load);
    deem_registry_destroy(registry);
    return status;
}

TEST_LOOP(a_mesh_works_or_gets_an_error_with_its_place, COUNT_OF(meshes)) {
    const Linted *mesh = &meshes[_i];
    Load load;
    const deem_status status = load_mesh(mesh->yaml, (LoadAids){0}, &load);
    ck_assert_int_eq(status, mesh->says ? DEEM_ERROR_DEFINITIONS : DEEM_OK);
    if (mesh->rules) ck_assert_str_eq(rules_of(&load), mesh->rules);
    if (mesh->says) ck_assert_msg(strstr(rendered(&load), mesh->says), "%s", rendered(&load));
    ck_assert(!load.model->levels.items->geometry == (mesh->says != NULL));
    deem_load_close(&load);
}

/* A causeway that runs askew has an edge in too many tiles for the finest voxels. */
TEST(coarse_voxels_are_warned_of) {
    Load load;
    ASSERT_OK(load_mesh("v 0 0 0\nv 15000 0 15000\nv 14998 0 15002\nv -2 0 2\nf 1 2 3 4\n",
                        (LoadAids){0}, &load));
    ck_assert_str_eq(rules_of(&load), "coarse-grid");
    ck_assert_msg(strstr(rendered(&load), "a.yaml:1:17") && strstr(rendered(&load), "as shut"),
                  "%s", rendered(&load));
    deem_load_close(&load);
}

TEST(an_editor_builds_only_a_level_that_has_changed) {
    Load loads[3];
    ASSERT_OK(load_mesh(meshes[0].yaml, (LoadAids){0}, &loads[0]));
    const LevelGeometry *first = loads[0].model->levels.items->geometry;
    const LoadAids aids = {.spent_models = {NULL, loads[0].model}};
    ASSERT_OK(load_mesh(meshes[2].yaml, aids, &loads[1]));
    ASSERT_OK(load_mesh(meshes[0].yaml, aids, &loads[2]));
    ck_assert_ptr_ne(loads[1].model->levels.items->geometry, first);
    ck_assert_ptr_eq(loads[2].model->levels.items->geometry, first);
    for (size_t i = 0; i < COUNT_OF(loads); i++) deem_load_close(&loads[i]);
}

TEST(doors_past_the_first_word_have_bits_of_their_own) {
    enum { DOORS = 70 };
    static char yaml[DOORS * 80 + 500];
    Writer writer = deem_writer(yaml, sizeof yaml);
    deem_write_format(&writer, "up: z\nlevels:\n  hall:\n    size: [200, 4]\n    walls:\n");
    for (int i = 0; i < DOORS; i++) {
        deem_write_format(&writer, "    - {from: [%d, -2], to: [%d, 2], while: shut == %d}\n", i, i,
                          i);
    }
    deem_write_format(&writer,
                      "variables: {shut: {type: int, shared: true}, n: int}\n"
                      "actions:\n  a:\n    effects: >-\n      n = visible(vec3(shut - 0.5, "
                      "0), vec3(-9, 0)) + 2 * visible(vec3(shut + 0.5, 0), vec3(-9, 0))\n"
                      "agents: {eye: {actions: a, think_every: 0}}\n");
    deem_model *model = load_text(yaml);
    deem_world *world;
    deem_entity eye;
    ASSERT_OK(deem_world_create(model, NULL, &world));
    ASSERT_OK(deem_world_set_level(world, deem_name_of("hall")));
    ASSERT_OK(deem_world_spawn(world, &(deem_spawn_desc){sizeof(deem_spawn_desc), 0, "eye"}, &eye));
    for (int i = 0; i < DOORS; i++) {
        deem_value value = {DEEM_INT, .integer = i};
        REQUIRE_OK(deem_world_set(world, DEEM_NONE, deem_name_of("shut"), &value));
        REQUIRE_OK(deem_world_set(world, eye, deem_name_of("n"), &(deem_value){DEEM_INT}));
        REQUIRE_OK(deem_world_tick(world, 0.5));
        REQUIRE_OK(deem_world_get(world, eye, deem_name_of("n"), &value));
        REQUIRE(value.integer == 1);
    }
    deem_world_destroy(world);
    deem_model_release(model);
}
