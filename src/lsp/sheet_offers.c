/* What may be typed in a spreadsheet. The symbols tell which header names which column. */
#include "document/characters.h"
#include "document/sheet/sheet.h"
#include "document/sheet/words.h"
#include "lsp/about.h"
#include "lsp/offers.h"

/* No header that counts is the first of its row. */
static char separator_before(const SourceFile *file, uint32_t header) {
    while (header && !is_one_of(file->text[header], ",;\t")) header--;
    return file->text[header];
}

static void offer_in_cell(Offers *offers, const Variable *column, CellSpot header, CellSpot cell) {
    const char *text = offers->request->file->text;
    uint32_t at = offers->spot.word.start;
    while (at > cell.span.start && !is_one_of(text[at - 1], ",;:")) at--;
    bool is_past_key = (at > cell.span.start && text[at - 1] == ':') ||
                       memchr(text + header.span.start, '.', header.span.end - header.span.start);
    offers->are_keys = column->key_type && !is_past_key;
    deem_offer_values(offers, offers->are_keys ? deem_key_of(column) : deem_typed_like(column));
}

static void offer_in_header(Offers *offers, const DataTable *table, CellSpot cell) {
    const char *text = offers->request->file->text;
    uint32_t at = offers->spot.word.start;
    if (!at || text[at - 1] != '.') {
        deem_offer_columns(offers, table);
        return;
    }
    uint32_t start = MIN(cell.span.start, at - 1);
    uint64_t name = deem_header_key((Letters){text + start, at - 1 - start});
    for (uint32_t i = 0; i < table->column_count; i++) {
        const Variable *column =
            &offers->load->model->columns.items[table->columns_from + i].declared;
        bool is_meant =
            deem_header_key((Letters){column->label.text, strlen(column->label.text)}) == name;
        if (is_meant && column->key_type == DEEM_ENUM)
            deem_offer_enum_values(offers, column->key_enumeration);
    }
}

void deem_offer_in_sheet(Offers *offers) {
    const Request *request = offers->request;
    const SourceFile *file = request->file;
    const Model *model = (offers->load = request->load)->model;
    offers->scope.model = model;
    CellSpot cell = {0};
    EACH (const Symbol, symbol, offers->load->symbols) {
        if (!model || symbol->kind != SYMBOL_COLUMN || symbol->place.file != file->index) continue;
        uint32_t start = request_span(request, symbol->place).start;
        char separator = separator_before(file, start);
        if (!cell.address.row) cell = deem_sheet_cell_at(file, separator, request->offset);
        CellSpot header = deem_sheet_cell_at(file, separator, start);
        const DataTable *table = &model->tables.items[symbol->owner];
        if (cell.address.row < header.address.row || !cell.address.column) return;
        if (cell.address.row == header.address.row) {
            offer_in_header(offers, table, cell);
            return;
        }
        const Variable *column = deem_column_named(model, table, symbol->text);
        if (column && header.address.column == cell.address.column)
            offer_in_cell(offers, column, header, cell);
    }
}
