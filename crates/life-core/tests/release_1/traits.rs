//! The traits of every type, those that the compiler grants included. To compile is to pass.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, AddAssign, Mul, Neg, Shl, Shr, Sub, SubAssign};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use life_core::{
    AnalysisOptions, BitmapSize, Builtin, Census, Count, Ending, EngineKind, Error, ErrorKind, Find, Format,
    Haul, Identity, InstructionSet, Int, Kind, Limit, Loaded, LongLived, Monitor, ObjectCount, Pattern,
    ReadOptions, Rect, Resize, Rule, SearchOptions, Settings, Simulation, Soup, Transform, Viewport,
};

macro_rules! implement {
    ([$($type:ty),*]: $($bounds:tt)*) => {
        const _: () = {
            const fn check<T: $($bounds)* + 'static>() {}
            $(check::<$type>();)*
        };
    };
}

implement!([
    AnalysisOptions, BitmapSize, Census, Count, Ending, EngineKind, Error, ErrorKind, Find, Format, Haul,
    Identity, InstructionSet, Int, Kind, Limit, Loaded, LongLived, Monitor, ObjectCount, Pattern, ReadOptions,
    Rect, Resize, Rule, SearchOptions, Settings, Soup, Transform, Viewport
]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
implement!([Builtin]: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
implement!([Simulation]: Debug + Send + Unpin);
#[cfg(feature = "mpi")]
implement!([life_core::Cluster]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

implement!([
    BitmapSize, Count, EngineKind, ErrorKind, Format, InstructionSet, Kind, Limit, Resize, Soup, Transform
]: Copy);
implement!([Identity, Resize, Soup]: PartialEq);
implement!([
    BitmapSize, Census, Count, Ending, Error, ErrorKind, Find, Haul, Limit, LongLived, ObjectCount, Transform,
    Viewport
]: Eq);
implement!([EngineKind, Format, InstructionSet, Int, Kind, Rect, Rule]: Eq + Hash);
implement!([
    AnalysisOptions, Count, EngineKind, Int, Monitor, Pattern, ReadOptions, Resize, Rule, SearchOptions,
    Settings
]: Default);
implement!([Census, EngineKind, Error, Format, Identity, InstructionSet, Int, Kind, Limit, Rule]: Display);
implement!([EngineKind, Format, InstructionSet, Int, Pattern, Rule]: FromStr<Err = Error>);
implement!([Error]: std::error::Error + From<std::io::Error>);

implement!([Int]: Ord + PartialEq<i64> + AddAssign<u64> + SubAssign<u64> + for<'a> From<&'a Int>);
implement!([Int]: From<i32> + From<u32> + From<i64> + From<u64> + From<i128> + From<u128> + From<usize>);
implement!([Int, &Int]: Add<Int, Output = Int> + Sub<Int, Output = Int> + Mul<Int, Output = Int>);
implement!([Int, &Int]: Shl<u32, Output = Int> + Shr<u32, Output = Int> + Neg<Output = Int>);
