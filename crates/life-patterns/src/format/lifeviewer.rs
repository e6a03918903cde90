//! LifeViewer's scripts, which stand in comments between `[[` and `]]`. Most only steer its camera.

/// The commands that change the cells, with what each does.
const CHANGES: [(&str, &str); 4] = [
    ("PASTE", "adds cells"),
    ("RANDOMIZE", "replaces the pattern with a random one"),
    ("RANDOMIZE2", "replaces the pattern with a random one"),
    ("KILLGLIDERS", "removes escaping gliders"),
];

/// The words of the scripts in these comments, without their brackets and their quoted labels.
#[doc(hidden)]
pub fn script_words(comments: &[String]) -> impl Iterator<Item = &str> {
    let (mut is_in_script, mut is_in_label) = (false, false);
    let words = comments.iter().flat_map(|comment| comment.split_whitespace()).filter(move |word| {
        let was_in_label = is_in_label;
        is_in_script |= word.starts_with("[[");
        is_in_label ^= is_in_script && word.replace("\\\"", "").matches('"').count() % 2 == 1;
        let counts = is_in_script && !was_in_label && !is_in_label;
        is_in_script &= !(counts && word.ends_with("]]"));
        counts
    });
    words.map(|word| word.trim_matches(['[', ']'])).filter(|word| !word.is_empty())
}

/// What the first command in these comments that changes the cells does.
pub(super) fn change(comments: &[String]) -> Option<String> {
    let (command, effect) = script_words(comments)
        .find_map(|word| CHANGES.iter().find(|(command, _)| command.eq_ignore_ascii_case(word)))?;
    Some(format!("a LifeViewer script {effect} with {command}, but scripts are not run here"))
}
