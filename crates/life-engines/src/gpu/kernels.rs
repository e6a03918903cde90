//! The compiled kernels, bound to a grid's slabs.

use bytemuck::{Pod, Zeroable};
use life_model::error::Result;
use life_model::rule::{Edges, Table};
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, ComputePipeline};

use super::card::Card;
use super::shader::{self, ACROSS, GROUP_ROWS};
use super::slabs::{Cut, Slab};
use super::window::MARGIN;

/// What `measure.wgsl` finds in one slab.
#[derive(Clone, Copy, Hash, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Measurement {
    pub population: u32,
    hash: u32,
    pub not_left: u32,
    pub not_top: u32,
    pub right: u32,
    pub bottom: u32,
}

const MEASUREMENT_BYTES: u64 = size_of::<Measurement>() as u64;

pub(super) struct Kernels {
    advance: ComputePipeline,
    measure: ComputePipeline,
    /// For each length of a pass from 1, and each parity.
    strides: Vec<[BindGroup; 2]>,
    slabs: Vec<BoundSlab>,
    /// Where every slab's measurement is read from.
    measurements: Buffer,
}

/// The bind groups are indexed by the side that holds the cells.
struct BoundSlab {
    groups: [u32; 3],
    advance: [BindGroup; 2],
    measure: [BindGroup; 2],
    measurement: Buffer,
}

impl Kernels {
    pub fn new(card: &Card, phases: &[Table; 2], cut: Cut, slabs: &[Slab]) -> Result<Self> {
        let advance = card.compile(shader::advance(phases, cut.grid.edges != Edges::Dead))?;
        let measure = card.compile(shader::measure())?;
        let step_length =
            |length, odd| Ok(card.bind(&advance, 1, &[&card.uniform(&[length, odd])?])) as Result<_>;
        let strides =
            (1..=MARGIN as u32).map(|length| Ok([step_length(length, 0)?, step_length(length, 1)?]));
        let bind = |index: usize| {
            let [above, slab, below] =
                [slabs.len() - 1, 0, 1].map(|step| &slabs[(index + step) % slabs.len()]);
            let [rows, rows_above, rows_below] = [slab, above, below].map(|slab| slab.rows.len() as u32);
            let (grid, columns, top) = (cut.grid, cut.columns as u32, slab.rows.start as u32);
            let shape =
                card.uniform(&[grid.width, grid.height, columns, top, rows, rows_above, rows_below])?;
            let measurement =
                card.buffer(MEASUREMENT_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC)?;
            let across = columns.div_ceil(ACROSS as u32);
            let layers = across.div_ceil(card.most_groups);
            Ok(BoundSlab {
                groups: [across.div_ceil(layers), rows.div_ceil(GROUP_ROWS as u32), layers],
                advance: [0, 1].map(|side| {
                    let [cells, above, below] = [slab, above, below].map(|slab| &slab.sides[side]);
                    card.bind(&advance, 0, &[&shape, cells, above, below, &slab.sides[1 - side]])
                }),
                measure: [0, 1]
                    .map(|side| card.bind(&measure, 0, &[&shape, &slab.sides[side], &measurement])),
                measurement,
            })
        };
        Ok(Self {
            strides: strides.collect::<Result<_>>()?,
            slabs: (0..slabs.len()).map(bind).collect::<Result<_>>()?,
            measurements: card.buffer(slabs.len() as u64 * MEASUREMENT_BYTES, BufferUsages::MAP_READ)?,
            advance,
            measure,
        })
    }

    /// Adds the passes that advance the cells on `side`, and returns the side that they end on.
    pub fn advance(
        &self,
        commands: &mut CommandEncoder,
        mut side: usize,
        generations: u64,
        odd: bool,
    ) -> usize {
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.advance);
        // The margin is even, so every pass starts from the same parity.
        for done in (0..generations as usize).step_by(MARGIN) {
            let length = MARGIN.min(generations as usize - done);
            pass.set_bind_group(1, &self.strides[length - 1][usize::from(odd)], &[]);
            for BoundSlab { groups: [x, y, z], advance, .. } in &self.slabs {
                pass.set_bind_group(0, &advance[side], &[]);
                pass.dispatch_workgroups(*x, *y, *z);
            }
            side = 1 - side;
        }
        side
    }

    /// Runs `commands`, and then measures each slab's cells on `side`.
    pub fn run_and_measure(
        &self,
        mut commands: CommandEncoder,
        side: usize,
        card: &Card,
    ) -> Result<Vec<Measurement>> {
        for (BoundSlab { groups: [x, y, z], measure, measurement, .. }, index) in self.slabs.iter().zip(0..) {
            commands.clear_buffer(measurement, 0, None);
            let mut pass = commands.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.measure);
            pass.set_bind_group(0, &measure[side], &[]);
            pass.dispatch_workgroups(*x, *y, *z);
            drop(pass);
            commands.copy_buffer_to_buffer(
                measurement,
                0,
                &self.measurements,
                index * MEASUREMENT_BYTES,
                MEASUREMENT_BYTES,
            );
        }
        card.run(commands)?;
        card.read(&self.measurements, self.measurements.size(), |bytes| bytemuck::cast_slice(bytes).to_vec())
    }
}
