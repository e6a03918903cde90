//! Errors.

use std::io::{self, Read};

use life_core::files::{Format, ReadOptions};
use life_core::{ErrorKind, Pattern};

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
