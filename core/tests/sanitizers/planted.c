/* A stage with one fault of each kind that a sanitizer must report. */
#include <limits.h>
#include <oxide/plugin.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static volatile int number = INT_MAX;

static void* clear(void* unused) {
  number = 0;
  return unused;
}

static int32_t run(const oxide_context* context) {
  const char* fault = context->options->items[0]->text;
  if (strcmp(fault, "overrun") == 0) {
    volatile char* bytes = malloc(4);
    bytes[strlen(fault)] = 0;
  } else if (strcmp(fault, "overflow") == 0) {
    number += 1;
  } else if (strcmp(fault, "leak") == 0) {
    /* Several, because the last address may linger on the stack. */
    for (int i = 0; i < 8; ++i) number = malloc(4) != NULL;
  } else if (strcmp(fault, "race") == 0) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, clear, NULL) != 0) return OXIDE_FAILED;
    number = 1;
    pthread_join(thread, NULL);
  }
  return OXIDE_OK;
}

static const oxide_option fault = {.size = sizeof(oxide_option), .name = "fault", .type = OXIDE_TYPE_STRING};
static const oxide_option* const options[] = {&fault, NULL};
static const oxide_stage planted = {
    .size = sizeof(oxide_stage), .name = "planted", .options = options, .run = run};
static const oxide_stage* const stages[] = {&planted, NULL};
static const oxide_plugin plugin = {sizeof(oxide_plugin), OXIDE_ABI_VERSION, stages};

const oxide_plugin* oxide_plugin_entry(void) {
  return &plugin;
}
