#include "cli/session.h"

#include <deem/navigation.h>

#include "cli/system.h"
#include "document/characters.h"
#include "document/diagnostics/diagnostics.h"
#include "document/nearest.h"
#include "host/testing/test_world.h"

enum { NAMES_LISTED = 20 };

static void say_labelled(Session *session, Ink ink, const char *label, const char *message) {
    deem_console_flush(&session->out);
    deem_say(&session->err, ink, "%s", label);
    deem_say(&session->err, INK_PLAIN, ": %s\n", message);
}

void deem_complain(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_labelled(session, INK_BAD, "error", deem_arena_vformat(&session->arena, format, arguments));
    va_end(arguments);
}

void deem_caution(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_labelled(session, INK_WARNING, "warning",
                 deem_arena_vformat(&session->arena, format, arguments));
    va_end(arguments);
}

void deem_advise(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_labelled(session, INK_NAME, "help", deem_arena_vformat(&session->arena, format, arguments));
    va_end(arguments);
}

void deem_complain_of_name(Session *session, const char *owner, const char *kind,
                           const char *written, Texts names) {
    deem_complain(session, "%s has no %s `%s`", owner, kind, written);
    Nearest nearest = deem_nearest_start(written, strlen(written));
    EACH (const char *, name, names) deem_nearest_offer(&nearest, *name);
    if (nearest.best) {
        deem_advise(session, "%s", deem_nearest_help(&session->arena, &nearest));
    } else if (names.count) {
        const char *more = names.count > NAMES_LISTED ? " and more" : "";
        names.count = MIN(names.count, NAMES_LISTED);
        deem_advise(session, "it has %s%s", deem_join(&session->arena, names, ", "), more);
    }
}

static void log_message(void *user, deem_severity severity, const char *message) {
    say_labelled(user, INK_WARNING, severity == DEEM_SEVERITY_NOTE ? "note" : "warning", message);
}

static bool add_plugin(Session *session, const char *path) {
    const char *error = NULL;
    deem_plugin_fn *entry = deem_system_plugin(&session->arena, path, &error);
    if (!entry) {
        deem_complain(session, "cannot load the plugin `%s`: %s", path, error);
        return false;
    }
    deem_status status = entry(session->registry);
    if (status)
        deem_complain(session, "the plugin `%s` failed: %s", path, deem_status_text(status));
    return status == DEEM_OK;
}

bool deem_session_register(Session *session) {
    if (session->registry) return true;
    deem_registry_desc desc = {.size = sizeof desc, .log = log_message, .log_user = session};
#ifdef DEEM_HAS_NAVIGATION
    desc.levels = deem_navigation_levels();
#endif
    if (deem_registry_create(&desc, &session->registry)) deem_arena_fail(&session->arena);
    EACH (const char *, path, session_flag(session, FLAG_PLUGIN)->texts) {
        if (!add_plugin(session, *path)) return false;
    }
    return true;
}

/* Source text must stay above its underline. Unlike a message, it starts with a margin. */
static bool is_excerpt(const char *line) {
    if (*line == '\033') line += strcspn(line, "m") + 1;
    return *line == ' ' || is_ascii_digit(*line);
}

void deem_session_print_diagnostics(Session *session, const Console *console) {
    Writer writer = deem_growing_writer(&session->arena);
    deem_diagnostics_render(&writer, session->diagnostics, console->has_colour, console->width);
    deem_console_flush(&session->out);
    for (const char *line = writer.buffer; *line;) {
        size_t length = strcspn(line, "\n");
        if (is_excerpt(line)) {
            deem_say_raw(console, deem_arena_format(&session->arena, "%.*s\n", (int)length, line));
        } else {
            deem_say_rendered(console, line, length);
        }
        line += length + (line[length] != '\0');
    }
}

static Texts constant_names(Arena *arena, const Project *project) {
    Texts names = {0};
    EACH (const SourceFile, file, project->files) {
        const TreeEntry *section = deem_tree_find(file->root, "constants");
        if (!section || section->value.kind != TREE_MAPPING) continue;
        EACH (const TreeEntry, entry, section->value.mapping)
            ARENA_PUSH(arena, names, entry->key.text);
    }
    return names;
}

