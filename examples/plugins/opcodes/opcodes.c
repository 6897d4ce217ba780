/* Two stages in plain C, joined by an artifact kind that the engine has never heard of.
 *
 *   ptx -> ptx-opcodes -> opcode-counts -> opcode-limits
 *
 * An `opcode-counts` file has a header, and then a line such as "ld.global.f32 12" for each opcode, in order
 * of first use. */
#define _GNU_SOURCE /* for getline and asprintf */
#include <ctype.h>
#include <errno.h>
#include <oxide/plugin.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KIND "opcode-counts"
#define HEADER "format " KIND " version 1\n"

typedef struct {
  char* opcode;
  long long count;
} tally;

typedef struct {
  tally* items;
  size_t length;
} tallies;

__attribute__((format(printf, 3, 4))) static void report_error(const oxide_context* context,
                                                               const oxide_value* at, const char* format,
                                                               ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  context->report(context, OXIDE_REPORT_ERROR, at, message, NULL);
}

static int32_t cannot(const oxide_context* context, const char* verb, const char* path) {
  report_error(context, NULL, "cannot %s %s: %s", verb, path, strerror(errno));
  return OXIDE_FAILED;
}

/* These two return 0, with errno set, on failure. */
static int add(tallies* all, const char* opcode, long long count) {
  for (size_t i = 0; i < all->length; ++i) {
    if (strcmp(all->items[i].opcode, opcode) != 0) continue;
    all->items[i].count += count;
    return 1;
  }
  tally* grown = realloc(all->items, (all->length + 1) * sizeof(tally));
  if (grown == NULL) return 0;
  all->items = grown;
  grown[all->length] = (tally){strdup(opcode), count};
  if (grown[all->length].opcode == NULL) return 0;
  ++all->length;
  return 1;
}

static int save(const tallies* all, const char* path) {
  FILE* file = fopen(path, "w");
  if (file == NULL) return 0;
  fputs(HEADER, file);
  for (size_t i = 0; i < all->length; ++i)
    fprintf(file, "%s %lld\n", all->items[i].opcode, all->items[i].count);
  const int failed = ferror(file);
  return fclose(file) == 0 && !failed;
}

static void release(tallies* all) {
  for (size_t i = 0; i < all->length; ++i) free(all->items[i].opcode);
  free(all->items);
}

/* ---- ptx-opcodes ---- */

/* The first word after any braces, labels and guard, unless it starts a directive. Else NULL. */
static const char* opcode_of(char* statement) {
  char* rest = NULL;
  for (char* word = strtok_r(statement, " \t{}", &rest); word != NULL;
       word = strtok_r(NULL, " \t{}", &rest)) {
    if (word[0] == '@' || word[strlen(word) - 1] == ':') continue;
    return islower((unsigned char)word[0]) ? word : NULL;
  }
  return NULL;
}

/* Each statement is taken to lie on one line, but for a call, whose operands backends put on further ones. */
static int count_line(tallies* all, char* line) {
  char* comment = strstr(line, "//");
  if (comment != NULL) *comment = '\0';
  line[strcspn(line, "\r\n")] = '\0';
  while (line != NULL) {
    const char* opcode = opcode_of(strsep(&line, ";"));
    if (opcode == NULL) continue;
    const int is_call = strcmp(opcode, "call") == 0 || strncmp(opcode, "call.", 5) == 0;
    if ((line != NULL || is_call) && !add(all, opcode, 1)) return 0;
  }
  return 1;
}

static int count_file(tallies* all, const char* path) {
  FILE* ptx = fopen(path, "r");
  if (ptx == NULL) return 0;
  int ok = 1;
  char* line = NULL;
  for (size_t room = 0; ok && getline(&line, &room, ptx) >= 0;) ok = count_line(all, line);
  ok = ok && !ferror(ptx);
  free(line);
  fclose(ptx);
  return ok;
}

