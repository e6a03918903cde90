//! Holds each way of advancing boards to the rule's definition.

use life_core::engines::evolve;

use super::*;

fn random_boards(rng: &mut Rng, rule: &Rule, count: usize) -> Vec<u8> {
    let cells = count * (rule.grid().width * rule.grid().height) as usize;
    (0..cells).map(|_| if rng.bool() { rng.u16(1..rule.states()) as u8 } else { 0 }).collect()
}

fn expected(rule: &Rule, boards: &[u8], generations: u32) -> Vec<u8> {
    let boards = boards.chunks((rule.grid().width * rule.grid().height) as usize);
    boards
        .flat_map(|board| (0..generations).fold(board.to_vec(), |board, _| oracle::step_board(&board, rule)))
        .collect()
}

const RULES: [&str; 11] = [
    "B3/S23",
    "B36/S23",
    "B3/S2-i34q",
    "B2/S34H",
    "B03/S23",
    "B0123478/S01234678",
    "345/2/4",
    "WireWorld",
    "R2,C0,M1,S6..11,B7..9,NM",
    "R2,C0,M0,S3..9,B0..4,NM",
    "R3,C4,M0,S8..20,B9..14,NN",
];

#[test]
fn boards_follow_the_definition_on_every_instruction_set() {
    let mut rng = Rng::with_seed(13);
    for instruction_set in InstructionSet::to_test() {
        for (name, edges) in RULES.into_iter().flat_map(|name| [(name, 'T'), (name, 'P')]) {
            for (widest, tallest, most) in [(3, 3, 600), (24, 9, 70), (140, 70, 2)] {
                let (width, height) = (rng.u32(1..=widest), rng.u32(1..=tallest));
                let rule: Rule = format!("{name}:{edges}{width},{height}").parse().unwrap();
                let (count, generations) = (rng.usize(1..=most), rng.u32(1..6));
                let mut boards = random_boards(&mut rng, &rule, count);
                let wanted = expected(&rule, &boards, generations);
                evolve(
                    &rule,
                    &mut boards,
                    generations,
                    &Settings { instruction_set, ..settings(EngineKind::Auto, 0) },
                )
                .unwrap();
                assert!(boards == wanted, "{count} of {rule}, {generations} generations, {instruction_set}");
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let mut rng = Rng::with_seed(15);
    for text in ["B3/S23:T20,20", "345/2/4:P20,20"] {
        let rule: Rule = text.parse().unwrap();
        let boards = random_boards(&mut rng, &rule, 1500);
        let [alone, shared] = [1, 3].map(|threads| {
            let (mut boards, settings) = (boards.clone(), Settings { threads, ..Settings::default() });
            evolve(&rule, &mut boards, 200, &settings).unwrap();
            assert_eq!(settings.limits.monitor.generation(), 200);
            boards
        });
        assert!(alone == shared && alone != boards, "{rule}");
    }
}

#[test]
fn a_board_that_repeats_goes_any_distance() {
    let mut board = [0; 25];
    board[11..14].fill(1);
    evolve(&"B3/S23:T5,5".parse().unwrap(), &mut board, Int::from(10).pow(30) + 1, &Settings::default())
        .unwrap();
    assert_eq!(Vec::from_iter((0..25).filter(|&index| board[index] == 1)), [7, 12, 17]);
}

#[test]
fn what_cannot_be_done_is_an_error() {
    let fault = |rule: &str, boards: &[u8], generations: i32, settings: &Settings| {
        evolve(&rule.parse().unwrap(), &mut boards.to_vec(), generations, settings).unwrap_err()
    };
    let usual = Settings::default();
    assert_eq!(fault("B3/S23", &[0; 4], 1, &usual).kind(), ErrorKind::Invalid);
    assert_eq!(fault("B3/S23:T3,3", &[0; 10], 1, &usual).kind(), ErrorKind::Invalid);
    assert_eq!(fault("B3/S23:T2,2", &[0; 4], -1, &usual).kind(), ErrorKind::Invalid);
    let wrong = fault("B3/S23:T2,2", &[0, 0, 0, 0, 0, 0, 7, 0], 1, &usual).to_string();
    assert!(wrong.starts_with("board 1: the cell at x = 0, y = 1 is 7"), "{wrong}");
    for rule in ["B3/S23:T64,64", "B03/S23:P64,64", "345/2/4:T64,64"] {
        let cramped = Limits::memory(100).into();
        assert_eq!(fault(rule, &[1; 4096], 1, &cramped).kind(), ErrorKind::OutOfMemory);
        let stopped = Settings::default();
        stopped.limits.monitor.cancel();
        assert_eq!(fault(rule, &[1; 4096], 5, &stopped).kind(), ErrorKind::Cancelled);
    }
}
