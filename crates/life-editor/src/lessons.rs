//! The rules of Life, as four small examples.

use serde::Serialize;

/// What becomes of the middle one of nine cells.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lesson {
    /// The rows, with `#` for a live cell.
    pub cells: [&'static str; 3],
    /// Whether the middle cell is alive in the next generation.
    pub will_live: bool,
    /// Its fate, in a word.
    pub fate: &'static str,
    /// The numbers of live neighbours that give this fate.
    pub neighbours: &'static str,
}

/// Between them they cover every live cell, and every birth.
pub const LESSONS: [Lesson; 4] = [
    Lesson { cells: ["#.#", "...", ".#."], will_live: true, fate: "Born", neighbours: "exactly 3" },
    Lesson { cells: ["#..", ".#.", "..#"], will_live: true, fate: "Survives", neighbours: "2 or 3" },
    Lesson { cells: ["..#", ".#.", "..."], will_live: false, fate: "Dies", neighbours: "0 or 1" },
    Lesson { cells: ["#.#", ".#.", "#.#"], will_live: false, fate: "Dies", neighbours: "4 or more" },
];

#[cfg(test)]
mod tests {
    use life_core::Pattern;

    #[test]
    fn each_lesson_is_true_of_life() {
        for (lesson, neighbours) in super::LESSONS.iter().zip([3, 2, 1, 4]) {
            let states = Vec::from_iter(lesson.cells.concat().chars().map(|mark| u8::from(mark == '#')));
            let fate = Pattern::from_rows(Default::default(), 3, &states).unwrap().fate(1, 1);
            assert_eq!(fate, Some((neighbours, lesson.will_live)), "{}", lesson.fate);
            assert!(lesson.neighbours.contains(&neighbours.to_string()));
        }
    }
}
