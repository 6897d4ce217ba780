/* Two stages built against the frozen version 1 header. They use what first_release.c does not. */
#include "version_1.h"

#include <stdio.h>

static void say(const oxide_context* context, const char* name, const char* value) {
  char line[4200];
  snprintf(line, sizeof line, "%s: %s", name, value != NULL ? value : "none");
  context->report(context, OXIDE_REPORT_RESULT, NULL, line, NULL);
}

static int32_t make(const oxide_context* context) {
  context->depend(context, OXIDE_DEPEND_VARIABLE, "FROZEN_WORD", NULL);
  char path[4200];
  snprintf(path, sizeof path, "%s/made.txt", context->work_dir);
  FILE* file = fopen(path, "w");
  if (file == NULL) return OXIDE_FAILED;
  fprintf(file, "%s=%s\n", context->variant->items[0]->key, context->variant->items[0]->text);
  if (fclose(file) != 0) return OXIDE_FAILED;
  context->publish(context, "made", path, NULL);
  return OXIDE_OK;
}

static int32_t gather(const oxide_context* context) {
  say(context, "history", context->history);
  for (const oxide_artifact* const* input = context->inputs; *input != NULL; ++input) {
    say(context, "stage", (*input)->stage);
    say(context, (*input)->variant->items[0]->key, (*input)->variant->items[0]->text);
  }
  return OXIDE_OK;
}

static const oxide_option n = {.size = sizeof n, .name = "n", .type = OXIDE_TYPE_INTEGER};
static const oxide_option* const options[] = {&n, NULL};
static const oxide_output made = {.size = sizeof made, .name = "made", .kind = "frozen"};
static const oxide_output* const outputs[] = {&made, NULL};
static const char* const kinds[] = {"frozen", NULL};

/* What follows a stage is no pointer, so an engine that reads it as a later field crashes. */
static const struct {
  oxide_stage stage;
  size_t beyond[4];
} frozen[] = {{{.size = sizeof(oxide_stage),
                .name = "frozen-make",
                .flags = OXIDE_STAGE_CACHEABLE,
                .outputs = outputs,
                .options = options,
                .run = make},
               {1, 1, 1, 1}},
              {{.size = sizeof(oxide_stage),
                .name = "frozen-gather",
                .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_ALL_VARIANTS,
                .input_kinds = kinds,
                .run = gather,
                .history_kinds = kinds},
               {1, 1, 1, 1}}};
static const oxide_stage* const stages[] = {&frozen[0].stage, &frozen[1].stage, NULL};
static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION, stages};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
