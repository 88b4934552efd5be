/* Reads observations, calls your function in bot.c, and writes actions. Leave it as it is. */
#define _POSIX_C_SOURCE 200809L

#include "botliga.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum { BLOCK_BYTES = 1 << 16, MAX_NUMBER_BYTES = 40 };

typedef enum { NOTHING, FLAG, NUMBER, TEXT, ARRAY, OBJECT } kind;

struct bl_json {
    kind kind;
    const char *name;
    double number;
    const char *text;
    bl_json *first_child, *last_child, *next;
};

/* Memory for one turn's values and texts. */
typedef struct block {
    struct block *older;
    size_t used, size;
    bl_json room[];
} block;

static block *newest_block;
/* Where answers go, since stdout leads to the bot's log. */
static FILE *answers;

static void require(bool condition, const char *problem, const char *subject) {
    if (!condition) {
        fprintf(stderr, "%s: %s\n", problem, subject ? subject : "an item of an array");
        exit(EXIT_FAILURE);
    }
}

/* Memory that lasts until the turn ends. It is counted in values, which keeps it aligned. */
static void *allocate(size_t bytes) {
    size_t count = (bytes + sizeof(bl_json) - 1) / sizeof(bl_json);
    if (!newest_block || newest_block->used + count > newest_block->size) {
        size_t size = count + BLOCK_BYTES / sizeof(bl_json);
        block *added = malloc(sizeof(block) + size * sizeof(bl_json));
        require(added != NULL, "there is no memory left", "the turn");
        *added = (block){.older = newest_block, .size = size};
        newest_block = added;
    }
    newest_block->used += count;
    return &newest_block->room[newest_block->used - count];
}

static void free_blocks(void) {
    while (newest_block) {
        block *older = newest_block->older;
        free(newest_block);
        newest_block = older;
    }
}

static bl_json *new_value(bl_json *parent, const char *name) {
    bl_json *value = allocate(sizeof(bl_json));
    *value = (bl_json){.name = name};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = value;
        parent->last_child = value;
    }
    return value;
}

static bl_json *find(const bl_json *object, const char *name) {
    for (bl_json *child = object->first_child; child && name; child = child->next) {
        if (child->name && strcmp(child->name, name) == 0) return child;
    }
    return NULL;
}

static const bl_json *expect(const bl_json *value, kind wanted) {
    require(value->kind == wanted, "this has another type", value->name);
    return value;
}

const bl_json *bl_get(const bl_json *object, const char *name) {
    const bl_json *value = find(object, name);
    require(value != NULL, "there is no such field", name);
    return value;
}

double bl_as_number(const bl_json *number) { return expect(number, NUMBER)->number; }

double bl_number(const bl_json *object, const char *name) {
    return bl_as_number(bl_get(object, name));
}

int bl_whole(const bl_json *object, const char *name) { return (int)bl_number(object, name); }

bool bl_flag(const bl_json *object, const char *name) {
    return expect(bl_get(object, name), FLAG)->number != 0;
}

const char *bl_text(const bl_json *object, const char *name) {
    return expect(bl_get(object, name), TEXT)->text;
}

bool bl_has(const bl_json *object, const char *name) {
    const bl_json *value = find(object, name);
    return value && value->kind != NOTHING;
}

int bl_length(const bl_json *array) {
    int length = 0;
    for (const bl_json *item = expect(array, ARRAY)->first_child; item; item = item->next) length++;
    return length;
}

const bl_json *bl_item(const bl_json *array, int index) {
    require(index >= 0 && index < bl_length(array), "the index is out of range", array->name);
    const bl_json *item = array->first_child;
    while (index-- > 0) item = item->next;
    return item;
}

/* A copy, since the bot's own buffer may be gone by the time that the action is written. */
static const char *keep(const char *text) {
    if (!text) return NULL;
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size), text, size);
}

static bl_json *put(bl_json *parent, const char *name, kind new_kind) {
    require(name || parent->kind == ARRAY, "a field needs a name", "NULL");
    bl_json *value = name ? find(parent, name) : NULL;
    if (!value) value = new_value(parent, keep(name));
    value->kind = new_kind;
    return value;
}

bl_json *bl_object(bl_json *parent, const char *name) { return put(parent, name, OBJECT); }

bl_json *bl_array(bl_json *parent, const char *name) { return put(parent, name, ARRAY); }

void bl_set_number(bl_json *parent, const char *name, double number) {
    put(parent, name, NUMBER)->number = number;
}

