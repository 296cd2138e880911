#include "support/project.h"

#include <stdio.h>
#include <string.h>

#include <deem/navigation.h>
#include <deem/registry.h>

#include "support/test.h"

const struct deem_levels *levels_if_built(void) {
#ifdef DEEM_HAS_NAVIGATION
    return deem_navigation_levels();
#else
    return NULL;
#endif
}

deem_registry *registry_with_levels(void) {
    deem_registry *registry;
    const deem_registry_desc desc = {sizeof desc, .levels = levels_if_built()};
    REQUIRE_OK(deem_registry_create(&desc, &registry));
    return registry;
}

static deem_model *load(const deem_registry *registry, deem_load_desc desc) {
    desc.size = sizeof desc;
    desc.flags = DEEM_LOAD_ALLOW_UNBOUND;
    deem_model *model;
    deem_diagnostics *diagnostics;
    deem_registry *own = registry ? NULL : registry_with_levels();
    deem_status status = deem_model_load(registry ? registry : own, &desc, &model, &diagnostics);
    deem_registry_destroy(own);
    char messages[2048];
    deem_diagnostics_format(diagnostics, messages, sizeof messages);
    deem_diagnostics_destroy(diagnostics);
    ck_assert_msg(status == DEEM_OK, "%s\n%s", deem_status_text(status), messages);
    return model;
}

deem_model *load_text(const char *yaml) {
    return load_text_with(NULL, yaml);
}

deem_model *load_text_with(const deem_registry *registry, const char *yaml) {
    deem_source source = {"test.yaml", yaml, strlen(yaml)};
    return load(registry, (deem_load_desc){.sources = &source, .source_count = 1});
}

deem_model *load_path(const char *path) {
    return load_path_with(NULL, path);
}

deem_model *load_path_with(const deem_registry *registry, const char *path) {
    char whole[4096];
    (void)snprintf(whole, sizeof whole, "%s/%s", SOURCE_ROOT, path);
    return load(registry, (deem_load_desc){.path = whole});
}
