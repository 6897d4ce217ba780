/* Plugins that the engine must refuse. */
#include <oxide/plugin.h>

const oxide_plugin future = {sizeof(oxide_plugin), OXIDE_ABI_VERSION + 1, NULL};

#ifdef ENTRY
const oxide_plugin* oxide_plugin_entry(void) {
  return ENTRY;
}
#endif
