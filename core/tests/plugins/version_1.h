/* plugin.h as version 1 shipped, without its comments. Never edit it: plugins built against it must work. */
#ifndef OXIDE_PLUGIN_H
#define OXIDE_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OXIDE_ABI_VERSION 1

enum {
  OXIDE_TYPE_BOOL = 1,
  OXIDE_TYPE_INTEGER = 2,
  OXIDE_TYPE_NUMBER = 3,
  OXIDE_TYPE_STRING = 4,
  OXIDE_TYPE_CHOICE = 5,
  OXIDE_TYPE_INPUT_PATH = 6,
  OXIDE_TYPE_OUTPUT_PATH = 7,
  OXIDE_TYPE_LIST = 8,
  OXIDE_TYPE_MAP = 9,
  OXIDE_TYPE_RECORD = 10,
  OXIDE_TYPE_ONE_OF = 11,
  OXIDE_TYPE_ANY = 12,
  OXIDE_TYPE_AXES = 13
};

typedef struct oxide_option {
  size_t size;
  const char* name;
  const char* help;
  uint32_t type;
  uint32_t required;
  const char* default_value;
  const char* const* choices;
  const struct oxide_option* const* children;
} oxide_option;

enum {
  OXIDE_INPUT_MANY = 1,
  OXIDE_INPUT_OPTIONAL = 2,
  OXIDE_INPUT_SURVIVES_FAILURE = 4,
  OXIDE_INPUT_CONTESTANTS = 8,
  OXIDE_INPUT_ALL_VARIANTS = 16
};

typedef struct oxide_output {
  size_t size;
  const char* name;
  const char* help;
  const char* kind;
  const char* kind_option;
} oxide_output;

enum { OXIDE_STAGE_LAUNCHES = 1, OXIDE_STAGE_CACHEABLE = 2 };

enum { OXIDE_OK = 0, OXIDE_FAILED = 1, OXIDE_BAD_CONFIG = 2, OXIDE_CHECK_FAILED = 3 };

struct oxide_context;
typedef int32_t (*oxide_callback)(const struct oxide_context* context);

typedef struct oxide_stage {
  size_t size;
  const char* name;
  const char* help;
  uint32_t flags;
  uint32_t input_flags;
  const char* const* input_kinds;
  const oxide_output* const* outputs;
  const oxide_option* const* options;
  const char* exclusive_resource;
  const void* data;
  oxide_callback run;
  oxide_callback check;
  oxide_callback doctor;
  const char* const* history_kinds;
} oxide_stage;

typedef struct oxide_plugin {
  size_t size;
  uint32_t abi_version;
  const oxide_stage* const* stages;
} oxide_plugin;

__attribute__((visibility("default"))) const oxide_plugin* oxide_plugin_entry(void);

typedef struct oxide_value {
  size_t size;
  uint32_t type;
  const char* key;
  const char* text;
  int64_t integer;
  double number;
  const struct oxide_value* const* items;
} oxide_value;

typedef struct oxide_artifact {
  size_t size;
  const char* label;
  const char* kind;
  const char* path;
  const char* manifest;
  const char* failure;
  const char* stage;
  const oxide_value* variant;
  const oxide_value* options;
} oxide_artifact;

enum {
  OXIDE_DEPEND_FILE = 1,
  OXIDE_DEPEND_TOOL = 2,
  OXIDE_DEPEND_NAMES = 3,
  OXIDE_DEPEND_VARIABLE = 4,
  OXIDE_DEPEND_UNKNOWN = 5
};

enum {
  OXIDE_REPORT_ERROR = 1,
  OXIDE_REPORT_WARNING = 2,
  OXIDE_REPORT_INFO = 3,
  OXIDE_REPORT_RESULT = 4,
  OXIDE_REPORT_VERBATIM = 5
};

typedef struct oxide_context {
  size_t size;
  const oxide_stage* stage;
  const char* label;
  const oxide_value* options;
  const oxide_artifact* const* inputs;
  const char* work_dir;
  const char* config_dir;
  const char* home_dir;
  const char* cache_dir;
  const char* device;
  void* engine;
  void (*report)(const struct oxide_context* context, uint32_t level, const oxide_value* at,
                 const char* message, const char* fix);
  void (*publish)(const struct oxide_context* context, const char* output, const char* path,
                  const char* manifest);
  const oxide_value* variant;
  const char* history;
  void (*depend)(const struct oxide_context* context, uint32_t what, const char* name, const char* note);
} oxide_context;

#ifdef __cplusplus
}
#endif

#endif
