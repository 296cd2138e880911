#include "fuzz/loading.h"

#include "document/rewrite/emit.h"
#include "document/soundness.h"
#include "fuzz/seeds.h"
#include "lint/fixes.h"
#include "lint/lint.h"

static void check_findings(Arena *arena, const Load *load) {
    EACH (Diagnostic *const, found, load->diagnostics->findings) {
        Place place = (*found)->at.place;
        REQUIRE(place.line && place.column && *(*found)->message);
        EACH (const Edit, edit, (*found)->fix) {
            REQUIRE(edit->span.start <= edit->span.end &&
                    edit->span.end <= load->project.files.items[edit->file].length);
        }
    }
    Writer rendering = deem_growing_writer(arena);
    deem_diagnostics_render(&rendering, load->diagnostics, false, LINE_WIDTH);
    REQUIRE(!rendering.length || is_utf8(rendering.buffer));
}

typedef ARRAY(deem_source) Sources;

enum { MOST_FILES = 100 };

static deem_source source_of(Arena *arena, uint32_t index, const char *text, size_t length) {
    return (deem_source){deem_arena_format(arena, "%02u.%s", index, *text == '{' ? "json" : "yaml"),
                         text, length};
}

static bool has_source(Sources sources, const char *path) {
    EACH (const deem_source, source, sources) {
        if (!strcmp(source->path, path)) return true;
    }
    return false;
}

static Sources sources_of(Arena *arena, FileBytes project) {
    Sources sources = {0};
    project.data = deem_arena_text(arena, project.data, project.length);
    while (project.data && sources.count < MOST_FILES) {
        FileBytes file = take_piece(&project, FILE_BREAK);
        const char *sheet = take_sheet_name(arena, &file);
        deem_source source = source_of(arena, sources.count, file.data, file.length);
        if (sheet && !has_source(sources, sheet)) source.path = sheet;
        ARENA_PUSH(arena, sources, source);
    }
    return sources;
}

static bool open_sources(const deem_registry *registry, Sources sources, Load *load) {
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, .sources = sources.items,
                           .source_count = sources.count};
    deem_status status = deem_load_open(registry, &desc, load);
    REQUIRE(status == DEEM_OK || status == DEEM_ERROR_DEFINITIONS);
    REQUIRE((status == DEEM_OK) == !diagnostics_errors(load->diagnostics));
    return status == DEEM_OK;
}

bool does_load(Arena *arena, FileBytes project) {
    Load load;
    bool is_good = open_sources(NULL, sources_of(arena, project), &load);
    deem_load_close(&load);
    return is_good;
}

static Model *load_rewritten(const deem_registry *registry, Sources sources, const char *how) {
    Load load;
    if (!open_sources(registry, sources, &load)) {
        char findings[1500];
        deem_diagnostics_format(load.diagnostics, findings, sizeof findings);
        ck_abort_msg("%s, it no longer loads:\n%s", how, findings);
    }
    Model *model = deem_model_retain(load.model);
    deem_load_close(&load);
    return model;
}

static void check_fixes(const deem_registry *registry, Sources sources, FixedFiles fixed) {
    EACH (const FixedFile, file, fixed) {
        EACH (deem_source, source, sources) {
            if (strcmp(source->path, file->path) != 0) continue;
            source->text = file->bytes.data;
            source->length = file->bytes.length;
        }
    }
    deem_model_release(load_rewritten(registry, sources, "fixed"));
}

Model *load_and_lint(Arena *arena, const deem_registry *registry, FileBytes project) {
    Sources sources = sources_of(arena, project);
    Load load;
    Model *model = open_sources(registry, sources, &load) ? deem_model_retain(load.model) : NULL;
    REQUIRE_OK(deem_lint(&load));
    check_findings(arena, &load);
    FixedFiles fixed = deem_apply_fixes(arena, &load.project, load.diagnostics);
    if (model && fixed.count) check_fixes(registry, sources, fixed);
    deem_load_close(&load);
    return model;
}

Model *load_converted(Arena *arena, const deem_registry *registry, FileBytes project) {
    Sources converted = {0};
    Load load;
    REQUIRE(open_sources(registry, sources_of(arena, project), &load));
    EACH (const SourceFile, file, load.project.files) {
        if (file->is_sheet) {
            ARENA_PUSH(arena, converted,
                       (deem_source){deem_arena_format(arena, "%s", file->path),
                                     deem_arena_text(arena, file->saved, file->saved_length),
                                     file->saved_length});
            continue;
        }
        Writer text = deem_growing_writer(arena);
        (file->is_json ? deem_emit_yaml : deem_emit_json)(&text, file->root);
        ARENA_PUSH(arena, converted, source_of(arena, file->index, text.buffer, text.length));
    }
    deem_load_close(&load);
    return load_rewritten(registry, converted, "converted");
}

Model *load_and_lint_packed(Arena *arena, const deem_registry *registry, FileBytes packed) {
    Load load;
    const Sources sources = {&(deem_source){"a.deem", packed.data, packed.length}, 1};
    Model *model = open_sources(registry, sources, &load) ? deem_model_retain(load.model) : NULL;
    REQUIRE_OK(deem_lint(&load));
    check_findings(arena, &load);
    deem_load_close(&load);
    return model;
}

FileBytes packed_project(Arena *arena, FileBytes project, uint32_t flags) {
    Load load;
    FileBytes packed = {0};
    if (open_sources(NULL, sources_of(arena, project), &load)) {
        REQUIRE_OK(deem_load_pack(&load, NULL, DEEM_LOAD_ALLOW_UNBOUND, flags, &packed));
        packed.data = deem_arena_text(arena, packed.data, packed.length);
    }
    deem_load_close(&load);
    return packed;
}
