//! Refuses a cuda-device whose kernels this engine would misread.

use super::Compiler;

/// cuda-device has a function with this name and a number. One that has none is of interface 1.
const PREFIX: &str = "cuda_oxide_interface_";
const INTERFACE: &str = "1";

impl Compiler<'_> {
    pub(super) fn check_interface(&self) {
        let tcx = self.tcx;
        for (item, found) in self.functions_named(PREFIX).into_iter().filter(|(_, found)| found != INTERFACE)
        {
            let message = format!(
                "this cuda-device is of another release than oxide-pipeline: it has interface {found}, and the \
                 engine reads interface {INTERFACE}"
            );
            let help = "depend on the revision that the engine was built from, or on the crates under `share` in \
                        `oxide-pipeline paths`";
            tcx.dcx().struct_span_err(tcx.def_span(item), message).with_help(help).emit();
        }
    }
}