void bl_set_flag(bl_json *parent, const char *name, bool flag) {
    put(parent, name, FLAG)->number = flag;
}

void bl_set_text(bl_json *parent, const char *name, const char *text) {
    put(parent, name, text ? TEXT : NOTHING)->text = keep(text);
}

void bl_set_json(bl_json *parent, const char *name, const bl_json *value) {
    bl_json *copy = put(parent, name, value->kind);
    copy->number = value->number;
    copy->text = value->text;
    copy->first_child = copy->last_child = NULL;
    for (const bl_json *child = value->first_child; child; child = child->next) {
        bl_set_json(copy, value->kind == OBJECT ? child->name : NULL, child);
    }
}

bl_json *bl_new_array(void) {
    bl_json *array = new_value(NULL, "the rollouts");
    array->kind = ARRAY;
    return array;
}

/* The parser trusts its text, which Botliga wrote, and so takes commas and colons for spaces. */
static bool take(char **at, char wanted) {
    while (**at == ',' || **at == ':' || (**at > '\0' && **at <= ' ')) ++*at;
    require(**at != '\0', "a line ends too soon", "the observation");
    if (**at != wanted) return false;
    ++*at;
    return true;
}

/* Botliga writes \u only for control characters, which are one byte each. */
static char parse_escape(char **at) {
    static const char letters[] = "bfnrt";
    char letter = *(*at)++;
    unsigned code;
    if (letter == 'u' && sscanf(*at, "%4x", &code) == 1) {
        *at += 4;
        return (char)code;
    }
    const char *control = strchr(letters, letter);
    return control ? "\b\f\n\r\t"[control - letters] : letter;
}

/* Unescapes a string where it lies. */
static const char *parse_rest_of_string(char **at) {
    char *start = *at, *end = *at;
    for (char letter; (letter = *(*at)++) != '"';) {
        require(letter != '\0', "a line ends too soon", "the observation");
        *end++ = letter == '\\' ? parse_escape(at) : letter;
    }
    *end = '\0';
    return start;
}

/* The C library spells a decimal point as the locale does, which the bot may have changed. */
static char decimal_point(void) { return localeconv()->decimal_point[0]; }

static void parse_word(char **at, bl_json *value) {
    size_t length = strcspn(*at, " \t\r\n,]}");
    require(length > 0 && length < MAX_NUMBER_BYTES, "this is not JSON", *at);
    char word[MAX_NUMBER_BYTES] = {0};
    memcpy(word, *at, length);
    *at += length;
    if (word[0] == 't' || word[0] == 'f') {
        value->kind = FLAG;
        value->number = word[0] == 't';
    } else if (word[0] != 'n') {
        char *point = strchr(word, '.');
        if (point) *point = decimal_point();
        value->kind = NUMBER;
        /* Most numbers are whole, and those are read several times faster so. */
        char *rest;
        long whole = strtol(word, &rest, 10);
        value->number = *rest == '\0' && length < 10 ? (double)whole : strtod(word, NULL);
    }
}

static void parse(char **at, bl_json *value) {
    if (take(at, '{')) {
        value->kind = OBJECT;
        while (!take(at, '}')) {
            require(take(at, '"'), "this is not JSON", *at);
            parse(at, new_value(value, parse_rest_of_string(at)));
        }
    } else if (take(at, '[')) {
        value->kind = ARRAY;
        while (!take(at, ']')) parse(at, new_value(value, NULL));
    } else if (take(at, '"')) {
        value->kind = TEXT;
        value->text = parse_rest_of_string(at);
    } else {
        parse_word(at, value);
    }
}

static void write_text(FILE *out, const char *text) {
    fputc('"', out);
    for (; *text; text++) {
        unsigned char letter = (unsigned char)*text;
        if (letter < ' ' || letter == '"' || letter == '\\') fprintf(out, "\\u%04x", letter);
        else fputc(letter, out);
    }
    fputc('"', out);
}

static void write_number(FILE *out, double number) {
    char digits[MAX_NUMBER_BYTES];
    snprintf(digits, sizeof digits, "%.17g", number);
    char *point = strchr(digits, decimal_point());
    if (point) *point = '.';
    fputs(isfinite(number) ? digits : "NaN", out);
}

