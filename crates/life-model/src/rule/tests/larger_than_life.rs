use super::rule;
use crate::rule::{Family, Rule};

/// A picture of the cells that, alive on their own, would give birth in the middle.
fn parents(text: &str) -> String {
    let rule = rule(text);
    let range = rule.range() as i32;
    let mark = |cell| if rule.next_state(|dx, dy| u8::from((dx, dy) == cell)) == 1 { 'o' } else { '.' };
    let rows = (-range..=range).map(|y| (-range..=range).map(|x| mark((x, y))).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}

#[test]
fn spellings_of_one_rule_are_canonical_and_alike() {
    for (canonical, spellings) in [
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            "5,34,45,34,58|r5b34t45s34t58|Bosco|r5,c2,m1,s34..58,b34..45|R5,C1,M1,S34-58,B34-45",
        ),
        ("R5,C4,M1,S34..58,B34..45,NM", "g4r5b34t45s34t58"),
        ("R2,C0,S6-9,B7-8", "r2b0000c0s0001e0|R2,C2,S9,6-7,7-8,B7,8,NM|R2,C2,B7-8,S6-9|R2,C2,B7,8,S6-8,9,NM"),
        ("R2,C3,S0,6-9,B7-8", "g3r2b0000c0s0001e0z"),
        ("R2,C0,S,B,NN:T0,3", "r2,c2,s,b,nn:t0,3"),
        ("R2,C0,M1,S1..13,B3..3,NN", "r2,c0,m1,s0..13,b3,nn|R2,C0,M1,B3..3,S1..13,NN"),
        ("R2,C0,M1,S1..5,B3..4,NM", "2,3,4,0,5|r2b3t4s0t5"),
        ("R2,C0,M0,S0..5,B3..4,NB", "R2,C0,M0,B3..4,S0..5,NB"),
        ("R1,C3,M0,S0..5,B3..4,NW12A321493,0B1", "R1,C3,M1,S0..5,B3..4,NW12A321493,0B1"),
        ("R2,C0,S2,B3,N@C9A4B3H", "r2,c2,s2,b3,n@c9a4b3h"),
        ("R1,C3,S9,B10,NW12A321493,021", "r1,c3,s9,b10,nw12a321493,021"),
    ] {
        for spelling in spellings.split('|') {
            assert_eq!(rule(spelling).to_string(), canonical);
            assert!(matches!(rule(spelling).family, Family::Ranged(_)), "{spelling}");
            assert!(rule(spelling).family == rule(canonical).family, "{spelling}");
        }
    }
}

#[test]
fn lists_that_count_the_middle_are_spelled_without_it() {
    let (with, without) = (rule("R2,C2,M1,S0-2,5,B3,25"), rule("R2,C0,S0-1,4,B3"));
    assert_eq!(with, without);
    assert_eq!(rule("R2,C0,M1,S0..0,B3..3,NM").to_string(), "R2,C0,S,B3");
    for live in 0..=25 {
        let from_the_middle = |dx: i32, dy: i32| u8::from((dx + 5 * dy).rem_euclid(25) < live);
        assert_eq!(with.next_state(from_the_middle), without.next_state(from_the_middle));
    }
}

#[test]
fn range_1_needs_no_engine_of_its_own() {
    let star_wars = rule("R1,C4,M0,S3..5,B2..2,NM:S9");
    assert_eq!(star_wars.to_string(), "R1,C4,M0,S3..5,B2..2,NM:S9");
    assert!(star_wars.family == rule("345/2/4").family);
    assert!(rule("R1,C4,S3-5,B2,NW111101111,0100").family == star_wars.family);
    // Here it is the dead neighbours that count.
    assert_eq!(rule("R1,C2,S5-6,B5,NW111101111,10"), Rule::default());
}

#[test]
fn each_neighbourhood_has_its_shape() {
    for (shape, picture) in [
        ("M", "ooooo ooooo oo.oo ooooo ooooo"),
        ("N", "..o.. .ooo. oo.oo .ooo. ..o.."),
        ("C", ".ooo. ooooo oo.oo ooooo .ooo."),
        ("+", "..o.. ..o.. oo.oo ..o.. ..o.."),
        ("X", "o...o .o.o. ..... .o.o. o...o"),
        ("*", "o.o.o .ooo. oo.oo .ooo. o.o.o"),
        ("#", ".o.o. ooooo .o.o. ooooo .o.o."),
        ("B", ".o.o. o.o.o .o.o. o.o.o .o.o."),
        ("D", "o.o.o .o.o. o...o .o.o. o.o.o"),
        ("H", "ooo.. oooo. oo.oo .oooo ..ooo"),
        ("A", "o.o.. .oo.. oo.oo ..oo. ..o.o"),
        ("3", "..o.. ..o.. oo... ...o. ....o"),
        ("@C01802", "oo... ..... .o.o. ..... ...o."),
        ("G", "o...o ..... ..... ..... o...o"),
        ("W1900000000000000002000001", "o.... ..... ..... ..... ....o"),
    ] {
        assert_eq!(parents(&format!("R2,C2,S,B1,N{shape}")), picture, "{shape}");
    }
    assert_eq!(parents("R3,C2,S,B1,N2"), "...o... .ooooo. .ooooo. ooo.ooo .ooooo. .ooooo. ...o...");
}

#[test]
fn weights_signs_and_multipliers_make_the_total() {
    let top_row =
        |states: [u8; 3]| move |dx: i32, dy: i32| if dy == -1 { states[(dx + 1) as usize] } else { 0 };
    // The top row weighs 16, -1 and 2, and the states count for 0, 2 and 3.
    let born_at = |total: u8| rule(&format!("R1,C3,S,B{total},NW108102000000000000,023"));
    assert_eq!(born_at(35).next_state(top_row([1, 2, 2])), 1);
    assert_eq!(born_at(35).next_state(top_row([1, 1, 2])), 0);
    assert_eq!(born_at(2).next_state(top_row([0, 1, 0])), 0);

    let alone = |dx, dy| u8::from((dx, dy) == (0, 0));
    assert_eq!(rule("R2,C0,M0,S9..9,B1..1,NG").next_state(alone), 1);
    assert_eq!(rule("R2,C0,M1,S10..10,B1..1,NG").next_state(alone), 1);
    assert_eq!(rule("R2,C0,M1,S9..9,B1..1,NG").next_state(alone), 0);
}

#[test]
fn the_background_follows_the_true_totals() {
    let dead_count = format!("R2,C2,S0,B25,NW{},10", "1".repeat(25));
    for (text, backgrounds) in [
        ("R2,C2,S24,B1", [0, 0]),
        ("R2,C2,S3-8,B0-6", [0, 1]),
        ("R2,C2,S24,B0", [1, 1]),
        ("R2,C0,M1,S24..24,B0..0,NM", [0, 1]),
        ("R2,C0,M1,S25..25,B0..0,NM", [1, 1]),
        (&dead_count, [1, 1]),
    ] {
        assert_eq!([6, 7].map(|generation| rule(text).background(&generation.into())), backgrounds, "{text}");
    }
}

#[test]
fn the_largest_rule_has_totals_that_fit_and_errors_that_are_short() {
    let (weights, most) = ("7F".repeat(1001 * 1001), 1001 * 1001 * 127 * 15);
    let largest = rule(&format!("R500,C2,S{most},B1,NW{weights},0F"));
    assert_eq!(largest.next_state(|_, _| 1), 1);
    let errors = [largest.phases("it").unwrap_err(), format!("{largest}0").parse::<Rule>().unwrap_err()];
    assert!(errors.iter().all(|error| error.to_string().len() < 300));
}
