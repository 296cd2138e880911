#include "fuzz/loading.h"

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
    deem_diagnostics_render(&rendering, load->diagnostics, false);
    REQUIRE(!rendering.length || is_utf8(rendering.buffer));
    deem_apply_fixes(arena, &load->project, load->diagnostics);
}

Model *load_and_lint(Arena *arena, const deem_registry *registry, FileBytes project) {
    ARRAY(deem_source) sources = {0};
    while (project.data && sources.count < 100) {
        FileBytes file = take_piece(&project, FILE_BREAK);
        const char *path =
            deem_arena_format(arena, "%02u.%s", sources.count, *file.data == '{' ? "json" : "yaml");
        ARENA_PUSH(arena, sources, (deem_source){path, file.data, file.length});
    }
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, .sources = sources.items,
                           .source_count = sources.count};
    Load load;
    deem_status status = deem_load_open(registry, &desc, &load);
    REQUIRE(status == DEEM_OK || status == DEEM_ERROR_DEFINITIONS);
    REQUIRE((status == DEEM_OK) == !diagnostics_errors(load.diagnostics));
    REQUIRE_OK(deem_lint(&load));
    check_findings(arena, &load);
    Model *model = status == DEEM_OK ? deem_model_retain(load.model) : NULL;
    deem_load_close(&load);
    return model;
}
