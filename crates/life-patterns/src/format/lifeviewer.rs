//! LifeViewer's scripts, which stand in comments between `[[` and `]]`. Most only steer its camera.

/// The commands that change the cells, with what each does.
const CHANGES: [(&str, &str); 4] = [
    ("PASTE", "adds cells"),
    ("RANDOMIZE", "replaces the pattern with a random one"),
    ("RANDOMIZE2", "replaces the pattern with a random one"),
    ("KILLGLIDERS", "removes escaping gliders"),
];

/// What the first command in these comments that changes the cells does.
pub(super) fn change(comments: &[String]) -> Option<String> {
    let (mut is_in_script, mut is_in_label) = (false, false);
    for word in comments.iter().flat_map(|comment| comment.split_whitespace()) {
        let was_in_label = is_in_label;
        is_in_script |= word.starts_with("[[");
        is_in_label ^= is_in_script && word.replace("\\\"", "").matches('"').count() % 2 == 1;
        if !is_in_script || was_in_label || is_in_label {
            continue;
        }
        let bare = word.trim_matches(['[', ']']);
        if let Some((command, effect)) =
            CHANGES.iter().find(|(command, _)| command.eq_ignore_ascii_case(bare))
        {
            return Some(format!(
                "a LifeViewer script {effect} with {command}, but scripts are not run here"
            ));
        }
        is_in_script = !word.ends_with("]]");
    }
    None
}
