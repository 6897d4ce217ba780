//! Describes a type with its layout. `Ty::kind` panics on pattern types and async closures, and
//! `rustc_public` has no field types for coroutines.

use rustc_abi::{BackendRepr, FieldsShape, Primitive, Size, TagEncoding, VariantIdx, Variants};
use rustc_middle::ty::layout::{LayoutCx, LayoutError, TyAndLayout};
use rustc_middle::ty::{self, CoroutineArgs, CoroutineArgsExt};
use rustc_public::rustc_internal::{internal, stable};
use rustc_public::ty::Ty;

use super::{Compiler, display};
use crate::format::{Field, Int, Niche, Scalar, Tag, Type, TypeIndex, TypeKind, Variant};

/// Gives indices to the types that a description refers to.
pub trait TypeNumbering {
    fn part(&mut self, ty: Ty) -> TypeIndex;
    fn pointee(&mut self, ty: Ty) -> TypeIndex;
}

impl<'tcx> Compiler<'tcx> {
    /// The error says why the type has no layout.
    pub fn describe_type(&self, ty: Ty, numbering: &mut dyn TypeNumbering) -> Result<Type, String> {
        let layout = self.layout(internal(self.tcx, ty)).map_err(display)?;
        let mut describer =
            Describer { compiler: self, context: LayoutCx::new(self.tcx, self.env), numbering };
        Ok(Type {
            name: self.type_name(ty),
            kind: describer.kind(layout),
            size: layout.size.bytes(),
            align: layout.align.abi.bytes(),
            is_unsized: layout.is_unsized(),
            uninhabited: layout.is_uninhabited(),
            scalars: self.scalars(layout),
        })
    }

    pub fn type_name(&self, ty: Ty) -> String {
        display(internal(self.tcx, ty))
    }

    pub fn variant_number(&self, variant: rustc_public::ty::VariantIdx) -> usize {
        internal(self.tcx, variant).as_usize()
    }

    /// Whether the type is described as an `enum`.
    pub fn has_variants(&self, ty: Ty) -> bool {
        let ty = internal(self.tcx, ty);
        ty.is_enum() || ty.is_coroutine()
    }

    pub(super) fn layout(&self, ty: ty::Ty<'tcx>) -> Result<TyAndLayout<'tcx>, &'tcx LayoutError<'tcx>> {
        self.tcx.layout_of(self.env.as_query_input(ty))
    }

    fn scalars(&self, layout: TyAndLayout<'tcx>) -> Vec<Scalar> {
        let tcx = &self.tcx;
        let describe = |offset: Size, scalar: rustc_abi::Scalar| {
            let range = scalar.valid_range(tcx);
            Scalar {
                offset: offset.bytes(),
                kind: primitive_kind(scalar.primitive()),
                bits: scalar.size(tcx).bits(),
                range: (!scalar.is_always_valid(tcx)).then_some((Int(range.start), Int(range.end))),
                maybe_uninit: scalar.is_uninit_valid(),
            }
        };
        match layout.backend_repr {
            BackendRepr::Scalar(only) => vec![describe(Size::ZERO, only)],
            BackendRepr::ScalarPair(first, second) => {
                let offset = first.size(tcx).align_to(second.align(tcx).abi);
                vec![describe(Size::ZERO, first), describe(offset, second)]
            }
            _ => Vec::new(),
        }
    }
}

fn primitive_kind(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Int(..) => "int",
        Primitive::Float(_) => "float",
        Primitive::Pointer(_) => "pointer",
    }
}

struct Describer<'a, 'tcx> {
    compiler: &'a Compiler<'tcx>,
    context: LayoutCx<'tcx>,
    numbering: &'a mut dyn TypeNumbering,
}

