#include "utility/as_json.h"

#include <string.h>
#include <yaml.h>

#include "support/test.h"

static void write_scalar(Writer *writer, const char *text) {
    bool is_bare =
        !text[strspn(text, "-.0123456789")] || !strcmp(text, "true") || !strcmp(text, "false");
    deem_write_format(writer, is_bare ? "%s" : "\"%s\"", strcmp(text, ".inf") ? text : "Infinity");
}

static void write_node(Writer *writer, yaml_document_t *document, int index) {
    const yaml_node_t *node = yaml_document_get_node(document, index);
    if (node->type == YAML_SCALAR_NODE) {
        write_scalar(writer, (const char *)node->data.scalar.value);
    } else if (node->type == YAML_SEQUENCE_NODE) {
        const yaml_node_item_t *first = node->data.sequence.items.start;
        deem_write(writer, "[");
        for (const yaml_node_item_t *item = first; item < node->data.sequence.items.top; item++) {
            deem_write(writer, item == first ? "" : ", ");
            write_node(writer, document, *item);
        }
        deem_write(writer, "]");
    } else {
        const yaml_node_pair_t *first = node->data.mapping.pairs.start;
        deem_write(writer, "{");
        for (const yaml_node_pair_t *pair = first; pair < node->data.mapping.pairs.top; pair++) {
            deem_write(writer, pair == first ? "" : ",\n");
            write_node(writer, document, pair->key);
            deem_write(writer, ": ");
            write_node(writer, document, pair->value);
        }
        deem_write(writer, "}");
    }
}

void write_as_json(Writer *writer, const char *yaml) {
    yaml_parser_t parser;
    yaml_document_t document;
    ck_assert(yaml_parser_initialize(&parser));
    yaml_parser_set_input_string(&parser, (const unsigned char *)yaml, strlen(yaml));
    ck_assert(yaml_parser_load(&parser, &document));
    write_node(writer, &document, 1);
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
}
