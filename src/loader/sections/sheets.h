/* A table's rows from a spreadsheet. */
#ifndef DEEM_LOADER_SECTIONS_SHEETS_H
#define DEEM_LOADER_SECTIONS_SHEETS_H

#include "loader/core/fields.h"

/* The rows as `rows:` would have them, with the places of their cells. Null after an error that
 * hides them. */
const Tree *deem_sheet_rows(Loader *loader, const Tree *from, const SheetColumn *columns,
                            uint32_t count);

/* A key of a keyed column. One from a header such as `Needs.Iron Ore` is spelt as its row is. */
Tree deem_sheet_key(Loader *loader, const Variable *column, const Tree *key);

/* Has each finding so far that lies in a sheet name its cell. */
void deem_name_sheet_cells(Loader *loader);

/* The file that a table's `from` or a level's `mesh` names. Null after a report. */
const SourceFile *deem_named_file(Loader *loader, const Tree *from);

#endif
