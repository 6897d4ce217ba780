/* The plugin ABI of oxide-pipeline. A plugin is a shared library that exports oxide_plugin_entry.
 *
 * Growth:    every struct starts with its own size. Later releases only append fields, and a reader takes
 *            a field beyond `size` as zero. Lists are arrays of pointers, ended by NULL, so that their
 *            elements can grow too. A NULL list is empty.
 * Ownership: what a plugin declares stays valid, unchanged, until the library is unloaded. What the engine
 *            passes stays valid until the callback returns. The engine copies strings passed to it.
 * Threads:   callbacks are never called concurrently in one process. Call the engine's functions from one
 *            thread at a time. No exception or longjmp may leave a callback.
 * Text:      UTF-8, ended by NUL. Paths are absolute. */
#ifndef OXIDE_PLUGIN_H
#define OXIDE_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OXIDE_ABI_VERSION 1

/* ---- What a stage declares ---- */

enum {
  OXIDE_TYPE_BOOL = 1,
  OXIDE_TYPE_INTEGER = 2,
  OXIDE_TYPE_NUMBER = 3,
  OXIDE_TYPE_STRING = 4,
  OXIDE_TYPE_CHOICE = 5,      /* one of `choices`, in any letter case; arrives as declared */
  OXIDE_TYPE_INPUT_PATH = 6,  /* must exist; relative to the config; `pack` carries it */
  OXIDE_TYPE_OUTPUT_PATH = 7, /* relative to the config; its folder may not exist yet */
  OXIDE_TYPE_LIST = 8,        /* of children[0] */
  OXIDE_TYPE_MAP = 9,         /* from names that the user picks to children[0] */
  OXIDE_TYPE_RECORD = 10,     /* `children` are its fields */
  OXIDE_TYPE_ONE_OF = 11,     /* the first child whose shape (scalar, list or map) and type fit */
  OXIDE_TYPE_ANY = 12,        /* any YAML; its scalars arrive as strings */
  OXIDE_TYPE_AXES = 13        /* the matrix axes that are contestants; arrives as a LIST of STRING */
};

typedef struct oxide_option {
  size_t size;
  const char* name;
  const char* help;
  uint32_t type;
  uint32_t required;
  const char* default_value; /* YAML, or NULL for none */
  const char* const* choices;
  const struct oxide_option* const* children;
} oxide_option;

enum {
  OXIDE_INPUT_MANY = 1,             /* `from` may be a list */
  OXIDE_INPUT_OPTIONAL = 2,         /* `from` may be absent */
  OXIDE_INPUT_SURVIVES_FAILURE = 4, /* runs if any source succeeded; see oxide_artifact.failure */
  /* In a sweep a stage runs once for each variant that differs for it, unless it has one of these. */
  OXIDE_INPUT_CONTESTANTS = 8,  /* variants that differ only in a later stage's AXES share one call */
  OXIDE_INPUT_ALL_VARIANTS = 16 /* one call takes the inputs of every variant */
};

typedef struct oxide_output {
  size_t size;
  const char* name; /* `from: STAGE.NAME`; a bare `from: STAGE` is the first output */
  const char* help;
  const char* kind;        /* NULL if kind_option is set */
  const char* kind_option; /* the string option whose value is the kind */
} oxide_output;

enum {
  /* Belongs on the machine with the GPU: `pack` carries it, and what follows it, instead of running it. */
  OXIDE_STAGE_LAUNCHES = 1,
  /* Its outputs and messages follow from its options, the content of its inputs, input paths and plugin, and
   * what it passes to `depend`. The engine may then give those of an earlier run. An input path that is a
   * folder counts whole, unless the stage names something in it. What it writes to an output path must be a
   * copy of a file in work_dir, or the run is not stored. Ignored if it launches. */
  OXIDE_STAGE_CACHEABLE = 2
};

enum {
  OXIDE_OK = 0,
  OXIDE_FAILED = 1,      /* exit 1; outputs are dropped */
  OXIDE_BAD_CONFIG = 2,  /* exit 2; outputs are dropped */
  OXIDE_CHECK_FAILED = 3 /* exit 1; outputs are whole, and later stages run */
};

struct oxide_context;
typedef int32_t (*oxide_callback)(const struct oxide_context* context);