/* Of several projects, not all need have the constant. */
static bool set_constant(Session *session, const char *path, Variant *variant, const char *text) {
    bool is_known;
    const char *refusal = deem_variant_set_constant(&session->arena, variant, text, &is_known);
    if (!refusal) return true;
    const char *command = session->arguments.command->name;
    const char *name = deem_arena_text(&session->arena, text, strcspn(text, " ="));
    if (is_known) {
        deem_complain(session, "--const %s: %s", text, refusal);
    } else if (session->arguments.operands.count > 1 &&
               (!strcmp(command, "test") || !strcmp(command, "diff"))) {
        deem_caution(session, "`%s` has no constant `%s`", path, name);
        return true;
    } else {
        deem_complain_of_name(session, "the project", "constant", name,
                              constant_names(&session->arena, variant->project));
    }
    return false;
}

bool deem_session_variant(Session *session, const char *path, Variant *variant) {
    Arena *arena = &session->arena;
    Project *project = ARENA_NEW(arena, Project, 1);
    deem_diagnostics *findings = deem_diagnostics_create(&arena->allocator, arena->escape);
    if (!findings) deem_arena_fail(arena);
    deem_load_desc desc = {.size = sizeof desc, .path = path};
    bool is_read = deem_project_read(arena, &desc, findings, project) == DEEM_OK &&
                   !diagnostics_errors(findings);
    deem_diagnostics_destroy(findings);
    *variant = is_read ? deem_variant_of(arena, project, session->registry) : (Variant){0};
    EACH (const char *, text, session_flag(session, FLAG_CONST)->texts)
        is_read = is_read && set_constant(session, path, variant, *text);
    return is_read;
}

deem_status deem_session_load(Session *session, const char *path, uint32_t flags, Load *load) {
    Variant variant = {0};
    if (session_flag(session, FLAG_CONST)->is_given &&
        deem_session_variant(session, path, &variant)) {
        variant.flags = flags;
        return deem_variant_load(&variant, load);
    }
    /* Files that cannot be read tell of that themselves. */
    deem_status status = deem_load_open(
        session->registry, &(deem_load_desc){sizeof(deem_load_desc), flags, path}, load);
    return variant.project ? DEEM_ERROR_ARGUMENT : status;
}

static deem_status read_with_constants(Session *session, const char *path, Model **model) {
    Load load;
    deem_status status = deem_session_load(session, path, DEEM_LOAD_ALLOW_UNBOUND, &load);
    *model = status == DEEM_OK ? deem_model_retain(load.model) : NULL;
    session->diagnostics = load.diagnostics;
    load.diagnostics = NULL;
    deem_load_close(&load);
    return status;
}

deem_status deem_session_read(Session *session, const char *path, Model **model) {
    deem_diagnostics_destroy(session->diagnostics);
    session->diagnostics = NULL;
    deem_load_desc desc = {.size = sizeof desc, .flags = DEEM_LOAD_ALLOW_UNBOUND, .path = path};
    deem_status status =
        session_flag(session, FLAG_CONST)->is_given
            ? read_with_constants(session, path, model)
            : deem_model_load(session->registry, &desc, model, &session->diagnostics);
    if (status == DEEM_ERROR_MEMORY || !session->diagnostics) deem_arena_fail(&session->arena);
    return status;
}

deem_status deem_session_parse(Session *session, const deem_load_desc *desc, Project *project) {
    Arena *arena = &session->arena;
    deem_session_unload(session);
    session->diagnostics = deem_diagnostics_create(&arena->allocator, arena->escape);
    if (!session->diagnostics) deem_arena_fail(arena);
    deem_status status = deem_project_read(arena, desc, session->diagnostics, project);
    project_finish(project, session->diagnostics);
    return !status && diagnostics_errors(session->diagnostics) ? DEEM_ERROR_DEFINITIONS : status;
}

ExitCode deem_session_open(Session *session, const char *path) {
    if (!deem_session_register(session)) return EXIT_USAGE;
    deem_session_unload(session);
    deem_status status = deem_session_read(session, path, &session->model);
    deem_session_print_diagnostics(session, &session->err);
    deem_progress_restart(&session->progress);
    if (status == DEEM_OK) return EXIT_OK;
    return status == DEEM_ERROR_DEFINITIONS ? EXIT_FINDINGS : EXIT_USAGE;
}

void deem_session_unload(Session *session) {
    deem_test_world_close(&session->inspector);
    deem_model_release(session->model);
    deem_diagnostics_destroy(session->diagnostics);
    session->model = NULL;
    session->diagnostics = NULL;
}
