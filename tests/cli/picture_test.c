/* The picture of `deem run`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/shell.h"

/* The floor is 44 wide, so a unit is 20 pixels, and the origin lies at (480, 240). */
static void put_hall(bool is_z_up) {
    put_file("hall.yaml",
             "variables: {raised: {type: bool, shared: true}}\n"
             "levels:\n"
             "  hall:\n"
             "    size: [44, 20]\n"
             "    walls:\n"
             "      - {from: [5, @-10], to: [5, @-4], name: <&>}\n"
             "      - {from: [5, @-4], to: [5, @4], while: not raised}\n"
             "      - {from: [-5, @-4], to: [-5, @4], height: 1}\n"
             "sensors: {eyes: {radius: 10, fov: 60, occluded: true}}\n"
             "entities: {gold: {position: [10, @0]}}\n"
             "actions: {fetch: {do: {move_to: gold}}}\n"
             "agents: {thief: {sensors: eyes, actions: fetch}, idler: {sensors: eyes}}\n"
             "scenarios:\n"
             "  walk: {level: hall, spawn: {name: tom, agent: thief}}\n"
             "  look: {level: hall, spawn: {name: ida, agent: idler, state: {forward: [1, @0]}}}\n"
             "  plain: {spawn: [{name: tom, agent: thief}, {name: ida, agent: idler}]}\n");
    output_of(0, is_z_up ? "sed 's/@//g; 1i up: z' hall.yaml >ai.yaml"
                         : "sed 's/@/0, /g' hall.yaml >ai.yaml");
}

static const char *picture_of(const char *flags) {
    ck_assert_int_eq(shell("deem run ai.yaml --picture p.svg %s", flags).code, 0);
    output_of(0, "python3 -c 'import xml.dom.minidom as x; x.parse(\"p.svg\")'");
    return file_text("p.svg");
}

typedef struct Extent {
    double right, top;
} Extent;

/* Of the first path of a class, in the hall's units. */
static Extent extent_of(const char *picture, const char *opening) {
    ASSERT_HAS(picture, opening);
    char *at = strstr(strstr(picture, opening), " d=\"") + 4;
    Extent extent = {-1e9, -1e9};
    while (*at == 'M' || *at == 'L') {
        double x = (strtod(at + 1, &at) - 480) / 20, z = (240 - strtod(at, &at)) / 20;
        extent = (Extent){x > extent.right ? x : extent.right, z > extent.top ? z : extent.top};
    }
    return extent;
}

LEVEL_TEST_LOOP(a_cone_ends_at_a_shut_door_and_passes_an_open_one, 2) {
    put_hall(_i);
    const char *shut = picture_of("--scenario look --seconds 0.1");
    ck_assert_double_eq_tol(extent_of(shut, "class=\"sight\"").right, 4.9, 0.02);
    ck_assert_double_eq_tol(extent_of(shut, "class=\"door\"").top, 4, 0.02);
    ck_assert_double_eq_tol(extent_of(shut, "class=\"low\"").right, -5, 0.02);
    ASSERT_HAS(shut, "<title>the wall `&#60;&#38;&#62;`</title>");
    const char *open = picture_of("--scenario look --seconds 0.1 --set raised=true");
    ck_assert_double_eq_tol(extent_of(open, "class=\"sight\"").right, 10, 0.02);
    ASSERT_HAS(open, "class=\"open\"");
    ASSERT_LACKS(open, "class=\"door\"");
}

LEVEL_TEST_LOOP(the_way_ahead_and_the_trail_go_round_a_wall, 2) {
    put_hall(_i);
    Extent way = extent_of(picture_of("--scenario walk --seconds 0.5"), "class=\"way\"");
    ck_assert(way.top > 4.3 && way.top < 4.7);
    ck_assert_double_eq_tol(way.right, 10, 0.02);
    const char *arrived = picture_of("--scenario walk --seconds 30");
    ck_assert_double_eq_tol(extent_of(arrived, "class=\"trail\"").top, way.top, 0.1);
}

/* The hall's floor, as a slope that rises along x. */
static void put_hillside(const char *walls, int rise) {
    char yaml[512];
    (void)snprintf(
        yaml, sizeof yaml,
        "up: z\n"
        "levels: {hill: {mesh: hill.obj, walls: [%s]}}\n"
        "sensors: {eyes: {radius: 20, fov: 10, occluded: true}}\n"
        "agents: {idler: {sensors: eyes}}\n"
        "scenarios: {look: {level: hill, spawn: {agent: idler, state: {forward: [1, 0]}}}}\n",
        walls);
    put_file("ai.yaml", yaml);
    char mesh[256];
    (void)snprintf(mesh, sizeof mesh,
                   "v -22 -10 %d\nv 22 -10 %d\nv 22 10 %d\nv -22 10 %d\nf 1 2 3 4\n", -11 * rise,
                   11 * rise, 11 * rise, -11 * rise);
    put_file("hill.obj", mesh);
}

LEVEL_TEST_LOOP(a_cone_goes_up_a_hill_and_ends_at_a_wall_below, 2) {
    put_hillside(_i ? "{from: [12, -9, -6], to: [12, 9, -6]}" : "", _i ? -1 : 1);
    const char *picture = picture_of("--scenario look --seconds 0.1");
    ck_assert_double_eq_tol(extent_of(picture, "class=\"sight\"").right, _i ? 11.9 : 20, 0.05);
}

/* The smaller triangles on the right are left out, so only a square can reach the top corner there.
 */
LEVEL_TEST_LOOP(fine_terrain_is_drawn_whole, 1) {
    put_hillside("", 0);
    put_file("fine.py", "for i in range(220):\n"
                        "  for j in range(100):\n"
                        "    x, w = (i * .3 - 22, .3) if i < 110 else (i * .1, .1)\n"
                        "    for u, v in (0, 0), (w, 0), (w, .2), (0, .2): print('v %.1f %.1f 0' % "
                        "(x + u, j * .2 - 10 + v))\n"
                        "    print('f -4 -3 -2 -1')\n");
    output_of(0, "python3 fine.py >hill.obj");
    ASSERT_HAS(picture_of("--scenario look --seconds 0.1"), "920.0 40.0");
}

SHELL_TEST(names_do_not_cover_each_other) {
    put_hall(false);
    const char *picture = picture_of("--scenario plain --seconds 0.02");
    ASSERT_HAS(picture, ">tom</text>");
    ASSERT_HAS(picture, "<title>ida</title>");
}

SHELL_TEST(a_picture_needs_no_level_and_has_the_trails_of_the_followed) {
    put_hall(false);
    const char *picture = picture_of("--scenario plain --seconds 2");
    ASSERT_HAS(picture, "class=\"trail\"");
    ASSERT_HAS(picture, ">plain at 2 s</text>");
    ASSERT_LACKS(picture_of("--scenario plain --seconds 2 --follow ida"), "class=\"trail\"");
}

LEVEL_TEST_LOOP(a_picture_changes_nothing_in_the_run, 1) {
    ck_assert_str_eq(output_of(0, "deem run defs/shooter --scenario yard --picture p.svg"),
                     output_of(0, "deem run defs/shooter --scenario yard"));
}

SHELL_TEST(a_picture_replaces_no_other_file_of_the_run) {
    put_hall(false);
    output_of(2, "deem run ai.yaml --picture ai.yaml");
    output_of(2, "deem run ai.yaml --picture same --save same");
    ASSERT_HAS(shell("deem run ai.yaml --picture p.svg --seeds 2").err, "is for one world");
}
