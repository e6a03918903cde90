//! Cells that follow the cursor until they are placed: a paste, or a selection being moved.

use anyhow::{Context, bail};
use life_core::{Format, Int, Monitor, Pattern, Rect, Result, Transform};

use super::camera::Cell;
use super::files::{self, LimitedBuffer};
use super::numbers::cells;
use super::tasks::Kind;
use super::{Editor, Event};

const MAX_COPY_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct Floating {
    pub cells: Pattern,
    pub area: Rect,
    /// The place by which the cursor holds it.
    pub grip: Cell,
    /// For cells lifted out of the pattern, what is left of it.
    pub rest: Option<Pattern>,
}

impl Floating {
    pub fn copy_of(pattern: &Pattern, area: &Rect) -> Result<Self> {
        Ok(Self {
            cells: pattern.cropped(area)?,
            area: area.clone(),
            grip: Cell::centre_of(area),
            rest: None,
        })
    }

    pub fn carry_to(&mut self, cell: Cell) {
        let (dx, dy) = (&cell.x - &self.grip.x, &cell.y - &self.grip.y);
        self.cells = self.cells.translated(&dx, &dy);
        self.area.x += dx;
        self.area.y += dy;
        self.grip = cell;
    }

    /// Turned or flipped about its middle.
    pub fn transformed(self, transform: Transform) -> Result<Self> {
        let (old, area) = (&self.area, Self::transformed_area(&self.area, transform));
        let (mirrored_x, mirrored_y) = (-old.right() + 1, -old.bottom() + 1);
        // Where the library, which works about the origin, puts the top-left corner.
        let (x, y) = match transform {
            Transform::FlipLeftRight => (mirrored_x, old.y.clone()),
            Transform::FlipTopBottom => (old.x.clone(), mirrored_y),
            Transform::RotateClockwise => (mirrored_y, old.x.clone()),
            _ => (old.y.clone(), mirrored_x),
        };
        let cells = self.cells.transformed(transform)?.translated(&area.x - x, &area.y - y);
        Ok(Self { cells, area, ..self })
    }

    pub fn transformed_area(area: &Rect, transform: Transform) -> Rect {
        if matches!(transform, Transform::FlipLeftRight | Transform::FlipTopBottom) {
            return area.clone();
        }
        // Rounding toward zero makes the errors of two turns cancel.
        let excess = &area.width - &area.height;
        let shift: Int = if excess.is_negative() { -(-excess >> 1) } else { excess >> 1 };
        Rect::new(&area.x + &shift, &area.y - &shift, &area.height, &area.width)
    }
}

impl Editor {
    pub(super) fn is_lifted(&self) -> bool {
        self.floating.as_ref().is_some_and(|floating| floating.rest.is_some())
    }

    /// Puts lifted cells back, since the pattern that they came from is about to change.
    pub(super) fn drop_lifted(&mut self) {
        self.floating.take_if(|floating| floating.rest.is_some());
    }

    /// Picks up the selection by `grip`, or by its middle.
    pub(super) fn lift(&mut self, grip: Option<Cell>) {
        if self.floating.is_some() {
            return self.place();
        }
        let Some(area) = self.scope() else { return };
        let (pattern, grip) = (self.pattern().clone(), grip.unwrap_or_else(|| Cell::centre_of(&area)));
        let work = move |_| {
            Ok(Floating { rest: Some(pattern.cleared(&area)?), grip, ..Floating::copy_of(&pattern, &area)? })
        };
        self.spawn(Kind::Change, "Lifting", work, |editor, lifted| editor.floating = Some(lifted));
    }

    pub(super) fn place(&mut self) {
        let Some(Floating { cells, area, rest, .. }) = self.floating.take() else { return };
        let change = move |pattern: &Pattern| Ok(rest.as_ref().unwrap_or(pattern).union(&cells)?);
        self.edit_then("Placing", change, |editor| editor.document.now.selection = Some(area));
    }

    pub(super) fn copy(&mut self, cut: bool) {
        let Some(area) = self.scope() else { return };
        let pattern = self.pattern().clone();
        let work = move |_| {
            let copy = Floating::copy_of(&pattern, &area)?;
            if copy.cells.is_empty() {
                bail!("nothing is alive in the selection");
            }
            let bounds = copy.cells.bounds().unwrap_or(area);
            let bare = Pattern::default().union(&copy.cells)?.translated(-bounds.x, -bounds.y);
            let mut rle = LimitedBuffer::new(MAX_COPY_BYTES);
            let bare = bare.with_rule(pattern.rule().clone());
            life_core::write(&bare, Format::Rle, &mut rle)
                .context("cannot copy so much; save it as a file")?;
            Ok((copy, String::from_utf8(rle.into_bytes())?))
        };
        let kind = if cut { Kind::Change } else { Kind::Inquiry };
        self.spawn(kind, "Copying", work, move |editor, (copy, rle): (Floating, String)| {
            editor.say(format!("{} {}", if cut { "Cut" } else { "Copied" }, cells(&copy.cells.population())));
            editor.events.push(Event::Copied(rle));
            if cut {
                let area = copy.area.clone();
                editor.edit("Cutting", move |pattern| Ok(pattern.cleared(&area)?));
            }
            editor.clipboard = Some(copy);
        });
    }

    pub(super) fn paste_own(&mut self) {
        match self.clipboard.clone() {
            Some(copy) => self.float(copy),
            None => {
                self.say("Nothing has been copied here. To paste from elsewhere, use the system's paste key.")
            }
        }
    }

    pub(super) fn paste_text(&mut self, text: String) {
        let max_memory = self.settings.max_memory;
        self.paste(move |monitor| Ok(files::read(text.as_bytes(), max_memory, monitor)?.pattern));
    }

    pub(super) fn paste_builtin(&mut self, name: String) {
        self.paste(move |_| files::builtin(&name));
    }

    fn paste(&mut self, read: impl FnOnce(Monitor) -> anyhow::Result<Pattern> + Send + 'static) {
        let work = |monitor| {
            let pattern = read(monitor).context("cannot paste")?;
            let bounds = pattern.bounds().context("cannot paste: the text holds no live cells")?;
            Ok(Floating::copy_of(&pattern, &bounds)?)
        };
        self.spawn(Kind::Change, "Pasting", work, |editor, pasted: Floating| {
            let rule = pasted.cells.rule().clone();
            if editor.pattern().is_empty() {
                return editor.paste_alone(pasted.cells);
            }
            editor.float(pasted);
            if rule != *editor.pattern().rule() && rule != Default::default() {
                editor.say(format!("This was made for the rule {rule}. R changes the rule."));
            }
        });
    }

    /// With nothing to line it up against, a paste lands at once, and brings its name and any rule
    /// other than the default.
    fn paste_alone(&mut self, pasted: Pattern) {
        self.floating = None;
        let change = move |empty: &Pattern| {
            let rule = if *pasted.rule() == Default::default() { empty.rule() } else { pasted.rule() };
            Ok(pasted.centred().with_rule(rule.clone()).with_generation(empty.generation()))
        };
        self.edit_then("Pasting", change, |editor| {
            editor.document.now.selection = None;
            editor.fit();
        });
    }

    fn float(&mut self, mut floating: Floating) {
        floating.carry_to(self.focus());
        self.pointer.end_gesture();
        self.floating = Some(floating);
    }
}
