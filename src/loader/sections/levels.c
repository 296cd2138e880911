/* Which way is up, and levels with their walls. */
#include "base/number.h"
#include "document/obj/obj.h"
#include "loader/sections/definitions.h"
#include "loader/sections/sheets.h"

static const char *point_text(Loader *loader, Point3 point) {
    const bool is_flat = loader->model->is_z_up && point.z == 0;
    return deem_arena_format(loader->arena, "(%s, %s%s%s)", deem_float_text(point.x).text,
                             deem_float_text(point.y).text, is_flat ? "" : ", ",
                             is_flat ? "" : deem_float_text(point.z).text);
}

static void report_other_up(Loader *loader, const Tree *said, const Tree *first) {
    Diagnostic *found =
        REPORT(loader, RULE_CONFLICTING_KEYS, said->place,
               "`up` is `%s` here, but `%s` in another file", said->text, first->text);
    RELATE(loader, found, first->place, "it is first given here");
    HELP(loader, found, "it holds for the whole project, so give it once");
}

void deem_load_up(Loader *loader) {
    const Key *key = &deem_file_keys.keys[FILE_UP];
    const Tree *first = NULL;
    EACH (const SourceFile, file, loader->project->files) {
        const TreeEntry *entry = deem_tree_find(file->root, key->name);
        if (!entry) continue;
        const Tree *said = &entry->value;
        const Word *word = said->kind == TREE_SCALAR ? deem_word_find(key->words, said) : NULL;
        const bool is_checked = !loader->extract || is_in_focus(loader->project, file->index);
        if (!word) {
            if (is_checked) deem_scalar_read(loader, key, said, &(double){0});
            loader->is_up_unknown = true;
        } else if (!first) {
            first = said;
            loader->model->is_z_up = word->value;
        } else if (word->value != loader->model->is_z_up) {
            if (is_checked) report_other_up(loader, said, first);
            loader->is_up_unknown = true;
        }
    }
    loader->is_up_unknown |= !first && loader->project->incomplete;
}

static Point3 read_point(Loader *loader, const Tree *tree) {
    const Expr end = deem_compile_constant(loader, tree, (Want){DEEM_VEC3});
    const Vec3 at = loader_node(loader, end).constant.v;
    loader->is_level_broken |= !end;
    return (Point3){at.x, at.y, at.z};
}

static bool may_be_door(Loader *loader, const Formula *condition) {
    if (!(loader_node(loader, condition->expr).traits & TRAIT_CALLS_METHOD)) return true;
    Diagnostic *found =
        REPORT(loader, RULE_MISPLACED, condition->place, "a wall's `while` cannot call a method");
    HELP(loader, found, "have the game write a variable, and read that here");
    return false;
}

static uint32_t door_of(Loader *loader, const Wall *wall) {
    Expr stands = NO_EXPR;
    EACH (const Formula, condition, wall->whiles) {
        if (!may_be_door(loader, condition)) continue;
        const Node both = {OP_AND, DEEM_BOOL, .operands = {stands, condition->expr}};
        stands = stands ? deem_code_add(&loader->code, both) : condition->expr;
    }
    const uint32_t known = map_get(&loader->door_index, stands);
    if (!stands || known != NO_INDEX) return known;
    if (loader->doors.count == MAX_DOORS) {
        Diagnostic *found =
            REPORT(loader, RULE_LIMIT, wall->whiles.items->place,
                   "this is past the limit of %d different `while`s of walls", MAX_DOORS);
        HELP(loader, found, "let walls that come and go together share their conditions");
        deem_loader_stop(loader);
    }
    deem_map_put(loader->arena, &loader->door_index, stands, loader->doors.count);
    ARENA_PUSH(loader->arena, loader->doors, stands);
    return loader->doors.count - 1;
}

/* The default is in metres, and a level need not be. */
static void warn_of_default_height(Loader *loader, const Wall *wall, const LevelDesc *desc) {
    const bool is_step = wall->shape.height < desc->max_climb;
    Diagnostic *found =
        REPORT(loader, RULE_LEAKY_WALL, wall->place,
               "without a `height` a wall is %s high, which is below `%s`, so agents %s over it",
               deem_float_text(wall->shape.height).text, is_step ? "max_climb" : "eye_height",
               is_step ? "walk" : "see");
    HELP(loader, found, "give each wall of this level a `height` in the level's units");
}