typedef struct oxide_stage {
  size_t size;
  const char* name;
  const char* help;
  uint32_t flags;
  uint32_t input_flags;
  const char* const* input_kinds; /* empty: takes no input; "*": takes any kind */
  const oxide_output* const* outputs;
  const oxide_option* const* options; /* `timeout` is the engine's, and every stage has it */
  const char* exclusive_resource;     /* stages that name the same one never overlap; may be NULL */
  const void* data;                   /* the plugin's own; comes back in oxide_context.stage */
  /* Runs in a worker process of its own. */
  oxide_callback run;
  /* Optional. Checks the options against each other before anything runs. It must be quick and change
   * nothing. It gets no work_dir and no inputs, except that a stage with an AXES option, whose sources all
   * take contestants, gets those, without files. `pack` calls it again for a stage that it carries, in a
   * worker process and with the inputs. */
  oxide_callback check;
  /* Optional. Reports each tool that the stage needs, found (info) or missing (error, with the fix). It
   * gets the default options, and runs in a worker process. */
  oxide_callback doctor;
  /* If not empty, the stage gets oxide_context.history, and may read earlier outputs of these kinds. */
  const char* const* history_kinds;
} oxide_stage;

typedef struct oxide_plugin {
  size_t size;
  uint32_t abi_version; /* OXIDE_ABI_VERSION */
  const oxide_stage* const* stages;
} oxide_plugin;

__attribute__((visibility("default"))) const oxide_plugin* oxide_plugin_entry(void);

/* ---- What a stage is given ---- */

/* A checked option value, with defaults and inherited settings filled in. An absent one is left out. */
typedef struct oxide_value {
  size_t size;
  uint32_t type;                          /* never ONE_OF or ANY, which arrive as what they hold */
  const char* key;                        /* its name in the enclosing map or record, else NULL */
  const char* text;                       /* any scalar as text, else NULL */
  int64_t integer;                        /* INTEGER; 0 or 1 for BOOL */
  double number;                          /* NUMBER and INTEGER */
  const struct oxide_value* const* items; /* LIST, MAP and RECORD, in the order written */
} oxide_value;

typedef struct oxide_artifact {
  size_t size;
  const char* label; /* as `from` names it */
  const char* kind;
  const char* path;           /* read-only; NULL if `failure` is set */
  const char* manifest;       /* path of the kernel manifest, or NULL */
  const char* failure;        /* why there is no artifact, or NULL */
  const char* stage;          /* the id, in the history, of the stage that made it */
  const oxide_value* variant; /* a MAP from the axes that were gathered to this input's values, or NULL */
  const oxide_value* options; /* with OXIDE_INPUT_CONTESTANTS: the stage's options in that variant, or NULL */
} oxide_artifact;

enum {
  OXIDE_DEPEND_FILE = 1,  /* its content, or its absence; for a folder, that of every file under it */
  OXIDE_DEPEND_TOOL = 2,  /* the same, for a program or library, which reports name; `note` is its version */
  OXIDE_DEPEND_NAMES = 3, /* which names a folder holds */
  OXIDE_DEPEND_VARIABLE = 4, /* an environment variable's value or absence; `PREFIX*` names many */
  OXIDE_DEPEND_UNKNOWN = 5   /* something that cannot be named, so this run is not cached; `name` says what */
};

enum {
  OXIDE_REPORT_ERROR = 1,
  OXIDE_REPORT_WARNING = 2,
  OXIDE_REPORT_INFO = 3,    /* progress and findings, for standard error */
  OXIDE_REPORT_RESULT = 4,  /* what the user ran the pipeline for, for standard output */
  OXIDE_REPORT_VERBATIM = 5 /* a tool's own diagnostics, already formatted, for standard error */
};

typedef struct oxide_context {
  size_t size;
  const oxide_stage* stage;
  const char* label;          /* the stage's name in the config */
  const oxide_value* options; /* a RECORD */
  const oxide_artifact* const* inputs;
  const char* work_dir;   /* empty at the start; outputs are written here; moved when the stage ends */
  const char* config_dir; /* what the config's relative paths are relative to */
  const char* home_dir;   /* the engine's tree: bin/, lib/, libexec/, share/ */
  const char* cache_dir;  /* shared between runs, also concurrent ones */
  const char* device;     /* "auto", "gpu" or "cpu" */
  void* engine;
  /* With `at`, one of this context's values, the message gains the config's file, line and excerpt. `at`
   * and `fix` may be NULL. */
  void (*report)(const struct oxide_context* context, uint32_t level, const oxide_value* at,
                 const char* message, const char* fix);
  /* Names the file or folder in work_dir that is a declared output, and its manifest there, or NULL. An
   * output that is never published is an error only if another stage takes it. */
  void (*publish)(const struct oxide_context* context, const char* output, const char* path,
                  const char* manifest);
  const oxide_value* variant; /* a MAP from the axes that this call depends on to their values, or NULL */
  const char* history;        /* path of the JSON record of every stage before this one, or NULL */
  /* Names something that the outputs depend on, as OXIDE_DEPEND_*. `note` may be NULL. */
  void (*depend)(const struct oxide_context* context, uint32_t what, const char* name, const char* note);
} oxide_context;

#ifdef __cplusplus
}
#endif

#endif
