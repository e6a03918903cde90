//! The patterns that have names: the built-in ones, and those in a user's own folders.
//!
//! Each is surveyed once, which gives its facts and its keys: see `key.rs`. Analysis then names what it finds by looking
//! up a key, in `naming.rs`.

mod cache;
mod contents;
mod filter;
mod folders;
mod key;
mod listing;
mod naming;
mod scan;
mod survey;
mod words;

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

pub use filter::Filter;
pub use listing::Listing;
pub(crate) use naming::{lasting, name_of_code, name_whole};
pub use survey::survey;
pub use words::{named, names, nearest};

use self::folders::Folders;

/// The patterns that have names. The default holds the built-in ones, and touches neither the environment nor the disk.
///
/// With folders, the name of a file and the name within it each [give](Self::resolve) its pattern, ahead of a built-in
/// one. In [`AnalysisOptions`](crate::AnalysisOptions) they name whatever has no built-in name.
///
/// The folders are looked at when a name is first needed, and not again by this value or its clones.
///
/// ```
/// use life_core::analysis::{AnalysisOptions, identify};
/// use life_core::library::Library;
///
/// # let folder = tempfile::tempdir()?;
/// # let mine = folder.path().to_owned();
/// std::fs::write(mine.join("pair.rle"), "#N Two blinkers\n3o2b3o!")?;
/// let library = Library::with_folders([mine], None);
/// let pair = library.resolve("pair", &Default::default()).expect("it is there")?.pattern;
/// let identity = identify(&pair, &AnalysisOptions { library, ..Default::default() })?;
/// assert_eq!(identity.name, Some("Two blinkers"));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Library(Option<Arc<Folders>>);

impl Library {
    /// The built-in patterns, and the files in `folders` and below. What is found out about the files is kept in the
    /// folder `cache`, if there is one, so that each is analysed only once.
    pub fn with_folders(
        folders: impl IntoIterator<Item = impl Into<PathBuf>>,
        cache: Option<PathBuf>,
    ) -> Self {
        let paths =
            Vec::from_iter(folders.into_iter().map(Into::into).filter(|path| !path.as_os_str().is_empty()));
        Self((!paths.is_empty()).then(|| Arc::new(Folders::new(paths, cache))))
    }

    /// The `life` program's: with the folders of `LIFE_PATTERN_PATH`, and a cache in the user's usual place.
    pub fn from_env() -> Self {
        let listed = env::var_os("LIFE_PATTERN_PATH");
        listed.map_or_else(Self::default, |listed| {
            Self::with_folders(env::split_paths(&listed), cache::usual_folder())
        })
    }

    /// The same folders, to be looked at anew.
    pub fn afresh(&self) -> Self {
        self.own().map_or_else(Self::default, |own| Self::with_folders(&own.paths, own.cache.clone()))
    }

    /// Its folders.
    pub fn folders(&self) -> &[PathBuf] {
        self.own().map_or(&[], |own| &own.paths)
    }

    /// The arguments with which another process makes the same, wherever it runs.
    #[doc(hidden)]
    pub fn recipe(&self) -> (Vec<PathBuf>, Option<PathBuf>) {
        let whole = self.folders().iter().filter_map(|folder| folder.canonicalize().ok());
        (whole.collect(), self.own().and_then(|own| own.cache.clone()))
    }

    /// While new files are being read or analysed, how many are done, and of how many.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.own()?.progress()
    }

    /// What has gone wrong so far without stopping anything: a folder that cannot be read, or a cache that cannot be kept.
    pub fn warnings(&self) -> Vec<String> {
        self.own().map_or_else(Vec::new, Folders::warnings)
    }

    /// The page has no folders, and saying so leaves their code out of it.
    fn own(&self) -> Option<&Folders> {
        self.0.as_deref().filter(|_| cfg!(not(target_family = "wasm")))
    }
}
