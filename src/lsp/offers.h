/* The list of completions, and the project's names as they go into it. */
#ifndef DEEM_LSP_OFFERS_H
#define DEEM_LSP_OFFERS_H

#include "lsp/request.h"
#include "lsp/scope.h"

/* The protocol's CompletionItemKind. */
typedef enum Icon {
    ICON_METHOD = 2,
    ICON_FUNCTION = 3,
    ICON_COLUMN = 5,
    ICON_VARIABLE = 6,
    ICON_KEY = 10,
    ICON_TABLE = 13,
    ICON_KEYWORD = 14,
    ICON_REFERENCE = 18,
    ICON_ENUM_VALUE = 20,
    ICON_CONSTANT = 21
} Icon;

typedef struct Offer {
    const char *name;
    Icon icon;
    const char *detail, *help; /* may be null */
} Offer;

typedef struct Offers {
    Request *request;
    Spot spot;
    const Load *load; /* where names come from */
    bool are_keys;    /* those offered from now on need a colon */
    Texts items;      /* in the order in which they are to be shown */
    Map seen;
    Scope scope;
    const char *range;  /* that each replaces, as JSON */
    bool is_incomplete; /* further typing would bring others */
} Offers;

/* The first offer of a name stands. */
void deem_offer(Offers *offers, Offer offer);

/* They have spaces between them. */
void deem_offer_words(Offers *offers, const char *words);

void deem_offer_label(Offers *offers, SymbolKind kind, const Label *label);
void deem_offer_names(Offers *offers, SymbolKind kind);
void deem_offer_signals(Offers *offers);

void deem_offer_channels(Offers *offers);

/* The actions and goals that can be run, or be among a group's options. */
void deem_offer_callable(Offers *offers);

/* The actions or the goals that are on request. */
void deem_offer_on_request(Offers *offers, SymbolKind kind);

void deem_offer_enum_values(Offers *offers, uint32_t enumeration);
void deem_offer_columns(Offers *offers, const DataTable *table);
void deem_offer_entities(Offers *offers);

/* The names that a value of this type may be. */
void deem_offer_values(Offers *offers, Typed typed);

/* The parameters, and the spawned names, that can be used at the spot. */
void deem_offer_parameters(Offers *offers);
void deem_offer_spawned(Offers *offers);

/* In expression_offers.c and sheet_offers.c. */
void deem_offer_expression(Offers *offers, Form form);
void deem_offer_in_sheet(Offers *offers);

#endif
