/* A stage in plain C. */
#include <oxide/plugin.h>
#include <stdio.h>
#include <stdlib.h>

static int32_t run(const oxide_context* context) {
  char path[4096];
  snprintf(path, sizeof path, "%s/greeting.txt", context->work_dir);
  FILE* file = fopen(path, "w");
  if (file == NULL) return OXIDE_FAILED;
  fprintf(file, "hello, %s\n", context->options->items[0]->text);
  if (fclose(file) != 0) return OXIDE_FAILED;
  context->publish(context, "text", path, NULL);
  return OXIDE_OK;
}

static int32_t never(const oxide_context* context) {
  (void)context;
  abort();
}

static const oxide_option who = {.size = sizeof(oxide_option),
                                 .name = "who",
                                 .help = "Whom to greet",
                                 .type = OXIDE_TYPE_STRING,
                                 .default_value = "world"};
static const oxide_option* const options[] = {&who, NULL};
static const oxide_output text = {.size = sizeof(oxide_output), .name = "text", .kind = "text"};
static const oxide_output* const outputs[] = {&text, NULL};

/* Its size ends before `check`, as an older header's would: the engine must not read further. */
static const oxide_stage greet = {.size = offsetof(oxide_stage, check),
                                  .name = "greet",
                                  .help = "Writes a greeting",
                                  .outputs = outputs,
                                  .options = options,
                                  .run = run,
                                  .check = never,
                                  .doctor = never};
static const oxide_stage* const stages[] = {&greet, NULL};
static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION, stages};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
