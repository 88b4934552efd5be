/* What your bot can call. Everything is freed after each turn, so keep no pointer past it. */
#ifndef BOTLIGA_H
#define BOTLIGA_H

#include <stdbool.h>

typedef struct bl_json bl_json;

/* Yours, in bot.c. It may also be called act. `action` starts as an empty object. */
void bl_act(const bl_json *seen, bl_json *action);

/* Reading. A field that is absent or of another type ends the bot, with a message. */
const bl_json *bl_get(const bl_json *object, const char *name);
double bl_number(const bl_json *object, const char *name);
int bl_whole(const bl_json *object, const char *name);
bool bl_flag(const bl_json *object, const char *name);
const char *bl_text(const bl_json *object, const char *name);
/* Whether the field is there, and is not null. */
bool bl_has(const bl_json *object, const char *name);
int bl_length(const bl_json *array);
const bl_json *bl_item(const bl_json *array, int index);
/* For a number in an array, such as the score. */
double bl_as_number(const bl_json *number);

/* Writing. The first two return the field, made if need be. In an array, give NULL as `name`. */
bl_json *bl_object(bl_json *parent, const char *name);
bl_json *bl_array(bl_json *parent, const char *name);
void bl_set_number(bl_json *parent, const char *name, double number);
void bl_set_flag(bl_json *parent, const char *name, bool flag);
void bl_set_text(bl_json *parent, const char *name, const char *text);
/* Sets a field to a value that was read, such as an observation. */
void bl_set_json(bl_json *parent, const char *name, const bl_json *value);

/* An empty array, for the rollouts of `simulate`. */
bl_json *bl_new_array(void);
/* Asks Botliga what would happen. Each rollout is like {"turns": 20, "plans": {"0": [action]}}.
   It returns an array with an "obs" and "events" for each. An error ends the bot, with a message. */
const bl_json *simulate(const bl_json *rollouts);

/* The number that params.json has for this name, or else `usual`. `botliga tune` varies it. */
double param(const char *name, double usual);

#endif