impl<'tcx> Describer<'_, 'tcx> {
    fn part(&mut self, ty: ty::Ty<'tcx>) -> TypeIndex {
        self.numbering.part(stable(ty))
    }

    fn kind(&mut self, layout: TyAndLayout<'tcx>) -> TypeKind {
        let tcx = self.compiler.tcx;
        match *layout.ty.kind() {
            ty::Bool => TypeKind::Bool,
            ty::Char => TypeKind::Char,
            ty::Int(_) | ty::Uint(_) => TypeKind::Int { signed: layout.ty.is_signed() },
            ty::Float(_) => TypeKind::Float,
            ty::Ref(_, pointee, mutability) => self.pointer(pointee, true, mutability.is_mut()),
            ty::RawPtr(pointee, mutability) => self.pointer(pointee, false, mutability.is_mut()),
            ty::FnPtr(..) => TypeKind::FnPointer,
            ty::Array(element, count) => TypeKind::Array {
                element: self.part(element),
                count: count.try_to_target_usize(tcx).expect("the length is monomorphic"),
            },
            ty::Slice(element) => TypeKind::Slice { element: self.part(element) },
            ty::Str => TypeKind::Slice { element: self.part(tcx.types.u8) },
            ty::Dynamic(..) => TypeKind::Dyn,
            ty::Foreign(_) => TypeKind::Foreign { opaque: false },
            ty::Pat(base, _) => self.kind(TyAndLayout { ty: base, ..layout }),
            ty::UnsafeBinder(binder) => self
                .kind(TyAndLayout { ty: tcx.instantiate_bound_regions_with_erased(binder.into()), ..layout }),
            ty::Adt(definition, arguments) => self.adt(layout, definition, arguments),
            ty::Coroutine(_, arguments) => {
                let captures = self.numbered_fields(layout, arguments.as_coroutine().upvar_tys().len());
                self.enumeration(layout, None, Some(captures))
            }
            ty::Tuple(_) | ty::Closure(..) | ty::CoroutineClosure(..) | ty::FnDef(..) | ty::Never => {
                let fields = self.numbered_fields(layout, layout.fields.count());
                TypeKind::Struct { fields, item: None, const_args: Vec::new(), packed: None, simd: false }
            }
            _ => unreachable!("{} has a layout but is not monomorphic", layout.ty),
        }
    }

    fn pointer(&mut self, pointee: ty::Ty<'tcx>, reference: bool, mutable: bool) -> TypeKind {
        let metadata = match self.compiler.tcx.struct_tail_for_codegen(pointee, self.compiler.env).kind() {
            ty::Slice(_) | ty::Str => Some("length"),
            ty::Dynamic(..) => Some("vtable"),
            _ => None,
        };
        TypeKind::Pointer { pointee: self.numbering.pointee(stable(pointee)), reference, mutable, metadata }
    }

    fn adt(
        &mut self,
        layout: TyAndLayout<'tcx>,
        definition: ty::AdtDef<'tcx>,
        arguments: ty::GenericArgsRef<'tcx>,
    ) -> TypeKind {
        let item = self.compiler.tcx.item_name(definition.did()).to_string();
        if definition.is_enum() {
            return self.enumeration(layout, Some(item), None);
        }
        let fields = self.named_fields(layout, definition.non_enum_variant());
        if definition.is_union() {
            return TypeKind::Union { fields, item };
        }
        let integers = arguments.consts().filter_map(|argument| argument.to_value().try_to_leaf());
        TypeKind::Struct {
            fields,
            item: Some(item),
            const_args: integers.map(|leaf| Int(leaf.to_bits_unchecked())).collect(),
            packed: definition.repr().pack.map(|align| align.bytes()),
            simd: definition.repr().simd(),
        }
    }

    fn enumeration(
        &mut self,
        layout: TyAndLayout<'tcx>,
        item: Option<String>,
        fields: Option<Vec<Field>>,
    ) -> TypeKind {
        let tcx = self.compiler.tcx;
        let indices = layout.ty.variant_range(tcx).expect("enums and coroutines have variants");
        TypeKind::Enum {
            variants: indices.map(|index| self.variant(layout, index)).collect(),
            discriminant_type: self.part(layout.ty.discriminant_ty(tcx)),
            item,
            fields,
            tag: self.tag(layout),
            only_variant: match layout.variants {
                Variants::Single { index } => Some(index.as_usize()),
                _ => None,
            },
        }
    }

    fn variant(&mut self, whole: TyAndLayout<'tcx>, index: VariantIdx) -> Variant {
        let layout = whole.for_variant(&self.context, index);
        let (name, fields) = match whole.ty.ty_adt_def().map(|definition| definition.variant(index)) {
            Some(variant) => (variant.name.to_string(), self.named_fields(layout, variant)),
            None => (
                CoroutineArgs::variant_name(index).into_owned(),
                self.numbered_fields(layout, layout.fields.count()),
            ),
        };
        let discriminant = whole.ty.discriminant_for_variant(self.compiler.tcx, index);
        let discriminant = Int(discriminant.expect("a variant has a discriminant").val);
        Variant { name, discriminant, fields, uninhabited: layout.is_uninhabited() }
    }

    fn tag(&self, layout: TyAndLayout<'tcx>) -> Option<Tag> {
        let Variants::Multiple { tag, tag_encoding, tag_field, .. } = &layout.variants else { return None };
        Some(Tag {
            offset: layout.fields.offset(tag_field.as_usize()).bytes(),
            kind: primitive_kind(tag.primitive()),
            bits: tag.size(&self.context).bits(),
            signed: tag.is_signed(),
            niche: match tag_encoding {
                TagEncoding::Direct => None,
                TagEncoding::Niche { untagged_variant, niche_variants, niche_start } => Some(Niche {
                    untagged: untagged_variant.as_usize(),
                    first: niche_variants.start().as_usize(),
                    last: niche_variants.end().as_usize(),
                    start: Int(*niche_start),
                }),
            },
        })
    }

    fn named_fields(&mut self, layout: TyAndLayout<'tcx>, variant: &ty::VariantDef) -> Vec<Field> {
        let names = variant.fields.iter().map(|field| field.name.to_string());
        names.enumerate().map(|(index, name)| self.field(layout, index, name)).collect()
    }

    fn numbered_fields(&mut self, layout: TyAndLayout<'tcx>, count: usize) -> Vec<Field> {
        (0..count).map(|index| self.field(layout, index, index.to_string())).collect()
    }

    fn field(&mut self, layout: TyAndLayout<'tcx>, index: usize, name: String) -> Field {
        // A variant that can never hold a value may have no offsets at all.
        let offset = match &layout.fields {
            FieldsShape::Arbitrary { offsets, .. } => {
                offsets.raw.get(index).map_or(0, |offset| offset.bytes())
            }
            _ => 0,
        };
        Field { name, ty: self.part(layout.field(&self.context, index).ty), offset }
    }
}
