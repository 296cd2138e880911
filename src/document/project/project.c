#include "document/project/project.h"

#include <stdlib.h>

#include "base/attempt.h"
#include "base/hash.h"
#include "document/json/json.h"
#include "document/packed/unpack.h"
#include "document/parse/forecast.h"
#include "document/project/storage.h"
#include "document/yaml/yaml.h"

/* All files are fetched before any is parsed, so that a project past a limit is refused at once. */
typedef struct Fetched {
    const char *path;
    FileBytes bytes;
    uint32_t order;
    bool is_text;
} Fetched;

typedef struct Reading {
    Reader reader;
    Fetched *fetched;
    uint32_t count;
    Project *project;
    ReadingAids aids;
    uint32_t earlier_passed; /* of the earlier project's files */
    Storage *storage;
    const deem_load_desc *desc;
    Map sheet_sources; /* by key_of their paths */
} Reading;

/* The same whichever separators a path has. */
static uint64_t key_of(const char *path) {
    uint64_t key = 0;
    for (; *path; path++) key = hash_add(key, *path == '\\' ? '/' : (unsigned char)*path);
    return key;
}

static int compare_fetched(const void *left, const void *right) {
    const Fetched *a = left;
    const Fetched *b = right;
    int by_path = strcmp(a->path, b->path);
    return by_path ? by_path : (a->order > b->order) - (a->order < b->order);
}

static deem_status fetch_sources(Storage *storage, const deem_load_desc *desc, Reading *reading) {
    for (uint32_t i = 0; i < desc->source_count; i++) {
        const deem_source *source = &desc->sources[i];
        if (!source->path || (!source->text && source->length)) return DEEM_ERROR_ARGUMENT;
        if (i == PROJECT_FILE_LIMIT) return deem_storage_too_many(storage, source->path);
    }
    reading->fetched = ARENA_NEW(storage->arena, Fetched, desc->source_count);
    for (uint32_t i = 0; i < desc->source_count; i++) {
        const deem_source *source = &desc->sources[i];
        /* A file that is given alone is the project, whatever its name. */
        if (desc->source_count > 1 && deem_path_is_data(source->path)) {
            deem_map_put(storage->arena, &reading->sheet_sources, key_of(source->path), i);
            continue;
        }
        Fetched *fetched = &reading->fetched[reading->count++];
        fetched->path = deem_arena_text(storage->arena, source->path, strlen(source->path));
        fetched->order = i;
        deem_status status = deem_storage_copy(storage, source, &fetched->bytes);
        if (status) return status;
    }
    if (desc->source_count && !reading->count)
        return deem_storage_only_sheets(storage, desc->sources->path);
    qsort(reading->fetched, reading->count, sizeof *reading->fetched, compare_fetched);
    return DEEM_OK;
}

static deem_status fetch_path(Storage *storage, const char *path, Reading *reading) {
    PathList paths;
    deem_status status = deem_storage_list(storage, path, &paths);
    if (status) return status;
    reading->fetched = ARENA_NEW(storage->arena, Fetched, paths.count);
    for (; reading->count < paths.count && !status; reading->count++) {
        Fetched *fetched = &reading->fetched[reading->count];
        fetched->path = paths.items[reading->count];
        status = deem_storage_read(storage, fetched->path, &fetched->bytes);
    }
    return status;
}

static bool hides_definitions(const Tree *root) {
    if (root->kind != TREE_MAPPING || root->incomplete) return true;
    EACH (const TreeEntry, section, root->mapping) {
        if (section->value.kind == TREE_BROKEN || section->value.incomplete) return true;
    }
    return false;
}

/* A file that is given by itself is read whatever its name, which then explains its errors. */
static Tree refuse_sheet(Reader *reader, const Tally *before) {
    deem_diagnostics_take_back(reader->diagnostics, before);
    deem_reader_report(reader, (Span){0, 0},
                       (Mistake){RULE_SYNTAX, "a spreadsheet is no project by itself",
                                 "give the file or folder with the table whose `from` names it"});
    return (Tree){0};
}

static void parse_file(Reader *reader, bool is_text) {
    SourceFile *file = reader->file;
    Tally before = reader->diagnostics->tally;
    uint64_t alias_nodes = reader->alias_nodes;
    reader->incomplete = false;
    Tree root = {0};
    if (is_text && !reader->past_limit) {
        root = file->is_json ? deem_read_json(reader) : deem_read_yaml(reader);
        if (deem_path_is_sheet(file->path) && hides_definitions(&root)) {
            root = refuse_sheet(reader, &before);
        }
    }
    if (root.kind == TREE_BROKEN) root = (Tree){.place = {file->index, 1, 1, 0}, .text = ""};
    file->root = arena_copy(reader->arena, &root, 1, sizeof root);
    file->hides = reader->incomplete || hides_definitions(&root);
    file->is_plain = !file->hides && reader->alias_nodes == alias_nodes &&
                     !memcmp(&before, &reader->diagnostics->tally, sizeof before);
    arena_reset(&reader->scratch);
}