static void write_value(FILE *out, const bl_json *value) {
    switch (value->kind) {
    case NOTHING: fputs("null", out); break;
    case FLAG: fputs(value->number != 0 ? "true" : "false", out); break;
    case NUMBER: write_number(out, value->number); break;
    case TEXT: write_text(out, value->text); break;
    case ARRAY:
    case OBJECT:
        fputc(value->kind == OBJECT ? '{' : '[', out);
        for (const bl_json *child = value->first_child; child; child = child->next) {
            if (value->kind == OBJECT) {
                write_text(out, child->name);
                fputc(':', out);
            }
            write_value(out, child);
            if (child->next) fputc(',', out);
        }
        fputc(value->kind == OBJECT ? '}' : ']', out);
    }
}

/* The text up to the next line end, or all of it. It is NULL at the end of the file. */
static char *read_text(FILE *in, bool is_one_line) {
    static char *buffer;
    static size_t size;
    size_t length = 0;
    do {
        if (size - length < 2) {
            size = 2 * size + BLOCK_BYTES;
            buffer = realloc(buffer, size);
            require(buffer != NULL, "there is no memory left", "a line");
        }
        if (!fgets(buffer + length, (int)(size - length), in)) break;
        length += strlen(buffer + length);
    } while (!is_one_line || length == 0 || buffer[length - 1] != '\n');
    return length > 0 ? memcpy(allocate(length + 1), buffer, length + 1) : NULL;
}

static bl_json *parse_text(char *text, const char *name) {
    bl_json *value = new_value(NULL, name);
    parse(&text, value);
    return value;
}

static void write_line(const bl_json *message) {
    fflush(stdout);
    write_value(answers, message);
    fputc('\n', answers);
    fflush(answers);
}

const bl_json *simulate(const bl_json *rollouts) {
    bl_json field = *rollouts;
    field.name = "simulate";
    field.next = NULL;
    write_line(&(bl_json){.kind = OBJECT, .first_child = &field});
    char *line = read_text(stdin, true);
    require(line != NULL, "cannot simulate", "Botliga has gone");
    const bl_json *reply = parse_text(line, "the reply");
    const char *why = bl_has(reply, "error") ? bl_text(reply, "error") : "there is no engine here";
    require(bl_has(reply, "simulated"), "cannot simulate", why);
    return bl_get(reply, "simulated");
}

/* The parameters, and the names that have been asked for. They outlast every turn. */
static bl_json *params;
static char *names_asked;

/* The parameters get blocks of their own, which are never freed. */
static void read_params(void) {
    block *of_this_turn = newest_block;
    newest_block = NULL;
    const char *tuned = getenv("BOTLIGA_PARAMS_JSON");
    FILE *file = tuned ? NULL : fopen("params.json", "r");
    const char *text = file ? read_text(file, false) : tuned ? tuned : "{}";
    if (file) fclose(file);
    /* An editor may have put a mark before the object. */
    require(text && strchr(text, '{') && strchr(text, '}'), "this is not JSON", "params.json");
    params = parse_text((char *)keep(strchr(text, '{')), "params.json");
    if (tuned) names_asked = calloc(BLOCK_BYTES, 1);
    newest_block = of_this_turn;
}

double param(const char *name, double usual) {
    if (!params) read_params();
    char entry[MAX_NUMBER_BYTES * 4];
    snprintf(entry, sizeof entry, " %s ", name);
    if (names_asked && !strstr(names_asked, entry)) {
        strncat(names_asked, entry, BLOCK_BYTES - 1 - strlen(names_asked));
        fprintf(stderr, "botliga-param %s ", name);
        write_number(stderr, usual);
        fputc('\n', stderr);
    }
    return bl_has(params, name) ? bl_number(params, name) : usual;
}

#ifdef __GNUC__
/* The bot's function may be called bl_act or act. The bot's own replaces one of these. */
__attribute__((weak)) void act(const bl_json *seen, bl_json *action) {
    (void)seen, (void)action;
    require(false, "the bot must define", "void bl_act(const bl_json *seen, bl_json *action)");
}

__attribute__((weak)) void bl_act(const bl_json *seen, bl_json *action) {
    act(seen, action);
}
#endif

int main(void) {
    /* What the bot prints goes to its log, where it cannot be taken for an action. */
    answers = fdopen(dup(fileno(stdout)), "w");
    require(answers && dup2(fileno(stderr), fileno(stdout)) >= 0, "cannot redirect", "stdout");

    for (char *line; (line = read_text(stdin, true)) != NULL; free_blocks()) {
        bl_json *action = new_value(NULL, "the action");
        action->kind = OBJECT;
        bl_act(parse_text(line, "the observation"), action);
        write_line(action);
    }
    return EXIT_SUCCESS;
}