static int32_t count_opcodes(const oxide_context* context) {
  const char* input = context->inputs[0]->path;
  char* output = NULL;
  if (asprintf(&output, "%s/opcodes.txt", context->work_dir) < 0) return cannot(context, "count", input);
  tallies all = {0};
  int32_t status = OXIDE_OK;
  if (!count_file(&all, input)) {
    status = cannot(context, "read", input);
  } else if (!save(&all, output)) {
    status = cannot(context, "write", output);
  } else {
    context->publish(context, "counts", output, NULL);
  }
  release(&all);
  free(output);
  return status;
}

static const oxide_output counts_output = {
    .size = sizeof(oxide_output), .name = "counts", .help = "Each opcode, with its count", .kind = KIND};

static const oxide_stage count_stage = {.size = sizeof(oxide_stage),
                                        .name = "ptx-opcodes",
                                        .help = "Counts each opcode in a PTX module",
                                        .flags = OXIDE_STAGE_CACHEABLE,
                                        .input_kinds = (const char* const[]){"ptx", NULL},
                                        .outputs = (const oxide_output* const[]){&counts_output, NULL},
                                        .run = count_opcodes};

/* ---- opcode-limits ---- */

/* Returns 0 unless the whole file is an `opcode-counts`. */
static int load(tallies* all, const char* path) {
  FILE* file = fopen(path, "r");
  if (file == NULL) return 0;
  char* line = NULL;
  size_t room = 0;
  int ok = getline(&line, &room, file) >= 0 && strcmp(line, HEADER) == 0;
  while (ok && getline(&line, &room, file) >= 0) {
    char* number = line;
    const char* opcode = strsep(&number, " ");
    char* end = number;
    const long long count = number != NULL ? strtoll(number, &end, 10) : 0;
    ok = end != number && *end == '\n' && add(all, opcode, count);
  }
  ok = ok && !ferror(file);
  free(line);
  fclose(file);
  return ok;
}

/* "ld" covers "ld.global.f32", but not "ldmatrix". */
static long long total(const tallies* all, const char* start) {
  const size_t length = strlen(start);
  long long sum = 0;
  for (size_t i = 0; i < all->length; ++i) {
    const char* opcode = all->items[i].opcode;
    if (strncmp(opcode, start, length) == 0 && (opcode[length] == '.' || opcode[length] == '\0'))
      sum += all->items[i].count;
  }
  return sum;
}

static int32_t check_limits(const oxide_context* context) {
  const oxide_value* const* option = context->options->items;
  while (strcmp((*option)->key, "most") != 0) ++option; /* It is required, so it is there. */

  tallies all = {0};
  int32_t status = OXIDE_OK;
  if (!load(&all, context->inputs[0]->path)) {
    report_error(context, NULL, "cannot read %s as " KIND " version 1", context->inputs[0]->path);
    status = OXIDE_FAILED;
  } else {
    for (const oxide_value* const* limit = (*option)->items; limit != NULL && *limit != NULL; ++limit) {
      const long long found = total(&all, (*limit)->key);
      if (found <= (*limit)->integer) continue;
      report_error(context, *limit, "the PTX has %lld %s instructions, and the limit is %s", found,
                   (*limit)->key, (*limit)->text);
      status = OXIDE_CHECK_FAILED;
    }
  }
  release(&all);
  return status;
}

static const oxide_option limit_option = {
    .size = sizeof(oxide_option), .name = "limit", .type = OXIDE_TYPE_INTEGER};

static const oxide_option most_option = {
    .size = sizeof(oxide_option),
    .name = "most",
    .help = "From an opcode's first parts, such as ld.local, to how many such instructions there may be",
    .type = OXIDE_TYPE_MAP,
    .required = 1,
    .children = (const oxide_option* const[]){&limit_option, NULL}};

static const oxide_stage limits_stage = {.size = sizeof(oxide_stage),
                                         .name = "opcode-limits",
                                         .help = "Fails if the PTX has too many instructions of a sort",
                                         .input_kinds = (const char* const[]){KIND, NULL},
                                         .options = (const oxide_option* const[]){&most_option, NULL},
                                         .run = check_limits};

static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION,
                                    (const oxide_stage* const[]){&count_stage, &limits_stage, NULL}};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
