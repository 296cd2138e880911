/* The studio and the linter. They are in a library that Godot does not know of, and so does not
 * export with a game. It is opened when it is first needed, and stays open. */
#include <string.h>

#include "core.h"
#include "linter.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

static struct {
    deem_status (*create)(const deem_studio_desc *desc, deem_studio **studio);
    void (*destroy)(deem_studio *studio);
    const char *(*address)(const deem_studio *studio);
    deem_status (*poll)(deem_studio *studio, deem_world *world);
    double (*pace)(deem_studio *studio, double dt);
    LintFunction *lint;
    bool is_open;
} tools;

#ifdef _WIN32
static void *open_library(const char *path) {
    wchar_t wide[4096];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, COUNT_OF(wide))) return NULL;
    return LoadLibraryW(wide);
}

#define FIND_SYMBOL(library, name) GetProcAddress(library, name)
typedef FARPROC Symbol;
#else
static void *open_library(const char *path) {
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

#define FIND_SYMBOL(library, name) dlsym(library, name)
typedef void *Symbol;
#endif

static bool find_function(void *library, const char *name, void *function) {
    Symbol symbol = FIND_SYMBOL(library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

static Variant open_tools(Core *core, const Argument *args) {
    (void)core;
    if (tools.is_open) return of_bool(true);
    void *library = open_library(args[0].text);
    tools.is_open = library && find_function(library, "deem_studio_create", &tools.create) &&
                    find_function(library, "deem_studio_destroy", &tools.destroy) &&
                    find_function(library, "deem_studio_address", &tools.address) &&
                    find_function(library, "deem_studio_poll", &tools.poll) &&
                    find_function(library, "deem_studio_pace", &tools.pace) &&
                    find_function(library, "deem_godot_lint", &tools.lint);
    return of_bool(tools.is_open);
}

static Variant lint(Core *core, const Argument *args) {
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, args[0].text};
    deem_diagnostics *diagnostics = NULL;
    deem_status status =
        tools.is_open ? tools.lint(core->registry, &desc, &diagnostics) : DEEM_ERROR_FILE;
    return of_findings(status, diagnostics);
}

void close_studio(Core *core) {
    if (core->studio) tools.destroy(core->studio);
    core->studio = NULL;
}

/* (path, port) */
static Variant start_studio(Core *core, const Argument *args) {
    if (!tools.is_open || core->studio) return NOTHING;
    deem_studio_desc desc = {.size = sizeof desc,
                             .port = (uint32_t)args[1].integer,
                             .load_flags = DEEM_LOAD_ALLOW_UNBOUND,
                             .path = args[0].text,
                             .registry = core->registry};
    deem_status status = tools.create(&desc, &core->studio);
    if (status == DEEM_ERROR_REFUSED) {
        report_error("the studio cannot have the port %u", (unsigned)desc.port);
    } else if (status) {
        report_error("cannot start the studio: %s", deem_status_text(status));
    }
    return NOTHING;
}

static Variant get_studio_address(Core *core, const Argument *args) {
    (void)args;
    return of_text(core->studio ? tools.address(core->studio) : "");
}

/* Gives whether the page changed the world's definitions. */
static Variant poll_studio(Core *core, const Argument *args) {
    (void)args;
    if (!core->studio || core->depth > 1) return of_bool(false);
    const deem_model *before = model_of(core);
    tools.poll(core->studio, core->world);
    move_bodies(core); /* the page may drag an entity while the game is paused */
    return of_bool(model_of(core) != before);
}

static Variant pace(Core *core, const Argument *args) {
    return of_float(core->studio ? tools.pace(core->studio, args[0].number) : args[0].number);
}

const Function tool_functions[] = {
    {"open_tools", "b:s", open_tools},
    {"lint", "d:s", lint},
    {"start_studio", "-:si", start_studio},
    {"get_studio_address", "s:", get_studio_address},
    {"poll_studio", "b:", poll_studio},
    {"pace", "f:f", pace},
    {NULL},
};
