//! Tells a program from a pattern. Scripts hold scraps of cells, and lines such as `x = 0` that pass for a
//! header.

/// Whether a line without its indentation is a statement that a title or a remark would not be.
pub(super) fn is_code(line: &[u8]) -> bool {
    let Ok(line) = str::from_utf8(line) else { return false };
    let (word, rest) = split_name(line);
    let rest = rest.trim_start();
    let (name, after_name) = split_name(rest);
    let after_name = after_name.trim_start();
    let has_name = !name.is_empty();
    let opens_block = [":", "{", " do", " then"].iter().any(|end| line.ends_with(end));
    match word {
        "" => line.starts_with("#!/") || line.starts_with("#include") && line.ends_with(['>', '"']),
        "import" => {
            has_name
                && (after_name.is_empty()
                    || after_name.starts_with("as ")
                    || after_name.starts_with([',', ';', '#']))
        }
        "from" => has_name && after_name.starts_with("import "),
        "def" | "function" => has_name && after_name.starts_with(['(', ':']),
        "class" => opens_block && name.starts_with(char::is_uppercase),
        "local" => name == "function" || has_name && after_name.starts_with(['=', ',']) && line.contains('='),
        "for" => opens_block && (after_name.starts_with("in ") || line.contains('=')),
        "if" | "while" => opens_block && line.contains(['=', '<', '>']),
        "require" | "print" => rest.starts_with(['(', '"', '\'']),
        _ => {
            is_method_call(line) || rest.strip_prefix('=').is_some_and(|value| is_require(value.trim_start()))
        }
    }
}

/// A call such as `g.new("gun")` that is a whole statement. `np.array([` only starts a literal.
fn is_method_call(line: &str) -> bool {
    let (name, rest) = split_name(line);
    let arguments = rest.strip_prefix('(').filter(|_| name.trim_matches('.').contains('.'));
    arguments.is_some_and(|arguments| !arguments.starts_with(['[', '(']) && arguments.contains(')'))
}

fn is_require(value: &str) -> bool {
    matches!(split_name(value), ("require" | "golly", rest) if rest.trim_start().starts_with(['(', '"', '\'']))
}

/// The identifier that starts the text, perhaps with dots in it, and the rest.
fn split_name(text: &str) -> (&str, &str) {
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count();
    text.split_at(if is_name { length } else { 0 })
}
