//! Lists in one argument, as in `--seats` and `--vary`.

/// Parts a list at its commas, but for those that are quoted, escaped or in brackets.
pub(crate) fn split(list: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped, mut depth) = (None, false, 0_usize);
    list.split(move |letter| {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (None, ',') => return depth == 0,
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None | Some('"'), '\\') => is_escaped = true,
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
}
