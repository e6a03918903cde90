//! The grid's buffers. It is cut into slabs of whole rows, each small enough for one binding.

use std::ops::Range;

use life_model::cells::Cells;
use life_model::error::{Error, Result};
use life_model::memory::Budget;
use life_model::rule::Grid;
use wgpu::{Buffer, BufferUsages};

use super::card::Card;
use super::shader::{ACROSS, GROUP_ROWS};
use super::window::{self, BitWindow, MARGIN, OWN};
use crate::rows::{self, Collector};

/// Cells travel to and from the card in pieces of about this size.
const PIECE_BYTES: usize = 8 << 20;

pub(super) struct Slab {
    pub rows: Range<usize>,
    /// A pass reads one and writes the other.
    pub sides: [Buffer; 2],
}

/// How a grid is cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub grid: Grid,
    /// The windows in a row.
    pub columns: usize,
    slabs: usize,
}

impl Cut {
    pub fn new(grid: Grid, card: &Card) -> Result<Self> {
        let (columns, height) = ((grid.width as usize).div_ceil(OWN), grid.height as usize);
        // Threads past the edge take no memory, but count toward the length of a dispatch.
        let row_bytes = columns.next_multiple_of(ACROSS) * size_of::<BitWindow>();
        let most_rows =
            (card.largest_buffer as usize / row_bytes).min(card.most_groups as usize * GROUP_ROWS);
        let slabs = height.div_ceil(most_rows.max(1));
        // A pass looks no further than the slabs next door.
        if most_rows < height && (most_rows == 0 || height / slabs < MARGIN) {
            return Err(Error::too_large(format!(
                "this grid is too wide for the buffers of {}; the dense engine runs any width",
                card.name
            )));
        }
        Ok(Self { grid, columns, slabs })
    }

    fn row_bytes(self) -> usize {
        self.columns * size_of::<BitWindow>()
    }

    fn piece_rows(self) -> usize {
        (PIECE_BYTES / self.row_bytes()).clamp(1, (self.grid.height as usize).div_ceil(self.slabs))
    }

    /// The bytes of the processor's memory that the grid takes, with a piece in transit.
    pub fn memory(self, card: &Card) -> u64 {
        let resident = if card.uses_main_memory() { self.grid.height.into() } else { 0 };
        2 * self.row_bytes() as u64 * (resident + self.piece_rows() as u64)
    }

    /// Empty slabs, from the top.
    pub fn allocate(self, card: &Card) -> Result<Vec<Slab>> {
        let start = |slab: usize| (slab as u64 * u64::from(self.grid.height) / self.slabs as u64) as usize;
        let slab = |rows: Range<usize>| {
            let size = (rows.len() * self.row_bytes()) as u64;
            let side = || card.buffer(size, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
            Ok(Slab { sides: [side()?, side()?], rows })
        };
        (0..self.slabs).map(|index| slab(start(index)..start(index + 1))).collect()
    }

    /// Each piece of the grid, from the top, with its slab and its offset there.
    fn pieces(self, slabs: &[Slab]) -> impl Iterator<Item = (Range<usize>, &Slab, u64)> {
        slabs.iter().flat_map(move |slab| {
            slab.rows.clone().step_by(self.piece_rows()).map(move |first| {
                let offset = (first - slab.rows.start) * self.row_bytes();
                (first..slab.rows.end.min(first + self.piece_rows()), slab, offset as u64)
            })
        })
    }

    /// Writes `cells` into side 0 of empty slabs.
    pub fn upload(self, cells: &Cells, slabs: &[Slab], card: &Card) -> Result<()> {
        let mut pieces = self.pieces(slabs);
        let mut piece = pieces.next().expect("a grid has a row");
        let mut windows: Vec<BitWindow> = Vec::new();
        let send = |slab: &Slab, offset, windows: &[BitWindow]| {
            card.queue.write_buffer(&slab.sides[0], offset, bytemuck::cast_slice(windows));
            card.run(card.commands())
        };
        rows::each_live(
            cells,
            self.grid,
            0..self.grid.height as usize,
            window::pitch(self.columns),
            |y, plain| {
                if !piece.0.contains(&y) {
                    send(piece.1, piece.2, &windows)?;
                    windows.clear();
                    piece = pieces.find(|(rows, ..)| rows.contains(&y)).expect("the cells lie on the grid");
                }
                let start = (y - piece.0.start) * self.columns;
                windows.resize(start + self.columns, BitWindow::default());
                window::pack(plain, &mut windows[start..]);
                Ok(())
            },
        )?;
        send(piece.1, piece.2, &windows)
    }

    pub fn download(self, slabs: &[Slab], side: usize, card: &Card, budget: Budget) -> Result<Cells> {
        let pitch = window::pitch(self.columns);
        let mut collector = Collector::new(self.grid, pitch, budget);
        let transit = card.buffer((self.piece_rows() * self.row_bytes()) as u64, BufferUsages::MAP_READ)?;
        for (rows, slab, offset) in self.pieces(slabs) {
            let size = (rows.len() * self.row_bytes()) as u64;
            let mut commands = card.commands();
            commands.copy_buffer_to_buffer(&slab.sides[side], offset, &transit, 0, size);
            card.run(commands)?;
            let mut plain = vec![0; rows.len() * pitch];
            card.read(&transit, size, |bytes| {
                let packed = bytemuck::cast_slice(bytes).chunks_exact(self.columns);
                packed.zip(plain.chunks_exact_mut(pitch)).for_each(|(from, to)| window::unpack(from, to));
            })?;
            collector.add(rows.start, &plain)?;
        }
        collector.finish()
    }
}
