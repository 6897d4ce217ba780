//! `#[kernel]`: keeps the function, and adds an entry under the name that the compiler looks for.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, FnArg, GenericParam, Ident, Item, Pat, PatType, Result, ReturnType, Signature, Type};

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    if !arguments.is_empty() {
        return reject(arguments, "arguments of `#[kernel]` are not supported yet");
    }
    let function = match syn::parse2(item.clone())? {
        Item::Fn(function) => function,
        other => return reject(other, "`#[kernel]` goes on a free function"),
    };
    check_signature(&function.sig)?;
    let entry = entry(&function.sig)?;
    let has_inline = function.attrs.iter().any(|attribute| attribute.path().is_ident("inline"));
    let inline = (!has_inline).then(|| quote!(#[inline(always)]));
    Ok(quote!(#inline #item #entry))
}

fn entry(signature: &Signature) -> Result<TokenStream> {
    let Signature { ident: name, unsafety, generics, .. } = signature;
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    for (position, input) in signature.inputs.iter().enumerate() {
        let FnArg::Typed(parameter @ PatType { attrs, ty, .. }) = input else {
            return reject(input, "a kernel is a free function, so it cannot take `self`");
        };
        check_parameter_type(ty)?;
        let name = parameter_name(parameter, position);
        let cfgs = attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let cfgs = quote!(#(#cfgs)*);
        parameters.push(quote!(#cfgs #name: #ty));
        arguments.push(quote!(#cfgs #name));
    }

    let span = generated_at(name.span());
    let entry_name = format_ident!("cuda_oxide_kernel_{}", name, span = span);
    let where_clause = &generics.where_clause;
    let call = quote_spanned!(span=> #name(#(#arguments),*));
    let body = if unsafety.is_some() { quote_spanned!(span=> unsafe { #call }) } else { call };
    Ok(quote_spanned! {span=>
        #[doc(hidden)]
        #[allow(dead_code, non_snake_case, private_interfaces, clippy::all)]
        pub #unsafety fn #entry_name #generics (#(#parameters),*) #where_clause { #body }
    })
}

/// Points at the user's code, but hides no name of theirs: a parameter may be named like its kernel.
fn generated_at(span: Span) -> Span {
    span.resolved_at(Span::mixed_site())
}

/// Launches pass arguments by name, so a pattern such as `_` or `(x, y)` gets one from its position.
fn parameter_name(parameter: &PatType, position: usize) -> Ident {
    let mut name = match &*parameter.pat {
        Pat::Ident(binding) => binding.ident.clone(),
        _ => format_ident!("arg{position}"),
    };
    name.set_span(generated_at(parameter.pat.span()));
    name
}

fn check_signature(signature: &Signature) -> Result<()> {
    if let Some(keyword) = &signature.asyncness {
        return reject(keyword, "a kernel cannot be `async`");
    }
    if let Some(variadic) = &signature.variadic {
        return reject(variadic, "a kernel cannot be variadic");
    }
    if let Some(generic) = signature.generics.params.iter().find(|p| !matches!(p, GenericParam::Lifetime(_)))
    {
        return reject(
            generic,
            "generic kernels are not supported yet; call a generic function from a plain kernel",
        );
    }
    match &signature.output {
        ReturnType::Type(_, ty) if !matches!(ungroup(ty), Type::Tuple(tuple) if tuple.elems.is_empty()) => {
            reject(ty, "a kernel returns nothing; write its results to a `DisjointSlice` parameter")
        }
        _ => Ok(()),
    }
}

fn check_parameter_type(ty: &Type) -> Result<()> {
    match ungroup(ty) {
        Type::ImplTrait(_) => reject(ty, "a kernel parameter cannot be `impl Trait`"),
        Type::Reference(reference) if !matches!(ungroup(&reference.elem), Type::Slice(_)) => reject(
            ty,
            "the only references that a kernel takes are slices; pass this by value or as a raw pointer",
        ),
        _ => Ok(()),
    }
}

/// Looks through parentheses, and the invisible ones around a `macro_rules!` fragment.
fn ungroup(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungroup(&group.elem),
        Type::Paren(paren) => ungroup(&paren.elem),
        _ => ty,
    }
}

fn reject<T>(tokens: impl ToTokens, message: &str) -> Result<T> {
    Err(Error::new_spanned(tokens, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_keeps_parameter_names() {
        let expanded = expand(quote!(), quote! { fn r#move(mut a: u32, _: &[u8]) {} }).unwrap().to_string();
        assert!(expanded.contains("pub fn cuda_oxide_kernel_move (a : u32 , arg1 : & [u8])"), "{expanded}");
    }

    #[test]
    fn each_rejection_says_why() {
        for (item, reason) in [
            ("struct S;", "free function"),
            ("fn k(&self) {}", "`self`"),
            ("async fn k() {}", "`async`"),
            ("fn k<T>(x: T) {}", "generic kernels"),
            ("fn k<const N: usize>() {}", "generic kernels"),
            ("fn k() -> u32 { 0 }", "returns nothing"),
            ("fn k(f: impl Fn()) {}", "`impl Trait`"),
            ("fn k(x: &u32) {}", "slices"),
        ] {
            let message = expand(quote!(), item.parse().unwrap()).unwrap_err().to_string();
            assert!(message.contains(reason), "{item}: {message}");
        }
        assert!(expand(quote!(unchecked_indexing), quote! { fn k() {} }).is_err());
    }
}