static Wall read_wall(Loader *loader, const Tree *tree) {
    Fields fields;
    deem_fields_read(loader, &deem_wall_keys, tree, tree->place, &fields);
    Wall wall = {.place = tree->place};
    wall.shape.from = read_point(loader, fields.values[WALL_FROM]);
    wall.shape.to = read_point(loader, fields.values[WALL_TO]);
    wall.shape.thickness = (float)field_value(loader, &fields, WALL_THICKNESS);
    wall.shape.height = (float)field_value(loader, &fields, WALL_HEIGHT);
    wall.whiles = deem_compile_conditions(loader, &(Context){0}, fields.values[WALL_WHILE]);
    wall.shape.door = door_of(loader, &wall);
    const Tree *name = fields.values[WALL_NAME];
    wall.text = deem_expect_scalar(loader, name, "a name")
                    ? deem_arena_format(loader->kept, "the wall `%.*s`",
                                        deem_whole_length(name->text, 80), name->text)
                    : deem_arena_format(loader->kept, "the wall from %s to %s",
                                        point_text(loader, wall.shape.from),
                                        point_text(loader, wall.shape.to));
    return wall;
}

static void read_walls(Loader *loader, const Tree *tree, GameLevel *level) {
    const Items items = deem_items(loader, tree);
    Wall *walls = ARENA_RAW(loader->kept, Wall, items.count);
    LevelWall *shapes = ARENA_RAW(loader->kept, LevelWall, items.count);
    const float lowest = MAX(level->desc.max_climb, level->desc.eye_height);
    const Wall *too_low = NULL;
    for (uint32_t i = 0; i < items.count; i++) {
        walls[i] = read_wall(loader, &items.items[i]);
        shapes[i] = walls[i].shape;
        if (!too_low && shapes[i].height < lowest &&
            !deem_tree_find(&items.items[i], deem_wall_keys.keys[WALL_HEIGHT].name))
            too_low = &walls[i];
    }
    if (too_low) warn_of_default_height(loader, too_low, &level->desc);
    level->walls.items = walls;
    level->desc.walls.items = shapes;
    level->walls.count = level->desc.walls.count = items.count;
}

static void read_mesh(Loader *loader, const Tree *name, LevelDesc *desc) {
    const SourceFile *file =
        deem_expect_scalar(loader, name, "a file's name") ? deem_named_file(loader, name) : NULL;
    if (!file || file->root->kind == TREE_BROKEN || loader->extract) {
        loader->is_level_broken = true;
        return;
    }
    /* Many levels may name one mesh. */
    deem_spend(loader, file->length, name->place);
    const ArenaMark mark = arena_mark(&loader->scratch);
    const ObjMesh mesh = deem_obj_read(&loader->scratch, file, loader->diagnostics);
    ARENA_KEEP(loader->kept, desc->vertices, mesh.vertices);
    ARENA_KEEP(loader->kept, desc->indices, mesh.indices);
    arena_rewind(&loader->scratch, mark);
}

