//! Integers and errors.

use std::io::{self, Read};

use life_core::files::{Format, ReadOptions};
use life_core::{ErrorKind, Int, Pattern};

#[test]
fn integers_survive_as_bytes() {
    let vast = Int::from(7).pow(40_000);
    for value in [Int::ZERO, 127.into(), 128.into(), (-128).into(), -&vast, vast] {
        assert_eq!(Int::from_le_bytes(&value.to_le_bytes()), value);
    }
    assert_eq!([[].as_slice(), &[0xff], &[0xff, 0], &[0, 1]].map(Int::from_le_bytes), [0, -1, 255, 256]);
}

#[test]
fn an_error_keeps_what_the_system_reported() {
    struct Forbidden;

    impl Read for Forbidden {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }

    let unread = life_core::files::read(Forbidden, &ReadOptions::default()).unwrap_err();
    assert_eq!((unread.kind(), unread.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::PermissionDenied)));
    let unwritten = life_core::files::write(&Pattern::default(), Format::Rle, &mut [0; 3][..]).unwrap_err();
    assert_eq!(unwritten.io_kind(), Some(io::ErrorKind::WriteZero));
    assert_eq!("B9".parse::<life_core::Rule>().unwrap_err().io_kind(), None);
}
