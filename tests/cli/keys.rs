use life_editor::keys::GROUPS;

#[test]
fn the_manual_lists_every_binding() {
    let manual = include_str!("../../docs/keys.md");
    for binding in GROUPS.iter().flat_map(|(_, bindings)| *bindings) {
        let keys: Vec<_> = binding.shown.split(' ').map(|key| format!("`{key}`")).collect();
        let row = format!("| {} | {}", keys.join(" "), binding.label);
        assert!(manual.contains(&row), "docs/keys.md lacks {row}");
    }
}
