//! Constants and the memory behind them. `rustc_public` would copy each constant out of its allocation,
//! sometimes with a relocation that lies past its end.

use rustc_hir::def::DefKind;
use rustc_middle::mir::ConstValue;
use rustc_middle::mir::interpret::{self, GlobalAlloc, Scalar};
use rustc_middle::ty;
use rustc_public::mir::RuntimeChecks;
use rustc_public::mir::alloc::AllocId;
use rustc_public::mir::mono::Instance;
use rustc_public::rustc_internal::{internal, stable};
use rustc_public::ty::{MirConst, Span, Ty};
use rustc_span::def_id::DefId;
use rustc_span::{Symbol, sym};

use super::{Compiler, display};
use crate::format::Refusal;

const WORD: u64 = 8;

pub enum Value {
    ZeroSized,
    Int(u128),
    Stored(Global, u64),
}

/// The identity of something with an address. Constant memory is known by its contents.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Global {
    Constant(Memory),
    Unique(AllocId),
    Function(Instance),
    Address,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Memory {
    pub bytes: Vec<u8>,
    pub align: u64,
    pub relocations: Vec<(u64, AllocId)>,
    pub mutable: bool,
}

pub enum Contents {
    Anonymous(Memory),
    Static { memory: Memory, name: String, ty: Ty, span: Span, section: Option<String>, uninit: bool },
    Unsupported(Refusal),
}

impl<'tcx> Compiler<'tcx> {
    /// None once an error is reported.
    pub fn evaluate(&self, constant: &MirConst, span: Span) -> Option<Value> {
        let constant = internal(self.tcx, constant);
        let value = constant.eval(self.tcx, self.env, internal(self.tcx, span)).ok()?;
        let is_zero_sized = self.layout(constant.ty()).is_ok_and(|layout| layout.is_zst());
        Some(if is_zero_sized { Value::ZeroSized } else { self.value(value) })
    }

    /// The `&Location` of `span`, and its type.
    pub fn caller_location(&self, span: Span) -> (Value, Ty) {
        let tcx = self.tcx;
        let ty = tcx.erase_and_anonymize_regions(tcx.caller_location_ty());
        (self.value(tcx.span_as_caller_location(internal(tcx, span))), stable(ty))
    }

    /// A `&str` constant, and its type.
    pub fn text(&self, text: &str) -> (Value, Ty) {
        let tcx = self.tcx;
        let bytes = tcx.allocate_bytes_dedup(text.as_bytes(), interpret::CTFE_ALLOC_SALT);
        let ty = tcx.erase_and_anonymize_regions(ty::Ty::new_static_str(tcx));
        (words(&[0, text.len() as u64], Some(bytes)), stable(ty))
    }

    pub fn runtime_check(&self, check: &RuntimeChecks) -> bool {
        match check {
            RuntimeChecks::UbChecks => self.tcx.sess.ub_checks(),
            RuntimeChecks::ContractChecks => self.tcx.sess.contract_checks(),
            RuntimeChecks::OverflowChecks => self.tcx.sess.overflow_checks(),
        }
    }

    pub fn global(&self, id: AllocId) -> Global {
        self.identify(internal(self.tcx, id))
    }

    /// What a `Global::Unique` holds.
    pub fn contents(&self, id: AllocId) -> Contents {
        match self.tcx.global_alloc(internal(self.tcx, id)) {
            GlobalAlloc::Static(item) => self.static_contents(item),
            other => Contents::Anonymous(memory(other.unwrap_memory().inner())),
        }
    }

    pub(super) fn vtable(
        &self,
        ty: ty::Ty<'tcx>,
        traits: &ty::List<ty::PolyExistentialPredicate<'tcx>>,
    ) -> interpret::AllocId {
        let principal = traits.principal().map(|bound| self.tcx.instantiate_bound_regions_with_erased(bound));
        self.tcx.vtable_allocation((ty, principal))
    }

    /// The result of `intrinsic::<ty>()`, for those intrinsics that depend on nothing else.
    pub(super) fn type_fact(&self, intrinsic: Symbol, ty: ty::Ty<'tcx>) -> Option<Value> {
        let tcx = self.tcx;
        Some(match intrinsic {
            sym::size_of => Value::Int(self.layout(ty).ok()?.size.bytes().into()),
            sym::align_of => Value::Int(self.layout(ty).ok()?.align.abi.bytes().into()),
            sym::needs_drop => Value::Int(ty.needs_drop(tcx, self.env).into()),
            sym::variant_count => {
                let definition = ty.ty_adt_def().filter(|definition| definition.is_enum());
                Value::Int(definition.map_or(0, |definition| definition.variants().len() as u128))
            }
            sym::type_id => {
                let hash = tcx.type_id_hash(ty).as_u128();
                words(&[hash as u64, (hash >> 64) as u64], None)
            }
            sym::type_name => self.text(&rustc_const_eval::util::type_name(tcx, ty)).0,
            _ => return None,
        })
    }

