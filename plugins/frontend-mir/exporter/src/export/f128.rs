//! The functions of `compiler_builtins` that compute with `f128`. No MIR calls them, but the importer does.

use rustc_public::CrateDef;
use rustc_public::mir::mono::Instance;
use rustc_public::ty::{FloatTy, GenericArgs, RigidTy, Ty};

use super::Exporter;
use crate::format::Support;

const SYMBOLS: &str = "__addtf3 __subtf3 __multf3 __divtf3 __letf2 __getf2 __powitf2 \
    __extendhftf2 __extendsftf2 __extenddftf2 __trunctfhf2 __trunctfsf2 __trunctfdf2 \
    __floattitf __floatuntitf __fixtfti __fixunstfti \
    fmodf128 fmaf128 sqrtf128 fminimum_numf128 fmaximum_numf128 \
    floorf128 ceilf128 truncf128 roundf128 roundevenf128";

impl Exporter<'_, '_> {
    /// Defines them, if what has been defined so far uses the type.
    pub(super) fn define_f128_functions(&mut self) -> Vec<Support> {
        if !self.types.is_used(Ty::from_rigid_kind(RigidTy::Float(FloatTy::F128))) {
            return Vec::new();
        }
        let items =
            rustc_public::find_crates("compiler_builtins").into_iter().flat_map(|krate| krate.fn_defs());
        let functions = items
            .filter_map(|item| {
                let path = item.name();
                let symbol = SYMBOLS.split(' ').find(|&symbol| path.rsplit("::").next() == Some(symbol))?;
                let instance = Instance::resolve(item, &GenericArgs(Vec::new())).ok()?;
                (instance.mangled_name() == symbol)
                    .then(|| Support { symbol, function: self.functions.index(instance) })
            })
            .collect();
        self.define_functions();
        functions
    }
}
