//! Runs the machine code by way of an independent decoder, so that a test needs no processor that has its instructions.

use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};

use super::registers::SLOTS;

/// What a register or spare memory holds before the code writes it.
const RUBBISH: u64 = 0x5a3c_96e1_0ff0_c35a;
/// The registers of a `sysv64` function's first five arguments, which are all that the code may change.
const ARGUMENTS: [Register; 5] = [Register::RDI, Register::RSI, Register::RDX, Register::RCX, Register::R8];

type Vector = [u64; 8];

struct Machine {
    lanes: usize,
    vectors: [Vector; 32],
    arguments: [u64; 5],
    is_zero: bool,
    /// The three columns and the spare memory. Each lies at an address whose upper half is its index.
    memory: [Vec<u64>; 4],
}

/// Calls the function at `offset` on the west, centre and east columns, and gives the first as it leaves it. `None`
/// if the code does anything that a loop over vectors of so many `lanes` should not.
pub(super) fn interpret(bytes: &[u8], offset: usize, lanes: usize, columns: [&[u64]; 3]) -> Option<Vec<u64>> {
    let ([west, centre, east], turns) = (columns.map(<[u64]>::to_vec), columns[0].len() / lanes / 2 - 1);
    let mut machine = Machine {
        lanes,
        vectors: [[RUBBISH; 8]; 32],
        arguments: [0, 1 << 32, 2 << 32, 3 << 32, turns as u64],
        is_zero: false,
        memory: [west, centre, east, vec![RUBBISH; SLOTS * lanes]],
    };
    let mut decoder = Decoder::new(64, bytes, DecoderOptions::NONE);
    let mut next = offset as u64;
    // More instructions than this would be a loop without an end.
    for _ in 0..bytes.len() * turns {
        decoder.set_position(next as usize).ok()?;
        decoder.set_ip(next);
        let instruction = decoder.decode();
        next = instruction.next_ip();
        match instruction.mnemonic() {
            Mnemonic::Endbr64 => {}
            Mnemonic::Add => machine.add(&instruction, instruction.try_immediate(1).ok()?)?,
            Mnemonic::Dec => machine.add(&instruction, u64::MAX)?,
            Mnemonic::Jne if machine.is_zero => {}
            Mnemonic::Jne => next = instruction.near_branch_target(),
            Mnemonic::Ret => {
                let [west, centre, east, _] = machine.memory;
                return (centre == columns[1] && east == columns[2]).then_some(west);
            }
            _ => machine.compute(&instruction)?,
        }
    }
    None
}

impl Machine {
    fn argument(&mut self, register: Register) -> Option<&mut u64> {
        Some(&mut self.arguments[ARGUMENTS.iter().position(|&argument| argument == register)?])
    }

    fn add(&mut self, instruction: &Instruction, amount: u64) -> Option<()> {
        let argument = self.argument(instruction.op0_register())?;
        *argument = argument.wrapping_add(amount);
        self.is_zero = *argument == 0;
        Some(())
    }

    /// The words of an operand, if it is a whole vector, and in memory also aligned and within its column.
    fn operand(&mut self, instruction: &Instruction, index: u32) -> Option<&mut [u64]> {
        let (lanes, register) = (self.lanes, instruction.op_register(index));
        match instruction.op_kind(index) {
            OpKind::Register => {
                let first = if lanes == 8 { Register::ZMM0 } else { Register::YMM0 };
                let number = (register as usize).checked_sub(first as usize)?;
                Some(&mut self.vectors.get_mut(number)?[..lanes])
            }
            OpKind::Memory if instruction.memory_index() == Register::None => {
                let base = *self.argument(instruction.memory_base())?;
                let address = Some(base.wrapping_add(instruction.memory_displacement64()))
                    .filter(|address| address.is_multiple_of(8 * lanes as u64))?;
                let column = self.memory.get_mut((address >> 32) as usize)?;
                column.get_mut(address as u32 as usize / 8..)?.get_mut(..lanes)
            }
            _ => None,
        }
    }

    fn compute(&mut self, instruction: &Instruction) -> Option<()> {
        if instruction.has_op_mask() || instruction.is_broadcast() {
            return None;
        }
        let (mut operands, mut immediate) = ([[0; 8]; 3], 0);
        for index in 0..instruction.op_count() {
            match instruction.op_kind(index) {
                OpKind::Immediate8 => immediate = instruction.immediate8(),
                _ => {
                    let words = self.operand(instruction, index)?;
                    operands.get_mut(index as usize)?[..words.len()].copy_from_slice(words);
                }
            }
        }
        for (lane, word) in self.operand(instruction, 0)?.iter_mut().enumerate() {
            let [a, b, c] = operands.map(|operand: Vector| operand[lane]);
            *word = match instruction.mnemonic() {
                Mnemonic::Vmovdqa | Mnemonic::Vmovdqa64 => b,
                Mnemonic::Vpand | Mnemonic::Vpandq => b & c,
                Mnemonic::Vpandn | Mnemonic::Vpandnq => !b & c,
                Mnemonic::Vpor | Mnemonic::Vporq => b | c,
                Mnemonic::Vpxor | Mnemonic::Vpxorq => b ^ c,
                Mnemonic::Vpsllq => b.unbounded_shl(immediate.into()),
                Mnemonic::Vpsrlq => b.unbounded_shr(immediate.into()),
                Mnemonic::Vpternlogq => ternary(immediate, [a, b, c]),
                _ => return None,
            };
        }
        Some(())
    }
}

/// Each bit of the result is the bit of `table` that the operands' bits number, with `a`'s the highest.
fn ternary(table: u8, [a, b, c]: [u64; 3]) -> u64 {
    let literal = |word: u64, is_set: bool| if is_set { word } else { !word };
    let cases = (0..8).filter(|case| table >> case & 1 == 1);
    cases.fold(0, |all, case| {
        all | literal(a, case & 4 != 0) & literal(b, case & 2 != 0) & literal(c, case & 1 != 0)
    })
}
