//! Integers of any size, for generations, populations and coordinates.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Shl, Shr, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer};

use crate::error::{Error, Result};

/// The longest number that is parsed. Decimal conversion is quadratic, so this also bounds its time.
const MAX_DIGITS: usize = 20_000;

/// A signed integer of any size. `>>` rounds down. It serializes as a decimal string, which any reader holds exactly.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int(#[doc(hidden)] pub BigInt);

impl Int {
    /// Zero.
    pub const ZERO: Self = Self(BigInt::ZERO);

    /// 2 to the power `exponent`.
    pub fn power_of_two(exponent: u32) -> Self {
        Self::from(1) << exponent
    }

    /// This number to the power `exponent`.
    pub fn pow(&self, exponent: u32) -> Self {
        Self(self.0.pow(exponent))
    }

    /// The quotient rounded down and the remainder that goes with it, or `None` for a zero divisor.
    pub fn div_mod(&self, divisor: &Self) -> Option<(Self, Self)> {
        (!divisor.is_zero()).then(|| {
            let (quotient, remainder) = self.0.div_mod_floor(&divisor.0);
            (Self(quotient), Self(remainder))
        })
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether this is below 0.
    pub fn is_negative(&self) -> bool {
        self.0.is_negative()
    }

    /// The number of binary digits in the absolute value; 0 for zero.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest float, which is infinite beyond about 10^308.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    #[doc(hidden)]
    pub fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// A bit of the two's complement form.
    #[doc(hidden)]
    pub fn bit(&self, index: u32) -> bool {
        self.0.bit(index.into())
    }

    /// The value modulo 2^`count`, for a count of at most 32.
    #[doc(hidden)]
    pub fn low_bits(&self, count: u32) -> u32 {
        (0..count).map(|bit| u32::from(self.bit(bit)) << bit).sum()
    }

    #[doc(hidden)]
    pub fn is_odd(&self) -> bool {
        self.bit(0)
    }
}

/// Reads decimal digits with an optional sign, and nothing else.
impl FromStr for Int {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.len() > MAX_DIGITS {
            return Err(Error::too_large(format!("a number is over the limit of {MAX_DIGITS} digits")));
        }
        let number = text.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let start = || text.chars().take(40).collect::<String>();
        number.map(Self).ok_or_else(|| Error::invalid(format!("{:?} is not a whole number", start())))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Serialize for Int {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Int {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_primitives!(i32 u32 i64 u64 i128 u128 usize);

impl From<&Int> for Int {
    fn from(value: &Int) -> Self {
        value.clone()
    }
}

impl PartialEq<i64> for Int {
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $right:ty $(, $generic:ident)?, |$value:ident| $operand:expr) => {
        impl$(<$generic: Into<Int>>)? $name<$right> for Int {
            type Output = Int;
            fn $method(self, $value: $right) -> Int {
                Int(self.0.$method($operand))
            }
        }

        impl$(<$generic: Into<Int>>)? $name<$right> for &Int {
            type Output = Int;
            fn $method(self, $value: $right) -> Int {
                Int((&self.0).$method($operand))
            }
        }
    };
}
operator!(Add, add, T, T, |other| other.into().0);
operator!(Sub, sub, T, T, |other| other.into().0);
operator!(Mul, mul, T, T, |other| other.into().0);
operator!(Shl, shl, u32, |bits| bits);
operator!(Shr, shr, u32, |bits| bits);

impl<T: Into<Int>> AddAssign<T> for Int {
    fn add_assign(&mut self, other: T) {
        self.0 += other.into().0;
    }
}

impl<T: Into<Int>> SubAssign<T> for Int {
    fn sub_assign(&mut self, other: T) {
        self.0 -= other.into().0;
    }
}

impl Neg for Int {
    type Output = Int;
    fn neg(self) -> Int {
        Int(-self.0)
    }
}

impl Neg for &Int {
    type Output = Int;
    fn neg(self) -> Int {
        Int(-&self.0)
    }
}
