//! A user's own folders of patterns, and their index.
//!
//! A name to load needs each file only to have been read. Naming and listing need it surveyed too, which takes far
//! longer. Either is done when it is first needed, and only for the files that the cache does not know.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use life_model::error::Result;
use life_model::limits::Limits;
use life_patterns::builtin::{Facts, is_same_name};
use life_patterns::format::Format;

use super::cache;
use super::contents::{Contents, Examiner, MEMORY, open, stem};
use super::naming::{Ancestor, Keys, Shelf, lasting};
use super::scan::{Found, format_of, scan};

/// A file that is no larger is tried again each time if it cannot be read, since its rule may have been installed.
const RETRIED_BYTES: u64 = 64 << 10;

#[derive(Debug, Default)]
pub(super) struct Folders {
    pub paths: Vec<PathBuf>,
    pub cache: Option<PathBuf>,
    /// Once every file is read, and once every file is surveyed.
    indexes: [OnceLock<Index>; 2],
    /// Held while an index is made.
    turn: Mutex<()>,
    done: AtomicUsize,
    to_do: AtomicUsize,
    warnings: Mutex<BTreeSet<String>>,
}

/// The files, in the order in which they have a claim to a name.
#[derive(Debug)]
pub(super) struct Index {
    pub files: Vec<File>,
    keys: Keys,
}

#[derive(Debug)]
pub(super) struct File {
    pub found: Found,
    /// Its own name, without the extension.
    pub stem: String,
    /// `None` if it is no pattern.
    pub contents: Option<Contents>,
}

impl Folders {
    pub fn new(paths: Vec<PathBuf>, cache: Option<PathBuf>) -> Self {
        Self { paths, cache, ..Self::default() }
    }

    /// An index that may lack facts and keys.
    pub fn read(&self, limits: &Limits) -> Result<&Index> {
        self.indexes[1].get().map_or_else(|| self.index(false, limits), Ok)
    }

