/* A stage built against the first plugin.h. It reports every field that it is given. */
#include "first_release.h"

#include <stdio.h>

static void say(const oxide_context* context, const char* name, const char* value) {
  char line[4200];
  snprintf(line, sizeof line, "%s: %s", name, value != NULL ? value : "none");
  context->report(context, OXIDE_REPORT_RESULT, NULL, line, NULL);
}

static int32_t run(const oxide_context* context) {
  const oxide_value* count = context->options->items[0];
  say(context, context->stage->data, context->label);
  say(context, count->key, count->text);
  say(context, "config_dir", context->config_dir);
  say(context, "home_dir", context->home_dir);
  say(context, "cache_dir", context->cache_dir);
  say(context, "device", context->device);
  for (const oxide_artifact* const* input = context->inputs; *input != NULL; ++input) {
    say(context, (*input)->label, (*input)->kind);
    say(context, "path", (*input)->path);
    say(context, "manifest", (*input)->manifest);
    say(context, "failure", (*input)->failure);
  }
  char path[4096];
  snprintf(path, sizeof path, "%s/count.txt", context->work_dir);
  FILE* file = fopen(path, "w");
  if (file == NULL) return OXIDE_FAILED;
  fprintf(file, "%d %g\n", (int)count->integer, count->number);
  if (fclose(file) != 0) return OXIDE_FAILED;
  context->publish(context, "text", path, NULL);
  return OXIDE_OK;
}

static int32_t check(const oxide_context* context) {
  const oxide_value* count = context->options->items[0];
  if (count->integer > 0) return OXIDE_OK;
  context->report(context, OXIDE_REPORT_ERROR, count, "too few", "give more");
  return OXIDE_BAD_CONFIG;
}

static const oxide_option count = {sizeof count, "count", "", OXIDE_TYPE_INTEGER, 0, "1", NULL, NULL};
static const oxide_option* const options[] = {&count, NULL};
static const oxide_output text = {sizeof text, "text", "", "text", NULL};
static const oxide_output* const outputs[] = {&text, NULL};
static const char* const kinds[] = {"text", NULL};

/* What follows the stage is no pointer, so an engine that reads it as a later field crashes. */
static const struct {
  oxide_stage stage;
  size_t beyond[4];
} old = {{.size = sizeof(oxide_stage),
          .name = "old",
          .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE,
          .input_kinds = kinds,
          .outputs = outputs,
          .options = options,
          .data = "label",
          .run = run,
          .check = check},
         {1, 1, 1, 1}};
static const oxide_stage* const stages[] = {&old.stage, NULL};
static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION, stages};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
