use std::collections::HashMap;

use crate::rule::Rule;

#[test]
fn wireworld_follows_its_definition() {
    let rule: Rule = "wire world".parse().unwrap();
    assert_eq!(
        (rule.to_string(), rule.file_text(), rule.state_name(3)),
        ("WireWorld".into(), None, Some("wire"))
    );
    for cells in 0..1 << 18 {
        let square: [u8; 9] = std::array::from_fn(|place| (cells >> (2 * place) & 3) as u8);
        let heads = square.iter().filter(|&&state| state == 1).count();
        let expected = [0, 2, 3, if heads == 1 || heads == 2 { 1 } else { 3 }][usize::from(square[4])];
        assert_eq!(rule.next_state(|dx, dy| square[(4 + 3 * dy + dx) as usize]), expected);
    }
}

#[test]
fn the_ant_walks_as_a_plain_one_does() {
    const AHEAD: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
    let rule: Rule = "Langton's ant".parse().unwrap();
    assert_eq!(rule.to_string(), "Langtons-Ant");
    let (mut paint, mut ant, mut heading) = (HashMap::<(i32, i32), u8>::new(), (0, 0), 0);
    let picture = |paint: &HashMap<_, u8>, ant, heading: usize, cell| {
        let colour = paint.get(&cell).copied().unwrap_or(0);
        if cell == ant { 2 + 4 * colour + heading as u8 } else { colour }
    };
    for _ in 0..300 {
        let near: Vec<_> = (0..25).map(|place| (ant.0 + place % 5 - 2, ant.1 + place / 5 - 2)).collect();
        let next =
            |&(x, y): &(i32, i32)| rule.next_state(|dx, dy| picture(&paint, ant, heading, (x + dx, y + dy)));
        let by_rule: Vec<_> = near.iter().map(next).collect();

        let colour = paint.entry(ant).or_default();
        heading = (heading + if *colour == 0 { 1 } else { 3 }) % 4;
        *colour ^= 1;
        ant = (ant.0 + AHEAD[heading].0, ant.1 + AHEAD[heading].1);
        assert_eq!(by_rule, near.iter().map(|&cell| picture(&paint, ant, heading, cell)).collect::<Vec<_>>());
    }
    // Two ants turn toward the painted cell between them.
    assert_eq!(rule.next_state(|dx, dy| if dy == 0 { [2, 1, 4][(dx + 1) as usize] } else { 0 }), 1);
}
