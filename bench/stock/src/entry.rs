//! `#[kernel]`. rustc would pass a slice as one parameter, where a launch gives a pointer and then a length.

#[macro_export]
macro_rules! kernel {
    attr() ($(#[$doc:meta])* pub fn $name:ident($($parameters:tt)*) $body:block) => {
        $crate::entry!($name $body [] [] $($parameters)*,);
    };
}

/// Takes one parameter at a time, adding to the entry's parameters and to the statements that rebuild it.
#[macro_export]
macro_rules! entry {
    ($name:ident $body:block [$($raw:tt)*] [$($lets:tt)*] $(,)?) => {
        #[unsafe(no_mangle)]
        extern "ptx-kernel" fn $name($($raw)*) { $($lets)* $body }
    };
    ($name:ident $body:block [$($raw:tt)*] [$($lets:tt)*] $p:ident: &[$t:ty], $($rest:tt)*) => {
        $crate::entry!($name $body [$($raw)* $p: *const $t, len: usize,]
            [$($lets)* let $p = unsafe { core::slice::from_raw_parts($p, len) };] $($rest)*);
    };
    ($name:ident $body:block [$($raw:tt)*] [$($lets:tt)*] $p:ident: &mut [$t:ty], $($rest:tt)*) => {
        $crate::entry!($name $body [$($raw)* $p: *mut $t, len: usize,]
            [$($lets)* let $p = unsafe { core::slice::from_raw_parts_mut($p, len) };] $($rest)*);
    };
    ($name:ident $body:block [$($raw:tt)*] [$($lets:tt)*] mut $p:ident: $slice:ident<$t:ty>, $($rest:tt)*) => {
        $crate::entry!($name $body [$($raw)* $p: *mut $t, len: usize,]
            [$($lets)* let mut $p = $slice(unsafe { core::slice::from_raw_parts_mut($p, len) });] $($rest)*);
    };
    ($name:ident $body:block [$($raw:tt)*] [$($lets:tt)*] $p:ident: $t:ty, $($rest:tt)*) => {
        $crate::entry!($name $body [$($raw)* $p: $t,] [$($lets)*] $($rest)*);
    };
}
