#include <string.h>

#include "model/model.h"
#include "support/test.h"

static void answer(const deem_call *call, deem_value *result) {
    (void)call;
    (void)result;
}

static Model *load_declared(const deem_registry *declared, const deem_registry *bound) {
    char text[1024];
    size_t length = deem_registry_format(declared, text, sizeof text);
    const char *world = "variables: {on: bool, ammo: int}";
    deem_source sources[] = {{"game.yaml", text, length}, {"world.yaml", world, strlen(world)}};
    deem_load_desc desc = {.size = sizeof desc, .sources = sources, .source_count = 2};
    Model *model;
    ASSERT_OK(deem_model_load(bound, &desc, &model, NULL));
    return model;
}

TEST(a_written_registry_loads_as_it_was_registered) {
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(NULL, &registry));
    deem_model_release(load_declared(registry, NULL));
    const deem_type params[] = {DEEM_ENTITY, DEEM_VEC3};
    const char *doc = "It's: \"odd\" # text\non two lines";
    deem_method_desc method = {.size = sizeof method,
                               .name = "größe",
                               .doc = doc,
                               .returns = DEEM_FLOAT,
                               .param_count = 2,
                               .params = params,
                               .reads = (const char *[]){"on", "ammo"},
                               .read_count = 2,
                               .call = answer};
    deem_handler_desc bare = {.size = sizeof bare, .name = "yes"};
    deem_handler_desc play = {
        .size = sizeof play, .name = "play", .params = params, .param_count = 1};
    ASSERT_OK(deem_registry_add_method(registry, &method));
    ASSERT_OK(deem_registry_add_handler(registry, &bare));
    ASSERT_OK(deem_registry_add_handler(registry, &play));
    deem_model_release(load_declared(registry, registry));

    Model *model = load_declared(registry, NULL);
    const Method *read = model->methods.items;
    ck_assert_str_eq(read->label.doc, doc);
    ck_assert(read->returns == DEEM_FLOAT && read->params.items[1] == DEEM_VEC3);
    ck_assert_uint_eq(read->reads.count, 2);
    ck_assert_str_eq(model->handlers.items[0].label.text, "yes");
    ck_assert_uint_eq(model->handlers.items[1].params.count, 1);
    deem_model_release(model);

    char cut[8];
    ck_assert_uint_eq(deem_registry_format(registry, cut, sizeof cut),
                      deem_registry_format(registry, NULL, 0));
    ck_assert_uint_eq(strlen(cut), sizeof cut - 1);
    ck_assert_uint_eq(deem_registry_format(NULL, cut, sizeof cut), 0);
    deem_registry_destroy(registry);
}