/* Both projects have their definitions in the order of their paths. */
static bool take_earlier_tree(Reading *reading, SourceFile *file) {
    const Project *earlier = reading->aids.earlier;
    for (; earlier && reading->earlier_passed < earlier->files.count; reading->earlier_passed++) {
        const SourceFile *old = &earlier->files.items[reading->earlier_passed];
        int order = strcmp(old->path, file->path);
        if (order < 0) continue;
        if (order || !old->is_plain || old->encoding != file->encoding ||
            old->length != file->length || memcmp(old->text, file->text, file->length) != 0)
            return false;
        Tree root = deem_tree_copy(reading->reader.arena, old->root, file->index);
        file->root = arena_copy(reading->reader.arena, &root, 1, sizeof root);
        return file->is_plain = true;
    }
    return false;
}

static void come_to(Reader *reader, SourceFile *file) {
    reader->file = file;
    if (reader->meter) reader->meter->place = (Place){file->index, 1, 1, 0};
    meter_pause(reader->meter, reader->arena);
}

static deem_status fetch_sheet(Reading *reading, SheetUse *use, FileBytes *bytes) {
    if (reading->project->files.count == PROJECT_FILE_LIMIT) {
        return deem_storage_too_many(reading->storage, use->path);
    }
    use->help = "the way to it starts at this file's folder, and letter case may count";
    if (!reading->desc->sources) {
        return deem_storage_try(reading->storage, use->path, bytes, &use->problem);
    }
    uint32_t index = map_get(&reading->sheet_sources, key_of(use->path));
    use->problem = "it is not among the sources that were given";
    if (index == NO_INDEX) return DEEM_ERROR_FILE;
    return deem_storage_copy(reading->storage, &reading->desc->sources[index], bytes);
}

/* `file` is the next of the project's. */
static void add_sheet(Reading *reading, SheetUse *use, SourceFile *file) {
    Reader *reader = &reading->reader;
    FileBytes bytes = {0};
    deem_status status = fetch_sheet(reading, use, &bytes);
    reader->past_limit = status == DEEM_ERROR_DEFINITIONS;
    if (status) return;
    use->problem = NULL;
    use->file = reading->project->files.count++;
    *file = (SourceFile){use->path, use->file, .is_sheet = true};
    reader->file = file;
    Tree root = {.place = {file->index, 1, 1, 0}, .text = ""};
    if (deem_decode(reader, bytes)) root = (Tree){TREE_MAPPING, STYLE_CELL, .place = root.place};
    file->root = arena_copy(reader->arena, &root, 1, sizeof root);
}

static void read_sheets(Reading *reading) {
    Project *project = reading->project;
    Arena *arena = reading->reader.arena;
    const char *root = project->is_packed ? "" : project->root;
    EACH (const SourceFile, file, project->files) {
        deem_find_sheet_uses(arena, root, file->path, file->root, &project->sheets);
    }
    if (!project->sheets.count) return;
    SourceFile *files = ARENA_NEW(arena, SourceFile, project->files.count + project->sheets.count);
    memcpy(files, project->files.items, project->files.count * sizeof *files);
    project->files.items = files;
    Map read = {0};
    EACH (SheetUse, use, project->sheets) {
        if (!use->path || reading->reader.past_limit) continue;
        use->file = map_get(&read, key_of(use->path));
        if (use->file == NO_INDEX) add_sheet(reading, use, &files[project->files.count]);
        if (use->file != NO_INDEX) deem_map_put(arena, &read, key_of(use->path), use->file);
    }
}

static void parse_files(void *context) {
    static const Tree unread = {.text = ""};
    Reading *reading = context;
    Reader *reader = &reading->reader;
    SourceFile *files = ARENA_NEW(reader->arena, SourceFile, reading->count);
    reading->project->files.items = files;
    size_t bytes = 0;
    for (uint32_t i = 0; i < reading->count; i++) bytes += reading->fetched[i].bytes.length;
    uint32_t count = 0;
    for (; count < reading->count && !reader->past_limit; count++) {
        Fetched *fetched = &reading->fetched[count];
        files[count] =
            (SourceFile){fetched->path, count, deem_path_ends_in(fetched->path, ".json")};
        come_to(reader, &files[count]);
        fetched->is_text = deem_decode(reader, fetched->bytes);
        if (fetched->is_text && bytes >= FORECAST_FROM_BYTES) {
            deem_forecast_limits(reader, reading->aids.check);
        }
        arena_reset(&reader->scratch);
    }
    reader->alias_nodes = 0;
    for (uint32_t i = 0; i < count; i++) {
        come_to(reader, &files[i]);
        files[i].root = &unread;
        reading->project->files.count++;
        bool is_text = reading->fetched[i].is_text;
        if (!is_text || reader->past_limit || !take_earlier_tree(reading, &files[i]))
            parse_file(reader, is_text);
        reading->project->incomplete |= files[i].hides;
    }
    read_sheets(reading);
}

