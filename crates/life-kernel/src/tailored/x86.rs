//! The few x86-64 instructions that the loops are made of, as Intel's manual encodes them with VEX and EVEX.

use super::netlist::{AND, AND_NOT, OR, XOR};

/// A vector register's number.
pub(super) type Register = usize;

/// The first four arguments of a `sysv64` function, by their registers' numbers. The fifth, in r8, counts the turns.
#[derive(Clone, Copy)]
pub(super) enum Pointer {
    West = 7,
    Centre = 6,
    East = 2,
    Spare = 1,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Register(Register),
    /// So many vectors after a pointer.
    Memory(Pointer, isize),
}

/// The opcode maps.
const MAP_0F: u8 = 1;
const MAP_0F3A: u8 = 3;

pub(super) struct Assembler {
    pub bytes: Vec<u8>,
    /// 32 for AVX2, or 64 for AVX-512.
    pub vector_bytes: usize,
}

/// The opcode of a gate that has an instruction of two operands.
pub(super) fn opcode(table: u8) -> Option<u8> {
    [(AND, 0xdb), (AND_NOT, 0xdf), (OR, 0xeb), (XOR, 0xef)]
        .into_iter()
        .find(|one| one.0 == table)
        .map(|one| one.1)
}

impl Assembler {
    pub fn registers(&self) -> usize {
        self.vector_bytes / 2
    }

    /// An instruction with the 66 prefix on whole vectors of 64-bit lanes. `second` is 0 where it has no use.
    fn vector(&mut self, map: u8, opcode: u8, first: Register, second: Register, third: Place) {
        let (number, mode) = match third {
            Place::Register(register) => (register, 0xc0),
            Place::Memory(pointer, _) => (pointer as usize, 0x80),
        };
        // The prefix holds the high bits of the registers' numbers, inverted.
        let high = |number: usize, bit: u32, place: u32| ((!number >> bit & 1) << place) as u8;
        let extensions = high(first, 3, 7) | high(number, 4, 6) | high(number, 3, 5) | map;
        let source = (!second as u8 & 15) << 3 | 0b101;
        match self.vector_bytes {
            32 => self.bytes.extend([0xc4, extensions, source]),
            _ => self.bytes.extend([
                0x62,
                extensions | high(first, 4, 4),
                0x80 | source,
                0x40 | high(second, 4, 3),
            ]),
        }
        self.bytes.extend([opcode, mode | (first as u8 & 7) << 3 | number as u8 & 7]);
        if let Place::Memory(_, vectors) = third {
            self.bytes.extend((vectors as i32 * self.vector_bytes as i32).to_le_bytes());
        }
    }

    pub fn load(&mut self, target: Register, source: Place) {
        self.vector(MAP_0F, 0x6f, target, 0, source);
    }

    pub fn store(&mut self, target: Place, source: Register) {
        self.vector(MAP_0F, 0x7f, source, 0, target);
    }

    /// `opcode` is from [`opcode`].
    pub fn binary(&mut self, opcode: u8, target: Register, [a, b]: [Register; 2]) {
        // vpandn negates its first source.
        self.vector(MAP_0F, opcode, target, b, Place::Register(a));
    }

    /// Replaces `a`. Only AVX-512 has this.
    pub fn ternary(&mut self, table: u8, [a, b, c]: [Register; 3]) {
        self.vector(MAP_0F3A, 0x25, a, b, Place::Register(c));
        self.bytes.push(table);
    }

    /// Shifts each lane by one bit.
    pub fn shift(&mut self, register: Register, upward: bool) {
        self.vector(MAP_0F, 0x73, if upward { 6 } else { 2 }, register, Place::Register(register));
        self.bytes.push(1);
    }

    /// Starts a function on a cache line, with endbr64 for processors that check indirect calls. Gives its offset.
    pub fn begin_function(&mut self) -> usize {
        self.bytes.resize(self.bytes.len().next_multiple_of(64), 0xcc);
        self.bytes.extend([0xf3, 0x0f, 0x1e, 0xfa]);
        self.bytes.len() - 4
    }

    /// add pointer, imm32
    pub fn advance(&mut self, pointer: Pointer, vectors: usize) {
        self.bytes.extend([0x48, 0x81, 0xc0 | pointer as u8]);
        self.bytes.extend(((vectors * self.vector_bytes) as u32).to_le_bytes());
    }

    /// dec r8; jnz start; ret
    pub fn end_loop_and_return(&mut self, start: usize) {
        self.bytes.extend([0x49, 0xff, 0xc8, 0x0f, 0x85]);
        let distance = start as i32 - (self.bytes.len() + 4) as i32;
        self.bytes.extend(distance.to_le_bytes());
        self.bytes.push(0xc3);
    }
}
