//! Text and menus broken into lines, so that they can be measured before they are printed.

use piecepack_table::{Picture, Tint};
use textwrap::core::display_width;

/// A wider form stands on a line of its own, to leave room for the meanings.
const WIDEST_FORM: usize = 24;

pub(crate) fn paragraph(page: &mut Picture, tint: Tint, text: &str) {
    for line in wrap(text, Picture::WIDTH) {
        page.line().add(tint, line);
    }
}

/// Things to type, each beside what it does. A no-break space is printed as a plain one.
pub(crate) fn menu(page: &mut Picture, rows: &[(&str, &str)]) {
    let widths = rows.iter().map(|(form, _)| display_width(form));
    let indent = 4 + widths.filter(|&width| width <= WIDEST_FORM).max().unwrap_or(0);
    for (form, meaning) in rows {
        let mut form = format!("  {form}");
        if display_width(&form) + 2 > indent {
            paragraph(page, Tint::Strong, &std::mem::take(&mut form));
        }
        for line in wrap(meaning, Picture::WIDTH - indent) {
            let padding = " ".repeat(indent - display_width(&form));
            page.line().add(Tint::Strong, std::mem::take(&mut form));
            page.add(Tint::Plain, padding + &line.replace('\u{a0}', " "));
        }
    }
}

/// Breaks only at spaces, since a name such as `choosy-sushi` or a `-3` must stay whole.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<std::borrow::Cow<'_, str>> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_menu_keeps_joined_words_on_one_line_and_prints_plain_spaces() {
        let mut page = Picture::new();
        menu(&mut page, &[("move ...", &["d5\u{a0}d4"; 11].join(", "))]);
        let expected =
            format!("  move ...  {}d5 d4,\n            d5 d4, d5 d4\n", "d5 d4, ".repeat(8));
        assert_eq!(page.to_string(), expected);
    }
}
