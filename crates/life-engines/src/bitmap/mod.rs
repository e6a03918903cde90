//! A bit array that grows and shrinks with its pattern. Read this engine first: it works as one would
//! by hand, a cell at a time, and the others are ways of getting the same answer sooner.
//!
//! A cell has two states, so a bit holds it ([`array`](mod@array)). All cells change at once, so there
//! are two arrays: one generation is read from the *source* while the next is written to the *buffer*.
//! A generation takes three steps:
//!
//! 1. The [`kernel`] visits each cell of the source, counts its neighbours and writes its next state.
//! 2. The arrays swap roles.
//! 3. If the live cells have come near a side, or left one far behind, that side moves ([`frame`]).

mod array;
mod frame;
mod kernel;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::mem;

use life_model::cells::{Builder, Cells};
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::monitor::Monitor;
use life_model::rect::Rect;

use self::array::{BitArray, SUBJECT};
use self::frame::{Frame, MARGIN};
use self::kernel::Kernel;
use super::{Engine, Run, Setup, Stepper};
use crate::settings::EngineKind;

pub(crate) struct Bitmap {
    source: BitArray,
    buffer: BitArray,
    /// Where the arrays' top-left cell lies on the plane.
    x: Int,
    y: Int,
    /// The box around the source's live cells. It is always at least [`MARGIN`] from every side.
    live: Option<Frame>,
    /// For even and for odd generations. They differ only under a rule with B0.
    kernels: [Kernel; 2],
    /// How much room to take when resizing; 1 takes the least.
    factor: f64,
    resizes: u64,
    budget: Budget,
    room_to_save: bool,
    monitor: Monitor,
}

impl Bitmap {
    /// Starts with the smallest arrays that hold `cells`.
    pub fn new(cells: &Cells, setup: &Setup) -> Result<Self> {
        let Setup { grid, ref settings, budget, .. } = *setup;
        let phases = setup.rule.phases("the bitmap engine")?;
        if !grid.is_unbounded() {
            return Err(Error::unsupported(
                "the bitmap engine runs only on the unbounded plane; the tiles engine runs every grid",
            ));
        }
        let factor = settings.bitmap.resize.factor()?;

        let bounds = cells.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0));
        // Anything longer is beyond every memory limit.
        let side = |size: &Int| size.to_i64().filter(|&size| size < 1 << 60).ok_or(budget.exceeded(SUBJECT));
        let live = Frame::new(MARGIN, MARGIN, side(&bounds.width)?, side(&bounds.height)?);
        let frame = live.with_room(1.0);
        budget.less(cells.memory()).check(frame.bytes().saturating_mul(2), SUBJECT)?;

        let (x, y) = (bounds.x - MARGIN, bounds.y - MARGIN);
        Ok(Self {
            live: (!cells.is_empty()).then_some(live),
            source: BitArray::from_cells(cells, &x, &y, frame, budget)?,
            buffer: BitArray::new(frame)?,
            x,
            y,
            kernels: phases.map(|table| Kernel::new(&table, settings.bitmap.counter)),
            factor,
            resizes: 0,
            budget,
            room_to_save: settings.room_to_save,
            monitor: settings.limits.monitor.clone(),
        })
    }

    /// The frame for cells that now lie in `live`. Near the memory limit it gives up its spare room.
    fn choose_frame(&self, live: Option<Frame>) -> Result<Frame> {
        let current = self.source.frame();
        let Some(live) = live else { return Ok(Frame::SMALLEST) };
        [self.factor, 1.0]
            .map(|factor| current.following(live, factor))
            .into_iter()
            .find(|&frame| self.bytes_for(frame) <= self.budget.left())
            .ok_or_else(|| self.budget.exceeded(SUBJECT))
    }

    /// Both arrays, and a snapshot if there must be room for one.
    fn bytes_for(&self, frame: Frame) -> u64 {
        let snapshot = || Builder::most_bytes(frame.columns.len() as u64, frame.rows.len() as u64);
        frame.bytes().saturating_mul(2).saturating_add(if self.room_to_save { snapshot() } else { 0 })
    }

    /// Swaps the arrays and moves their sides to `frame`. On an error the source has not changed.
    fn swap_and_resize(&mut self, live: Option<Frame>, frame: Frame) -> Result<()> {
        // The system supplies a zeroed array's memory only as it is written. Each old array is dropped
        // before a new one is filled, so no more than two are ever held.
        let (new_source, new_buffer) = (BitArray::new(frame)?, BitArray::new(frame)?);
        self.source = new_source;
        let newest = mem::replace(&mut self.buffer, new_buffer);
        if let Some(live) = live {
            self.source.copy_from(&newest, live, frame);
        }
        self.live = live.map(|live| live.seen_from(frame));
        self.x += frame.columns.start;
        self.y += frame.rows.start;
        self.resizes += 1;
        Ok(())
    }
}

impl Stepper for Bitmap {
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64> {
        if self.live.is_none() {
            return Ok(at_most);
        }
        // Only the buffer is written here, so a cancelled or failed step leaves the cells as they were.
        let live = self.kernels[usize::from(odd)].sweep(&self.source, &mut self.buffer, &self.monitor)?;
        let frame = self.choose_frame(live)?;
        if frame == self.source.frame() {
            mem::swap(&mut self.source, &mut self.buffer);
            self.live = live;
        } else {
            self.swap_and_resize(live, frame)?;
        }
        Ok(1)
    }
}

impl Engine for Bitmap {
    fn kind(&self) -> EngineKind {
        EngineKind::Bitmap
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        self.advance_in_steps(run)
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        Ok(self.source.to_cells(budget.less(self.memory()))?.translated(&self.x, &self.y))
    }

    fn population(&self) -> Int {
        self.source.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let Frame { columns, rows } = self.live?;
        Some(Rect::new(&self.x + columns.start, &self.y + rows.start, columns.len(), rows.len()))
    }

    fn memory(&self) -> u64 {
        2 * self.source.frame().bytes()
    }
}

/// The state of the bitmap engine's array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitmapArray {
    /// The cells that it covers.
    pub area: Rect,
    /// How many times it has been resized.
    pub resizes: u64,
}

impl BitmapArray {
    /// `None` for any other engine.
    #[doc(hidden)]
    pub fn of(engine: &dyn Engine) -> Option<Self> {
        let Bitmap { source, x, y, resizes, .. } = (engine as &dyn Any).downcast_ref()?;
        let Frame { columns, rows } = source.frame();
        Some(Self { area: Rect::new(x, y, columns.len(), rows.len()), resizes: *resizes })
    }
}