    pub fn surveyed(&self, limits: &Limits) -> Result<&Index> {
        self.index(true, limits)
    }

    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.done.load(Relaxed), self.to_do.load(Relaxed))).filter(|(done, to_do)| done < to_do)
    }

    pub fn warnings(&self) -> Vec<String> {
        locked(&self.warnings).iter().cloned().collect()
    }

    fn warn(&self, warning: String) {
        locked(&self.warnings).insert(warning);
    }

    fn index(&self, needs_facts: bool, limits: &Limits) -> Result<&Index> {
        let index = &self.indexes[usize::from(needs_facts)];
        let _turn = index.get().is_none().then(|| locked(&self.turn));
        if let Some(index) = index.get() {
            return Ok(index);
        }
        let mut files = Vec::new();
        for folder in &self.paths {
            let mut more = self.files_in(folder, needs_facts, limits)?;
            more.sort_by_cached_key(File::rank);
            files.append(&mut more);
        }
        let keys = Keys::new(
            files.iter().map(|file| file.facts().into_iter().flat_map(|facts| facts.keys.iter().copied())),
        );
        Ok(index.get_or_init(|| Index { files, keys }))
    }

    fn files_in(&self, folder: &Path, needs_facts: bool, limits: &Limits) -> Result<Vec<File>> {
        let found = scan(folder, &limits.monitor, |warning| self.warn(warning))?;
        let cache = self.cache.as_ref().and_then(|cache| cache::file_for(cache, folder));
        let mut known = cache.as_deref().map(cache::load).unwrap_or_default();
        let is_enough = |contents: &Contents| contents.facts.is_some() || !needs_facts;
        let is_new =
            |file: &&Found| !known.get(&file.stamp).is_some_and(|contents| contents.iter().all(is_enough));
        let examined = self.examine_all(&Vec::from_iter(found.iter().filter(is_new)), needs_facts, limits);

        let lasts = |file: &Found, contents: &Option<Contents>| {
            !file.is_fresh && (contents.is_some() || file.bytes > RETRIED_BYTES)
        };
        let has_news = examined.iter().any(|(file, contents)| lasts(file, contents));
        known.extend(examined.into_iter().map(|(file, contents)| (file.stamp, contents)));
        // What was done before a cancellation is kept too.
        if let Some(cache) = cache.filter(|_| has_news) {
            let kept = |file: &Found| {
                Some((file.stamp, known.get(&file.stamp).filter(|known| lasts(file, known))?.as_ref()))
            };
            if let Err(error) = cache::store(&cache, found.iter().filter_map(kept)) {
                self.warn(format!(
                    "cannot keep the index of patterns in {}, so it is made each time: {error}",
                    cache.display()
                ));
            }
        }
        limits.monitor.check("the look at the folders of patterns")?;
        let file = |found: Found| File {
            stem: stem(&found.path),
            contents: known.remove(&found.stamp).flatten(),
            found,
        };
        Ok(found.into_iter().map(file).collect())
    }

    /// What each file holds, as far as a cancellation.
    fn examine_all<'a>(
        &self,
        files: &[&'a Found],
        needs_facts: bool,
        limits: &Limits,
    ) -> Vec<(&'a Found, Option<Contents>)> {
        let (next, examiner) = (AtomicUsize::new(0), Examiner::new(needs_facts, files.len()));
        let work = || {
            let taken = std::iter::from_fn(|| files.get(next.fetch_add(1, Relaxed)));
            let taken = taken.take_while(|_| !limits.monitor.is_cancelled());
            let examined = taken.map(|&file| (file, examiner.examine(file)));
            Vec::from_iter(examined.inspect(|_| _ = self.done.fetch_add(1, Relaxed)))
        };
        self.done.store(0, Relaxed);
        self.to_do.store(files.len(), Relaxed);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads =
            cores.min(files.len() / 16).min((limits.max_memory / MEMORY).try_into().unwrap_or(usize::MAX));
        let examined = thread::scope(|scope| {
            let helpers = Vec::from_iter(
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()),
            );
            let own = work();
            own.into_iter()
                .chain(helpers.into_iter().flat_map(|helper| helper.join().unwrap_or_default()))
                .collect()
        });
        self.to_do.store(0, Relaxed);
        examined
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl File {
    /// The name within it, or else its own.
    pub fn title(&self) -> &str {
        self.name().unwrap_or(&self.stem)
    }

    pub fn name(&self) -> Option<&str> {
        Some(&*self.contents.as_ref()?.name).filter(|name| !name.is_empty())
    }

    pub fn facts(&self) -> Option<&Facts> {
        self.contents.as_ref()?.facts.as_ref()
    }

    /// Of files with one name, that whose format holds the most comes first. Of those with one object, the plainest name does.
    fn rank(&self) -> impl Ord + use<> {
        let is_whole = matches!(format_of(&self.found.path), Some(Format::Rle | Format::Macrocell));
        (!is_whole, self.name().is_none(), self.title().len())
    }
}

impl Index {
    /// The files that are patterns.
    pub fn patterns(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.contents.is_some())
    }

    /// The pattern of this name. A file's own name comes before one within a file, and the very spelling before another.
    pub fn find(&self, name: &str) -> Option<&File> {
        let is_whole_name = |file: &File| file.found.path.file_name().is_some_and(|whole| whole == name);
        let tests: [&dyn Fn(&File) -> bool; 4] = [
            &|file| file.stem == name || is_whole_name(file),
            &|file| file.name() == Some(name),
            &|file| is_same_name(&file.stem, name),
            &|file| file.name().is_some_and(|own| is_same_name(own, name)),
        ];
        tests.iter().find_map(|test| self.patterns().find(|file| test(file)))
    }
}

impl Shelf for Index {
    fn name(&self, key: u64) -> Option<&'static str> {
        let holders = self.keys.places(key).map(|place| &self.files[place]);
        // A file that has a name within it is the better guide, in whichever format.
        holders.min_by_key(|file| file.name().is_none()).map(|file| lasting(file.title()))
    }

    fn ancestors(&self, key: u64) -> Vec<Ancestor<'_>> {
        let ancestor = |place: usize| {
            let file = &self.files[place];
            let load = |limits: &Limits| Some(open(&file.found.path, &limits.clone().into()).ok()?.pattern);
            Some(Ancestor { name: file.title(), lifespan: file.facts()?.lifespan?, load: Box::new(load) })
        };
        self.keys.places(key).filter_map(ancestor).collect()
    }
}
