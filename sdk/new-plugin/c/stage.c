#define _GNU_SOURCE /* for getline and asprintf */
#include <oxide/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL for an option that has no value and no default. */
static const oxide_value* option(const oxide_context* context, const char* name) {
  for (const oxide_value* const* item = context->options->items; item != NULL && *item != NULL; ++item) {
    if (strcmp((*item)->key, name) == 0) return *item;
  }
  return NULL;
}

static int32_t fail(const oxide_context* context, const char* message) {
  context->report(context, OXIDE_REPORT_ERROR, NULL, message, NULL);
  return OXIDE_FAILED;
}

/* Before any stage runs. The engine has already checked each option against its declaration. */
static int32_t check(const oxide_context* context) {
  const oxide_value* word = option(context, "word");
  if (word->text[0] != '\0') return OXIDE_OK;
  context->report(context, OXIDE_REPORT_ERROR, word, "'word' is empty", "name what to look for");
  return OXIDE_BAD_CONFIG;
}

/* Negative if the file cannot be read. */
static int count_lines(const char* path, const char* word) {
  FILE* text = fopen(path, "r");
  if (text == NULL) return -1;
  int count = 0;
  char* line = NULL;
  for (size_t room = 0; getline(&line, &room, text) >= 0;) count += strstr(line, word) != NULL;
  if (ferror(text)) count = -1;
  free(line);
  fclose(text);
  return count;
}

static int write_count(const char* path, int count) {
  FILE* output = fopen(path, "w");
  if (output == NULL) return 0;
  const int printed = fprintf(output, "%d\n", count);
  return fclose(output) == 0 && printed > 0;
}

static int32_t run(const oxide_context* context) {
  const oxide_artifact* input = context->inputs[0];
  const char* word = option(context, "word")->text;
  const int count = count_lines(input->path, word);
  if (count < 0) return fail(context, "cannot read the input");

  char* path = NULL;
  if (asprintf(&path, "%s/count.txt", context->work_dir) < 0) return fail(context, "out of memory");
  const int written = write_count(path, count);
  if (written) context->publish(context, "count", path, NULL);
  free(path);
  if (!written) return fail(context, "cannot write count.txt");

  char result[256];
  snprintf(result, sizeof result, "lines of %.80s with %.80s: %d", input->label, word, count);
  context->report(context, OXIDE_REPORT_RESULT, NULL, result, NULL);
  return OXIDE_OK;
}

static const oxide_option word_option = {.size = sizeof(oxide_option),
                                         .name = "word",
                                         .help = "What to look for",
                                         .type = OXIDE_TYPE_STRING,
                                         .default_value = "fma"};

static const oxide_output count_output = {
    .size = sizeof(oxide_output), .name = "count", .help = "The number, as text", .kind = "line-count"};

static const oxide_stage stage = {
    .size = sizeof(oxide_stage),
    .name = "@NAME@",
    .help = "Counts the lines that have a word",
    .input_kinds = (const char* const[]){"*", NULL}, /* Or only some, such as "ptx". */
    .outputs = (const oxide_output* const[]){&count_output, NULL},
    .options = (const oxide_option* const[]){&word_option, NULL},
    .run = run,
    .check = check};

static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION,
                                    (const oxide_stage* const[]){&stage, NULL}};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