static void read_ground(Loader *loader, Fields *fields, LevelDesc *desc) {
    desc->has_mesh = fields->values[LEVEL_MESH] != NULL;
    Items sides;
    if (desc->has_mesh) {
        deem_refuse_key(loader, fields, LEVEL_SIZE, "does not go with `mesh`");
        deem_refuse_key(loader, fields, LEVEL_CENTER, "does not go with `mesh`");
        read_mesh(loader, fields->values[LEVEL_MESH], desc);
    } else if (deem_expect_items(loader, fields->values[LEVEL_SIZE], 2, RULE_TYPE_MISMATCH,
                                 "[width, depth]", &sides)) {
        for (uint32_t i = 0; i < 2; i++) {
            double side = 0;
            loader->is_level_broken |=
                !deem_scalar_read(loader, field_key(fields, LEVEL_SIZE), &sides.items[i], &side);
            desc->size[i] = (float)side;
        }
        if (fields->values[LEVEL_CENTER])
            desc->center = read_point(loader, fields->values[LEVEL_CENTER]);
    } else {
        loader->is_level_broken = true;
        if (!fields->values[LEVEL_SIZE])
            HELP(loader, deem_report_missing(loader, fields, "`size` or `mesh`"),
                 "give it a flat floor, as in `size: [60, 40]`");
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return !size || !memcmp(a, b, size);
}

#define SAME_SLICE(a, b) \
    ((a).count == (b).count && same_bytes((a).items, (b).items, (a).count * sizeof *(a).items))

static bool same_desc(const LevelDesc *a, const LevelDesc *b) {
    return a->is_z_up == b->is_z_up && a->has_mesh == b->has_mesh && a->size[0] == b->size[0] &&
           a->size[1] == b->size[1] && same_bytes(&a->center, &b->center, sizeof a->center) &&
           a->agent_radius == b->agent_radius && a->agent_height == b->agent_height &&
           a->eye_height == b->eye_height && a->max_climb == b->max_climb &&
           a->max_slope == b->max_slope && SAME_SLICE(a->walls, b->walls) &&
           SAME_SLICE(a->indices, b->indices) && SAME_SLICE(a->vertices, b->vertices);
}

static LevelGeometry *take_spare_geometry(const Loader *loader, const LevelDesc *desc) {
    for (size_t i = 0; i < COUNT_OF(loader->spent_models); i++) {
        const Model *spent = loader->spent_models[i];
        for (uint32_t at = 0; spent && at < spent->levels.count; at++) {
            GameLevel *level = (GameLevel *)&spent->levels.items[at];
            LevelGeometry *geometry = level->geometry;
            if (!geometry || !same_desc(&level->desc, desc)) continue;
            level->geometry = NULL;
            return geometry;
        }
    }
    return NULL;
}

static Place place_of_fault(const Fields *fields, const GameLevel *level, LevelFault fault) {
    static const uint32_t keys[] = {[LEVEL_PART_SIZE] = LEVEL_SIZE,
                                    [LEVEL_PART_CENTER] = LEVEL_CENTER,
                                    [LEVEL_PART_MESH] = LEVEL_MESH,
                                    [LEVEL_PART_WALL] = LEVEL_WALLS,
                                    [LEVEL_PART_WALLS] = LEVEL_WALLS,
                                    [LEVEL_PART_AGENT_RADIUS] = LEVEL_AGENT_RADIUS,
                                    [LEVEL_PART_AGENT_HEIGHT] = LEVEL_AGENT_HEIGHT,
                                    [LEVEL_PART_EYE_HEIGHT] = LEVEL_EYE_HEIGHT,
                                    [LEVEL_PART_MAX_CLIMB] = LEVEL_MAX_CLIMB,
                                    [LEVEL_PART_MAX_SLOPE] = LEVEL_MAX_SLOPE};
    if (fault.part == LEVEL_PART_WALL && fault.wall < level->walls.count)
        return level->walls.items[fault.wall].place;
    const Tree *key = fields->keys[keys[fault.part]];
    return key ? key->place : fields->place;
}

static void build_level(Loader *loader, const Fields *fields, GameLevel *level) {
    level->geometry = take_spare_geometry(loader, &level->desc);
    if (level->geometry) return;
    meter_pause(loader->meter, loader->arena);
    LevelFault fault;
    level->geometry = loader->model->level_table->build(&level->desc, &fault);
    if (level->geometry) return;
    if (fault.part == LEVEL_PART_MEMORY) deem_arena_fail(loader->arena);
    Diagnostic *found = REPORT(loader, RULE_OUT_OF_RANGE, place_of_fault(fields, level, fault),
                               "%s", fault.message);
    HELP(loader, found, "%s", *fault.help ? fault.help : "check the level's units");
}

static void warn_of_coarse_voxels(Loader *loader, const Fields *fields, const GameLevel *level) {
    const float voxel = loader->model->level_table->facts(level->geometry).voxel_size;
    const float radius = level->desc.agent_radius;
    if (voxel < radius / 3) return;
    Diagnostic *found =
        REPORT(loader, RULE_COARSE_GRID, fields->keys[LEVEL_MESH]->place,
               "the mesh is measured in coarse voxels, so a gap in it below %s may count as shut",
               deem_float_text(2 * radius + 4 * voxel).text);
    HELP(loader, found, "cut it down to where agents go, or make its narrow places of `walls`");
}

static void read_level(Loader *loader, const Definition *definition, GameLevel *level) {
    const uint32_t errors = diagnostics_errors(loader->diagnostics);
    Fields fields;
    definition_fields(loader, &deem_level_keys, definition, &fields);
    loader->is_level_broken = fields.is_incomplete || loader->is_up_unknown;
    level->label = definition->label;
    level->has_avoidance = field_value(loader, &fields, LEVEL_AVOIDANCE);
    /* The geometry outlives the meter. */
    LevelDesc *desc = &level->desc;
    *desc = (LevelDesc){loader->meter->source, loader->model->is_z_up};
    desc->agent_radius = (float)field_value(loader, &fields, LEVEL_AGENT_RADIUS);
    desc->agent_height = (float)field_value(loader, &fields, LEVEL_AGENT_HEIGHT);
    desc->eye_height = (float)field_value(loader, &fields, LEVEL_EYE_HEIGHT);
    desc->max_climb = (float)field_value(loader, &fields, LEVEL_MAX_CLIMB);
    desc->max_slope = (float)field_value(loader, &fields, LEVEL_MAX_SLOPE);
    read_ground(loader, &fields, desc);
    read_walls(loader, fields.values[LEVEL_WALLS], level);
    if (!loader->model->level_table || loader->extract || loader->is_level_broken ||
        errors != diagnostics_errors(loader->diagnostics))
        return;
    build_level(loader, &fields, level);
    if (level->geometry) warn_of_coarse_voxels(loader, &fields, level);
}

/* The bits of `count` doors from `first` on, as a sum that nests no deeper than it must. */
static Expr door_bits(Loader *loader, uint32_t first, uint32_t count) {
    CodeBuilder *code = &loader->code;
    Node node = {OP_ADD, DEEM_INT};
    if (count == 1) {
        node.op = OP_CHOOSE;
        node.operands[0] = loader->doors.items[first];
        node.operands[1] = code_constant(code, DEEM_INT, word_value(1u << first % DOORS_A_WORD));
        node.operands[2] = code_constant(code, DEEM_INT, word_value(0));
    } else {
        node.operands[0] = door_bits(loader, first, count / 2);
        node.operands[1] = door_bits(loader, first + count / 2, count - count / 2);
    }
    return deem_code_add(code, node);
}

static Expr chain_doors(Loader *loader, uint32_t first) {
    if (first >= loader->doors.count) return NO_EXPR;
    const Expr word = door_bits(loader, first, MIN(loader->doors.count - first, DOORS_A_WORD));
    const Expr rest = chain_doors(loader, first + DOORS_A_WORD);
    return deem_code_add(&loader->code, (Node){OP_ARGUMENT, .operands = {word, rest}});
}

void deem_load_levels(Loader *loader) {
    Model *model = loader->model;
    const uint32_t count = definition_count(loader, SYMBOL_LEVEL);
    GameLevel *levels = ARENA_NEW(loader->kept, GameLevel, count);
    model->level_table = loader->registry ? loader->registry->levels : NULL;
    model->levels.items = levels;
    model->levels.count = count;
    loader->is_reading_walls = true;
    for (uint32_t i = 0; i < count; i++)
        read_level(loader, definition_at(loader, SYMBOL_LEVEL, i), &levels[i]);
    loader->is_reading_walls = false;
    model->door_words = chain_doors(loader, 0);
}

uint32_t deem_level_read(Loader *loader, const Tree *tree, uint32_t otherwise) {
    const uint32_t index = deem_reference(loader, SYMBOL_LEVEL, tree);
    return index == NO_INDEX ? otherwise : index + 1;
}
