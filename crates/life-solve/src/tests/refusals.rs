use life_model::rect::Rect;

use super::*;
use crate::{Drawing, Parent, Periodic, Solver, Space};

#[test]
fn a_senseless_problem_is_refused_with_its_cause() {
    let small = || Periodic::new(Space::Box(4, 5), 2);
    let under = |rule: &str| Periodic { rule: rule.parse().unwrap(), ..small() };
    let drawn = |text: &str| Periodic::new(Space::Drawing(text.parse().unwrap()), 1);
    let block = || Parent::new("2o$2o!".parse().unwrap());
    let cases: [(Problem, &str); 17] = [
        (under("B03/S23").into(), "has B0"),
        (under("B2/S/3").into(), "has 3 states"),
        (under("B3/S23:T9,9").into(), "has a grid"),
        (Periodic { period: 0, ..small() }.into(), "at least 1"),
        (Periodic { shift: (i64::MIN, 0), ..small() }.into(), "faster than light"),
        (
            Periodic { shift: (1, 0), symmetries: vec![Transform::FlipLeftRight], ..small() }.into(),
            "cannot move",
        ),
        (Periodic { symmetries: vec![Transform::SwapXy], ..small() }.into(), "square"),
        (Periodic::new(Space::Box(u64::MAX, u64::MAX), 2).into(), "too large"),
        (Periodic::new(Space::Box(9, 9), u32::MAX).into(), "too large"),
        (Periodic::new(Space::Width(59), 2).into(), "limit of 58"),
        (Periodic { shift: (1, 0), ..Periodic::new(Space::Width(9), 2) }.into(), "up or down"),
        (
            Periodic { symmetries: vec![Transform::FlipLeftRight], ..drawn("O?.") }.into(),
            "breaks the symmetry at (2, 0)",
        ),
        (
            Parent {
                margin: Some(1),
                ..Parent::new("#CXRLE Pos=-4,0\nx = 1, y = 1, rule = B3/S23:T8,8\no!".parse().unwrap())
            }
            .into(),
            "joined edge",
        ),
        (Parent { back: 0, ..block() }.into(), "at least 1"),
        (Parent { back: u32::MAX, ..block() }.into(), "too large"),
        (Parent { margin: Some(u32::MAX), ..block() }.into(), "too large"),
        (Parent { window: Some(Rect::new(0, 0, 0, 3)), ..block() }.into(), "no cells"),
    ];
    for (problem, cause) in cases {
        let error = Solver::new(problem, &SolveOptions::default()).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_drawing_reads_the_same_however_it_was_saved() {
    let clean: Drawing = "OO?\n...\n.O?\n".parse().unwrap();
    for text in ["\u{feff}OO?\r\n...\r\n.O?", "! eater\n\n  oo?  \n\n  .*?\n\n", "OO?\r.\r.O?\r"] {
        assert_eq!(text.parse::<Drawing>().unwrap(), clean, "{text:?}");
    }
    assert_eq!(clean.to_string().parse::<Drawing>().unwrap(), clean);
    assert!("OO?\n.X.".parse::<Drawing>().unwrap_err().to_string().contains("line 2: 'X'"));
    assert!("! nothing".parse::<Drawing>().unwrap_err().to_string().contains("no cells"));
}
