//! Integers, counts and rectangles.

use life_core::{ErrorKind, Int, Rect, parse_count};

use crate::support::failure;

#[test]
fn integers_convert() {
    let sevens =
        [7i32.into(), 7u32.into(), 7i64.into(), 7u64.into(), 7i128.into(), 7u128.into(), 7usize.into()];
    assert_eq!(sevens.each_ref().map(<Int as From<&Int>>::from), [7; 7]);
    assert_eq!(Int::default(), Int::ZERO);

    let (small, large) = ("-5".parse::<Int>().unwrap(), Int::power_of_two(70));
    assert_eq!(format!("{small} {large}"), "-5 1180591620717411303424");
    assert_eq!((small.to_i64(), small.to_u64(), small.to_f64(), small.bits()), (Some(-5), None, -5.0, 3));
    assert_eq!((large.to_i64(), large.to_u64(), large.bits()), (None, None, 71));
    assert_eq!(Int::from(u64::MAX).to_u64(), Some(u64::MAX));
    assert!(small.is_negative() && !large.is_negative() && Int::ZERO.is_zero() && !small.is_zero());
    assert!(small < Int::ZERO && Int::ZERO < large);
    assert_eq!(failure("five".parse::<Int>()), ErrorKind::Invalid);
}

#[test]
fn integers_calculate() {
    let seven = || Int::from(7);
    let borrowed = &seven();
    let expected = [9, 0, 49, 28, 3, -7];
    assert_eq!(
        [seven() + 2, seven() - seven(), seven() * borrowed, seven() << 2, seven() >> 1, -seven()],
        expected
    );
    assert_eq!(
        [borrowed + 2u64, borrowed - seven(), borrowed * borrowed, borrowed << 2, borrowed >> 1, -borrowed],
        expected
    );

    let mut total = seven();
    total += 10;
    total -= borrowed;
    assert_eq!(total.pow(3), 1000);
    assert_eq!(-seven() >> 1, -4);
    assert_eq!((-seven()).div_mod(&2.into()), Some(((-4).into(), 1.into())));
    assert_eq!(seven().div_mod(&Int::ZERO), None);
}

#[test]
fn counts_have_many_spellings() {
    for text in ["1000", "1,000", "1_000", "1e3", "1E3", "10^3"] {
        assert_eq!(parse_count(text).unwrap(), 1000, "{text}");
    }
    assert_eq!(parse_count("2^32767").unwrap(), Int::power_of_two(32767));
    assert_eq!(failure(parse_count("1.5")), ErrorKind::Invalid);
    assert_eq!(failure(parse_count("10^1000000000000")), ErrorKind::TooLarge);
}

#[test]
fn rectangles_combine() {
    let first = Rect { x: (-1).into(), y: 2.into(), width: 4.into(), height: 5.into() };
    let second = Rect::new(1, 0, 10, 3);
    assert_eq!([first.right(), first.bottom()], [3, 7]);
    assert_eq!(first.union(&second), Rect::new(-1, 0, 12, 7));
    assert_eq!(first.intersection(&second), Some(Rect::new(1, 2, 2, 1)));
    assert_eq!(first.intersection(&Rect::new(3, 2, 1, 1)), None);
    assert!(first.contains(&Rect::new(0, 3, 3, 4)) && !first.contains(&second));
}