    fn value(&self, value: ConstValue) -> Value {
        match value {
            ConstValue::ZeroSized => Value::ZeroSized,
            ConstValue::Scalar(Scalar::Int(int)) => Value::Int(int.to_bits_unchecked()),
            ConstValue::Scalar(Scalar::Ptr(pointer, _)) => {
                let (provenance, offset) = pointer.into_raw_parts();
                words(&[offset.bytes()], Some(provenance.alloc_id()))
            }
            ConstValue::Slice { alloc_id, meta } => words(&[0, meta], Some(alloc_id)),
            ConstValue::Indirect { alloc_id, offset } => {
                Value::Stored(self.identify(alloc_id), offset.bytes())
            }
        }
    }

    fn identify(&self, id: interpret::AllocId) -> Global {
        let tcx = self.tcx;
        match tcx.global_alloc(id) {
            GlobalAlloc::Function { instance } => Global::Function(stable(self.addressable(instance))),
            GlobalAlloc::VTable(ty, traits) => self.identify(self.vtable(ty, traits)),
            GlobalAlloc::TypeId { .. } => Global::Address,
            GlobalAlloc::Memory(data) if data.inner().mutability.is_not() => {
                Global::Constant(memory(data.inner()))
            }
            GlobalAlloc::Memory(_) => Global::Unique(stable(id)),
            GlobalAlloc::Static(item) => {
                let linked = self.linked_definition(item);
                Global::Unique(stable(tcx.reserve_and_set_static_alloc(linked.unwrap_or(item))))
            }
        }
    }

    fn static_contents(&self, item: DefId) -> Contents {
        let tcx = self.tcx;
        if tcx.is_foreign_item(item) {
            return Contents::Unsupported(Refusal::new(
                format!("the extern static `{}`", tcx.item_name(item)),
                "define it in Rust with `#[unsafe(no_mangle)]`, or pass its value to the kernel",
            ));
        }
        let Ok(initializer) = tcx.eval_static_initializer(item) else {
            return Contents::Unsupported(Refusal::new("a static whose initializer failed to evaluate", ""));
        };
        let data = initializer.inner();
        // What a static's initializer borrows is a static too, but has neither name nor type.
        if matches!(tcx.def_kind(item), DefKind::Static { nested: true, .. }) {
            return Contents::Anonymous(memory(data));
        }
        Contents::Static {
            memory: memory(data),
            name: display(ty::Instance::mono(tcx, item)),
            ty: stable(ty::Instance::mono(tcx, item).ty(tcx, self.env)),
            span: stable(tcx.def_span(item)),
            section: tcx.codegen_fn_attrs(item).link_section.map(|section| section.to_string()),
            uninit: chunks(data).all(|chunk| !chunk.is_init()),
        }
    }
}

/// A value made of whole words, the first of which may be an offset into `pointee`.
fn words(words: &[u64], pointee: Option<interpret::AllocId>) -> Value {
    let memory = Memory {
        bytes: words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        align: WORD,
        relocations: pointee.map(|id| (0, stable(id))).into_iter().collect(),
        mutable: false,
    };
    Value::Stored(Global::Constant(memory), 0)
}

fn memory(data: &interpret::Allocation) -> Memory {
    let mut bytes = data.inspect_with_uninit_and_ptr_outside_interpreter(0..data.len()).to_vec();
    for range in chunks(data).filter(|chunk| !chunk.is_init()).map(|chunk| chunk.range()) {
        bytes[range.start.bytes_usize()..range.end.bytes_usize()].fill(0);
    }
    let pointers = data.provenance().ptrs().iter();
    Memory {
        bytes,
        align: data.align.bytes(),
        relocations: pointers.map(|(offset, target)| (offset.bytes(), stable(target.alloc_id()))).collect(),
        mutable: data.mutability.is_mut(),
    }
}

fn chunks(data: &interpret::Allocation) -> impl Iterator<Item = interpret::InitChunk> {
    data.init_mask().range_as_init_chunks(interpret::alloc_range(rustc_abi::Size::ZERO, data.size()))
}
