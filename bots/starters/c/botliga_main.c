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

enum { MAX_LINE_BYTES = 1 << 16, MAX_VALUES = 1 << 14, MAX_NUMBER_BYTES = 40 };

typedef enum { NOTHING, FLAG, NUMBER, TEXT, ARRAY, OBJECT } kind;

struct bl_json {
    kind kind;
    const char *name;
    double number;
    const char *text;
    bl_json *first_child, *last_child, *next;
};

/* One turn's values and the texts that the bot has set. */
static bl_json values[MAX_VALUES];
static size_t values_used;
static char texts[MAX_LINE_BYTES];
static size_t texts_used;

static void require(bool condition, const char *problem, const char *subject) {
    if (!condition) {
        fprintf(stderr, "%s: %s\n", problem, subject ? subject : "an item of an array");
        exit(EXIT_FAILURE);
    }
}

static bl_json *new_value(bl_json *parent, const char *name) {
    require(values_used < MAX_VALUES, "too many values in one turn", name);
    bl_json *value = &values[values_used++];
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
    require(size <= sizeof texts - texts_used, "too much text in one turn", text);
    texts_used += size;
    return memcpy(texts + texts_used - size, text, size);
}

static bl_json *put(bl_json *parent, const char *name, kind new_kind) {
    require(name || parent->kind == ARRAY, "a field needs a name", "NULL");
    bl_json *value = find(parent, name);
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

/* The parser trusts its text, which Botliga wrote, and so takes commas and colons for spaces. */
static bool take(char **at, char wanted) {
    *at += strspn(*at, " \t\r\n,:");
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
        value->number = strtod(word, NULL);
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
        fprintf(out, letter < ' ' || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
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
    FILE *answers = fdopen(dup(fileno(stdout)), "w");
    require(answers && dup2(fileno(stderr), fileno(stdout)) >= 0, "cannot redirect", "stdout");

    static char line[MAX_LINE_BYTES];
    while (fgets(line, sizeof line, stdin)) {
        values_used = texts_used = 0;
        bl_json *seen = new_value(NULL, "the observation"), *action = new_value(NULL, "the action");
        char *at = line;
        parse(&at, seen);
        action->kind = OBJECT;
        bl_act(seen, action);
        fflush(stdout);
        write_value(answers, action);
        fputc('\n', answers);
        fflush(answers);
    }
    return EXIT_SUCCESS;
}
