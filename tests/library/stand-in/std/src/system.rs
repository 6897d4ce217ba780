//! A system with no variables, no files, and a clock that stands still. The suites use these for seeds.

pub mod env {
    use heap::string::String;

    #[derive(Debug)]
    pub struct NotPresent;

    pub fn var(_name: &str) -> Result<String, NotPresent> {
        Err(NotPresent)
    }
}

pub mod fs {
    #[derive(Debug)]
    pub struct NoFiles;

    pub fn write(_path: impl AsRef<str>, _contents: impl AsRef<[u8]>) -> Result<(), NoFiles> {
        Err(NoFiles)
    }
}

pub mod path {
    pub type Path = str;

    impl Path {
        #[rustc_allow_incoherent_impl]
        pub fn new(_text: &str) -> &Self {
            panic!("there is no operating system whose strings and paths these could be")
        }
    }
}

pub mod time {
    pub use core::time::*;

    pub struct SystemTime(Duration);

    pub const UNIX_EPOCH: SystemTime = SystemTime(Duration::ZERO);

    impl SystemTime {
        pub fn now() -> Self {
            Self(Duration::from_secs(1_700_000_000))
        }

        pub fn duration_since(&self, earlier: Self) -> Option<Duration> {
            self.0.checked_sub(earlier.0)
        }
    }
}
