/* A stage whose choices YAML readers take for numbers or truth values, and regular expressions for syntax. */
#include <oxide/plugin.h>

static int32_t run(const oxide_context* context) {
  (void)context;
  return OXIDE_OK;
}

static const char* const choices[] = {"2", "0.5", "off", "c++", "a.b", NULL};
static const oxide_option level = {
    .size = sizeof(oxide_option), .name = "level", .type = OXIDE_TYPE_CHOICE, .choices = choices};
static const oxide_option* const options[] = {&level, NULL};
static const oxide_stage tune = {.size = sizeof(oxide_stage), .name = "tune", .options = options, .run = run};
static const oxide_stage* const stages[] = {&tune, NULL};
static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION, stages};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
