//! Lists in one argument, as in `--seats` and `--vary`.

/// Parts a list at its commas, but for those that are quoted, escaped or in brackets.
pub(crate) fn split(list: &str) -> impl Iterator<Item = &str> {
    split_with(list, true)
}

/// The same for seats, where on Windows a backslash is part of a path and escapes nothing.
pub(crate) fn split_seats(list: &str) -> impl Iterator<Item = &str> {
    split_with(list, !cfg!(windows))
}

fn split_with(list: &str, has_escapes: bool) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped, mut depth) = (None, false, 0_usize);
    list.split(move |letter| {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (None, ',') => return depth == 0,
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None | Some('"'), '\\') => is_escaped = has_escapes,
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
        false
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quoted_escaped_or_bracketed_comma_stays_in_its_entry() {
        let entries: Vec<_> =
            super::split(r#"human,cmd:a 'b,"c' "d\",e" f\,g,[{ a = "]", b = 2 }],[]"#).collect();
        assert_eq!(
            entries,
            ["human", r#"cmd:a 'b,"c' "d\",e" f\,g"#, r#"[{ a = "]", b = 2 }]"#, "[]"]
        );
    }

    #[test]
    fn a_windows_path_may_end_in_a_backslash() {
        let entries: Vec<_> = super::split_with(r#"cmd:a C:\,cmd:b "D:\",easy"#, false).collect();
        assert_eq!(entries, [r"cmd:a C:\", r#"cmd:b "D:\""#, "easy"]);
    }
}
