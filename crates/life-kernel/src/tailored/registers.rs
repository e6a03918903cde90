//! Gives a program's values registers, and writes its instructions.
//!
//! When none is free, the value that is needed last moves to a *slot* of spare memory. Between turns each carried value
//! is at its *home*: the register with its index, or for the later ones a slot.

use super::netlist::{Gate, OPERANDS, XOR, apply};
use super::program::{Program, Step, Value};
use super::x86::{Assembler, Place, Pointer, Register, opcode};

/// The vectors of spare memory.
pub(super) const SLOTS: usize = 64;

/// Where a loop finds each cell's west and east neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sides {
    /// In columns of their own. The results go over the west one, a row higher.
    Apart,
    /// In the next bits. There is only the west column.
    Adjacent,
}

struct Writer<'a> {
    code: &'a mut Assembler,
    program: &'a Program,
    users: Vec<Vec<usize>>,
    /// The step in hand.
    now: usize,
    /// The value that each register and slot was last given.
    registers: Vec<Option<Value>>,
    slots: Vec<Option<Value>>,
}

/// Writes a program that reads the two rows at the pointers, and stores any results before them. `None` if it
/// needs more than the spare memory.
pub(super) fn write(code: &mut Assembler, program: &Program, sides: Sides) -> Option<()> {
    let (registers, slots) = (vec![None; code.registers()], vec![None; SLOTS]);
    let mut writer = Writer { code, program, users: program.users(), now: 0, registers, slots };
    for (value, &step) in program.steps.iter().enumerate() {
        writer.now = value;
        if !writer.users[value].is_empty() {
            writer.step(value, step, sides)?;
        }
    }
    writer.now = program.steps.len();
    writer.finish(sides)
}

fn slot(index: usize) -> Place {
    Place::Memory(Pointer::Spare, index as isize)
}

impl Writer<'_> {
    /// Half of the registers are homes.
    fn homes(&self) -> usize {
        self.registers.len() / 2
    }

    /// The first step from `step` on that uses a value.
    fn next_use(&self, value: Option<Value>, step: usize) -> Option<usize> {
        self.users[value?].iter().copied().find(|&user| user >= step)
    }

    fn register_of(&self, value: Value) -> Option<Register> {
        self.registers.iter().position(|&held| held == Some(value))
    }

    fn place_of(&self, value: Value) -> Option<Place> {
        let in_memory = || self.slots.iter().position(|&held| held == Some(value)).map(slot);
        self.register_of(value).map(Place::Register).or_else(in_memory)
    }

    /// Moves a register's value to memory, unless it is there already.
    fn spill(&mut self, register: Register) -> Option<()> {
        let value = self.registers[register].take();
        if !self.slots.contains(&value) {
            let first = self.program.carried.len().saturating_sub(self.homes());
            let free = (first..SLOTS).find(|&index| self.next_use(self.slots[index], self.now).is_none())?;
            self.slots[free] = value;
            self.code.store(slot(free), register);
        }
        Some(())
    }

    /// Takes a register for `value`: one that no step from `step` on needs, and best of all its home.
    fn take(&mut self, value: Value, step: usize) -> Option<Register> {
        let next_use = |register: Register| self.next_use(self.registers[register], step);
        let home = self.program.carried.iter().take(self.homes()).position(|&carried| carried == value);
        let last_needed = (0..self.registers.len()).max_by_key(|&one| next_use(one).unwrap_or(usize::MAX))?;
        let register = home.filter(|&home| next_use(home).is_none()).unwrap_or(last_needed);
        if next_use(register).is_some() {
            self.spill(register)?;
        }
        self.registers[register] = Some(value);
        Some(register)
    }

    fn fetch(&mut self, value: Value) -> Option<Register> {
        match self.place_of(value)? {
            Place::Register(register) => Some(register),
            memory => self.take(value, self.now).inspect(|&register| self.code.load(register, memory)),
        }
    }

    fn step(&mut self, value: Value, step: Step, sides: Sides) -> Option<()> {
        match step {
            Step::Carried(index) => match index.checked_sub(self.homes()) {
                Some(index) => *self.slots.get_mut(index)? = Some(value),
                None => self.registers[index] = Some(value),
            },
            Step::Zero => {
                let register = self.take(value, self.now)?;
                self.code.binary(opcode(XOR)?, register, [register; 2]);
            }
            Step::Read { row, column } => {
                let register = self.take(value, self.now)?;
                let pointers = [Pointer::West, Pointer::Centre, Pointer::East];
                let pointer = pointers[if sides == Sides::Apart { column } else { 0 }];
                self.code.load(register, Place::Memory(pointer, row as isize));
                if sides == Sides::Adjacent && column != 1 {
                    self.code.shift(register, column == 0);
                }
            }
            Step::Gate(gate) => self.gate(value, gate)?,
        }
        Some(())
    }

    fn gate(&mut self, value: Value, Gate { table, operands }: Gate) -> Option<()> {
        let [a, b, c] = [self.fetch(operands[0])?, self.fetch(operands[1])?, self.fetch(operands[2])?];
        if let Some(opcode) = opcode(table) {
            let target = self.take(value, self.now + 1)?;
            self.code.binary(opcode, target, [a, b]);
            return Some(());
        }
        // The instruction replaces its first operand, so one that is not needed again goes first, or else a copy.
        let (mut registers, mut truths) = ([a, b, c], OPERANDS);
        match operands.iter().position(|&operand| self.next_use(Some(operand), self.now + 1).is_none()) {
            Some(spent) => {
                registers.swap(0, spent);
                truths.swap(0, spent);
                self.registers[registers[0]] = Some(value);
            }
            None => {
                registers[0] = self.take(value, self.now)?;
                self.code.load(registers[0], Place::Register(a));
            }
        }
        self.code.ternary(apply(table, truths) as u8, registers);
        Some(())
    }

    /// Stores the rows, and brings the carried values home.
    fn finish(&mut self, sides: Sides) -> Option<()> {
        let (program, homes) = (self.program, self.homes());
        let first = if sides == Sides::Apart { -2 } else { -1 };
        let rows = program.rows.iter().zip([first, first + 1].map(|row| Place::Memory(Pointer::West, row)));
        let in_memory = program.carried.iter().skip(homes).zip((0..).map(slot));
        if program.carried.len() > homes + SLOTS {
            return None;
        }
        for (&value, place) in rows.chain(in_memory) {
            let register = self.fetch(value)?;
            self.code.store(place, register);
        }
        let mut pending = Vec::from_iter(program.carried.iter().copied().take(homes).enumerate());
        while let Some(&(first, _)) = pending.first() {
            let is_free = |home: Register| {
                !pending.iter().any(|&(other, value)| other != home && self.register_of(value) == Some(home))
            };
            let Some(index) = pending.iter().position(|&(home, _)| is_free(home)) else {
                // They wait for each other in a ring.
                self.spill(first)?;
                continue;
            };
            let (home, value) = pending.remove(index);
            if self.register_of(value) != Some(home) {
                self.code.load(home, self.place_of(value)?);
                self.registers[home] = None;
            }
        }
        Some(())
    }
}
