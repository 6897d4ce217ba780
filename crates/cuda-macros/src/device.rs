//! `#[device]`.

use proc_macro2::TokenStream;
use syn::{Error, Item, Result};

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    if !arguments.is_empty() {
        return Err(Error::new_spanned(arguments, "`#[device]` takes no arguments"));
    }
    match syn::parse2(item.clone())? {
        Item::Fn(_) => Ok(item),
        Item::ForeignMod(block) => Err(Error::new_spanned(
            block.abi,
            "`#[device]` on an `extern` block is not supported yet; libdevice's `__nv_*` functions need no attribute",
        )),
        other => Err(Error::new_spanned(other, "`#[device]` goes on a function")),
    }
}

#[cfg(test)]
mod tests {
    use super::expand;
    use quote::quote;

    #[test]
    fn leaves_a_function_as_it_is() {
        let function = quote! { unsafe fn first<T: Copy>(p: *const T) -> T { *p } };
        assert_eq!(expand(quote!(), function.clone()).unwrap().to_string(), function.to_string());
    }

    #[test]
    fn rejects_everything_else() {
        let message = |arguments, item| expand(arguments, item).unwrap_err().to_string();
        assert!(message(quote!(x), quote! { fn f() {} }).contains("no arguments"));
        assert!(message(quote!(), quote! { struct S; }).contains("goes on a function"));
        assert!(message(quote!(), quote! { unsafe extern "C" {} }).contains("not supported yet"));
    }
}
