/* Names for the values that the page can change. The page can reach no other part of a file. */
#ifndef DEEM_STUDIO_EDITING_SETTINGS_H
#define DEEM_STUDIO_EDITING_SETTINGS_H

#include "host/text/origin.h"

typedef struct NamedSetting {
    /* The way to where it is defined, such as "goals/survive/priority". It holds no file's name and
     * no place in a list, so it outlasts new users, reordering and a move to another file. */
    const char *id;
    /* Differs from `id` for inline considerations, which have no names. The curves of one option's
     * list have one family, and so have its bookends, and a level's walls. */
    const char *family;
    /* For a wall, or a consideration's curve or bookends: the list that it is written in, or else a
     * list of it alone, and its place there. Empty for other settings. */
    Tree siblings;
    uint32_t place;
    Origin origin;
} NamedSetting;

typedef ARRAY(NamedSetting) Settings;

NamedSetting deem_name_setting(Arena *arena, const Origin *origin);
Settings deem_settings_of(Arena *arena, const Load *load);

/* Null if there is none. */
const NamedSetting *deem_setting_named(Settings settings, const char *id);

/* The id of a consideration's curve for that of its bookends, and the other way round. */
const char *deem_partner_id(Arena *arena, const char *id);

/* What a consideration judges, or null for anything else. */
const char *deem_input_of(const Tree *tree);

/* Such as "the priority of goal `survive`". */
const char *deem_setting_label(Arena *arena, const Origin *origin);

#endif