static void unpack_files(void *context) {
    Reading *reading = context;
    Reader *reader = &reading->reader;
    Project *project = reading->project;
    Unpacked unpacked;
    project->is_packed = true;
    reader->past_limit = !deem_unpack(reader->arena, reading->fetched->path,
                                      reading->fetched->bytes, reader->diagnostics, &unpacked);
    if (reader->past_limit) return;
    project->files.items = unpacked.files.items;
    project->files.count = unpacked.files.count;
    project->root = reading->fetched->path;
    project->is_stripped = unpacked.is_stripped;
    project->stripped_bytes = MIN(unpacked.stripped_bytes, PROJECT_BYTE_LIMIT);
    if (reader->meter && project->stripped_bytes)
        meter_allow_for_text(reader->meter, project->stripped_bytes);

    /* Its sheets are read as a game's sources are, and never from the disk. */
    const deem_source none = {0};
    const deem_load_desc sheets = {.sources =
                                       unpacked.sheets.count ? unpacked.sheets.items : &none};
    for (uint32_t i = 0; i < unpacked.sheets.count; i++)
        deem_map_put(reader->arena, &reading->sheet_sources, key_of(unpacked.sheets.items[i].path),
                     i);
    reading->storage->bytes_read = 0;
    reading->desc = &sheets;
    read_sheets(reading);
    reading->desc = NULL;
}

deem_status deem_project_read(Arena *arena, const deem_load_desc *desc,
                              deem_diagnostics *diagnostics, Project *project) {
    return deem_project_read_with(arena, desc, (ReadingAids){0}, diagnostics, project);
}

deem_status deem_project_read_with(Arena *arena, const deem_load_desc *desc, ReadingAids aids,
                                   deem_diagnostics *diagnostics, Project *project) {
    *project = (Project){0};
    deem_load_desc ours;
    if (!deem_sized_read(&ours, sizeof ours, desc)) return DEEM_ERROR_ARGUMENT;
    if (!ours.path == !ours.sources) return DEEM_ERROR_ARGUMENT;
    project->root = ours.path ? deem_arena_text(arena, ours.path, strlen(ours.path)) : "";

    Storage storage;
    Arena scratch = {.allocator = arena->allocator, .escape = arena->escape};
    Reading reading = {{arena, scratch, diagnostics, .meter = aids.meter},
                       .project = project,
                       .aids = aids,
                       .storage = &storage,
                       .desc = &ours};
    deem_status status = deem_storage_open(&storage, arena, ours.file_system, diagnostics);
    if (status) return status;
    status = ours.sources ? fetch_sources(&storage, &ours, &reading)
                          : fetch_path(&storage, ours.path, &reading);
    if (status) return status;
    if (aids.meter) meter_allow_for_text(aids.meter, storage.bytes_read);

    const bool is_packed =
        reading.count == 1 && deem_is_packed(reading.fetched->path, reading.fetched->bytes);
    bool had_memory = deem_attempt(arena, is_packed ? unpack_files : parse_files, &reading);
    reader_close(&reading.reader);
    if (had_memory) return reading.reader.past_limit ? DEEM_ERROR_DEFINITIONS : DEEM_OK;
    if (!aids.meter || !aids.meter->is_spent) deem_arena_fail(arena);
    project->incomplete = true;
    deem_load_meter_report(aids.meter, diagnostics);
    return DEEM_ERROR_DEFINITIONS;
}

typedef struct Rereading {
    Reader reader;
    FileBytes bytes;
} Rereading;

static void parse_again(void *context) {
    Rereading *again = context;
    parse_file(&again->reader, deem_decode(&again->reader, again->bytes));
}

bool deem_file_reread(Arena *arena, FileBytes bytes, deem_diagnostics *diagnostics,
                      SourceFile *file) {
    *file = (SourceFile){file->path, file->index, file->is_json};
    bytes.data = deem_arena_text(arena, bytes.data, bytes.length);
    Rereading again = {{arena, arena_like(arena), diagnostics, file}, bytes};
    bool had_memory = deem_attempt(arena, parse_again, &again);
    reader_close(&again.reader);
    if (!had_memory) deem_arena_fail(arena);
    return !again.reader.past_limit;
}
